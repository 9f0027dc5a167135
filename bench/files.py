"""Whole processes from file to file: pixwind beside vips and ImageMagick, on all cores.

A cell has the median time in ms, the error, and the output's size. The error is the largest
difference, in 8-bit levels, between the exact result from a full decode and that of
the same command into a PPM file. Every program writes JPEG with the same quality and sampling. The
peers keep the standard Huffman tables, and so have less to do than pixwind, which fits them up to
8 MP. The programs take turns, so that a noisy machine slows them alike.
"""

import shutil
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import chart
import common
import peers

RUNS = 7
SECONDS_FOR_A_PROGRAM = 3  # a slow one gets fewer runs

Command = list[str | Path]


@dataclass(frozen=True)
class Jpeg:
    """A kind of JPEG input."""

    quality: int
    sampling: str
    restarts: bool = False

    def title(self) -> str:
        return f"{self.sampling}, quality {self.quality}" + (", restarts" if self.restarts else "")

    def output_sampling(self) -> str:
        """vips cannot write 4:2:2."""
        return "4:4:4" if self.sampling == "4:4:4" else "4:2:0"


USUAL = Jpeg(90, "4:2:0")
KINDS = [
    Jpeg(75, "4:2:0"),
    Jpeg(90, "4:2:0", restarts=True),
    Jpeg(90, "4:2:2"),
    Jpeg(98, "4:2:2", restarts=True),
    Jpeg(98, "4:4:4"),
]


@dataclass(frozen=True)
class Work:
    title: str
    suffix: str
    size: tuple[int, int]
    options: str
    vips: str  # its operation, and what follows the two files
    before: str = ""  # the options before the input
    rival: str = "vips"  # the lead is over the fastest program whose name starts so
    runs: int = RUNS


FULL = (common.WIDTH, common.HEIGHT)
WORK = [
    Work(
        "24 MP JPEG, thumbnail",
        "jpg",
        FULL,
        "-thumbnail 400x400",
        "thumbnail 400",
        before="-define jpeg:size=800x800",
    ),
    Work("24 MP JPEG, resize to 25%", "jpg", FULL, "-resize 25%", "resize 0.25 --gap 0"),
    # Its default cuts the Gaussian at a fifth of its height, which is other work.
    Work("24 MP JPEG, blur", "jpg", FULL, "-blur 0x2", "gaussblur 2 --min-ampl 0.01"),
    Work("6 MP PNG, resize to 50%", "png", (3000, 2000), "-resize 50%", "resize 0.5"),
    Work(
        "64x48 PNG, start-up",
        "png",
        (64, 48),
        "-resize 50%",
        "resize 0.5",
        rival="ImageMagick",
        runs=60,
    ),
]


@dataclass(frozen=True)
class Result:
    program: str
    ms: float
    error: int
    output_bytes: int

    def cell(self) -> str:
        return f"{self.ms:.1f} ({self.error}), {self.output_bytes / 1000:.0f} kB"


@dataclass(frozen=True)
class Row:
    title: str
    pixwind: Result
    peer: Result  # the one that the lead is over
    all_peers: list[Result]

    def lead(self) -> float:
        return self.peer.ms / self.pixwind.ms


def vips_programs() -> dict[str, str]:
    """conda-forge's and Debian's, by name and version."""
    folders = [Path(sys.executable).parent, Path("/usr/bin")]
    found = [program for folder in folders if (program := shutil.which("vips", path=folder))]
    versions = [subprocess.check_output([program, "--version"], text=True) for program in found]
    return {
        text.strip().replace("-", " "): path for text, path in zip(versions, found, strict=True)
    }


def commands(
    work: Work, kind: Jpeg, pixwind: Path, source: Path, result: Path
) -> dict[str, Command]:
    """By the program's name, pixwind first."""
    options = work.options.split()
    vips_result = str(result)
    if result.suffix == ".jpg":
        sampling = kind.output_sampling()
        options += ["-quality", str(kind.quality), "-sampling-factor", sampling]
        options += ["-define", "jpeg:optimize-coding=false"]
        vips_result += f"[Q={kind.quality},subsample-mode={'off' if sampling == '4:4:4' else 'on'}]"
    words: Command = [*work.before.split(), source, *options, result]
    operation, *arguments = work.vips.split()
    found: dict[str, Command] = {"pixwind": [pixwind, *words]}
    for name, program in vips_programs().items():
        found[name] = [program, operation, source, vips_result, *arguments]
    for program in peers.magick_programs():
        found[f"ImageMagick {6 if program.endswith('6') else 7}"] = [program, *words]
    return found


def write_input(work: Work, kind: Jpeg, pixwind: Path, image: Path, source: Path) -> None:
    """As other programs write such files: a PNG with libpng's filters and zlib."""
    plain = source.with_suffix(".ppm")
    common.tiled_photo(pixwind, image, plain, work.size)
    if work.suffix == "png":
        command: Command = [peers.magick_programs()[0], plain, f"png24:{source}"]
    else:  # pixwind puts restart markers into a large picture, and ImageMagick does not
        command = [pixwind if kind.restarts else peers.magick_programs()[0], plain]
        command += ["-quality", str(kind.quality), "-sampling-factor", kind.sampling]
        command += ["-define", "jpeg:optimize-coding=false", source]
    subprocess.run(command, check=True)


def times_and_sizes(
    programs: dict[str, Command], result: Path, runs: int
) -> dict[str, tuple[float, int]]:
    times: dict[str, list[float]] = {name: [] for name in programs}
    sizes = {}
    for _ in range(runs):
        for name, command in programs.items():
            if sum(times[name]) < 1000 * SECONDS_FOR_A_PROGRAM:
                result.unlink(missing_ok=True)
                times[name].append(common.process_ms(command))
                sizes[name] = result.stat().st_size
    return {name: (median(times[name]), sizes[name]) for name in programs}


def measure_row(work: Work, pixwind: Path, image: Path, folder: Path) -> Row:
    source, result = folder / f"in.{work.suffix}", folder / f"out.{work.suffix}"
    plain = folder / "out.ppm"
    write_input(work, USUAL, pixwind, image, source)
    timed = times_and_sizes(commands(work, USUAL, pixwind, source, result), result, work.runs)
    exact = work.options.replace("-thumbnail", "-resize").split()
    want = common.exact_pixels(pixwind, source, exact, plain)
    results = []
    for name, command in commands(work, USUAL, pixwind, source, plain).items():
        subprocess.run(command, check=True)
        error = common.largest_error(common.read_ppm(plain), want)
        results.append(Result(name, timed[name][0], error, timed[name][1]))
    rivals = [result for result in results if result.program.startswith(work.rival)]
    return Row(work.title, results[0], min(rivals, key=lambda rival: rival.ms), results[1:])


def measure(pixwind: Path, image: Path, only: str = "") -> list[Row]:
    """The rows whose title holds `only`."""
    with tempfile.TemporaryDirectory() as name:
        return [
            measure_row(work, pixwind, image, Path(name)) for work in WORK if only in work.title
        ]


def print_rows(rows: Sequence[Row]) -> None:
    head = ["ms (error), size", "pixwind", *(peer.program for peer in rows[0].all_peers), "lead"]
    cells = [
        [row.title, *(side.cell() for side in [row.pixwind, *row.all_peers]), f"{row.lead():.1f}x"]
        for row in rows
    ]
    common.print_table(head, cells)


def kind_row(
    kind: Jpeg, works: Sequence[Work], pixwind: Path, image: Path, folder: Path
) -> list[str]:
    source, result = folder / "in.jpg", folder / "out.jpg"
    write_input(works[0], kind, pixwind, image, source)
    row = [f"{kind.title()}, {source.stat().st_size / 1e6:.1f} MB"]
    for work in works:
        programs = commands(work, kind, pixwind, source, result)
        programs = {name: words for name, words in programs.items() if "Magick" not in name}
        own, *theirs = (ms for ms, _ in times_and_sizes(programs, result, 3).values())
        row.append(f"{own:.0f}, {min(theirs):.0f}: {min(theirs) / own:.1f}x")
    return row


def print_kinds(pixwind: Path, image: Path, only: str) -> None:
    works = [work for work in WORK if work.suffix == "jpg" and only in work.title]
    if not works:
        return
    with tempfile.TemporaryDirectory() as name:
        rows = [kind_row(kind, works, pixwind, image, Path(name)) for kind in KINDS]
    print()
    common.print_table(
        ["ms of pixwind, of the faster vips: lead", *(work.title for work in works)], rows
    )


def main() -> None:
    args = common.parse_arguments(__doc__)
    if rows := measure(args.bin / "pixwind", args.image, args.only):
        print_rows(rows)
    if args.charts:
        leads = [chart.Lead(r.title, r.pixwind.ms, r.peer.program, r.peer.ms) for r in rows]
        chart.draw(args.charts / "files.svg", "From file to file: times as fast as the peer", leads)
    print_kinds(args.bin / "pixwind", args.image, args.only)


if __name__ == "__main__":
    main()
