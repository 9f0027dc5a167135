"""Compares a build's pixels with hashes.txt, or records them there.

    hashes.py COMMAND...            such as `build/bin/pixwind`, or an emulator and its program
    hashes.py --record COMMAND...

It needs only the standard library, so that it runs wherever a wheel does.
"""

import hashlib
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Callable, Sequence
from pathlib import Path

RECORD = Path(__file__).with_name("hashes.txt")

# Bytes take the planner's shortcuts, and floats show a change in the last bit of a weight.
OUTPUTS = ("-depth 8 rgba:-", "-depth 32 -define quantum:format=floating-point rgba:-")


def write_netpbm(path: Path, size: tuple[int, int], pixel: Callable[[int, int], list[int]]) -> None:
    width, height = size
    samples = bytes(v for y in range(height) for x in range(width) for v in pixel(x, y))
    kind = 5 if len(samples) == width * height else 6
    path.write_bytes(f"P{kind} {width} {height} 255\n".encode() + samples)


def scramble(x: int, y: int) -> int:
    mixed = (x * 7919 + y * 104729 + 1) ** 3 % 1000003
    return mixed * mixed % 999983


def write_inputs(folder: Path) -> None:
    """They are made with integers alone, so they are the same everywhere."""

    def photo(x: int, y: int) -> list[int]:
        block, grain = scramble(x // 13, y // 11), scramble(x, y)
        return [(block >> 6 * c) % 128 + (grain >> 5 * c) % 32 + x for c in range(3)]

    def page(x: int, y: int) -> list[int]:
        u, v = x + y // 25, y - x // 25  # askew by about two degrees
        is_letter = 40 < u < 440 and 30 < v < 280 and v % 26 < 13 and u % 11 < 8
        is_ink = is_letter and scramble(u // 11, v // 26) % 6 and scramble(u // 2, v // 4) % 3
        return [(30 if is_ink else 235 - x // 6) + scramble(x, y) % 9]

    write_netpbm(folder / "photo.ppm", (97, 71), photo)
    write_netpbm(folder / "page.pgm", (480, 330), page)


def hash_of(command: Sequence[str | Path], case: str, folder: Path) -> str:
    digest = hashlib.sha256()
    for output in OUTPUTS:
        words = [*command, "--device", "cpu", *shlex.split(f"{case} {output}")]
        pixels = subprocess.run(words, cwd=folder, stdout=subprocess.PIPE, check=True).stdout
        if not pixels:
            raise ValueError(f"no pixels came from: {case}")
        digest.update(pixels)
    return digest.hexdigest()[:16]


def current_lines(command: Sequence[str | Path]) -> list[str]:
    """The lines of hashes.txt, with this command's hashes."""
    lines = []
    with tempfile.TemporaryDirectory() as name:
        write_inputs(Path(name))
        for line in RECORD.read_text().splitlines():
            if line and not line.startswith("#"):
                case = line.split(maxsplit=1)[1]
                first, _, last = case.rpartition(" ; ")
                if first:
                    subprocess.run([*command, *shlex.split(first)], cwd=name, check=True)
                line = f"{hash_of(command, last, Path(name))}  {case}"
            lines.append(line)
    return lines


def differences(command: Sequence[str | Path]) -> list[str]:
    pairs = zip(current_lines(command), RECORD.read_text().splitlines(), strict=True)
    return [got for got, recorded in pairs if got != recorded]


def main(words: list[str]) -> int:
    os.environ.update(PIXWIND_FALLBACK="off", PIXWIND_POLICY="off")
    command = [Path(word).absolute() if "/" in word else word for word in words]
    if words[0] == "--record":
        RECORD.write_text("\n".join(current_lines(command[1:])) + "\n")
        return 0
    found = differences(command)
    print("\n".join(["These differ from the record:", *found]) if found else "hashes: all equal")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
