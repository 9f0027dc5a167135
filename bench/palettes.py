"""pixwind's palettes beside ImageMagick 7's: their error, and the size of the file.

A cell has pixwind's figure over ImageMagick's, so under 1 is better. The error is the RMS
difference from the photograph; after a blur of sigma 2, it is what is left of a dither from afar.
"""

import subprocess
import tempfile
from pathlib import Path

import cv2
import numpy as np

import common
import peers

WORK = [
    ("", "gif"),
    ("+dither", "gif"),
    ("-colors 64", "gif"),
    ("-colors 16", "gif"),
    ("+dither -colors 16", "gif"),
    ("-dither FloydSteinberg", "gif"),
    ("", "png8"),
    ("-colors 64", "png"),
]


def measure(
    program: str | Path, pixwind: Path, photo: Path, options: str, kind: str
) -> list[float]:
    reduced, decoded = photo.with_name("reduced"), photo.with_name("decoded.ppm")
    subprocess.run([program, photo, *options.split(), f"{kind}:{reduced}"], check=True)
    subprocess.run([pixwind, reduced, decoded], check=True)
    error = common.read_ppm(decoded).astype(np.float32) - common.read_ppm(photo)
    errors = [error, cv2.GaussianBlur(error, (0, 0), 2)]
    return [float(np.sqrt(np.mean(each**2))) for each in errors] + [reduced.stat().st_size]


def main() -> None:
    arguments = common.parse_arguments(__doc__)
    pixwind = arguments.bin / "pixwind"
    if arguments.only not in "palettes":
        return
    rows = []
    with tempfile.TemporaryDirectory() as name:
        photo = Path(name) / "photo.ppm"
        subprocess.run(
            [pixwind, common.photos_in(arguments.image)[0], "-resize", "640x640", "-strip", photo],
            check=True,
        )
        for options, kind in WORK:
            ours, theirs = (
                measure(program, pixwind, photo, options, kind)
                for program in (pixwind, peers.magick_programs()[0])
            )
            ratios = [f"{a / b:.2f}" for a, b in zip(ours, theirs, strict=True)]
            rows.append([f"`{options} {kind}:`".replace("` ", "`"), *ratios])
    common.print_table(["", "Error", "After a blur", "Bytes"], rows)


if __name__ == "__main__":
    main()
