"""JPEG on the best OpenCL device: its codecs beside nvJPEG's, and whole batches beside the CPU.

Needs nvcc and nvJPEG, with which it builds time_nvjpeg.cu, and 4 GB in the temporary folder. Fails
unless the GPU gives the CPU's pixels.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

import common

LARGE_FILES, SMALL_FILES = 512, 8192
SMALL_SIZES = 512
SHRINK = "-resize 25% -unsharp 0x1"


def make_files(pixwind: Path, image: Path, folder: Path) -> tuple[list[Path], list[Path]]:
    """Photographs of 24 MP, and of about 500x375, as cameras and data sets have them."""
    photo = folder / "photo.ppm"
    common.tiled_photo(pixwind, image, photo, (common.WIDTH, common.HEIGHT))
    coding = "-quality 90 -sampling-factor 2x2 -define jpeg:optimize-coding=true".split()
    subprocess.run([pixwind, photo, *coding, folder / "large.jpg"], check=True)
    subprocess.run([pixwind, photo, "-resize", "30%", photo], check=True)
    pixels, random = common.read_ppm(photo), np.random.default_rng(1)
    for number in range(SMALL_SIZES):
        top, left, height, width = random.integers((0, 0, 300, 400), (750, 1200, 450, 600))
        common.write_ppm(folder / f"{number}.ppm", pixels[top : top + height, left : left + width])
    crops = [folder / f"{number}.ppm" for number in range(SMALL_SIZES)]
    subprocess.run([pixwind, "mogrify", "-format", "jpg", *coding, *crops], check=True)

    def links(name: str, sources: list[Path], count: int) -> list[Path]:
        (folder / name).mkdir()
        paths = [folder / name / f"{number}.jpg" for number in range(count)]
        for number, path in enumerate(paths):
            os.link(sources[number % len(sources)], path)
        return paths

    small = [crop.with_suffix(".jpg") for crop in crops]
    return links("large", [folder / "large.jpg"], LARGE_FILES), links("small", small, SMALL_FILES)


def codec_table(
    programs: Path, folder: Path, large: list[Path], small: list[Path], only: str
) -> None:
    cases = [
        (f"{verb} {title}", verb, at_once, files)
        for verb in ("decode", "encode")
        for title, at_once, files in [
            ("24 MP, one at a time", 1, large[:2]),
            ("24 MP, 16 at a time", 16, large[:16]),
            ("500x375, one at a time", 1, small[:32]),
            ("500x375, 128 at a time", 128, small[:1024]),
        ]
        if only in f"{verb} {title}"
    ]
    if not cases:
        return
    peer = folder / "time_nvjpeg"
    subprocess.run(
        ["nvcc", "-O2", "-o", peer, Path(__file__).with_name("time_nvjpeg.cu"), "-lnvjpeg"],
        check=True,
    )
    rows = []
    for title, verb, at_once, files in cases:
        ours, theirs = (
            median(common.printed_times(timer, verb, at_once, 7, *files))
            for timer in (programs / "time_jpeg", peer)
        )
        rows.append([title, f"{ours:.3f}", f"{theirs:.3f}", f"{theirs / ours:.1f}x"])
    common.print_table(["JPEG, ms a picture", "pixwind", "nvJPEG", "lead"], rows)


def batch_row(
    pixwind: Path, folder: Path, options: str, files: list[Path], cores: str
) -> list[float]:
    """Whole processes in ms: the CPU's, and the better of two for opencl and for auto."""
    times, samples = [], set()
    for device, runs in (("cpu", 1), ("opencl", 2), ("auto", 2)):
        results = folder / "results"
        results.mkdir()
        command: list[str | Path] = [
            pixwind,
            "mogrify",
            "--device",
            device,
            "-path",
            results,
            *options.split(),
            *files,
        ]
        pinned = ["taskset", "-c", cores] if cores else []
        times.append(min(common.process_ms([*pinned, *command]) for _ in range(runs)))
        show: list[str | Path] = [
            pixwind,
            "--device",
            "cpu",
            *(results / file.name for file in files[:: len(files) // 4]),
            "ppm:-",
        ]
        samples.add(subprocess.run(show, stdout=subprocess.PIPE, check=True).stdout)
        shutil.rmtree(results)
    if len(samples) > 1:
        sys.exit(f"{options}: the devices' pixels differ")
    return times


def main() -> None:
    args = common.parse_arguments(__doc__)
    pixwind = args.bin / "pixwind"
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        large, small = make_files(pixwind, args.image, folder)
        codec_table(args.bin, folder, large, small, args.only)
        rows = []
        for title, options, files, cores in [
            ("512 of 24 MP, resize and sharpen", SHRINK, large, ""),
            ("512 of 24 MP, blur", "-blur 0x2", large, ""),
            ("512 of 24 MP, resize and sharpen, 2 cores", SHRINK, large, "0,1"),
            ("8,192 of 500x375, to 224x224", "-resize 224x224!", small, ""),
        ]:
            if args.only in title:
                cpu, opencl, auto = batch_row(pixwind, folder, options, files, cores)
                rows.append(
                    [title, f"{cpu:.0f}", f"{opencl:.0f}", f"{auto:.0f}", f"{cpu / auto:.1f}x"]
                )
        print()
        common.print_table(["JPEG to JPEG, ms", "cpu", "opencl", "auto", "auto's lead"], rows)


if __name__ == "__main__":
    main()
