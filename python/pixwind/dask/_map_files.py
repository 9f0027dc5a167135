"""A collection of files, a task for each."""

from __future__ import annotations

import collections
import os
import pathlib
import time
import uuid
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import distributed

from .._batches import FileResult
from .._calls import Progress, new_call, wrong_type
from .._pipeline import Pipeline, format_word
from .._sources import Path, path_text
from ..errors import Error, UsageError


@dataclass(frozen=True)
class _Task:
    pipeline: Pipeline
    input: pathlib.Path
    output: pathlib.Path
    taken: frozenset[str]  # names beside the output that its numbered files must not have
    device: str | None
    threads: int | None
    runs_to_come: int


def map_files(
    pipeline: Pipeline | str,
    paths: Iterable[Path],
    out_dir: Path,
    *,
    format: str | None = None,
    client: distributed.Client | None = None,
    device: str | None = None,
    threads: int | None = 1,
    progress: Progress | None = None,
) -> list[FileResult]:
    """Runs the pipeline on each file, and gives a result for each, in order, when all are done.

    An output has its input's name, in `out_dir`, with the extension `format` if that is given. All
    workers must see the same files. A bad file stops no other, and Dask gives a dead worker's files
    to another. `client` is by default the current one; without any, this is `Pipeline.run_many`.

    `threads` is for each file on a cluster. Dask already runs a task on every core, so more only
    helps a cluster that has fewer threads than cores.
    """
    pipeline = Pipeline(pipeline)
    new_call(device, threads, progress)  # for their types; only a worker knows its devices
    pairs = _pair_up(paths, out_dir, format)
    client = client or _current_client()
    if not client:
        if pairs:
            pairs[0][1].parent.mkdir(parents=True, exist_ok=True)
        return pipeline.run_many(pairs, device=device, progress=progress)

    at_once = max(1, sum(client.nthreads().values()))
    tasks = [
        _Task(pipeline, *pair, taken, device, threads, (len(pairs) - 1 - index) // at_once)
        for index, (pair, taken) in enumerate(zip(pairs, _taken_names(pairs), strict=True))
    ]
    results: dict[pathlib.Path, FileResult] = {}

    def take(result: FileResult) -> None:
        results[result.output] = result
        if progress is not None:
            progress(len(results) / len(tasks))

    _on_cluster(tasks, client, take)
    return [results[task.output] for task in tasks]


def _pair_up(
    paths: Iterable[Path], out_dir: Path, format: str | None
) -> list[tuple[pathlib.Path, pathlib.Path]]:
    if isinstance(paths, str | bytes | os.PathLike) or not isinstance(paths, Iterable):
        raise wrong_type("paths", "a list of paths", paths)
    # Workers have their own current folders.
    folder = pathlib.Path(path_text(out_dir, "out_dir")).absolute()
    inputs = [pathlib.Path(path_text(path)).absolute() for path in paths]
    real_inputs = {os.path.realpath(path) for path in inputs}
    suffix = None if format is None else "." + format_word(format)
    if format is not None:
        Pipeline("xc:").encode((), format, device="cpu")  # fails if it cannot be written
    sources: dict[pathlib.Path, pathlib.Path] = {}
    for path in inputs:
        output = folder / (path.name if suffix is None else path.stem + suffix)
        if output in sources:
            raise UsageError(f"{sources[output]} and {path} would both be written to {output}")
        # A task that is tried again would else work on its own result.
        if os.path.realpath(output) in real_inputs:
            raise UsageError(f"{output} is an input, and would be overwritten; use another out_dir")
        sources[output] = path
    return [(path, output) for output, path in sources.items()]


def _taken_names(pairs: list[tuple[pathlib.Path, pathlib.Path]]) -> list[frozenset[str]]:
    """For each output "a.png", the other outputs and the inputs beside it named like "a-0.png"."""
    folders = {output.parent.resolve() for _, output in pairs[:1]}
    inputs = (pathlib.Path(os.path.realpath(path)) for path, _ in pairs)
    beside = [*(output for _, output in pairs), *(p for p in inputs if p.parent in folders)]
    taken = collections.defaultdict(set)
    for path in beside:
        stem, _, number = path.stem.rpartition("-")
        if number.isdigit():
            taken[stem + path.suffix].add(path.name)
    return [frozenset(taken.get(output.name, ())) for _, output in pairs]


def _current_client() -> Any:
    try:
        return distributed.get_client()
    except ValueError:
        return None


def _convert(task: _Task) -> FileResult:
    start = time.perf_counter()
    call = new_call(task.device, task.threads, runs_to_come=task.runs_to_come)
    error: Exception | None = None
    outputs: list[pathlib.Path] = []

    def check_outputs(paths: list[str]) -> None:
        outputs.extend(map(pathlib.Path, paths))
        for path in outputs:
            if path.name in task.taken:
                raise UsageError(f"a picture of {task.input} would overwrite {path}")

    call.watch_outputs(check_outputs)
    try:
        task.output.parent.mkdir(parents=True, exist_ok=True)
        task.pipeline._write(task.input, task.output, None, call)
    except (Error, OSError, MemoryError) as caught:
        error = caught.with_traceback(None)
        outputs.clear()
    seconds = time.perf_counter() - start
    return FileResult(
        task.input, task.output, tuple(outputs), error, tuple(call.warnings()), seconds
    )


def _keys(tasks: list[_Task]) -> list[str]:
    batch = uuid.uuid4().hex
    return [f"pixwind-{batch}-{index}" for index in range(len(tasks))]


def _on_cluster(tasks: list[_Task], client: Any, take: Callable[[FileResult], None]) -> None:
    waiting = dict(zip(client.map(_convert, tasks, key=_keys(tasks)), tasks, strict=True))
    try:
        for future, outcome in distributed.as_completed(
            waiting, loop=client.loop, with_results=True, raise_errors=False
        ):
            task = waiting.pop(future)
            future.release()  # or Dask would make it again, if its worker were lost
            if isinstance(outcome, FileResult):
                take(outcome)
            else:  # as when the file has killed too many workers
                error = outcome[1] if isinstance(outcome, tuple) else outcome
                take(FileResult(task.input, task.output, error=error))
    finally:
        client.cancel(list(waiting))
