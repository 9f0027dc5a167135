"""NumPy arrays as the library's rows, and back. The package reaches this through _lazy."""

from __future__ import annotations

import contextlib
import ctypes
import os
import weakref
from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core, _pillow
from ._calls import wrong_type
from .errors import ArgumentTypeError, DtypeError, OverlapError, ReadOnlyError, ShapeError

Array: TypeAlias = NDArray[Any]

_DTYPE_NAMES = {"B": "uint8", "H": "uint16", "f": "float32", "?": "bool"}
_LARGEST_SIDE = 2**24 - 1
_CUDA_DLPACK_DEVICE = 2
_CUDA_DEVICE_FILES = ("/dev/nvidiactl", "/dev/dxg")  # on Linux, and under WSL
_HOST_DLPACK_DEVICES = (1, 3, 11)  # ordinary memory, and that which CUDA or ROCm has pinned


def fetched_from_gpu(picture: Any) -> Any:
    """A copy of a CUDA tensor in host memory. Whatever cannot be copied so stays as it is."""
    where = picture.__dlpack_device__()[0] if hasattr(picture, "__dlpack_device__") else None
    if where == _CUDA_DLPACK_DEVICE and any(map(os.path.exists, _CUDA_DEVICE_FILES)):
        with contextlib.suppress(AttributeError, BufferError, RuntimeError, TypeError):
            return np.from_dlpack(picture, device="cpu")
    return picture


def as_array(picture: Any, name: str = "a picture") -> Array:
    """The pixels of an array, a Pillow image or a tensor; only Pillow's are copied."""
    if type(picture) is np.ndarray:
        return picture
    if _pillow.is_image(picture):
        array = np.asarray(_pillow.in_known_mode(picture))
        key = picture.info.get("transparency")
        if key is None or array.dtype.itemsize != 2:
            return array
        # Pillow has no mode for 16 bits with alpha.
        return np.dstack([array, np.where(array == key, 0, 65535)]).astype(np.uint16)
    if isinstance(picture, np.ndarray | memoryview | ctypes.Array | _core.Lender):
        return np.asarray(picture)
    if hasattr(picture, "__dlpack_device__"):
        kind = int(picture.__dlpack_device__()[0])
        if kind not in _HOST_DLPACK_DEVICES:
            raise ArgumentTypeError(
                f"{name} must be in the CPU's memory, but this tensor is on a GPU or another "
                f"device (DLPack type {kind}); copy it first, as with .cpu()"
            )
        return np.from_dlpack(picture)
    if hasattr(picture, "__array__") or hasattr(picture, "__array_interface__"):
        return np.asarray(picture)
    raise wrong_type(name, "an array, a tensor or an image", picture)


def layout_of(shape: tuple[int, ...], dtype: np.dtype[Any]) -> _core.Layout:
    """Raises unless such an array is a picture."""
    name = _DTYPE_NAMES.get(dtype.char)
    if name is None:
        raise DtypeError(
            f"a picture's dtype must be uint8, uint16, float32 (0 to 1) or bool, not {dtype}"
        )
    if len(shape) == 2:
        height, width, channels = *shape, 1
    elif len(shape) == 3 and 1 <= shape[2] <= 4:
        height, width, channels = shape
    else:
        hint = "; move the channels last" if len(shape) == 3 and 1 <= shape[0] <= 4 else ""
        raise ShapeError(
            "a picture's shape must be (height, width) or (height, width, channels) with 1 to 4 "
            f"channels, not {shape}{hint}"
        )
    if not (0 < height <= _LARGEST_SIDE and 0 < width <= _LARGEST_SIDE):
        raise ShapeError(f"a picture's sides must be 1 to {_LARGEST_SIDE} pixels, not {shape[:2]}")
    return height, width, channels, "uint8" if name == "bool" and channels > 1 else name


def shape_of(layout: _core.Layout, keeps_channel_axis: bool = False) -> tuple[int, ...]:
    return layout[:3] if layout[2] > 1 or keeps_channel_axis else layout[:2]


def dtype_of(layout: _core.Layout) -> np.dtype[Any]:
    return np.dtype(layout[3])


def to_rows(array: Array, pins: list[object]) -> tuple[Array, _core.Layout]:
    """The array as the library reads it: itself, if it can be. Keep `pins` meanwhile."""
    layout = layout_of(array.shape, array.dtype)
    _pin(array, pins)
    if layout[3] == "bool":
        return np.ascontiguousarray(np.packbits(array, axis=1)), layout
    if array.dtype.char == "?":
        array = np.where(array, np.uint8(255), np.uint8(0))
    return array if _has_rows(array) else np.array(array, layout[3], order="C"), layout


def from_pixels(pixels: _core.Pixels, keeps_channel_axis: bool = False) -> Array:
    layout = pixels.layout()
    memory: Any = pixels  # NumPy's stubs know no buffer protocol before Python 3.12
    shape = shape_of(layout, keeps_channel_axis)
    if layout[3] != "bool":
        return np.ndarray(shape, layout[3], memory)
    return _unpacked(np.ndarray(_packed_shape(layout), np.uint8, memory), layout).reshape(shape)


class Output:
    """The array that a caller gave as `out`."""

    def __init__(self, out: object, inputs: Sequence[Array], pins: list[object]) -> None:
        # The others give NumPy a copy, which would take the result with it.
        if not (isinstance(out, np.ndarray | memoryview) or hasattr(out, "__dlpack_device__")):
            raise wrong_type("out", "an array", out)
        self._array = array = as_array(out, "out")
        if not array.flags.writeable:
            is_tensor = not isinstance(out, np.ndarray | memoryview)
            hint = "; before DLPack 1.0 every tensor is, so pass its .numpy()" if is_tensor else ""
            raise ReadOnlyError(f"out must be writable, but it is read-only{hint}")
        if any(_overlap(array, other) for other in inputs):
            raise OverlapError("out must not share memory with the input; pass a copy of either")
        if not array.flags.forc and _overlaps_itself(array):
            raise OverlapError(f"out must not overlap itself, as strides of {array.strides} may")
        _pin(array, pins)
        self._rows = array

    def rows_for(self, layout: _core.Layout) -> Array:
        """Where the library is to write a result."""
        array = self._array
        if array.shape not in (shape_of(layout), layout[:3]):
            raise ShapeError(
                f"out must have the result's shape {shape_of(layout)}, not {array.shape}"
            )
        if _DTYPE_NAMES.get(array.dtype.char) != layout[3]:
            raise DtypeError(f"out must have the result's dtype {layout[3]}, not {array.dtype}")
        self._layout = layout
        if layout[3] == "bool":
            self._rows = np.empty(_packed_shape(layout), np.uint8)
        elif not _has_rows(array):
            self._rows = np.empty(array.shape, layout[3])
        return self._rows

    def finish(self) -> None:
        if self._layout[3] == "bool":
            self._array[...] = _unpacked(self._rows, self._layout).reshape(self._array.shape)
        elif self._rows is not self._array:
            self._array[...] = self._rows


def _has_rows(array: Array) -> bool:
    """Whether each row is one run of native samples, apart from the others."""
    flags = array.flags
    if not (flags.aligned and array.dtype.isnative):
        return False
    if flags.c_contiguous:
        return True
    row = array[0]
    return bool(row.flags.c_contiguous and abs(array.strides[0]) >= row.nbytes)


def _pin(array: Array, pins: list[object]) -> None:
    """Stops other threads from freeing the array's memory."""
    owner: Any = array
    while isinstance(owner, np.ndarray):
        pins.append(weakref.ref(owner))  # which even resize(refcheck=False) respects
        owner = owner.base
    if owner is not None:
        with contextlib.suppress(TypeError, ValueError, BufferError):
            pins.append(memoryview(owner))  # a bytearray cannot shrink now, nor a map close


def _overlap(one: Array, other: Array) -> bool:
    try:
        return bool(np.shares_memory(one, other, 10_000))  # type: ignore[arg-type]
    except RuntimeError:  # too hard to tell
        return True


def _overlaps_itself(array: Array) -> bool:
    extent = array.itemsize
    for stride, size in sorted(zip(map(abs, array.strides), array.shape, strict=True)):
        if size > 1 and stride < extent:
            return True
        extent += stride * (size - 1)
    return False


def _packed_shape(layout: _core.Layout) -> tuple[int, int]:
    return layout[0], (layout[1] + 7) // 8


def _unpacked(rows: Array, layout: _core.Layout) -> Array:
    return np.unpackbits(rows, axis=1, count=layout[1]).view(np.bool_)
