"""Leptonica's ways of doing the page benchmark's work, through its shared library."""

import ctypes
import math
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_float, c_void_p
from pathlib import Path

LIBRARY = ctypes.CDLL("liblept.so.5")
PNM_FORMAT = 11
SELECT_IF_GREATER = 2

Pix = c_void_p
_made: list[Pix] = []


def kept(pix: Pix) -> Pix:
    if not pix:
        raise RuntimeError("Leptonica failed")
    _made.append(pix)
    return pix


def call(name: str, *arguments: object) -> Pix:
    """Calls a function that returns a new picture."""
    function = getattr(LIBRARY, name)
    function.restype = c_void_p
    return kept(Pix(function(*arguments)))


@contextmanager
def scope() -> Iterator[None]:
    """Frees the pictures that were made inside it."""
    before = len(_made)
    yield
    while len(_made) > before:
        LIBRARY.pixDestroy(byref(_made.pop()))


def read(path: Path) -> Pix:
    return call("pixRead", bytes(path))


def write(path: Path, pix: Pix) -> None:
    LIBRARY.pixWrite(bytes(path), pix, PNM_FORMAT)


def brick(method: str, pix: Pix, width: int, height: int) -> Pix:
    return call(f"pix{method}Brick", None, pix, width, height)


def ink(operator: str, one: Pix, other: Pix) -> Pix:
    return call(f"pix{operator}", None, one, other)


def close(bits: Pix) -> Pix:
    return brick("Close", bits, 15, 15)


def find_lines(bits: Pix) -> Pix:
    closed = brick("Close", bits, 5, 5)
    hollow = ink("Subtract", closed, brick("Open", closed, 15, 15))
    return ink("Or", brick("Open", hollow, 75, 1), brick("Open", hollow, 1, 75))


def sauvola(gray: Pix) -> Pix:
    bits = Pix()
    LIBRARY.pixSauvolaBinarize(gray, 25, c_float(0.34), 1, None, None, None, byref(bits))
    return kept(bits)


def global_threshold(gray: Pix) -> Pix:
    bits = Pix()
    LIBRARY.pixOtsuAdaptiveThreshold(gray, 9999, 9999, 0, 0, c_float(0), None, byref(bits))
    return kept(bits)


def remove_rules(bits: Pix) -> Pix:
    across, down = brick("Open", bits, 150, 1), brick("Open", bits, 1, 150)
    wide_across, wide_down = brick("Dilate", across, 1, 3), brick("Dilate", down, 3, 1)
    letters = ink("Subtract", bits, ink("Or", wide_across, wide_down))
    rest = ink(
        "And", ink("Subtract", bits, ink("Or", across, down)), brick("Dilate", letters, 3, 3)
    )
    bridges = ink(
        "Or",
        ink("And", wide_across, brick("CloseSafe", rest, 1, 11)),
        ink("And", wide_down, brick("CloseSafe", rest, 11, 1)),
    )
    return ink("Or", rest, ink("And", bits, bridges))


def clean(gray: Pix) -> Pix:
    """A fixed recipe with -clean-page's steps: light, skew, rules and specks."""
    even = call("pixBackgroundNormMorph", gray, None, 4, 7, 220)
    bits = global_threshold(even)
    angle, confidence = c_float(), c_float()
    sweep = (c_float(10), c_float(1), c_float(0.01))
    LIBRARY.pixFindSkewSweepAndSearch(bits, byref(angle), byref(confidence), 4, 2, *sweep)
    if confidence.value >= 3 and abs(angle.value) >= 0.1:
        bits = global_threshold(
            call("pixRotateAMGray", even, c_float(math.radians(angle.value)), 220)
        )
    return call("pixSelectByArea", remove_rules(bits), c_float(14), 8, SELECT_IF_GREATER, None)
