"""Reading and writing pictures as they are."""

from __future__ import annotations

from . import _core
from ._calls import Progress, new_call, perform, whole_number, wrong_type
from ._images import Image
from ._pipeline import Destination, Pipeline
from ._sources import File, Pictures, Sources, is_file


def read(file: File, *, threads: int | None = None, progress: Progress | None = None) -> Image:
    """The first picture of a file, given as a path, bytes or a file object. Pages has them all."""
    if not is_file(file):
        raise wrong_type("file", "a path, bytes or a file object", file)
    return Image._of(perform(new_call("cpu", threads, progress), _core.read, Sources(file).only()))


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
