"""Running the lines of drawing_cases.txt, with ImageMagick or with pixwind."""

import shlex
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
EXPECTED = HERE / "drawing_results.npz"
FONT = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"


def cases() -> dict[str, float]:
    """Each command, with the share of its ink that may be off."""
    lines = (HERE / "drawing_cases.txt").read_text().splitlines()
    pairs = [line.split(maxsplit=1) for line in lines if line and not line.startswith("#")]
    return {command: float(share) for share, command in pairs}


def draw(program: str | Path, command: str, folder: Path) -> np.ndarray:
    words = shlex.split(command.replace("PAPER", "-size 120x80 xc:white"))
    verb = [words.pop(0)] if words[0] == "montage" else []
    line = [program, *verb, "-font", FONT, *words, "-depth", "8", "PNG32:out.png"]
    subprocess.run(line, cwd=folder, check=True, timeout=120)
    return np.asarray(Image.open(folder / "out.png").convert("RGBA"))
