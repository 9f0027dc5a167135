"""Pipelines: options as values, and the ways to run them."""

from __future__ import annotations

import functools
import io
import itertools
import os
import pathlib
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, Protocol, Self, TypeAlias, Unpack, overload

from . import _core
from ._batches import Batch, Crop, FileResult, TensorOptions, listed, make_batch, work_ahead
from ._calls import Progress, new_call, perform, text, whole_number, wrong_type
from ._devices import Report, report_of
from ._findings import PageFindings
from ._images import DeviceImage, Image, Out, Pages, run_into
from ._lazy import arrays
from ._operations import Operations
from ._sources import (
    ArrayLike,
    File,
    Path,
    Picture,
    Pictures,
    Sources,
    path_text,
    without_syntax,
    word_of,
)
from .errors import UsageError

if TYPE_CHECKING:
    from ._arrays import Array


class Writable(Protocol):
    def write(self, data: bytes, /) -> Any: ...


Destination: TypeAlias = Path | Writable


class Pipeline(Operations):
    """A list of ImageMagick's options, which runs on files or on pixels in memory.

        Pipeline("-resize 25% -unsharp 0x1") == Pipeline().resize("25%").unsharp("0x1")

    It never changes: each operation, and `+`, gives a new one. Any number of threads may run it.

    Each way to run it takes one picture, or a list of them for options such as `-composite`. A
    picture is an array, a tensor, a Pillow image, an Image, a DeviceImage or Pages; or a file, as a
    path, bytes or a file object. These arguments change no pixel:

    - `device`: "auto", "cpu", "opencl" or "opencl:N". None means PIXWIND_DEVICE, else "auto".
    - `threads`: None means PIXWIND_THREADS, else every core.
    - `progress`: is called with the fraction done. An exception from it ends the run.
    """

    __slots__ = ("__weakref__", "_native")

    def __init__(self, options: str | Iterable[str | os.PathLike[str]] | Pipeline = "") -> None:
        """Takes options as in a shell, or as a list of words. They are checked at once."""
        if isinstance(options, str):
            self._native = _core.Pipeline.parse(text("options", options))
        elif isinstance(options, Pipeline):
            self._native = options._native
        elif isinstance(options, Iterable) and not isinstance(options, bytes | bytearray):
            self._native = _core.Pipeline.from_words([word_of(w, "a word") for w in options])
        else:
            raise wrong_type("options", "a str or a list of str", options)

    @classmethod
    def _of(cls, native: _core.Pipeline) -> Self:
        pipeline = cls.__new__(cls)
        pipeline._native = native
        return pipeline

    def _with_call(self, name: str, arguments: list[_core.Argument]) -> Self:
        return self._of(self._native.call(name, arguments))

    @overload
    def __call__(
        self,
        picture: Pictures = (),
        device: str | None = None,
        *,
        out: Out,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Out: ...
    @overload
    def __call__(
        self,
        picture: DeviceImage,
        device: str | None = None,
        out: None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> DeviceImage: ...
    @overload
    def __call__(
        self,
        picture: Image | Pages | File | tuple[()] = (),
        device: str | None = None,
        out: None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Image: ...
    @overload
    def __call__(
        self,
        picture: ArrayLike,
        device: str | None = None,
        out: None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Array: ...
    @overload
    def __call__(
        self,
        picture: Pictures,
        device: str | None = None,
        out: ArrayLike | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Any: ...
    def __call__(
        self,
        picture: Pictures = (),
        device: str | None = None,
        out: ArrayLike | None = None,
        *,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> Any:
        """Runs the pipeline, and gives its one result.

        That is an array for an array, a tensor or a Pillow image, a DeviceImage for a DeviceImage,
        and otherwise an Image. `out`, if given, is filled and returned. It must have the result's
        shape and dtype, and share no memory with an input.
        """
        call = new_call(device, threads, progress)
        sources = Sources(picture)
        if out is not None:
            run_into(self._native, sources, out, call)
            return out
        if isinstance(sources.first, DeviceImage):
            return DeviceImage._of(perform(call, self._native.run_to_device, sources.natives))
        pixels = perform(call, self._native.run_to_pixels, sources.natives)
        if not sources.starts_with_array:
            return Image._of(pixels)
        return arrays.from_pixels(pixels, sources.arrays[0].shape[2:] == (1,))

    def run(
        self,
        input: Pictures,
        output: Destination,
        format: str | None = None,
        *,
        device: str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> None:
        """Streams pictures through the pipeline into a file, which appears whole or not at all.

        `format` is a word such as "png"; by default, the name's extension. A str has the command
        line's syntax, as in "scan.tif[2]" or "out-%d.png". An os.PathLike has none.
        """
        if isinstance(output, str | os.PathLike):
            perform(new_call(device, threads, progress), self._write, input, output, format)
        elif hasattr(output, "write") and not isinstance(output, io.TextIOBase):
            format = _extension_of(output) if format is None else format
            data = self.encode(input, format, device=device, threads=threads, progress=progress)
            _write_all(output, data)
        else:
            raise wrong_type("the output", "a path or a binary file object", output)

    def encode(
        self,
        input: Pictures,
        format: str,
        *,
        device: str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> bytes:
        """Runs the pipeline, and gives the bytes of a file in `format`, such as "jpg"."""
        call, sources = new_call(device, threads, progress), Sources(input)
        return perform(call, self._native.run_to_bytes, sources.natives, format_word(format))

    def images(
        self,
        input: Pictures = (),
        *,
        device: str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> list[Image]:
        """Runs the pipeline, and gives all its results, as of `-separate` or a file's pages."""
        call, sources = new_call(device, threads, progress), Sources(input)
        return [Image._of(one) for one in perform(call, self._native.run_to_list, sources.natives)]

    def run_many(
        self,
        pairs: Iterable[tuple[Path, Path]],
        *,
        device: str | None = None,
        threads: int | None = None,
        progress: Progress | None = None,
    ) -> list[FileResult]:
        """Does run() for each input and output, side by side, and gives their results in order.

        A file that fails does so alone. This is the fastest way through many files, above all on a
        GPU. No output may be another pair's input or output.
        """
        paths = [
            (path_text(source), path_text(target), source, target)
            for source, target in listed("pairs", pairs)
        ]
        jobs = [
            (Sources(source).natives, *_output_of(target, None)) for _, _, source, target in paths
        ]
        results = _core.run_many(self._native, jobs, new_call(device, threads, progress))
        return [
            FileResult(
                pathlib.Path(source),
                pathlib.Path(target),
                tuple(map(pathlib.Path, written)),
                error,
                tuple(warnings),
                ms / 1000,
            )
            for (source, target, _, _), (written, error, warnings, ms) in zip(
                paths, results, strict=True
            )
        ]

    def batch(
        self,
        inputs: Iterable[Picture],
        *,
        crops: Iterable[Crop] | None = None,
        flips: Iterable[object] | None = None,
        **options: Unpack[TensorOptions],
    ) -> Batch:
        """Runs the pipeline on each input, and gives the results as one tensor of RGB pictures.

        They must come out at one size. On an NVIDIA GPU the tensor is in CUDA's memory, and
        elsewhere in the host's; its values are the same on every device. Here "auto" is the GPU, if
        there is one.

        - `crops`: for each input, None or the (x, y, width, height) to take before the pipeline.
        - `flips`: for each input, whether to mirror its result.
        - `layout`: "NCHW", the default, or "NHWC".
        - `dtype`: "uint8", "float16" or, by default, "float32".
        - `mean`, `std`: one number or three. An 8-bit sample v becomes (v / 255 - mean) / std.
        - `skip_bad`: leave out the inputs that fail, instead of raising the first one's error.
        """
        return make_batch(self._native, inputs, crops, flips, **options)

    def batches(
        self,
        inputs: Iterable[Picture],
        size: int,
        *,
        ahead: int = 2,
        crops: Iterable[Crop] | None = None,
        flips: Iterable[object] | None = None,
        **options: Unpack[TensorOptions],
    ) -> Iterator[Batch]:
        """batch() for each `size` inputs in turn, while the next `ahead` batches are being made."""
        size, ahead = whole_number("size", size, 1), whole_number("ahead", ahead, 1)
        pictures = listed("inputs", inputs)
        extras = [
            None if given is None else listed(name, given)
            for name, given in (("crops", crops), ("flips", flips))
        ]

        def jobs() -> Iterator[Callable[[], Batch]]:
            for first in itertools.count(0, size):
                if not (some := list(itertools.islice(pictures, size))):
                    return
                boxes, mirrored = (
                    None if rest is None else list(itertools.islice(rest, len(some)))
                    for rest in extras
                )
                yield functools.partial(
                    make_batch, self._native, some, boxes, mirrored, first, **options
                )

        return work_ahead(jobs(), ahead)

    def explain(
        self, input: Pictures = (), *, device: str | None = None, threads: int | None = None
    ) -> Report:
        """Runs the pipeline into memory, and tells what ran where in place of the results."""
        call, sources = new_call(device, threads), Sources(input)
        call.keep_report()
        perform(call, self._native.run_to_list, sources.natives)
        return report_of(call)

    def run_with_findings(
        self, input: Pictures = (), *, device: str | None = None, threads: int | None = None
    ) -> list[tuple[Image, PageFindings | None]]:
        """Gives all results, each with what `-clean-page` or a single repair found on it."""
        call, sources = new_call(device, threads), Sources(input)
        call.keep_report()
        results = perform(call, self._native.run_to_list, sources.natives)
        found = {findings.page: findings for findings in report_of(call).pages}
        return [(Image._of(one), found.get(page)) for page, one in enumerate(results)]

    def _write(self, input: Pictures, output: Path, format: str | None, call: _core.Call) -> None:
        """Leaves the warnings in `call`."""
        name, settings = _output_of(output, format)
        native = self._native.then(settings)
        sources = Sources(input)
        native.run_to_file(sources.natives, name, call)

    @property
    def words(self) -> tuple[str, ...]:
        """The options, as the command takes them."""
        return tuple(self._native.words())

    def to_json(self) -> str:
        """The text that save() writes."""
        return self._native.to_json().decode()

    @classmethod
    def from_json(cls, json: str | bytes) -> Self:
        """Raises FormatError for text that is damaged, or from a newer version of pixwind."""
        if not isinstance(json, str | bytes):
            raise wrong_type("json", "a str or bytes", json)
        encoded = json.encode(errors="surrogatepass") if isinstance(json, str) else json
        return cls._of(_core.Pipeline.from_json(encoded))

    def save(self, path: Path) -> None:
        """Writes the versioned JSON that `pixwind --pipeline FILE` runs."""
        perform(new_call(), self._native.save, path_text(path))

    @classmethod
    def load(cls, path: Path) -> Self:
        """Reads what save() wrote."""
        return cls._of(perform(new_call(), _core.Pipeline.load, path_text(path)))

    def __add__(self, other: Pipeline | str) -> Self:
        if not isinstance(other, Pipeline | str):
            return NotImplemented
        return self._of(self._native.then(Pipeline(other)._native))

    def __radd__(self, other: str) -> Self:
        if not isinstance(other, str):
            return NotImplemented
        return self._of(Pipeline(other)._native.then(self._native))

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Pipeline):
            return NotImplemented
        return self._native.equals(other._native)

    def __hash__(self) -> int:
        return hash(str(self))

    def __str__(self) -> str:
        return self._native.to_string()

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"

    def __getstate__(self) -> tuple[str, dict[str, Any]]:
        return self.to_json(), getattr(self, "__dict__", {})

    def __setstate__(self, state: tuple[str, dict[str, Any]]) -> None:
        self._native = self.from_json(state[0])._native
        getattr(self, "__dict__", {}).update(state[1])


def _output_of(output: Path, format: str | None) -> tuple[str, _core.Pipeline]:
    """The library's name for an output, and the settings that keep a path from being syntax."""
    name, settings = path_text(output), ""
    if not isinstance(output, str):
        name, settings = without_syntax(name), "-define filename:literal=true"
    if format is not None:
        name = f"{format_word(format)}:{name}"
    return name, _core.Pipeline.parse(settings)


def format_word(format: object) -> str:
    word = text("format", format).removeprefix(".")
    if not (word.isascii() and word.isalnum()):
        raise UsageError(f'format must be a word such as "png" or "jpg", not {format!r}')
    return word


def _extension_of(file: object) -> str:
    name = getattr(file, "name", None)
    extension = os.path.splitext(name)[1] if isinstance(name, str) else ""
    if not extension:
        raise UsageError('a file object without an extension needs a format, such as "png"')
    return extension


def _write_all(file: Writable, data: bytes) -> None:
    if not isinstance(file, io.RawIOBase):
        file.write(data)
        return
    rest = memoryview(data)
    while rest:  # an unbuffered file may take only a part
        written = file.write(rest)
        if written is None:
            raise BlockingIOError("the file object would block")
        rest = rest[written:]
