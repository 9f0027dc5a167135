"""Text on pictures, from file to file: a watermark and a contact sheet, beside ImageMagick.

A cell has the median time in ms of the whole process, on all cores. The inputs are JPEGs of 3 MP.
"""

import subprocess
import tempfile
from pathlib import Path

import common
import files
import peers

SIZE = (2000, 1500)
PICTURES = 12
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
MARK = "-gravity SouthEast -pointsize 72 -fill #ffffff80 -annotate +40+40 Watermark -quality 85"
SHEET = "-tile 4x -geometry 300x300+4+4 -quality 85"


def montage_of(program: str) -> files.Command:
    """Version 6 has a program for each verb."""
    path = Path(program)
    if "convert" in path.name:
        return [path.with_name(path.name.replace("convert", "montage"))]
    return [program, "montage"]


def main() -> None:
    args = common.parse_arguments(__doc__)
    pixwind = str(args.bin / "pixwind")
    programs = {"pixwind": pixwind}
    programs |= {f"ImageMagick {6 if p.endswith('6') else 7}": p for p in peers.magick_programs()}
    rows = []
    with tempfile.TemporaryDirectory() as name:
        plain, source, result = (Path(name) / file for file in ("in.ppm", "in.jpg", "out.jpg"))
        common.tiled_photo(args.bin / "pixwind", args.image, plain, SIZE)
        subprocess.run([peers.magick_programs()[0], plain, "-quality", "90", source], check=True)
        mark: files.Command = [source, "-font", FONT, *MARK.split(), result]
        sheet: files.Command = ["-font", FONT, "-label", "%f", *[source] * PICTURES]
        sheet += [*SHEET.split(), result]
        work: dict[str, dict[str, files.Command]] = {
            "text watermark": {who: [program, *mark] for who, program in programs.items()},
            f"contact sheet of {PICTURES}": {
                who: [*montage_of(program), *sheet] for who, program in programs.items()
            },
        }
        for title, commands in work.items():
            if args.only in title:
                times = [
                    ms for ms, _ in files.times_and_sizes(commands, result, files.RUNS).values()
                ]
                rows.append(
                    [title, *(f"{ms:.0f}" for ms in times), f"{min(times[1:]) / times[0]:.1f}x"]
                )
    if rows:
        common.print_table(["ms", *programs, "lead"], rows)


if __name__ == "__main__":
    main()
