"""Fails on an include that points up the layers of docs/architecture.md, or past the API."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

# For each layer, the others that it may include, beside what those may. Every layer may include the
# public headers, which hold the plain values that they all pass around.
BELOW = {
    "base": [],
    "platform": ["base"],
    "core": ["platform"],
    "jpeg": ["core"],
    "io": ["core"],
    "codecs": ["io", "jpeg"],
    "plan": ["core"],
    "backends": ["plan", "jpeg"],
    "backends/reference": ["backends"],
    "backends/cpu": ["backends"],
    "backends/opencl": ["backends"],
    "exec": ["backends"],
    "remote": ["exec", "backends/cpu", "backends/opencl"],
    "choice": ["remote", "backends/reference"],
    "ops": ["plan", "codecs"],
    "api": ["ops", "choice"],
}

# What the front ends may include of src: helpers that know nothing of pictures, and for the
# command, the declarations of the options and the syntax of their words.
FRONT_ENDS = {
    "cli": (
        "base/",
        "platform/",
        "ops/job/option.h",
        "ops/job/command.h",
        "ops/arguments/text_file.h",
    ),
    "python": (),
    "include": (),
}

SYSTEM_HEADER = re.compile(
    r"(unistd|fcntl|dlfcn|sched|pthread|spawn|poll|glob|dirent|pwd|signal|sys/\w+|linux/\w+)\.h|csignal"
)
INCLUDE = re.compile(r'\s*#\s*include\s*["<]([^">]+)[">]')


def layer_of(path: str) -> str | None:
    """The layer of a path inside src."""
    layers = [layer for layer in BELOW if path.startswith(layer + "/")]
    return max(layers, key=len) if layers else None


def reach(layer: str) -> set[str]:
    return {layer}.union(*(reach(lower) for lower in BELOW[layer]))


def fault_of(root: Path, file: Path, included: str) -> str | None:
    top, _, inside = file.relative_to(root).as_posix().partition("/")
    layer = layer_of(inside) if top == "src" else None
    if top == "src" and layer is None:
        return "its folder is no layer; add that to scripts/check_layers.py"
    if SYSTEM_HEADER.fullmatch(included):
        # Python's module deals with the interpreter's own threads and exit.
        is_allowed = layer == "platform" or top == "python"
        return None if is_allowed else "system calls belong in src/platform"

    source = root / "src"
    found = next(
        (path for path in (file.parent / included, source / included) if path.is_file()), None
    )
    if found is None or not found.resolve().is_relative_to(root):
        return None
    target_top, _, target = found.resolve().relative_to(root).as_posix().partition("/")
    if target_top == "include" or target_top == top != "src":
        return None
    if layer is None:
        is_allowed = target_top == "src" and target.startswith(FRONT_ENDS[top])
        return None if is_allowed else f"{top} may not reach past the public API"
    is_allowed = target_top == "src" and layer_of(target) in reach(layer)
    return None if is_allowed else f"that is not below {layer}"


def faults(root: Path) -> Iterator[str]:
    for top in ("src", *FRONT_ENDS):
        for file in sorted((root / top).rglob("*")):
            if file.suffix not in (".h", ".cpp", ".inc"):
                continue
            for number, line in enumerate(file.read_text().splitlines(), 1):
                match = INCLUDE.match(line)
                if match and (fault := fault_of(root, file, match[1])):
                    yield f"{file.relative_to(root)}:{number}: includes {match[1]}: {fault}"


def main() -> int:
    root = Path(sys.argv[1]) if len(sys.argv) > 1 else Path(__file__).parent.parent
    found = list(faults(root.resolve()))
    print("\n".join(found) or "layers: clean")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
