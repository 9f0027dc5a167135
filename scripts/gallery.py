"""Writes docs/gallery.md and its pictures, and the README's: gallery.py PIXWIND SAMPLE PAGE"""

import shlex
import subprocess
import sys
from pathlib import Path

DOCS = Path(__file__).resolve().parent.parent / "docs"

# What makes a picture that needs the operation, if the sample does not, and the operation.
DULL = "+level 25%,70%"
GRAINY = "-seed 1 -attenuate 0.6 +noise Gaussian"
EXAMPLES = [
    ("", "-blur 0x3"),
    ("", "-unsharp 0x1.5+2+0"),
    ("", "-bias 50% -morphology Convolve Sobel"),
    ("", "-motion-blur 0x8+20"),
    ("", "-rotational-blur 8"),
    ("", "-local-contrast 40x80"),
    (GRAINY, "-despeckle"),
    (GRAINY, "-wavelet-denoise 12%"),
    ("", "-seed 1 +noise Gaussian"),
    ("", "-seed 1 +noise Impulse"),
    ("", "-seed 1 -attenuate 4 +noise Poisson"),
    ("", "-function Sinusoid 2,-90"),
    ("", "-function Polynomial 4,-4,1"),
    ("", "-contrast"),
    ("", "+contrast"),
    ("", "-modulate 110,150,60"),
    (DULL, "-equalize"),
    (DULL, "-normalize"),
    (DULL, "-contrast-stretch 10%x10%"),
    (DULL, "-auto-level"),
    (DULL, "-level 25%,70%"),
    ("", "+level 25%,70%"),
    ("", "-gamma 1.8"),
    ("", "-brightness-contrast 10x30"),
    ("", "-sigmoidal-contrast 7x45%"),
    ("", "+sigmoidal-contrast 7x45%"),
    ("", "-channel B -evaluate multiply 0.6"),
    ("", "-evaluate multiply 2 -clamp -evaluate divide 2"),
    ("", "-negate"),
    ("", "-posterize 4"),
    ("", "-colorspace Gray"),
    ("", "-colorspace RGB"),
    ("", "-grayscale Brightness"),
    (GRAINY, "-median 3"),
    ("", "-morphology Dilate Disk:2"),
    ("", "-morphology Edge Diamond"),
    ("", "-auto-threshold OTSU"),
    ("", "-rotate 10"),
]


def draw_showcase(pixwind: str, sample: str, page: str, path: Path) -> None:
    """A photograph and a corner of a scan, each before and after, laid out by pixwind itself."""
    corner = "-crop 1200x800+100+150 +repage"
    marked = (
        "-modulate 105,150 -gravity SouthEast -fill white -pointsize 34 -annotate +12+8 pixwind"
    )
    tiles = [
        ("photo.jpg", sample, "-resize 330x220^"),
        ("-modulate -annotate", sample, f"-resize 330x220^ {marked}"),
        ("scan.png", page, corner),
        ("-clean-page", page, f"-density 300 -clean-page {corner}"),
    ]
    words = ["-respect-parentheses"]
    for label, source, options in tiles:
        words += ["(", source, *shlex.split(options), "-set", "label", label, ")"]
    layout = shlex.split("-pointsize 16 -tile 4x -geometry 330x220+4+4 -quality 85")
    subprocess.run([pixwind, "montage", *words, *layout, path], check=True)


def main() -> None:
    pixwind, sample, page = sys.argv[1:]
    folder = DOCS / "gallery"
    folder.mkdir(exist_ok=True)
    for old in folder.glob("*.jpg"):
        old.unlink()
    draw_showcase(pixwind, sample, page, folder / "showcase.jpg")

    def picture(name: str, options: str) -> str:
        words = shlex.split(f"-resize 300 {options} -quality 80")
        subprocess.run([pixwind, sample, *words, folder / f"{name}.jpg"], check=True)
        return f"![](gallery/{name}.jpg)"

    names = {"": "sample", DULL: "dull", GRAINY: "grainy"}
    before = {options: picture(name, options) for options, name in names.items()}
    lines = [
        "# Gallery\n",
        "`make docs` makes these from the sample that the project draws, at 300 pixels wide.\n",
        "| Options | Before | After |",
        "| --- | --- | --- |",
    ]
    for number, (preparation, options) in enumerate(EXAMPLES, 1):
        after = picture(f"{number:02}", f"{preparation} {options}")
        lines.append(f"| `{options}` | {before[preparation]} | {after} |")
    (DOCS / "gallery.md").write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
