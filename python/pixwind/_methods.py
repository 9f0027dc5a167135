"""Methods for the options, made from the declarations that the command line reads."""

from __future__ import annotations

import inspect
import numbers
import os
from collections.abc import Callable, Iterable
from typing import Any

from . import _core
from ._calls import whole_number, wrong_type
from ._sources import word_of
from .errors import ArgumentTypeError, UsageError

_ANNOTATIONS = {
    "integer": "int",
    "real": "float",
    "text": "str",
    "choice": "str",
    "reals": "Iterable[float]",
    "pair": "tuple[int, int]",
}


# The words of Pillow, OpenCV and torchvision: a size as one pair, and three of the filters.
_TAKE_A_PAIR = ("resize", "thumbnail", "sample", "scale")
_FILTERS = {"nearest": "Point", "bilinear": "Triangle", "bicubic": "Catrom"}


def _in_own_words(name: str, value: object) -> object:
    if name in _TAKE_A_PAIR and isinstance(value, tuple | list) and len(value) == 2:
        return "{}x{}!".format(*(whole_number("each side", side, 1) for side in value))
    if name == "filter" and isinstance(value, str):
        return _FILTERS.get(value.lower(), value)
    return value


def _real(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, numbers.Real):
        raise wrong_type(name, "a number", value)
    try:
        return float(value)
    except OverflowError:
        raise UsageError(f"{name} is too large") from None


def _argument(parameter: _core.Parameter, value: object) -> _core.Argument:
    name, kind, _, _, is_required, _ = parameter
    if value is None and not is_required:
        return None
    if kind == "integer":
        return whole_number(name, value, -(2**63), 2**63 - 1)
    if kind == "real":
        return _real(name, value)
    if kind == "reals":
        if isinstance(value, str | bytes) or not isinstance(value, Iterable):
            raise wrong_type(name, "a sequence of numbers", value)
        return [_real(f"each of {name}", each) for each in value]
    if not isinstance(value, str | os.PathLike):
        raise wrong_type(name, "a str", value)
    return word_of(value, name)


def _signature(parameters: list[_core.Parameter]) -> inspect.Signature:
    declared = [inspect.Parameter("self", inspect.Parameter.POSITIONAL_OR_KEYWORD)]
    for name, kind, _, _, is_required, default in parameters:
        may_be_none = not is_required and default is None
        # ImageMagick puts the radius first, so blur(0, 8) would silently do nothing.
        by_name = any(each.name == "sigma" for each in declared)
        declared.append(
            inspect.Parameter(
                name,
                inspect.Parameter.KEYWORD_ONLY if by_name else declared[0].kind,
                default=inspect.Parameter.empty if is_required else default,
                annotation=_Source(_ANNOTATIONS[kind] + (" | None" if may_be_none else "")),
            )
        )
    return inspect.Signature(declared, return_annotation=_Source("Self"))


class _Source(str):
    """An annotation, which shows without quotes."""

    __repr__ = str.__str__


def _docstring(option: _core.Option, signatures: list[inspect.Signature]) -> str:
    flag, words, summary, details, calls = option
    parts = [f"{summary}: `{' '.join([flag, *words])}`."]
    if len(calls) > 1:
        forms = (str(each).replace("self, ", "").removesuffix(" -> Self") for each in signatures)
        parts.append("\n".join(f"    {calls[0][0]}{form}" for form in forms))
    helps: dict[str, str] = {}
    for _, parameters in calls:
        for name, _, help, choices, _, _ in parameters:
            listed = f" ({', '.join(choices)})" if choices else ""
            helps.setdefault(name, f"- `{name}`: {help}{listed}")
    return "\n\n".join(filter(None, [*parts, details.strip(), "\n".join(helps.values())]))


def _method(option: _core.Option) -> Callable[..., Any]:
    calls = option[4]
    name = calls[0][0]
    signatures = [_signature(parameters) for _, parameters in calls]

    def method(self: Any, /, *positional: object, **named: object) -> Any:
        objections = []
        positional = tuple(_in_own_words(name, value) for value in positional)
        named = {key: _in_own_words(name, value) for key, value in named.items()}
        for signature, (_, parameters) in zip(signatures, calls, strict=True):
            try:
                given = signature.bind(self, *positional, **named).arguments
                arguments = [_argument(each, given.get(each[0])) for each in parameters]
            except TypeError as error:
                objections.append(f"{name}({', '.join(each[0] for each in parameters)}): {error}")
            else:
                return self._with_call(name, arguments)
        raise ArgumentTypeError("; ".join(objections))

    method.__name__ = name
    method.__module__ = "pixwind"
    method.__qualname__ = f"Pipeline.{name}"
    method.__doc__ = _docstring(option, signatures)
    attributes: dict[str, Any] = vars(method)
    pair = _signature([("size", "pair", "", [], True, None)])
    typed = [*signatures, pair] if name in _TAKE_A_PAIR else signatures
    attributes.update(__signature__=signatures[0], _signatures=typed)
    return method


def add_methods(base: type) -> None:
    """Gives a class a method for each option. They call its `_with_call(name, arguments)`."""
    for option in _core.options():
        method = _method(option)
        setattr(base, method.__name__, method)
