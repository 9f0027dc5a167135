"""Pillow's images as pictures. Pillow is optional, and whoever has one has imported it."""

from __future__ import annotations

import math
import sys
from typing import Any

from ._metadata import Metadata, Resolution
from .errors import DtypeError

_EXIF_PREFIX = b"Exif\0\0"
_ORIENTATION_TAG = 0x0112
_RESOLUTION_TAG = 0x011A

# The modes that NumPy gives as pixwind takes them.
_KNOWN_MODES = ("1", "L", "LA", "RGB", "RGBA", "F", "I;16", "I;16L", "I;16B", "I;16N")


def is_image(picture: object) -> bool:
    module = sys.modules.get("PIL.Image")
    return module is not None and isinstance(picture, getattr(module, "Image", ()))


def in_known_mode(image: Any) -> Any:
    mode = image.mode
    if mode == "I":  # as older versions open a 16-bit PNG
        least, most = image.getextrema()
        if least < 0 or most > 65535:
            raise DtypeError(f"an image of mode I must hold 0 to 65535, not {least} to {most}")
        return image.convert("I;16")
    has_key = "transparency" in image.info and mode in ("L", "P", "RGB")
    if mode in _KNOWN_MODES and not has_key:
        return image
    if mode in ("L", "La"):
        return image.convert("LA")
    has_alpha = mode in ("PA", "RGBa") or (mode == "P" and image.palette.mode == "RGBA")
    return image.convert("RGBA" if has_key or has_alpha else "RGB")


def metadata_of(image: Any) -> Metadata:
    info = image.info
    keeps_profile = image.mode not in ("CMYK", "LAB")  # those are converted without it
    dpi = [float(side) for side in info.get("dpi", ())]
    has_dpi = len(dpi) == 2 and all(0 < side < math.inf for side in dpi)
    if _RESOLUTION_TAG not in getattr(image, "tag_v2", [_RESOLUTION_TAG]):
        has_dpi = False  # Pillow gives a TIFF without one 1 dpi
    is_gray_file = image.mode in ("1", "L") and image.format in ("JPEG", "PNG")
    exif = info.get("exif") or b""
    orientation = image.getexif().get(_ORIENTATION_TAG) if exif else None
    return Metadata(
        icc=(info.get("icc_profile") or b"") if keeps_profile else b"",
        exif=exif.removeprefix(_EXIF_PREFIX),
        resolution=Resolution(dpi[0], dpi[1]) if has_dpi else None,
        orientation=orientation if isinstance(orientation, int) and 1 <= orientation <= 8 else 0,
        palette_class=is_gray_file or image.mode == "P",
    )


def info_of(metadata: Metadata) -> dict[str, object]:
    """The metadata as Pillow keeps it in Image.info."""
    import PIL.Image

    info: dict[str, object] = {}
    if metadata.exif or metadata.orientation:
        exif = PIL.Image.Exif()
        exif.load(metadata.exif)
        exif[_ORIENTATION_TAG] = metadata.orientation or 1
        info["exif"] = exif.tobytes()
    if metadata.icc:
        info["icc_profile"] = metadata.icc
    if metadata.resolution and metadata.resolution.unit != "none":
        x, y, unit = metadata.resolution
        factor = 1 if unit == "inch" else 2.54
        info["dpi"] = (x * factor, y * factor)
    return info
