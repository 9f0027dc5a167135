"""What -clean-page and the single repairs found on a scanned page."""

import os
from dataclasses import dataclass, field
from typing import Any, Literal


@dataclass(frozen=True)
class PageAngle:
    """The clockwise turn that puts a page right. None is made on a confidence under a half."""

    degrees: float
    confidence: float


@dataclass(frozen=True)
class PageFindings:
    """What was found on one page, and done about it.

    `repairs` has the names that `-define clean:NAME=false` takes. `doubts` says why a person should
    look at the page. Of a spread, `skew` is that of the left half. The previews are JPEG files,
    and are made only with `-define clean:preview=SIDE`.
    """

    page: int
    source: str
    repairs: list[str]
    doubts: list[str]
    orientation: PageAngle
    skew: PageAngle
    right_skew: PageAngle | None
    scale: float
    text_height_px: int
    has_pictures: bool
    tones: Literal["bilevel", "gray", "colour"]
    preview_before: bytes = field(repr=False)
    preview_after: bytes = field(repr=False)

    @property
    def needs_review(self) -> bool:
        return bool(self.doubts)


def findings_of(fields: dict[str, Any]) -> PageFindings:
    for name in ("orientation", "skew", "right_skew"):
        fields[name] = fields[name] and PageAngle(*fields[name])
    fields["source"] = os.fsdecode(fields["source"])
    return PageFindings(**fields)
