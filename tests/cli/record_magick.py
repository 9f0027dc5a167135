"""Records ImageMagick 7's results for magick_cases.txt: record_magick.py path/to/magick"""

import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import pictures


def main():
    results = {}
    with tempfile.TemporaryDirectory() as name:
        inputs = pictures.write_inputs(Path(name))
        output = Path(name) / "out.pam"
        for key, source, options, _ in pictures.magick_cases():
            subprocess.run([sys.argv[1], inputs[source], *options, output], check=True)
            results[key] = pictures.read_pam(output)
    np.savez_compressed(pictures.EXPECTED, **results)


if __name__ == "__main__":
    main()
