"""Prints python/pixwind/_operations.pyi: the signature and docstring of each option's method."""

import inspect
import textwrap
from collections.abc import Iterator
from typing import Any

from pixwind._operations import Operations

HEAD = '''"""Written by `make docs` from the declarations in src/ops."""

from collections.abc import Iterable
from typing import Self, overload

from . import _core

class Operations:
    def _with_call(self, name: str, arguments: list[_core.Argument]) -> Self: ...'''


def wrapped(docstring: str) -> str:
    escaped = docstring.replace("\\", "\\\\").replace('"""', '\\"\\"\\"')
    lines = [
        part
        for line in f'"""{escaped}'.split("\n")
        for part in textwrap.wrap(
            line,
            92,
            subsequent_indent="  " if line.startswith(("- ", " ")) else "",
            break_on_hyphens=False,
            break_long_words=False,
        )
        or [""]
    ]
    return textwrap.indent("\n".join([*lines, '"""']), " " * 8)


def definitions(name: str, method: Any) -> Iterator[str]:
    signatures: list[inspect.Signature] = method._signatures
    for signature in signatures:
        decorator = "    @overload\n" if len(signatures) > 1 else ""
        head = f"{decorator}    def {name}{signature}:"
        yield f"{head}\n{wrapped(method.__doc__)}" if signature is signatures[0] else f"{head} ..."


def main() -> None:
    print(HEAD)
    for name, method in sorted(vars(Operations).items()):
        if not name.startswith("_"):
            print("\n".join(definitions(name, method)))


if __name__ == "__main__":
    main()
