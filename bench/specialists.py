"""pixwind on one thread beside the fastest specialist of each job: fast_image_resize or OpenCV.

A cell is the least time in ms, into a reused buffer. The lead is that of this processor's best
instruction set. The peers choose theirs too, so the AVX2 column is pixwind's alone.
"""

import os
import platform
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import cykooz_resizer as fir
import numpy as np

import common

ROUNDS = 3
RUNS = 3

# Takes the picture, and returns the call to time.
Prepare = Callable[[common.Pixels], Callable[[], Any]]


@dataclass(frozen=True)
class Work:
    title: str
    kind: str
    options: str
    peer: str
    prepare: Prepare


def lanczos(kind: str, width: int, height: int) -> Work:
    def prepare(pixels: common.Pixels) -> Callable[[], Any]:
        form = {1: fir.PixelType.U8, 3: fir.PixelType.U8x3, 4: fir.PixelType.U8x4}[pixels.shape[2]]
        source = fir.ImageData(pixels.shape[1], pixels.shape[0], form, pixels.tobytes())
        how = fir.ResizeOptions(resize_alg=fir.ResizeAlg.convolution(fir.FilterType.lanczos3))
        return partial(fir.Resizer().resize, source, fir.ImageData(width, height, form), how)

    options = f"-filter Lanczos -resize {width}x{height}!"
    return Work(f"Lanczos to {width}x{height}", kind, options, "fast_image_resize", prepare)


def opencv(title: str, kind: str, options: str, call: Callable[..., Any], *given: Any) -> Work:
    def prepare(pixels: common.Pixels) -> Callable[[], Any]:
        return partial(call, pixels, *given, dst=call(pixels, *given))

    return Work(title, kind, options, "OpenCV", prepare)


HALVE = partial(cv2.resize, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
WORK = [
    *(
        lanczos(kind, *size)
        for kind in ("RGB", "gray", "RGBA")
        for size in ((1040, 693), (4380, 2920))
    ),
    opencv("blur, sigma 2", "RGBA", "-blur 0x2", cv2.GaussianBlur, (0, 0), 2),
    opencv("mirror", "RGB", "-flop", cv2.flip, 1),
    opencv("quarter turn", "RGB", "-rotate 90", cv2.rotate, cv2.ROTATE_90_CLOCKWISE),
    opencv("average to 50%", "RGB", "-scale 50%", HALVE, None),
    opencv("to gray", "RGB", "-colorspace Gray", cv2.cvtColor, cv2.COLOR_RGB2GRAY),
    opencv("median 3x3", "RGB", "-median 3", cv2.medianBlur, 3),
    opencv("median 15x15", "gray", "-median 15", cv2.medianBlur, 15),
    opencv(
        "dilate 15x15",
        "gray",
        "-morphology Dilate Square:7",
        cv2.dilate,
        np.ones((15, 15), np.uint8),
    ),
]


def pixels_of(source: Path) -> common.Pixels:
    """Of a PGM, PPM or PAM file of the usual size, whose samples are its last bytes."""
    data = np.fromfile(source, np.uint8)
    area = common.WIDTH * common.HEIGHT
    # A copy is aligned, as a caller's own array would be.
    return data[len(data) % area :].copy().reshape(common.HEIGHT, common.WIDTH, -1)


def measure(work: Work, timer: Path, source: Path, devices: list[str]) -> list[str]:
    call = work.prepare(pixels_of(source))
    theirs: list[float] = []
    own: dict[str, list[float]] = {device: [] for device in devices}
    for _ in range(ROUNDS):
        theirs += [common.call_ms(call) for _ in range(RUNS)]
        for device, times in own.items():
            times += common.printed_times(
                timer, "host", device, RUNS, source, work.options, "null:"
            )
    cells = [f"{min(times):.1f}" for times in own.values()]
    lead = min(theirs) / min(own["cpu"])
    return [
        f"{work.title}, {work.kind}",
        *cells,
        f"{min(theirs):.1f} ({work.peer})",
        f"{lead:.2f}x",
    ]


def main() -> None:
    args = common.parse_arguments(__doc__)
    os.environ["PIXWIND_THREADS"] = "1"
    cv2.setNumThreads(1)
    devices = {"pixwind": "cpu"}
    if platform.machine() == "x86_64" and " avx512f " in Path("/proc/cpuinfo").read_text():
        devices["with AVX2"] = "cpu:avx2"
    with tempfile.TemporaryDirectory() as name:
        photo, pixwind = Path(name) / "in.ppm", args.bin / "pixwind"
        common.tiled_photo(pixwind, args.image, photo, (common.WIDTH, common.HEIGHT))
        sources = common.format_sources(pixwind, photo)
        rows = [
            measure(work, args.bin / "time_pixwind", sources[work.kind], list(devices.values()))
            for work in WORK
            if args.only in work.title
        ]
    common.print_table(["6000x4000, one thread, ms", *devices, "peer", "lead"], rows)


if __name__ == "__main__":
    main()
