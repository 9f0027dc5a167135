"""What the CPU and GPU benchmarks share: the picture, timing programs, errors and the table."""

import argparse
import subprocess
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

import numpy as np
from numpy.typing import NDArray

Pixels = NDArray[np.uint8]

WIDTH, HEIGHT = 6000, 4000


def ramp_kernel(side: int) -> str:
    """A square kernel of 1, 2, 3 ...: it is not separable, so every cell costs its work."""
    return ",".join(str(i + 1) for i in range(side * side))


# The operations that peers have too, by name.
CORE_WORK = {
    "blur, sigma 2": "-blur 0x2",
    "blur, sigma 8": "-blur 0x8",
    "blur, sigma 30": "-blur 0x30",
    "unsharp, sigma 1": "-unsharp 0x1+1+0",
    "kernel 5x5": f"-convolve {ramp_kernel(5)}",
    "Lanczos to 25%": "-filter Lanczos -resize 25%",
    "function": "-function Sinusoid 3,-90",
    "equalize each channel": "-channel RGB -equalize",
    "modulate": "-modulate 110,140,90",
}

TABLE_CHAIN = "-gamma 1.4 -level 5%,95% -sigmoidal-contrast 3 -channel B -function Sinusoid 0.5,-90"

CHAINS = {
    "chain of tables": TABLE_CHAIN,
    "chain for the web": "-resize 50% -unsharp 0x1 -modulate 105,120 -gamma 1.1",
    "chain of six": "-blur 0x1 -level 5%,95% -resize 80% -sharpen 0x1 -contrast -colorspace Gray",
}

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
    parser.add_argument("image", type=Path, help="a photograph or a folder of some, to be tiled")
    parser.add_argument("page", type=Path, help="a gray scan at 300 dpi")
    parser.add_argument("--only", default="", help="the rows whose name holds this text")
    parser.add_argument("--charts", type=Path, help="a folder for a chart of the leads")
    return parser.parse_args()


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


def photos_in(image: Path) -> list[Path]:
    return sorted(image.iterdir()) if image.is_dir() else [image]


def tiled_photo(pixwind: Path, image: Path, path: Path, size: tuple[int, int]) -> Pixels:
    """Repeats the image, mirrored at its edges, to `size`, and writes that to `path`.

    The photographs in a folder each get an equal share of the rows.
    """
    width, height = size
    photos = photos_in(image)
    pixels = np.empty((height, width, 3), np.uint8)
    for photo, band in zip(photos, np.array_split(pixels, len(photos)), strict=True):
        subprocess.run([pixwind, photo, "-strip", "-depth", "8", path], check=True)
        own = read_ppm(path)[: len(band), :width]
        missing = ((0, len(band) - own.shape[0]), (0, width - own.shape[1]), (0, 0))
        band[:] = np.pad(own, missing, mode="symmetric")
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


def format_sources(pixwind: Path, photo: Path) -> dict[str, Path]:
    """An RGB photograph as it is, and in the other formats beside it."""
    own_gray = "( +clone -colorspace Gray -flop ) -alpha off -compose CopyOpacity -composite"
    sources = {"RGB": photo}
    for name, file, options in [
        ("gray", "gray.pgm", "-colorspace Gray"),
        ("RGBA", "rgba.pam", own_gray),
        ("RGB, 16-bit", "deep.ppm", "-blur 0x0.5 -depth 16"),
    ]:
        sources[name] = photo.with_name(file)
        subprocess.run([pixwind, photo, *options.split(), sources[name]], check=True)
    return sources


def call_ms(call: Callable[[], object]) -> float:
    start = time.perf_counter()
    call()
    return 1000 * (time.perf_counter() - start)


def process_ms(command: Sequence[str | Path]) -> float:
    return call_ms(lambda: subprocess.run(command, check=True, stderr=subprocess.DEVNULL))


def printed_times(*command: str | int | Path) -> list[float]:
    """Runs time_pixwind or time_npp, and returns the milliseconds that it prints."""
    done = subprocess.run([str(word) for word in command], stdout=subprocess.PIPE, check=True)
    return [float(line) for line in done.stdout.split()]


def formats_table(programs: Path, photo: Path, mode: str, device: str, only: str) -> None:
    """Prints pixwind's median times for each format, in time_pixwind's `mode`."""
    sources = format_sources(programs / "pixwind", photo)
    timer = programs / "time_pixwind"
    rows = [
        [title]
        + [
            f"{median(printed_times(timer, mode, device, 7, source, options, 'null:')):.3g}"
            for source in sources.values()
        ]
        for title, options in (CORE_WORK | CHAINS).items()
        if only in title
    ]
    print()
    print_table(["6000x4000, ms", *sources], rows)


def exact_pixels(pixwind: Path, source: Path, options: Sequence[str], path: Path) -> Pixels:
    """The result rounded from floats, for which the planner approximates nothing."""
    floats = path.with_suffix(".tif")
    subprocess.run(
        [pixwind, source, *options, "-depth", "32", "-compress", "none", floats], check=True
    )
    subprocess.run([pixwind, floats, "-strip", "-depth", "8", path], check=True)
    floats.unlink()
    return read_ppm(path)


def largest_error(got: Pixels, want: Pixels) -> int:
    return int((np.maximum(got, want) - np.minimum(got, want)).max())


def print_table(head: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
    """As Markdown, so that it goes into the docs as it is."""
    widths = [max(len(row[i]) for row in [head, *rows]) for i in range(len(head))]
    for row in [head, ["-" * width for width in widths], *rows]:
        cells = (cell.ljust(width) for cell, width in zip(row, widths, strict=True))
        print("| " + " | ".join(cells) + " |", flush=True)
