"""Reading and writing pictures as they are."""

from __future__ import annotations

import dataclasses

from . import _core
from ._calls import Progress, new_call, perform, whole_number, wrong_type
from ._images import Image
from ._lazy import arrays
from ._pipeline import Destination, Pipeline
from ._sources import File, Pictures, Sources, is_file
from .errors import UsageError

_MODES = {
    "RGB": "-alpha off",
    "RGBA": "-alpha set",
    "L": "-alpha off -grayscale Rec601Luma",
    "LA": "-alpha set -grayscale Rec601Luma",
}


def read(
    file: File,
    *,
    mode: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> Image:
    """The first picture of a file, given as a path, bytes or a file object. Pages has them all.

    `mode` is "RGB", "RGBA", "L" or "LA", as in Pillow, and gives 8-bit samples with those channels.
    """
    if not is_file(file):
        raise wrong_type("file", "a path, bytes or a file object", file)
    if mode is not None and mode not in _MODES:
        raise UsageError(f"mode must be one of {', '.join(_MODES)}, not {mode!r}")
    image = Image._of(perform(new_call("cpu", threads, progress), _core.read, Sources(file).only()))
    return image if mode is None else _in_mode(image, mode, threads)


def _in_mode(image: Image, mode: str, threads: int | None) -> Image:
    image = Pipeline(f"{_MODES[mode]} -depth 8")(image, "cpu", threads=threads)
    pixels = arrays.as_array(image)
    pixels = pixels.reshape(*pixels.shape[:2], -1)
    if pixels.shape[2] == len(mode):
        return image
    gray_thrice = [0, 0, 0, 1][: len(mode)]
    return Image(pixels.take(gray_thrice, 2), dataclasses.replace(image.metadata, icc=b""))


def write(
    file: Destination,
    picture: Pictures,
    format: str | None = None,
    *,
    quality: int | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
) -> None:
    """Writes a picture, or a list of them as pages, to a path or a file object.

    `format` is a word such as "png"; by default, the name's extension. For other settings than
    `quality`, use a pipeline: `Pipeline("-compress LZW").run(picture, file)`.
    """
    _with(quality).run(picture, file, format, device="auto", threads=threads, progress=progress)


def encode(
    picture: Pictures, format: str, *, quality: int | None = None, threads: int | None = None
) -> bytes:
    """The bytes that write() puts in a file."""
    return _with(quality).encode(picture, format, device="auto", threads=threads)


def _with(quality: int | None) -> Pipeline:
    if quality is None:
        return Pipeline()
    return Pipeline(["-quality", str(whole_number("quality", quality, 0, 100))])
