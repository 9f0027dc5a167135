"""Pictures with their metadata: in memory, on a device, or still in a file."""

from __future__ import annotations

import copy
import operator
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NoReturn, Self, SupportsIndex, TypeVar, overload

from . import _core, _metadata, _pillow
from ._calls import new_call, perform, wrong_type
from ._lazy import arrays
from ._metadata import Metadata
from ._sources import ArrayLike, File, OwnPicture, Picture, Sources, is_file
from .errors import ArgumentTypeError

if TYPE_CHECKING:
    import numpy as np
    import PIL.Image

    from ._arrays import Array

Out = TypeVar("Out", bound=ArrayLike)

_PREVIEW = "-resize 2048x2048> -depth 8"


def _describe(layout: _core.Layout) -> str:
    height, width, channels, dtype = layout
    return f"{width}x{height} {('gray', 'gray+alpha', 'RGB', 'RGBA')[channels - 1]} {dtype}"


def run_into(pipeline: _core.Pipeline, sources: Sources, out: object, call: _core.Call) -> None:
    output = arrays.Output(out, sources.arrays, sources.pins)
    perform(call, pipeline.run_to_array, sources.natives, output.rows_for)
    output.finish()


class Image(_core.Lender, OwnPicture):
    """A picture in memory, with its metadata.

    `numpy.asarray(image)`, `memoryview(image)` and DLPack give its pixels without a copy.
    """

    __slots__ = ("__weakref__", "_array", "_metadata")

    def __init__(self, pixels: ArrayLike, metadata: Metadata | None = None) -> None:
        """Shares the pixels of an array or a tensor. An image brings its metadata, by default."""
        self._array: Array = arrays.as_array(pixels)
        arrays.layout_of(self._array.shape, self._array.dtype)
        if metadata is None and isinstance(pixels, Image | DeviceImage):
            metadata = pixels.metadata
        elif metadata is None:
            metadata = _pillow.metadata_of(pixels) if _pillow.is_image(pixels) else Metadata()
        elif not isinstance(metadata, Metadata):
            raise wrong_type("metadata", "a pixwind.Metadata", metadata)
        # A result's stays as the library gave it until someone looks.
        self._metadata: Metadata | _core.Metadata = metadata

    @classmethod
    def _of(cls, pixels: _core.Pixels) -> Self:
        image = cls.__new__(cls)
        image._array = arrays.from_pixels(pixels)
        image._metadata = pixels.metadata()
        return image

    @property
    def metadata(self) -> Metadata:
        if isinstance(self._metadata, tuple):
            self._metadata = _metadata.from_native(self._metadata)
        return self._metadata

    @property
    def shape(self) -> tuple[int, ...]:
        return self._array.shape

    @property
    def dtype(self) -> np.dtype[Any]:
        return self._array.dtype

    @property
    def height(self) -> int:
        return self.shape[0]

    @property
    def width(self) -> int:
        return self.shape[1]

    @property
    def channels(self) -> int:
        return self.shape[2] if len(self.shape) == 3 else 1

    def to_pillow(self) -> PIL.Image.Image:
        """A copy for Pillow, with the profile, EXIF and resolution. It takes colour at 8 bits."""
        import PIL.Image

        array = self._array
        if self.channels == 1:
            array = array.reshape(self.shape[:2])
        elif self.dtype != "uint8":
            array = arrays.from_pixels(self._run(_core.Pipeline.parse("-depth 8").run_to_pixels))
        image = PIL.Image.fromarray(array.copy())
        for key, value in _pillow.info_of(self.metadata).items():
            image.info[key] = value
        return image

    def tobytes(self) -> bytes:
        """A copy of the samples, row after row. Pillow asks for it if the rows have gaps."""
        return self._array.tobytes()

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is None:  # as NumPy 1 takes it, too
            return self._array.astype(self.dtype if dtype is None else dtype, copy=False)
        return self._array.__array__(dtype, copy=copy)

    @property
    def __array_interface__(self) -> dict[str, Any]:
        return self._array.__array_interface__

    def __dlpack__(self, **options: Any) -> Any:
        return self._array.__dlpack__(**options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._array.__dlpack_device__()

    def __reduce__(self) -> tuple[Any, ...]:
        return Image, (self._array, self.metadata)

    def __repr__(self) -> str:
        return f"<pixwind.Image {_describe(arrays.layout_of(self.shape, self.dtype))}>"

    def _repr_png_(self) -> bytes:
        """For Jupyter: the pixels as they lie, whatever the EXIF says, at a size for a screen."""
        bare = Image(self, Metadata(icc=self.metadata.icc))
        png: bytes = bare._run(_core.Pipeline.parse(_PREVIEW).run_to_bytes, "png")
        return png

    def _run(self, function: Any, *arguments: object) -> Any:
        sources = Sources(self)
        return perform(new_call("cpu"), function, sources.natives, *arguments)

    def _add_to(self, sources: Sources) -> None:
        own = self._metadata
        sources.add_pixels(self._array, own if isinstance(own, tuple) else _metadata.to_native(own))


class DeviceImage(OwnPicture):
    """A picture that stays on a device from one pipeline to the next. It never changes."""

    __slots__ = ("__weakref__", "_native")

    def __init__(self, picture: Picture, device: str | None = None) -> None:
        """Uploads a picture. "auto" means the GPU, if there is one."""
        sources = Sources(picture)
        self._native = perform(new_call(device), _core.DeviceImage.upload, sources.only())

    @classmethod
    def _of(cls, native: _core.DeviceImage) -> Self:
        image = cls.__new__(cls)
        image._native = native
        return image

    @property
    def device(self) -> str:
        """Where it is: "cpu", "opencl:0"."""
        return self._native.device()

    @property
    def metadata(self) -> Metadata:
        return _metadata.from_native(self._native.metadata())

    @property
    def shape(self) -> tuple[int, ...]:
        return arrays.shape_of(self._native.layout())

    @property
    def dtype(self) -> np.dtype[Any]:
        return arrays.dtype_of(self._native.layout())

    @overload
    def download(self, out: None = None) -> Image: ...
    @overload
    def download(self, out: Out) -> Out: ...
    def download(self, out: ArrayLike | None = None) -> ArrayLike:
        """A copy in memory: a new Image, or `out`, filled."""
        sources, copying = Sources(self), _core.Pipeline.parse("")
        if out is None:
            return Image._of(perform(new_call(), copying.run_to_pixels, sources.natives))
        run_into(copying, sources, out, new_call())
        return out

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        if copy is False:
            raise ValueError("a DeviceImage becomes an array only by a copy")
        return self.download().__array__(dtype)

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError("a DeviceImage cannot leave its process; pickle its download()")

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def __repr__(self) -> str:
        return f"<pixwind.DeviceImage {_describe(self._native.layout())} on {self.device}>"

    def _repr_png_(self) -> bytes:
        return self.download()._repr_png_()

    def _add_to(self, sources: Sources) -> None:
        sources.natives.append(self._native.source())


class Pages(Sequence[Image], OwnPicture):
    """The pictures of a file, each decoded only when it is asked for.

    A slice is as lazy. Given to a pipeline, the pages stream through it.
    """

    __slots__ = ("_indices", "_native")

    def __init__(self, file: File) -> None:
        if not is_file(file):
            raise wrong_type("file", "a path, bytes or a file object", file)
        self._native = perform(new_call(), _core.Pages.open, Sources(file).only())
        self._indices = range(self._native.size())

    def __len__(self) -> int:
        return len(self._indices)

    @overload
    def __getitem__(self, index: SupportsIndex) -> Image: ...
    @overload
    def __getitem__(self, index: slice) -> Self: ...
    def __getitem__(self, index: SupportsIndex | slice) -> Image | Self:
        if isinstance(index, slice):
            some = copy.copy(self)
            some._indices = self._indices[index]
            return some
        page = self._native.source(self._number(index))
        return Image._of(perform(new_call("cpu"), _core.read, page))

    def shape_of(self, index: SupportsIndex) -> tuple[int, ...]:
        """A page's shape, without decoding it."""
        return arrays.shape_of(self._native.layout(self._number(index)))

    def metadata_of(self, index: SupportsIndex) -> Metadata:
        """A page's metadata, without decoding it."""
        return _metadata.from_native(self._native.metadata(self._number(index)))

    def __reduce__(self) -> NoReturn:
        raise ArgumentTypeError("Pages cannot be pickled; pass the file's path, or a page")

    def __copy__(self) -> Self:
        some = object.__new__(type(self))
        some._native, some._indices = self._native, self._indices
        return some

    def __repr__(self) -> str:
        return f"<pixwind.Pages, {len(self)} of them>"

    def _number(self, index: SupportsIndex) -> int:
        if not -len(self) <= operator.index(index) < len(self):
            raise IndexError(f"there is no page {index} among {len(self)}")
        return self._indices[index]

    def _add_to(self, sources: Sources) -> None:
        sources.natives.extend(map(self._native.source, self._indices))
