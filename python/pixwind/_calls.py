"""What every call into the library shares."""

from __future__ import annotations

import operator
import sys
import threading
import warnings
from collections.abc import Callable
from types import FrameType
from typing import Any, TypeAlias, TypeVar

from . import _core
from .errors import ArgumentTypeError, PixwindWarning, UsageError

Progress: TypeAlias = Callable[[float], object]
Result = TypeVar("Result")

LARGEST_INT = 2**31 - 1


def wrong_type(name: str, expected: str, value: object) -> ArgumentTypeError:
    return ArgumentTypeError(f"{name} must be {expected}, not {type(value).__name__}")


def whole_number(name: str, value: object, least: int, most: int = LARGEST_INT) -> int:
    if isinstance(value, bool) or not hasattr(value, "__index__"):
        raise wrong_type(name, "an integer", value)
    number = operator.index(value)
    if not least <= number <= most:
        raise UsageError(f"{name} must be {least} to {most}, not {number}")
    return number


def text(name: str, value: object) -> str:
    """The value, once it is known that the library can take it as it is."""
    if not isinstance(value, str):
        raise wrong_type(name, "a str", value)
    if "\0" in value:
        raise UsageError(f"{name} holds a NUL character: {value!r}")
    try:
        value.encode(sys.getfilesystemencoding(), sys.getfilesystemencodeerrors())
    except UnicodeError as error:
        raise UsageError(f"{name} cannot be encoded: {error}") from None
    return value


def new_call(
    device: str | None = None,
    threads: int | None = None,
    progress: Progress | None = None,
    runs_to_come: int | None = None,
) -> _core.Call:
    if progress is not None and not callable(progress):
        raise wrong_type("progress", "callable", progress)
    return _core.Call(
        "" if device is None else text("device", device),
        0 if threads is None else whole_number("threads", threads, 1),
        progress,
        threading.get_ident() == threading.main_thread().ident,
        runs_to_come,
    )


def perform(call: _core.Call, function: Callable[..., Result], *arguments: Any) -> Result:
    """Calls a function of _core, and gives its warnings as from the code that called pixwind."""
    result = function(*arguments, call)
    for message in call.warnings():
        warnings.warn(message, PixwindWarning, stacklevel=_frames_in_package())
    return result


def _frames_in_package() -> int:
    count = 1
    frame: FrameType | None = sys._getframe(1)
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        count += 1
        frame = frame.f_back
    return count
