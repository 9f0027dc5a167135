"""Expressions and distortions from file to file: pixwind beside ImageMagick, on 3 megapixels.

A cell has the median time in ms, and then the CPU time. The error is the largest difference, in
8-bit levels, from ImageMagick 7's result in a PPM file. The lead is over the faster ImageMagick.
"""

import resource
import shlex
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import common
import files
import peers

SIZE = (2000, 1500)
WORK = {
    "-fx, a tone curve": "-fx '(1/(1+exp(10*(0.5-u)))-0.006693)*1.0092503'",
    "-fx, a vignette": "-fx 'u*(1-hypot(i/w-0.5,j/h-0.5))'",
    "-fx, a ripple": "-fx 'p{i+8*sin(j/20),j}'",
    "-distort Perspective": "-distort Perspective "
    "'0,0 150,100 2000,0 1800,30 2000,1500 1950,1400 0,1500 50,1450'",
}
JPEG = ["-quality", "90", "-sampling-factor", "4:2:0", "-define", "jpeg:optimize-coding=false"]


def children_cpu_ms() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (usage.ru_utime + usage.ru_stime)


def median_times(command: files.Command) -> tuple[float, float]:
    """On the clock and of the CPU. A slow program gets fewer runs."""
    walls: list[float] = []
    cpus: list[float] = []
    while len(walls) < files.RUNS and sum(walls) < 1000 * files.SECONDS_FOR_A_PROGRAM:
        before = children_cpu_ms()
        walls.append(common.process_ms(command))
        cpus.append(children_cpu_ms() - before)
    return median(walls), median(cpus)


def measure_row(title: str, programs: list[str | Path], source: Path) -> list[str]:
    """`programs` are pixwind, ImageMagick 7, and perhaps ImageMagick 6."""
    options = shlex.split(WORK[title])
    result, plain = source.with_name("out.jpg"), source.with_name("out.ppm")
    times = [median_times([program, source, *options, *JPEG, result]) for program in programs]
    pixels = []
    for program in programs[:2]:
        subprocess.run([program, source, *options, plain], check=True)
        pixels.append(common.read_ppm(plain))
    lead = min(wall for wall, _ in times[1:]) / times[0][0]
    cells = [f"{wall:.0f} ({cpu:.0f})" for wall, cpu in times]
    return [title, *cells, str(common.largest_error(*pixels)), f"{lead:.1f}x"]


def main() -> None:
    args = common.parse_arguments(__doc__)
    pixwind, magicks = args.bin / "pixwind", peers.magick_programs()
    with tempfile.TemporaryDirectory() as name:
        plain, source = Path(name) / "in.ppm", Path(name) / "in.jpg"
        common.tiled_photo(pixwind, args.image, plain, SIZE)
        subprocess.run([magicks[0], plain, *JPEG, source], check=True)
        titles = [title for title in WORK if args.only in title]
        rows = [measure_row(title, [pixwind, *magicks], source) for title in titles]
    names = [f"ImageMagick {6 if program.endswith('6') else 7}" for program in magicks]
    common.print_table(["ms (CPU ms)", "pixwind", *names, "error", "lead"], rows)


if __name__ == "__main__":
    main()
