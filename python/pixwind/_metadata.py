"""What a file says about its picture, beside the pixels."""

from __future__ import annotations

import dataclasses
import math
from collections.abc import Mapping
from dataclasses import dataclass, field
from numbers import Real
from typing import Any, Literal, NamedTuple

from . import _core
from ._calls import text, whole_number, wrong_type
from .errors import ArgumentTypeError, UsageError

_LARGEST_INT = 2**31 - 1
_FARTHEST = 2**52  # sums of a page's sides and offsets stay far from overflow


class Resolution(NamedTuple):
    """Pixels for each unit. With the unit "none", only the ratio of x to y has a meaning."""

    x: float
    y: float
    unit: Literal["inch", "centimetre", "none"] = "inch"


class Canvas(NamedTuple):
    """Where a picture lies on a larger canvas, as after a crop: ImageMagick's page."""

    width: int
    height: int
    x: int = 0
    y: int = 0


class Origin(NamedTuple):
    """How a picture was stored in its file. Writers take their defaults from this.

    `background` is the colour that a PNG or a GIF names, as RGBA from 0 to 255: the default of
    `-background`.
    """

    format: str = "none"
    colour_space: str = "rgb"
    compression: str = "none"
    quality: int | None = None
    subsampling: tuple[int, int] | None = None
    background: tuple[float, ...] | None = None


class ColourTags(NamedTuple):
    """The ways in which a file can name its colour space without an ICC profile.

    They are PNG's gAMA, cHRM (x and y of white, red, green and blue), cICP and sRGB chunks.
    """

    gamma: float | None = None
    chromaticities: tuple[float, ...] | None = None
    cicp: tuple[int, ...] | None = None
    srgb_intent: int | None = None


class Frame(NamedTuple):
    """A picture's part in an animation. `delay` is in ticks, and 0 `loops` are for ever."""

    delay: int = 0
    ticks_per_second: int = 100
    disposal: Literal["undefined", "none", "background", "previous"] = "undefined"
    blends: bool = True
    loops: int = 0


@dataclass(frozen=True, kw_only=True)
class Metadata:
    """A picture's profiles, resolution and so on. Empty means absent.

    `orientation` is the EXIF value, 1 to 8, or 0. `palette_class` is ImageMagick's, which gray
    JPEGs, gray PNGs and files with a palette have: it makes Mitchell the default filter of
    `-resize`. `profiles` has the others by name, such as "iptc" and "8bim", and `texts` has a PNG's
    texts and a TIFF's descriptive tags, such as "Copyright" and "tiff:artist".
    """

    icc: bytes = field(default=b"", repr=False)
    exif: bytes = field(default=b"", repr=False)
    xmp: bytes = field(default=b"", repr=False)
    comment: str = ""
    resolution: Resolution | None = None
    orientation: int = 0
    palette_class: bool = False
    origin: Origin = Origin()
    page: Canvas | None = None
    profiles: Mapping[str, bytes] = field(default_factory=dict, repr=False, hash=False)
    texts: Mapping[str, str] = field(default_factory=dict, hash=False)
    colour_tags: ColourTags = ColourTags()
    frame: Frame | None = None

    def __post_init__(self) -> None:
        kinds = {"icc": bytes, "exif": bytes, "xmp": bytes, "comment": str, "palette_class": bool}
        for name, kind in kinds.items():
            if not isinstance(getattr(self, name), kind):
                raise wrong_type(name, kind.__name__, getattr(self, name))
        text("comment", self.comment.replace("\0", ""))  # a file's own may hold a NUL
        checked = {
            "resolution": None if self.resolution is None else _resolution(self.resolution),
            "orientation": whole_number("orientation", self.orientation, 0, 8),
            "origin": _origin(self.origin),
            "page": None if self.page is None else _canvas(self.page),
            "profiles": _by_name("profiles", self.profiles, bytes),
            "texts": _by_name("texts", self.texts, str),
            "colour_tags": _colour_tags(self.colour_tags),
            "frame": None if self.frame is None else _frame(self.frame),
        }
        vars(self).update(checked)

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(vars(Metadata(**state)))  # an older pickle lacks the newer fields

    def replace(self, **changes: Any) -> Metadata:
        """A copy with some fields changed: `metadata.replace(resolution=(300, 300))`."""
        return dataclasses.replace(self, **changes)


def _fields(name: str, value: object, least: int, most: int) -> tuple[Any, ...]:
    if not isinstance(value, tuple | list) or not least <= len(value) <= most:
        raise ArgumentTypeError(f"{name} must be a tuple of {least} to {most} items, not {value!r}")
    return tuple(value)


def _resolution(value: object) -> Resolution:
    x, y, unit = Resolution(*_fields("resolution", value, 2, 3))
    if not all(isinstance(side, Real) and 0 <= float(side) < math.inf for side in (x, y)):
        raise UsageError(f"a resolution must be finite and not negative, not {x!r} by {y!r}")
    if unit not in ("inch", "centimetre", "none"):
        raise UsageError(f"a resolution's unit must be inch, centimetre or none, not {unit!r}")
    return Resolution(float(x), float(y), unit)


def _canvas(value: object) -> Canvas:
    width, height, x, y = Canvas(*_fields("page", value, 2, 4))
    sides = (whole_number("a page's side", side, 0, _FARTHEST) for side in (width, height))
    offsets = (whole_number("a page's offset", offset, -_FARTHEST, _FARTHEST) for offset in (x, y))
    return Canvas(*sides, *offsets)


def _origin(value: object) -> Origin:
    origin = Origin(*_fields("origin", value, 0, 6))
    for name in origin[:3]:
        text("a name in origin", name)
    if origin.quality is not None:
        whole_number("quality", origin.quality, 0, 100)
    if origin.background is not None:
        levels = _fields("background", origin.background, 4, 4)
        if not all(isinstance(level, Real) and 0 <= float(level) <= 255 for level in levels):
            raise UsageError(f"a background's levels must be 0 to 255, not {levels!r}")
        origin = origin._replace(background=tuple(map(float, levels)))
    if origin.subsampling is None:
        return origin
    factors = _fields("subsampling", origin.subsampling, 2, 2)
    x, y = (whole_number("subsampling", factor, 1, 4) for factor in factors)
    return origin._replace(subsampling=(x, y))


def _by_name(name: str, value: object, kind: type) -> dict[str, Any]:
    if not isinstance(value, Mapping):
        raise wrong_type(name, "a mapping", value)
    for key, item in value.items():
        text(f"a key of {name}", key)
        if not isinstance(item, kind):
            raise wrong_type(f"{name}[{key!r}]", kind.__name__, item)
    return dict(value)


def _finite(name: str, value: object) -> float:
    if not isinstance(value, Real) or not 0 <= float(value) < math.inf:
        raise UsageError(f"{name} must be finite and not negative, not {value!r}")
    return float(value)


def _colour_tags(value: object) -> ColourTags:
    gamma, points, codes, intent = ColourTags(*_fields("colour_tags", value, 0, 4))
    if points is not None:
        points = tuple(
            _finite("a chromaticity", x) for x in _fields("chromaticities", points, 8, 8)
        )
    if codes is not None:
        codes = tuple(whole_number("a cICP code", x, 0, 255) for x in _fields("cicp", codes, 4, 4))
    return ColourTags(
        None if gamma is None else _finite("gamma", gamma),
        points,
        codes,
        None if intent is None else whole_number("srgb_intent", intent, 0, 255),
    )


def _frame(value: object) -> Frame:
    delay, ticks, disposal, blends, loops = Frame(*_fields("frame", value, 0, 5))
    text("a frame's disposal", disposal)
    return Frame(
        whole_number("a frame's delay", delay, 0, _LARGEST_INT),
        whole_number("ticks_per_second", ticks, 1, _LARGEST_INT),
        disposal,
        bool(blends),
        whole_number("loops", loops, 0, _LARGEST_INT),
    )


_MAPPINGS = ("profiles", "texts")  # the extension has them as lists of pairs
_NAMES = tuple(each.name for each in dataclasses.fields(Metadata))


def from_native(fields: _core.Metadata) -> Metadata:
    values = dict(zip(_NAMES, fields, strict=True))
    return Metadata(**values | {name: dict(values[name]) for name in _MAPPINGS})


def to_native(metadata: Metadata) -> _core.Metadata:
    if not isinstance(metadata, Metadata):
        raise wrong_type("metadata", "a pixwind.Metadata", metadata)
    values = vars(metadata) | {name: [*getattr(metadata, name).items()] for name in _MAPPINGS}
    return tuple(values[name] for name in _NAMES)
