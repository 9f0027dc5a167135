"""A random crop, a resize, a flip and normalisation on one thread, beside OpenCV and NumPy.

Needs OpenCV and the pixwind package. OpenCV resizes by area, its only filter that does not alias,
and bilinearly.
"""

import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median
from typing import Any

import cv2
import numpy as np

import common
import pixwind

FILES, SIDE = 256, 224
MEAN, STD = np.array([0.485, 0.456, 0.406], np.float32), np.array([0.229, 0.224, 0.225], np.float32)


def main() -> None:
    args = common.parse_arguments(__doc__)
    cv2.setNumThreads(1)
    random = np.random.default_rng(1)
    whole = cv2.imread(str(common.photos_in(args.image)[0]))
    photo = cv2.resize(whole, (1280, 960), interpolation=cv2.INTER_AREA)
    crops = [
        (*random.integers(0, 80, 2), *random.integers((250, 230), (420, 295))) for _ in range(FILES)
    ]
    flips = random.random(FILES) < 0.5

    with tempfile.TemporaryDirectory() as folder:
        paths = [Path(folder, f"{number}.jpg") for number in range(FILES)]
        for path in paths:
            top, left = random.integers(0, (585, 780))
            cv2.imwrite(
                str(path), photo[top : top + 375, left : left + 500], [cv2.IMWRITE_JPEG_QUALITY, 92]
            )

        def with_opencv(interpolation: int) -> Any:
            tensor = np.empty((FILES, 3, SIDE, SIDE), np.float32)
            for path, (x, y, width, height), flip, planes in zip(
                paths, crops, flips, tensor, strict=True
            ):
                crop = cv2.imread(str(path))[y : y + height, x : x + width]
                small = cv2.resize(crop, (SIDE, SIDE), interpolation=interpolation)
                np.multiply(
                    (cv2.flip(small, 1) if flip else small).transpose(2, 0, 1)[::-1],
                    scale,
                    out=planes,
                )
                planes -= offset
            return tensor

        scale, offset = (1 / (255 * STD))[:, None, None], (MEAN / STD)[:, None, None]
        square = pixwind.Pipeline().filter("bilinear").resize((SIDE, SIDE))
        loaders: dict[str, Callable[[], object]] = {
            "pixwind": lambda: square.batch(
                paths, crops=crops, flips=flips, mean=MEAN, std=STD, device="cpu", threads=1
            ),
            "OpenCV, area": lambda: with_opencv(cv2.INTER_AREA),
            "OpenCV, bilinear": lambda: with_opencv(cv2.INTER_LINEAR),
        }
        times: dict[str, list[float]] = {name: [] for name in loaders}
        for _ in range(7):
            for name, load in loaders.items():
                start = time.perf_counter()
                load()
                times[name].append((time.perf_counter() - start) * 1e3 / FILES)
    common.print_table(
        ["ms a picture", *times],
        [["500x375 JPEG to a tensor", *(f"{median(t):.2f}" for t in times.values())]],
    )


if __name__ == "__main__":
    main()
