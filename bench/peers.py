"""The peers' ways of doing the benchmark's work, each as close to ImageMagick's as it allows."""

import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import pyvips

from common import Pixels

# Takes the picture and a buffer of its size, which it may use, and returns the result.
Peer = Callable[[Pixels, Pixels], Any]

# Importing cv2 sets it, and Debian's programs would then load conda-forge's libraries.
os.environ.pop("LD_LIBRARY_PATH", None)

pyvips.cache_set_max(0)  # or a repeated call would return its earlier result


def versions() -> str:
    vips = ".".join(str(pyvips.version(part)) for part in range(3))
    return f"OpenCV {cv2.__version__}, libvips {vips}"


def with_vips(operation: Callable[[Any], Any]) -> Peer:
    def run(pixels: Pixels, out: Pixels) -> Any:
        height, width, channels = pixels.shape
        image = pyvips.Image.new_from_memory(pixels.data, width, height, channels, "uchar")
        result = operation(image).cast("uchar")
        # It writes into the reused buffer, as the others do, so that no one pays for fresh pages.
        result.write(
            pyvips.Image.new_from_memory(out.data, result.width, result.height, channels, "uchar")
        )
        return out

    return run


def opencv_blur(sigma: float) -> Peer:
    return lambda a, out: cv2.GaussianBlur(a, (0, 0), sigma, out, borderType=cv2.BORDER_REPLICATE)


def vips_blur(sigma: float) -> Peer:
    # Its default cuts the Gaussian at a fifth of its height, which is other work.
    return with_vips(lambda image: image.gaussblur(sigma, min_ampl=0.01))


def opencv_unsharp(pixels: Pixels, out: Pixels) -> Any:
    return cv2.addWeighted(pixels, 2, opencv_blur(1)(pixels, out), -1, 0, out)


def ramp(side: int) -> Any:
    cells = np.arange(1, side * side + 1, dtype=np.float32).reshape(side, side)
    return cells / cells.sum()


def opencv_ramp(side: int) -> Peer:
    return lambda a, out: cv2.filter2D(a, -1, ramp(side), out, borderType=cv2.BORDER_REPLICATE)


def vips_ramp(side: int) -> Peer:
    mask = pyvips.Image.new_from_list(ramp(side).tolist())
    return with_vips(lambda image: image.conv(mask, precision="float"))


def opencv_enlarge(pixels: Pixels, out: Pixels) -> Any:
    return cv2.resize(pixels, None, out, 2, 2, cv2.INTER_LANCZOS4)


def vips_resize(scale: float) -> Peer:
    return with_vips(lambda image: image.resize(scale, kernel="lanczos3", gap=0))


SINUSOID = np.round(127.5 + 127.5 * np.sin(2 * np.pi * (3 * np.arange(256) / 255 - 0.25)))


def opencv_sinusoid(pixels: Pixels, out: Pixels) -> Any:
    return cv2.LUT(pixels, SINUSOID.astype(np.uint8), out)


vips_sinusoid = with_vips(
    lambda image: image.maplut(pyvips.Image.new_from_list([SINUSOID.tolist()]).cast("uchar"))
)

vips_equalize = with_vips(lambda image: image.hist_equal())


def opencv_equalize(pixels: Pixels, out: Pixels) -> Any:
    return cv2.merge([cv2.equalizeHist(plane) for plane in cv2.split(pixels)], out)


def opencv_modulate(pixels: Pixels, out: Pixels) -> Any:
    """As -modulate 110,140,90, through 8-bit HLS with its 180 hues."""
    values = np.arange(256)
    table = np.dstack([(values - 9) % 180, values * 1.1, values * 1.4]).round().clip(0, 255)
    cv2.cvtColor(pixels, cv2.COLOR_RGB2HLS, out)
    cv2.LUT(out, table.astype(np.uint8), out)
    return cv2.cvtColor(out, cv2.COLOR_HLS2RGB, out)


def opencv_mirror(pixels: Pixels, out: Pixels) -> Any:
    return cv2.flip(pixels, 1, out)


vips_mirror = with_vips(lambda image: image.fliphor())


def opencv_halve(pixels: Pixels, out: Pixels) -> Any:
    return cv2.resize(pixels, None, out, 0.5, 0.5, cv2.INTER_AREA)


vips_halve = with_vips(lambda image: image.shrink(2, 2))


def opencv_gray(pixels: Pixels, out: Pixels) -> Any:
    """With the weights of Rec. 601, where ImageMagick has those of Rec. 709."""
    return cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY, out[..., 0])[..., None]


def magick_programs() -> list[str]:
    """ImageMagick 7 is the reference but has no threads; Debian's 6 has them."""
    found = [shutil.which("magick", path=Path(sys.executable).parent), shutil.which("convert-im6")]
    return [program for program in found if program]
