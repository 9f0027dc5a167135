"""Many inputs in one call: files to files, and pictures to a tensor."""

from __future__ import annotations

import collections
import concurrent.futures
import itertools
import numbers
import os
import pathlib
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Literal, TypeAlias, TypedDict

from . import _core
from ._calls import LARGEST_INT, new_call, perform, whole_number, wrong_type
from ._sources import Picture, Sources
from .errors import Error, UsageError

Crop: TypeAlias = Iterable[int] | None
Channels: TypeAlias = float | Iterable[float]

_ELEMENT_BYTES = {"uint8": 1, "float16": 2, "float32": 4}
_DLPACK_CUDA = 2


@dataclass(frozen=True)
class FileResult:
    """What became of one file. With an `error`, nothing was written.

    `outputs` are the files that were written. That is `output` alone, unless there were several
    pictures for a format that holds one: those go to name-0.png, name-1.png and so on.
    """

    input: pathlib.Path
    output: pathlib.Path
    outputs: tuple[pathlib.Path, ...] = ()
    error: BaseException | None = None
    warnings: tuple[str, ...] = ()
    seconds: float = 0

    @property
    def ok(self) -> bool:
        return self.error is None


class TensorOptions(TypedDict, total=False):
    """What `Pipeline.batch` and `Pipeline.batches` have in common."""

    device: str | None
    threads: int | None
    layout: Literal["NCHW", "NHWC"]
    dtype: Any
    mean: Channels | None
    std: Channels | None
    skip_bad: bool


class Batch:
    """A tensor of pictures, which `torch.from_dlpack` and its like take without a copy.

    `device` is "cpu" or "cuda:N". `indices` has the input of each picture, and `skipped` the error
    of each input that was left out.
    """

    __slots__ = ("_tensor", "dtype", "indices", "shape", "skipped")

    def __init__(self, native: _core.Tensor, dtype: str, first_index: int) -> None:
        self._tensor, shape, skipped = native
        self.shape = tuple(shape)
        self.dtype = dtype
        self.skipped: dict[int, Error] = {first_index + index: error for index, error in skipped}
        given = range(first_index, first_index + len(self) + len(skipped))
        self.indices = [index for index in given if index not in self.skipped]

    @property
    def device(self) -> str:
        kind, number = self.__dlpack_device__()
        return f"cuda:{number}" if kind == _DLPACK_CUDA else "cpu"

    def __len__(self) -> int:
        return self.shape[0]

    def __dlpack__(self, *, stream: object = None, **request: Any) -> Any:
        # The elements are all written, so a consumer's stream has nothing to wait for.
        return self._tensor.__dlpack__(**request)

    def __dlpack_device__(self) -> tuple[int, int]:
        kind, number = self._tensor.__dlpack_device__()
        return kind, number

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Any:
        import numpy as np

        if self.device != "cpu":
            raise UsageError(f'the batch is on {self.device}; for NumPy, make it with device="cpu"')
        array = np.from_dlpack(self)
        return np.array(array, dtype) if copy else np.asarray(array, dtype)

    def __repr__(self) -> str:
        return f"<pixwind.Batch {'x'.join(map(str, self.shape))} {self.dtype} on {self.device}>"


def listed(name: str, values: Any) -> Iterator[Any]:
    """Refuses the single values that would else be taken apart, letter by letter."""
    if isinstance(values, str | bytes | bytearray | os.PathLike) or not isinstance(
        values, Iterable
    ):
        raise wrong_type(name, "a list", values)
    return iter(values)


def _channels(name: str, values: Channels | None, otherwise: float) -> list[float]:
    if values is None:
        return [otherwise] * 3
    if isinstance(values, numbers.Real):
        return [float(values)] * 3
    given = [float(value) for value in listed(name, values)]
    if len(given) != 3:
        raise UsageError(f"{name} must be one number or three, not {len(given)}")
    return given


def _crop(crop: Crop) -> list[int] | None:
    if crop is None:
        return None
    box = [
        whole_number("each number of a crop", number, -LARGEST_INT)
        for number in listed("a crop", crop)
    ]
    if len(box) != 4:
        raise UsageError(f"a crop must be (x, y, width, height), not {box}")
    return box


def _dtype_name(dtype: Any) -> str:
    """Of a name, or of NumPy's or PyTorch's type."""
    name: str = getattr(dtype, "__name__", str(dtype)).removeprefix("torch.")
    if name not in _ELEMENT_BYTES:
        raise UsageError(f"dtype must be uint8, float16 or float32, not {dtype}")
    return name


def make_batch(
    pipeline: _core.Pipeline,
    inputs: Iterable[Picture],
    crops: Iterable[Crop] | None,
    flips: Iterable[object] | None,
    first_index: int = 0,
    *,
    device: str | None = None,
    threads: int | None = None,
    layout: str = "NCHW",
    dtype: Any = "float32",
    mean: Channels | None = None,
    std: Channels | None = None,
    skip_bad: bool = False,
) -> Batch:
    if layout not in ("NCHW", "NHWC"):
        raise UsageError(f'layout must be "NCHW" or "NHWC", not {layout!r}')
    pictures = list(listed("inputs", inputs))
    sources, count = Sources(pictures), len(pictures)
    boxes = [_crop(crop) for crop in listed("crops", [None] * count if crops is None else crops)]
    mirrored = [False] * count if flips is None else [bool(flip) for flip in listed("flips", flips)]
    if not len(sources.natives) == len(boxes) == len(mirrored) == count:
        raise UsageError(
            f"each of the {count} inputs must be one picture, with one crop and one flip"
        )
    name = _dtype_name(dtype)
    packing = (
        layout == "NCHW",
        _ELEMENT_BYTES[name],
        _channels("mean", mean, 0),
        _channels("std", std, 1),
    )
    call = new_call(device, threads)
    native = perform(
        call, _core.batch, pipeline, sources.natives, boxes, mirrored, *packing, bool(skip_bad)
    )
    return Batch(native, name, first_index)


def work_ahead(jobs: Iterator[Callable[[], Batch]], ahead: int) -> Iterator[Batch]:
    """The jobs' results in order, with `ahead` of them being made meanwhile."""
    pool = concurrent.futures.ThreadPoolExecutor(ahead, "pixwind")
    try:
        waiting = collections.deque(map(pool.submit, itertools.islice(jobs, ahead)))
        while waiting:
            batch = waiting.popleft().result()
            waiting.extend(map(pool.submit, itertools.islice(jobs, 1)))
            yield batch
    finally:
        pool.shutdown(cancel_futures=True)
