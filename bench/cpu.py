"""pixwind on the CPU beside OpenCV, libvips and ImageMagick, on all cores.

A cell is the median time in ms and, in brackets, the largest difference from the reference back
end in 8-bit levels. The programs take turns, so that a noisy machine slows them alike.
"""

import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

import common
import peers

ROUNDS = 3
RUNS = 3


@dataclass(frozen=True)
class Work:
    title: str
    options: str
    opencv: peers.Peer | None
    vips: peers.Peer | None
    size: tuple[int, int] = (common.WIDTH, common.HEIGHT)


WORK = [
    Work("blur, sigma 2", "-blur 0x2", peers.opencv_blur(2), peers.vips_blur(2)),
    Work("blur, sigma 8", "-blur 0x8", peers.opencv_blur(8), peers.vips_blur(8)),
    Work("unsharp, sigma 1", "-unsharp 0x1+1+0", peers.opencv_unsharp, None),
    Work(
        "kernel 5x5", f"-convolve {common.ramp_kernel(5)}", peers.opencv_ramp(5), peers.vips_ramp(5)
    ),
    Work("Lanczos to 25%", "-resize 25%", None, peers.vips_resize(0.25)),
    Work(
        "Lanczos to 200%",
        "-filter Lanczos -resize 200%",
        peers.opencv_enlarge,
        peers.vips_resize(2),
        (3000, 2000),
    ),
]


def time_peer(peer: peers.Peer, pixels: common.Pixels, out: common.Pixels) -> list[float]:
    times = []
    for _ in range(RUNS + 1):
        start = time.perf_counter()
        peer(pixels, out)
        times.append(1000 * (time.perf_counter() - start))
    return times[1:]


def magick_cell(source: Path, options: list[str], result: Path, want: common.Pixels) -> str:
    """The faster version's time for the whole command, less its time to copy the file."""
    cells = []
    for magick in peers.magick_programs():
        copy_ms = common.process_ms([magick, source, result])
        work_ms = common.process_ms([magick, source, *options, result]) - copy_ms
        cells.append((work_ms, common.largest_error(common.read_ppm(result), want)))
    return "{:.0f} ({})".format(*min(cells)) if cells else ""


def measure(work: Work, programs: Path, image: Path, folder: Path) -> list[str]:
    source, result = folder / "in.ppm", folder / "out.ppm"
    pixels = common.tiled_photo(programs / "pixwind", image, source, work.size)
    want = common.reference_pixels(programs / "pixwind", source, work.options.split(), result)
    out = np.zeros_like(want)
    rivals = [work.opencv, work.vips]

    own: list[float] = []
    theirs: list[list[float]] = [[] for _ in rivals]
    for _ in range(ROUNDS):
        timer = programs / "time_pixwind"
        own += common.printed_times(timer, "host", "cpu", RUNS, source, work.options, result)
        for peer, times in zip(rivals, theirs, strict=True):
            times += time_peer(peer, pixels, out) if peer else []

    row = [work.title, f"{median(own):.1f} ({common.largest_error(common.read_ppm(result), want)})"]
    for peer, times in zip(rivals, theirs, strict=True):
        row.append(
            f"{median(times):.1f} ({common.largest_error(peer(pixels, out), want)})" if peer else ""
        )
    lead = min(median(times) for times in theirs if times) / median(own)
    return [*row, magick_cell(source, work.options.split(), result, want), f"{lead:.2f}x"]


def whole_process_row(title: str, options: str, pixwind: Path, folder: Path) -> list[str]:
    programs = [str(pixwind), *peers.magick_programs()]
    times: list[list[float]] = [[] for _ in programs]
    for _ in range(ROUNDS):
        for program, own in zip(programs, times, strict=True):
            command: list[str | Path] = [program, folder / "in.ppm", *options.split()]
            for _ in range(RUNS):
                (folder / "out.ppm").unlink(missing_ok=True)
                own.append(common.process_ms([*command, folder / "out.ppm"]))
    medians = [median(own) for own in times]
    return [title, *(f"{ms:.1f}" for ms in medians), f"{min(medians[1:]) / medians[0]:.1f}x"]


def print_whole_process_table(programs: Path, image: Path, only: str, folder: Path) -> None:
    common.tiled_photo(programs / "pixwind", image, folder / "in.ppm", (2000, 1500))
    rows = [
        whole_process_row(title, options, programs / "pixwind", folder)
        for title, options in common.PHOTO_WORK.items()
        if only in title
    ]
    names = [Path(program).name for program in peers.magick_programs()]
    common.print_table(["2000x1500 PPM, whole process, ms", "pixwind", *names, "lead"], rows)


def copy_row() -> list[str]:
    pixels = np.ones((common.HEIGHT, common.WIDTH, 3), np.uint8)
    times = time_peer(lambda a, out: np.copyto(out, a), pixels, np.zeros_like(pixels))
    return ["copy, one thread", f"{median(times):.1f}", "", "", "", ""]


def main() -> None:
    args = common.parse_arguments(__doc__)
    print(peers.versions(), flush=True)
    with tempfile.TemporaryDirectory() as name:
        rows = [
            measure(work, args.bin, args.image, Path(name))
            for work in WORK
            if args.only in work.title
        ]
        head = ["6000x4000 RGB, ms (error)", "pixwind", "OpenCV", "libvips", "ImageMagick", "lead"]
        common.print_table(head, [*rows, copy_row()])
        print()
        print_whole_process_table(args.bin, args.image, args.only, Path(name))


if __name__ == "__main__":
    main()
