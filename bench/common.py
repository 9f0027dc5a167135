"""What the CPU and GPU benchmarks share: the picture, timing programs, errors and the table."""

import argparse
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

WIDTH, HEIGHT = 6000, 4000

TABLE_CHAIN = "-gamma 1.4 -level 5%,95% -sigmoidal-contrast 3 -channel B -function Sinusoid 0.5,-90"

# The operations that only ImageMagick has, by name.
PHOTO_WORK = {
    "despeckle": "-despeckle",
    "local contrast": "-local-contrast 10x30",
    "rotational blur": "-rotational-blur 10",
    "Gaussian noise": "-seed 1 +noise Gaussian",
    "wavelet denoise": "-wavelet-denoise 5%",
    "contrast": "-contrast",
}

# The page operations, by name, with the kind of page that each takes.
PAGE_WORK = {
    "close 15x15": ("bits", "-brick Close 15x15"),
    "line finding": ("bits", "-density 300 -find-lines both"),
    "Otsu": ("even", "-otsu"),
    "Sauvola, window 51": ("gray", "-sauvola 51x0.34"),
    "clean page": ("gray", "-density 300 -clean-page"),
}


def parse_arguments(description: str | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("bin", type=Path, help="the folder with pixwind and time_pixwind")
    parser.add_argument("image", type=Path, help="a photograph; it is tiled to 6000x4000")
    parser.add_argument("page", type=Path, help="a gray scan at 300 dpi")
    parser.add_argument("--only", default="", help="the rows whose name holds this text")
    return parser.parse_args()


def ramp_kernel(side: int) -> str:
    """A square kernel of 1, 2, 3 ...: it is not separable, so every cell costs its work."""
    return ",".join(str(i + 1) for i in range(side * side))


def read_ppm(path: Path) -> Pixels:
    with path.open("rb") as file:
        words: list[bytes] = []
        while len(words) < 4:
            line = file.readline()
            words += line.partition(b"#")[0].split()
        width, height = int(words[1]), int(words[2])
        return np.fromfile(file, np.uint8).reshape(height, width, -1)


def write_ppm(path: Path, pixels: Pixels) -> None:
    path.write_bytes(b"P6\n%d %d\n255\n" % (pixels.shape[1], pixels.shape[0]) + pixels.tobytes())


def tiled_photo(pixwind: Path, image: Path, path: Path, size: tuple[int, int]) -> Pixels:
    """Repeats the image, mirrored at its edges, to `size`, and writes that to `path`."""
    subprocess.run([pixwind, image, "-strip", "-depth", "8", path], check=True)
    width, height = size
    photo = read_ppm(path)[:height, :width]
    missing = ((0, height - photo.shape[0]), (0, width - photo.shape[1]), (0, 0))
    pixels = np.ascontiguousarray(np.pad(photo, missing, mode="symmetric"))
    write_ppm(path, pixels)
    return pixels


def page_sources(pixwind: Path, page: Path, folder: Path) -> dict[str, Path]:
    """The page as it is, with even light, and bilevel."""
    sources = {
        "gray": folder / "gray.pgm",
        "even": folder / "even.pgm",
        "bits": folder / "bits.pbm",
    }
    for steps, path in enumerate(sources.values()):
        subprocess.run(
            [pixwind, page, "-strip", *["-even-light", "-otsu"][:steps], path], check=True
        )
    return sources


def process_ms(command: Sequence[str | Path]) -> float:
    start = time.perf_counter()
    subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
    return 1000 * (time.perf_counter() - start)


def printed_times(*command: str | int | Path) -> list[float]:
    """Runs time_pixwind or time_npp, and returns the milliseconds that it prints."""
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, check=True)
    return [float(line) for line in done.stdout.split()]


def reference_pixels(pixwind: Path, source: Path, options: Sequence[str], path: Path) -> Pixels:
    """The reference back end's result, rounded from 16 bits so that no tap is trimmed."""
    command: list[str | Path] = [pixwind, "--device", "reference", source, *options]
    subprocess.run([*command, "-depth", "16", path], check=True)
    subprocess.run([pixwind, path, "-depth", "8", path], check=True)
    return read_ppm(path)


def largest_error(got: Pixels, want: Pixels) -> int:
    return int((np.maximum(got, want) - np.minimum(got, want)).max())


def print_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, so that it goes into the docs as it is."""
    widths = [max(len(row[i]) for row in [head, *rows]) for i in range(len(head))]
    for row in [head, ["-" * width for width in widths], *rows]:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("| " + " | ".join(cells) + " |", flush=True)
