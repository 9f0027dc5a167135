"""pixwind on the CPU beside OpenCV, libvips and ImageMagick, on all cores.

A cell is the median time in ms and, in brackets, the largest difference from the exact result
in 8-bit levels. The programs take turns, so that a noisy machine slows them alike.
"""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import numpy as np

import chart
import common
import peers

ROUNDS = 3
RUNS = 3


@dataclass(frozen=True)
class Work:
    title: str
    opencv: peers.Peer | None
    vips: peers.Peer | None
    size: tuple[int, int] = (common.WIDTH, common.HEIGHT)


OPTIONS = common.CORE_WORK | {
    "Lanczos to 200%": "-filter Lanczos -resize 200%",
    "mirror": "-flop",
    "average to 50%": "-scale 50%",
    "to gray": "-colorspace Gray",
}
WORK = [
    Work("blur, sigma 2", peers.opencv_blur(2), peers.vips_blur(2)),
    Work("blur, sigma 8", peers.opencv_blur(8), peers.vips_blur(8)),
    Work("blur, sigma 30", peers.opencv_blur(30), peers.vips_blur(30)),
    Work("unsharp, sigma 1", peers.opencv_unsharp, None),
    Work("kernel 5x5", peers.opencv_ramp(5), peers.vips_ramp(5)),
    Work("Lanczos to 25%", None, peers.vips_resize(0.25)),
    Work("Lanczos to 200%", peers.opencv_enlarge, peers.vips_resize(2), (3000, 2000)),
    Work("function", peers.opencv_sinusoid, peers.vips_sinusoid),
    Work("equalize each channel", peers.opencv_equalize, peers.vips_equalize),
    Work("modulate", peers.opencv_modulate, None),
    Work("mirror", peers.opencv_mirror, peers.vips_mirror),
    Work("average to 50%", peers.opencv_halve, peers.vips_halve),
    Work("to gray", peers.opencv_gray, None),
]


def time_peer(peer: peers.Peer, pixels: common.Pixels, out: common.Pixels) -> list[float]:
    return [common.call_ms(lambda: peer(pixels, out)) for _ in range(RUNS + 1)][1:]


def measure(work: Work, programs: Path, image: Path, folder: Path) -> tuple[list[str], chart.Lead]:
    source, result, options = folder / "in.ppm", folder / "out.pnm", OPTIONS[work.title]
    pixels = common.tiled_photo(programs / "pixwind", image, source, work.size)
    want = common.exact_pixels(programs / "pixwind", source, options.split(), result)
    out = np.zeros_like(want)
    rivals = {"OpenCV": work.opencv, "libvips": work.vips}

    own: list[float] = []
    theirs: dict[str, list[float]] = {name: [] for name in rivals}
    for _ in range(ROUNDS):
        timer = programs / "time_pixwind"
        own += common.printed_times(timer, "host", "cpu", RUNS, source, options, result)
        for name, peer in rivals.items():
            theirs[name] += time_peer(peer, pixels, out) if peer else []

    def cell(times: list[float], got: common.Pixels) -> str:
        return f"{median(times):.1f} ({common.largest_error(got, want)})"

    cells = [cell(theirs[name], peer(pixels, out)) if peer else "" for name, peer in rivals.items()]
    peer_ms, fastest = min((median(times), name) for name, times in theirs.items() if times)
    lead = chart.Lead(work.title, median(own), fastest, peer_ms)
    return [work.title, cell(own, common.read_ppm(result)), *cells, f"{lead.factor():.1f}x"], lead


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
    return ["copy, one thread", f"{median(times):.1f}", "", "", ""]


def main() -> None:
    args = common.parse_arguments(__doc__)
    print(peers.versions(), flush=True)
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        measured = [
            measure(work, args.bin, args.image, folder) for work in WORK if args.only in work.title
        ]
        head = ["6000x4000 RGB, ms (error)", "pixwind", "OpenCV", "libvips", "lead"]
        common.print_table(head, [*(row for row, _ in measured), copy_row()])
        if args.charts:
            heading = "In memory on the CPU, 24 MP: times as fast as the fastest peer"
            chart.draw(args.charts / "cpu.svg", heading, [lead for _, lead in measured])

        photo = folder / "in.ppm"
        common.tiled_photo(args.bin / "pixwind", args.image, photo, (common.WIDTH, common.HEIGHT))
        common.formats_table(args.bin, photo, "host", "cpu", args.only)
        print()
        print_whole_process_table(args.bin, args.image, args.only, folder)


if __name__ == "__main__":
    main()
