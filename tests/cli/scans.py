"""What the tests of scanned pages share."""

import difflib
import os
import subprocess
import sys

import numpy as np
from PIL import Image

import pictures

sys.path.append(str(pictures.HERE / "../../scripts"))
from draw_page import Page, curled, photographed, spread  # noqa: E402, F401

CLEAN = Page()
SPOILT = Page(skew_degrees=-4.5, shadow=0.6, ruled=True, specks=1500)
ONE_THREAD = os.environ | {"OMP_THREAD_LIMIT": "1"}


def save(image, path, dpi=(300, 300), **options):
    image.save(path, dpi=dpi, compress_level=1, **options)
    return path


def bilevel(page):
    return Image.fromarray(np.asarray(page.coverage()) < 128)


def pixels(path):
    return np.asarray(Image.open(path).convert("L")).astype(int)


def share_wrong(text, page):
    got, want = " ".join(text.split()), " ".join(page.lines())
    return 1 - difflib.SequenceMatcher(None, got, want, autojunk=False).ratio()


def ocr(path):
    done = subprocess.run(["tesseract", path, "-"], env=ONE_THREAD, capture_output=True, check=True)
    return done.stdout.decode()
