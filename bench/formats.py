"""Animations, HEIC and AVIF from file to file: pixwind beside vips and ImageMagick, on all cores.

A cell has the median time in ms, the median CPU time in brackets, and the output's size. vips is
the system's, so that it has the same libheif and codecs as pixwind. The programs take turns.
"""

import resource
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import common
import peers

RUNS = 5
FRAMES = 48
# pyvips sets VIPSHOME, where this vips would then look for its HEIF module in vain.
SYSTEM_VIPS = ["env", "-u", "VIPSHOME", "/usr/bin/vips"]

Command = list[str | Path]


def panning_gif(pixwind: Path, photo: Path, path: Path) -> None:
    """Like a clip of film: every pixel changes in every frame."""
    words: Command = [
        pixwind,
        "-delay",
        "4",
        photo,
        "-resize",
        "1000x",
        "-write",
        "mpr:p",
        "+delete",
    ]
    for frame in range(FRAMES):
        words += ["(", "mpr:p", "-crop", f"640x480+{7 * frame}+{3 * frame}", "+repage", ")"]
    subprocess.run([*words, path], check=True)


def cpu_ms() -> float:
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    return 1000 * (used.ru_utime + used.ru_stime)


def time_row(title: str, commands: list[Command], output: Path) -> list[str]:
    walls: list[list[float]] = [[] for _ in commands]
    cpus: list[list[float]] = [[] for _ in commands]
    sizes = [0] * len(commands)
    for _ in range(RUNS):
        for index, command in enumerate(commands):
            before = cpu_ms()
            walls[index].append(common.process_ms(command))
            cpus[index].append(cpu_ms() - before)
            sizes[index] = output.stat().st_size
    return [title] + [
        f"{median(wall):.0f} ({median(cpu):.0f}), {size / 1000:.0f} kB"
        for wall, cpu, size in zip(walls, cpus, sizes, strict=True)
    ]


def main() -> None:
    arguments = common.parse_arguments(__doc__)
    pixwind = arguments.bin / "pixwind"
    magicks = peers.magick_programs()
    rows = []

    def race(title: str, words: Command, vips: Command, output: Path) -> None:
        commands: list[Command] = [[pixwind, *words, output], [*SYSTEM_VIPS, *vips]]
        commands += [[program, *words, output] for program in magicks]
        rows.append(time_row(title, commands, output))

    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        photo = folder / "photo.ppm"
        common.tiled_photo(pixwind, arguments.image, photo, (4032, 3024))
        if arguments.only in (title := f"GIF of {FRAMES} frames at 640x480, to 50%"):
            source, output = folder / "in.gif", folder / "out.gif"
            panning_gif(pixwind, photo, source)
            vips: Command = ["thumbnail", f"{source}[n=-1]", output, "320"]
            race(title, [source, "-coalesce", "-resize", "50%"], vips, output)
        if arguments.only in (title := "12 MP HEIC, to a JPEG thumbnail"):
            source, output = folder / "in.heic", folder / "out.jpg"
            subprocess.run([pixwind, photo, source], check=True)
            vips = ["thumbnail", source, f"{output}[Q=85]", "400"]
            race(title, [source, "-thumbnail", "400x400", "-quality", "85"], vips, output)
        if arguments.only in (title := "2 MP JPEG, to AVIF"):
            source, output = folder / "in.jpg", folder / "out.avif"
            subprocess.run([pixwind, photo, "-resize", "1600x", source], check=True)
            # vips's effort is 9 less the encoder's speed.
            vips = ["copy", source, f"{output}[Q=50,effort=3]"]
            race(title, [source, "-quality", "50", "-define", "heic:speed=6"], vips, output)
    if rows:
        common.print_table(["", "pixwind", "vips", *(Path(p).name for p in magicks)], rows)


if __name__ == "__main__":
    main()
