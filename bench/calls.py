"""What a call from Python on a 64x64 RGB array costs beyond its work, in microseconds.

The work is what 64 more rows cost: a 31st of what an array 32 times as tall adds to the call.
The library's share of the rest is that of the native function, called with ready-made arguments;
the binding's share is what the Python call adds to that. The last two columns are also beyond the
work: with `out`, and with the pipeline parsed and planned anew. Times are medians, on one thread.
"""

import statistics
import time
from collections.abc import Callable

import numpy as np

import pixwind
from pixwind._calls import new_call
from pixwind._sources import Sources

SIDE = 64
TIMES_TALLER = 32
ROUNDS = 15
ROUND_SECONDS = 0.005

OPTIONS = [
    "-negate",
    "-gamma 2.2",
    "-blur 0x2",
    "-unsharp 0x1",
    "-resize 50%",
    "-resize 25% -unsharp 0x1",
    "-modulate 110,120",
    "-equalize",
    "-normalize",
    "-trim",
    "+noise gaussian",
]


def medians_us(*actions: Callable[[], object]) -> list[float]:
    """The actions take turns, so that a busy moment weighs on them all."""
    times: list[list[float]] = [[] for _ in actions]
    for _ in range(ROUNDS):
        for action, own in zip(actions, times, strict=True):
            end = time.perf_counter() + ROUND_SECONDS
            while (start := time.perf_counter()) < end:
                action()
                own.append(time.perf_counter() - start)
    return [1e6 * statistics.median(own) for own in times]


def row(options: str) -> str:
    tall = np.random.default_rng(0).integers(0, 256, (SIDE * TIMES_TALLER, SIDE, 3), np.uint8)
    small = tall[:SIDE]
    pipeline = pixwind.Pipeline(options)
    out = pipeline(small)
    sources, call = Sources(small), new_call(threads=1)
    whole, into_out, native, first, taller = medians_us(
        lambda: pipeline(small, threads=1),
        lambda: pipeline(small, threads=1, out=out),
        lambda: pipeline._native.run_to_pixels(sources.natives, call),
        lambda: pixwind.Pipeline(options)(small, threads=1),
        lambda: pipeline(tall, threads=1),
    )
    work = (taller - whole) / (TIMES_TALLER - 1)
    figures = (work, whole - work, whole - native, native - work, into_out - work, first - work)
    return f"| `{options}` | " + " | ".join(f"{figure:.1f}" for figure in figures) + " |"


def main() -> None:
    print("| Pipeline | Work | Beyond it | Binding | Library | With `out` | New pipeline |")
    print("| --- " * 7 + "|")
    for options in OPTIONS:
        print(row(options))


if __name__ == "__main__":
    main()
