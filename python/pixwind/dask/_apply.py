"""One picture in chunks, a task for each window of the result."""

from __future__ import annotations

import bisect
import functools
import itertools
import secrets
import uuid
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import dask.array as da
import dask.config
import numpy as np
from dask.array.core import normalize_chunks
from dask.highlevelgraph import HighLevelGraph
from dask.task_spec import List, Task, TaskRef

from .. import _arrays, _core, _metadata
from .._calls import new_call, perform, wrong_type
from .._metadata import Metadata
from .._pipeline import Pipeline
from ..errors import ChunkingError, UsageError


@dataclass(frozen=True)
class _Job:
    """What all the windows share. Each process plans it once."""

    pipeline: Pipeline
    layout: _core.Layout
    metadata: Metadata
    token: str  # so that a later job reads the pipeline's own files again
    device: str | None
    threads: int | None


def apply(
    pipeline: Pipeline | str,
    array: da.Array,
    *,
    chunks: Any = None,
    metadata: Metadata | None = None,
    device: str | None = None,
    threads: int | None = 1,
) -> da.Array:
    """The result for a chunked array, lazily, with exactly the pixels of `pipeline(array)`.

    Each chunk of the result takes just the input that the plan says it needs, so any chunking will
    do. `chunks` are those of the result's rows and columns; by default, the input's, to scale.
    `metadata` is the picture's, such as its resolution. `threads` is for each chunk.

    Raises ChunkingError, naming the option, if one needs the whole picture, as `-equalize` does.
    """
    if not isinstance(array, da.Array):
        raise wrong_type("array", "a dask.array.Array", array)
    if dask.config.get("array.query-planning", None):
        raise UsageError("Dask's array.query-planning is on, and pixwind cannot build such arrays")
    if any(np.isnan(side) for side in array.shape):
        raise ChunkingError("the array's size is unknown; call its compute_chunk_sizes() first")
    new_call(device, threads)  # for their types; only a worker knows its devices
    layout = _arrays.layout_of(tuple(map(int, array.shape)), array.dtype)
    metadata = Metadata() if metadata is None else metadata
    _metadata.to_native(metadata)
    # Every worker must draw the same noise. The pipeline's own -seed comes later, and so holds.
    seeded = f"-seed {secrets.randbits(31)}" + Pipeline(pipeline)
    job = _Job(seeded, layout, metadata, uuid.uuid4().hex, device, threads)
    plan = _plan(job)

    shape = _arrays.shape_of(plan.layout(), array.shape[2:] == (1,))
    dtype = _arrays.dtype_of(plan.layout())
    edges = [_edges(sizes) for sizes in array.chunks]
    if chunks is None:
        chunks = tuple(_to_scale(own, side) for own, side in zip(edges, shape[:2], strict=False))
    elif isinstance(chunks, tuple | list):
        chunks = tuple(chunks[:2])  # a pixel's channels stay together
    chunks = normalize_chunks(chunks, shape[:2], dtype=dtype)
    chunks = (*(tuple(filter(None, sizes)) for sizes in chunks), *((side,) for side in shape[2:]))

    name = f"pixwind-{job.token}"
    graph: dict[Any, Any] = {}
    rows, columns = (enumerate(itertools.pairwise(_edges(sizes))) for sizes in chunks[:2])
    for (i, (top, bottom)), (j, (left, right)) in itertools.product(rows, columns):
        window = (top, bottom, left, right)
        needed = plan.input_for(window)
        spans = [needed[:2], needed[2:], (0, layout[2])][: array.ndim]
        pieces = _pieces(array, edges, spans, f"pixwind_overlap-{job.token}", graph)
        key = (name, i, j, 0)[: 1 + len(shape)]
        graph[key] = Task(key, _run_window, job, window, len(shape), pieces)
    layers = HighLevelGraph.from_collections(name, graph, dependencies=[array])
    result: da.Array = da.Array(layers, name, chunks, meta=np.empty((0,) * len(shape), dtype))
    return result


@functools.lru_cache(maxsize=4)
def _plan(job: _Job) -> _core.WindowPlan:
    metadata = _metadata.to_native(job.metadata)
    try:
        return perform(
            new_call(), _core.WindowPlan.make, job.pipeline._native, job.layout, metadata
        )
    except UsageError as error:
        raise ChunkingError(*error.args) from None


def _run_window(job: _Job, window: _core.Corners, ndim: int, pieces: Any) -> _arrays.Array:
    pins: list[object] = []
    rows, layout = _arrays.to_rows(_joined(pieces), pins)
    pixels = perform(new_call(job.device, job.threads), _plan(job).run, window, rows, layout)
    return _arrays.from_pixels(pixels, ndim == 3)


def _joined(pieces: Any) -> _arrays.Array:
    only = pieces
    while isinstance(only, list) and len(only) == 1:
        only = only[0]
    return np.block(pieces) if isinstance(only, list) else _arrays.as_array(only)


def _edges(sizes: Sequence[int]) -> list[int]:
    return [0, *itertools.accumulate(map(int, sizes))]


def _to_scale(edges: list[int], side: int) -> tuple[int, ...]:
    scaled = [edge * side // edges[-1] for edge in edges]
    return tuple(end - begin for begin, end in itertools.pairwise(scaled))


def _parts(edges: list[int], span: tuple[int, int]) -> Iterator[tuple[int, int, int]]:
    """Each chunk along an axis that holds some of the span, with that part's ends within it."""
    begin, end = span
    for chunk in range(bisect.bisect_right(edges, begin) - 1, bisect.bisect_left(edges, end)):
        first, last = edges[chunk], edges[chunk + 1]
        if first < last:
            yield chunk, max(begin, first) - first, min(end, last) - first


def _pieces(
    array: da.Array,
    edges: list[list[int]],
    spans: list[tuple[int, int]],
    name: str,
    graph: dict[Any, Any],
    chosen: tuple[tuple[int, int, int], ...] = (),
) -> Any:
    """The parts of chunks that make up a box, as nested lists for numpy.block.

    A part is cut by a task of its own, so that only the overlap travels between workers.
    """
    axis = len(chosen)
    if axis < array.ndim:
        parts = _parts(edges[axis], spans[axis])
        return List(*(_pieces(array, edges, spans, name, graph, (*chosen, p)) for p in parts))
    chunk: Any = (array.name, *(index for index, _, _ in chosen))
    if all(end - begin == array.chunks[a][i] for a, (i, begin, end) in enumerate(chosen)):
        return TaskRef(chunk)
    key: Any = (name, *itertools.chain(*chosen))
    box = tuple(slice(begin, end) for _, begin, end in chosen)
    graph[key] = Task(key, _cut, TaskRef(chunk), box)
    return TaskRef(key)


def _cut(chunk: Any, box: tuple[slice, ...]) -> _arrays.Array:
    return _arrays.as_array(chunk)[box].copy()  # a view would keep the whole chunk in memory
