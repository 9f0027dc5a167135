"""Tesseract's word errors on drawn pages with one fault each, before and after -clean-page.

The error is 100 less the F1 score of the bags of words, so the order of reading does not count.
A cell is the mean over three sizes of type.
"""

import os
import re
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from statistics import mean

import numpy as np
from PIL import Image, ImageOps

import common

sys.path.append(str(Path(__file__).parent / "../scripts"))
from draw_page import Page, curled, photographed, spread

PAGES = [Page(1100, 1500, type_px) for type_px in (32, 38, 44)]


def half_pale(page: Page) -> Image.Image:
    scan = page.scan()
    lower = (0, page.height // 2, page.width, page.height)
    scan.paste(replace(page, ink=0.28).scan().crop(lower), lower)
    return scan


def dotted(page: Page) -> Image.Image:
    y, x = np.mgrid[: page.height, : page.width]
    ink = np.asarray(page.coverage()) * ((x % 3 > 0) & (y % 3 > 0))
    return Image.fromarray((240 - 0.5 * ink).astype(np.uint8))


def open_book(page: Page) -> Image.Image:
    return spread(replace(page, skew_degrees=4).scan(), replace(page, skew_degrees=-5).scan())


FAULTS: dict[str, Callable[[Page], Image.Image]] = {
    "None": Page.scan,
    "A shadow": lambda page: replace(page, shadow=0.6).scan(),
    "Half in pale ink": half_pale,
    "Dot-matrix print": dotted,
    "Small text": lambda page: page.scan().reduce(3),
    "Upside down": lambda page: page.scan().rotate(180),
    "A skew of 6°": lambda page: replace(page, skew_degrees=6).scan(),
    "Curved lines": lambda page: curled(page.scan(), 160),
    "On a black bed": lambda page: ImageOps.expand(replace(page, ink=0.5).scan(), 300),
    "Photographed at a slant": lambda page: photographed(page.scan()),
    "A spread": open_book,
    "Rules through the text": lambda page: replace(page, ruled=True).scan(),
    "Dust": lambda page: replace(page, specks=4000).scan(),
}


def word_error(path: Path, truth: str) -> float:
    one_thread = os.environ | {"OMP_THREAD_LIMIT": "1"}
    done = subprocess.run(["tesseract", path, "-"], env=one_thread, capture_output=True, check=True)
    got, want = (Counter(re.findall(r"\w+", text)) for text in (done.stdout.decode(), truth))
    return 100 - 200 * (got & want).total() / (got.total() + want.total())


def measure(fault: str, pixwind: Path, folder: Path) -> list[str]:
    before, after = folder / "before.png", folder / "after.png"
    errors = []
    for page in PAGES:
        FAULTS[fault](page).save(before, dpi=(300, 300), compress_level=1)
        subprocess.run([pixwind, before, "-clean-page", after], check=True)
        truth = " ".join(page.lines() * (2 if FAULTS[fault] is open_book else 1))
        errors.append((word_error(before, truth), word_error(after, truth)))
    return [fault, *(f"{mean(column):.1f}" for column in zip(*errors, strict=True))]


def print_errors(pixwind: Path) -> None:
    with tempfile.TemporaryDirectory() as folder:
        rows = [measure(fault, pixwind, Path(folder)) for fault in FAULTS]
    common.print_table(["Word errors, %", "no cleaning", "-clean-page"], rows)


if __name__ == "__main__":
    print_errors(common.parse_arguments(__doc__).bin / "pixwind")
