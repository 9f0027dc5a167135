"""Memory and time of whole processes, on very large pictures and on very many files."""

import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

import common

CORES = len(os.sched_getaffinity(0))
THUMBNAIL = ["-define", "jpeg:size=400x400", "-thumbnail", "200x200", "-quality", "75"]

Command = Sequence[str | Path]


def peak_and_time(command: Command, folder: Path) -> list[str]:
    """GNU time reports the peak, since a child of this large process would inherit its own."""
    timed: Command = ["/usr/bin/time", "-f", "%M %e", "-o", folder / "time", *command]
    subprocess.run(timed, cwd=folder, check=True)
    kilobytes, seconds = (folder / "time").read_text().split()
    return [f"{int(kilobytes) / 1000:.0f}", seconds]


def large_pictures(pixwind: Path, image: Path, folder: Path) -> list[list[str]]:
    rows = []
    for size in ("10000x10000", "10000x100000"):
        make: Command = [pixwind, image, "-strip", "-sample", f"{size}!", "-compress", "None"]
        subprocess.run([*make, folder / "big.tif"], check=True)
        work: Command = [pixwind, "big.tif", "-resize", "90%", "-sharpen", "0x1", "out.tif"]
        rows.append([f"{size} RGB TIFF, `-resize 90% -sharpen 0x1`", *peak_and_time(work, folder)])
        for name in ("big.tif", "out.tif"):
            (folder / name).unlink()
    return rows


def linked_copies(source: Path, count: int) -> list[Path]:
    copies = [source.with_stem(f"{source.stem}-{number}") for number in range(count)]
    for copy in copies:
        os.link(source, copy)
    return copies


def many_files(pixwind: Path, image: Path, folder: Path) -> list[list[str]]:
    subprocess.run([pixwind, image, "-strip", "-resize", "500", folder / "small.jpg"], check=True)
    names = [copy.name for copy in linked_copies(folder / "small.jpg", 10_000)]
    rows = []
    for count in (1000, 10_000):
        (folder / "list").write_text("\n".join(names[:count]))
        work: Command = [pixwind, "mogrify", "-path", "out", *THUMBNAIL, "@list"]
        rows.append([f"{count} thumbnails of small JPEGs", *peak_and_time(work, folder)])
    return rows


def seconds_for(commands: Sequence[Command], at_once: int) -> float:
    start = time.perf_counter()
    with ThreadPoolExecutor(at_once) as pool:
        list(pool.map(common.process_ms, commands))
    return time.perf_counter() - start


def in_turns(title: str, *rivals: tuple[Sequence[Command], int]) -> list[str]:
    rounds = [[seconds_for(*rival) for rival in rivals] for _ in range(3)]
    ours, theirs = (median(times) for times in zip(*rounds, strict=True))
    return [title, f"{ours:.2f}", f"{theirs:.2f}", f"{ours / theirs:.2f}"]


def comparisons(pixwind: Path, image: Path, folder: Path) -> list[list[str]]:
    common.tiled_photo(pixwind, image, folder / "in.ppm", (2000, 1500))
    subprocess.run([pixwind, folder / "in.ppm", "-quality", "85", folder / "in.jpg"], check=True)
    files = linked_copies(folder / "in.jpg", 1000)
    blurs: list[Command] = [
        [pixwind, "mogrify", "-path", folder / "out", "-blur", "0x4", *files[n:48:8]]
        for n in range(8)
    ]
    rows = [in_turns("8 processes at once; in sequence", (blurs, 8), (blurs, 1))]
    if vips := shutil.which("vipsthumbnail", path=f"{Path(sys.executable).parent}:{os.defpath}"):
        ours: list[Command] = [[pixwind, "mogrify", "-path", folder / "out", *THUMBNAIL, *files]]
        words = ["--vips-concurrency=1", "-s", "200x200", "-o", f"{folder}/out/%s.jpg[Q=75,strip]"]
        theirs: list[Command] = [[vips, *words, *files[n::CORES]] for n in range(CORES)]
        title = "1000 thumbnails of 2000x1500 JPEGs; a `vipsthumbnail` on each core"
        rows.append(in_turns(title, (ours, 1), (theirs, CORES)))
    return rows


def main() -> None:
    args = common.parse_arguments(__doc__)
    pixwind, image = (args.bin / "pixwind").resolve(), common.photos_in(args.image)[0].resolve()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "out").mkdir()
        rows = large_pictures(pixwind, image, folder) + many_files(pixwind, image, folder)
        common.print_table(["whole process", "peak MB", "s"], rows)
        print()
        common.print_table(
            ["whole processes", "s", "the other, s", "ratio"], comparisons(pixwind, image, folder)
        )


if __name__ == "__main__":
    main()
