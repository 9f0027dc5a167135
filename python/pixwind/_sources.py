"""Whatever a caller gives as pictures, as the library's inputs."""

from __future__ import annotations

import errno
import io
import os
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Protocol, TypeAlias

from . import _core, _metadata, _pillow
from ._calls import text, wrong_type
from ._lazy import arrays
from .errors import MissingFileError, UsageError

if TYPE_CHECKING:
    from ._arrays import Array


class Readable(Protocol):
    def read(self) -> bytes: ...


class HasArray(Protocol):
    def __array__(self) -> Any: ...


class HasArrayInterface(Protocol):
    @property
    def __array_interface__(self) -> Any: ...


class HasDLPack(Protocol):
    def __dlpack_device__(self) -> Any: ...


class OwnPicture:
    """The base of the package's own kinds of picture."""

    __slots__ = ()

    def _add_to(self, sources: Sources) -> None:
        raise NotImplementedError


Path: TypeAlias = str | os.PathLike[str] | os.PathLike[bytes]
File: TypeAlias = Path | bytes | bytearray | memoryview | Readable
ArrayLike: TypeAlias = HasArray | HasArrayInterface | HasDLPack
Picture: TypeAlias = File | ArrayLike | OwnPicture
Pictures: TypeAlias = Picture | Sequence[Picture]


def is_file(picture: object) -> bool:
    if isinstance(picture, memoryview):
        return picture.ndim == 1
    if isinstance(picture, str | bytes | bytearray):
        return True
    if getattr(picture, "strides", None) == (1,) and str(getattr(picture, "dtype", "")) == "uint8":
        return True  # a file's bytes, as from numpy.fromfile
    return not hasattr(picture, "__array__") and (
        hasattr(picture, "__fspath__") or hasattr(picture, "read")
    )


def path_text(path: object, name: str = "a path") -> str:
    if not isinstance(path, str | os.PathLike):
        raise wrong_type(name, "a str or an os.PathLike", path)
    return text(name, os.fsdecode(path))


def without_syntax(path: str) -> str:
    """The same path, in a form that starts with no prefix such as "png:" and is not "-"."""
    return os.path.join(".", path) if ":" in path or path == "-" else path


def word_of(word: object, name: str) -> str:
    """A word of a pipeline. An os.PathLike becomes neither an option nor a prefix."""
    path = path_text(word, name)
    if isinstance(word, str):
        return path
    is_special = path.startswith(("-", "+", "@")) or path in ("(", ")")
    return os.path.join(".", path) if is_special else without_syntax(path)


class Sources:
    """The inputs of one call. It keeps their memory in place for as long as it lives."""

    __slots__ = ("arrays", "first", "natives", "pins", "starts_with_array")

    def __init__(self, pictures: object) -> None:
        self.natives: list[_core.Source] = []
        self.arrays: list[Array] = []
        self.pins: list[object] = []
        self.starts_with_array = False  # or with a tensor or a Pillow image
        listed = pictures if isinstance(pictures, list | tuple) else (pictures,)
        self.first: object = listed[0] if listed else None
        for picture in listed:
            self._add(picture)

    def only(self) -> _core.Source:
        if len(self.natives) != 1:
            raise UsageError(f"expected one picture, not {len(self.natives)}")
        return self.natives[0]

    def add_pixels(self, array: Array, metadata: _core.Metadata | None) -> None:
        rows, layout = arrays.to_rows(array, self.pins)
        self.natives.append(_core.Source.pixels(rows, layout, metadata))
        self.arrays.append(array)

    def _add(self, picture: Any) -> None:
        if isinstance(picture, OwnPicture):
            picture._add_to(self)
        elif is_file(picture):
            self.natives.append(_file_source(picture))
        else:
            array = arrays.as_array(arrays.fetched_from_gpu(picture))
            if not self.natives:
                self.starts_with_array = True
            has_metadata = array is not picture and _pillow.is_image(picture)
            self.add_pixels(
                array, _metadata.to_native(_pillow.metadata_of(picture)) if has_metadata else None
            )


def _file_source(file: Any) -> _core.Source:
    if isinstance(file, str):
        return _core.Source.file(path_text(file))
    if isinstance(file, os.PathLike):
        # The library looks for syntax only in a name that no file has.
        path = path_text(file)
        if path.endswith("]") and not os.path.lexists(path):
            raise MissingFileError(errno.ENOENT, os.strerror(errno.ENOENT), path)
        return _core.Source.file(without_syntax(path))
    if isinstance(file, io.TextIOBase):
        raise wrong_type("a file object", 'one of bytes, as from open(path, "rb")', file)
    name = getattr(file, "name", None)
    contents = file.read() if hasattr(file, "read") else file
    if hasattr(contents, "tobytes"):
        contents = contents.tobytes()
    if not isinstance(contents, bytes | bytearray | memoryview):
        raise wrong_type("what a file object reads", "bytes", contents)
    return _core.Source.encoded(bytes(contents), name if isinstance(name, str) else "memory")
