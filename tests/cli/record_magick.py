"""Records ImageMagick 7's results for magick_cases.txt, recipes.txt and drawing_cases.txt.

record_magick.py path/to/magick
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import drawings
import pictures
import recipes


def record_cases(magick: str) -> None:
    results = {}
    with tempfile.TemporaryDirectory() as name:
        inputs = pictures.write_inputs(Path(name))
        output = Path(name) / "out.pam"
        for key, source, options, _ in pictures.magick_cases():
            subprocess.run([magick, inputs[source], *options, output], check=True)
            results[key] = pictures.recorded_part(pictures.read_pam(output))
    np.savez_compressed(pictures.EXPECTED, **results)


def record_recipes(magick: str) -> None:
    def program(verb: str) -> list[str | Path]:
        return [magick] if verb == "magick" else [magick, verb]

    lines = []
    results = {}
    for recipe in recipes.all_recipes():
        with tempfile.TemporaryDirectory() as name:
            outcome, pixels = recipes.run(recipe, Path(name), program)
        lines.append(f"{json.dumps(recipe)}:\n  {json.dumps(outcome)}")
        results |= {f"{recipe}|{file}": values for file, values in pixels.items()}
    recipes.EXPECTED_TEXTS.write_text("{\n" + ",\n".join(lines) + "\n}\n")
    np.savez_compressed(recipes.EXPECTED_PIXELS, **results)


def record_drawings(magick: str) -> None:
    with tempfile.TemporaryDirectory() as name:
        results = {line: drawings.draw(magick, line, Path(name)) for line in drawings.cases()}
    np.savez_compressed(drawings.EXPECTED, **results)


if __name__ == "__main__":
    record_cases(sys.argv[1])
    record_recipes(sys.argv[1])
    record_drawings(sys.argv[1])
