"""Draws a scanned page with known text and chosen faults, for the tests and the benchmarks.

As a program, it writes a full page with every fault to the file that it is given.
"""

import sys
from dataclasses import dataclass
from functools import cache

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

TEXT = (
    "The harbour office keeps a ledger of every vessel, its cargo and its master. In 1874 a clerk "
    "noted that fifty barrels of pitch were missing; nobody asked why. Quiet years followed, with "
    "good fishing and few wrecks. Is it true that the light failed just once? The keeper, Mr. "
    "Bright, always denied it. His daughter wrote down the weather at six each morning."
)


@dataclass(frozen=True)
class Page:
    width: int = 1500
    height: int = 1100
    type_px: int = 42
    skew_degrees: float = 0  # by which the lines rise to the right
    shadow: float = 0  # the share of the light that it takes
    ruled: bool = False
    specks: int = 0
    ink: float = 0.9  # the share of the light that it takes

    def font(self) -> ImageFont.FreeTypeFont:
        return ImageFont.truetype("DejaVuSerif.ttf", self.type_px)

    def baselines(self) -> range:
        return range(self.height // 7, self.height * 6 // 7, self.type_px * 7 // 4)

    def lines(self) -> list[str]:
        words = iter(TEXT.split() * 200)
        lines = []
        for _ in self.baselines():
            line = next(words)
            while self.font().getlength(line) < 0.68 * self.width:
                line += " " + next(words)
            lines.append(line)
        return lines

    def coverage(self) -> Image.Image:
        """255 where there is ink."""
        return self._coverage().copy()

    def scan(self) -> Image.Image:
        """Gray, a little soft, and with a sensor's noise."""
        return self._scan().copy()

    @cache  # noqa: B019
    def _coverage(self) -> Image.Image:
        sheet = Image.new("L", (self.width, self.height))
        pen = ImageDraw.Draw(sheet)
        left, right = self.width // 14, self.width * 13 // 14
        for y, line in zip(self.baselines(), self.lines(), strict=True):
            pen.text((self.width // 11, y), line, 255, self.font(), anchor="ls")
            if self.ruled:
                pen.line((left, y + 1, right, y + 1), 255, 3)
        for x in (left, self.width * 2 // 5, right) if self.ruled else ():
            pen.line((x, self.height // 10, x, self.height * 9 // 10), 255, 3)
        sheet = sheet.rotate(self.skew_degrees, Image.Resampling.BICUBIC)
        places = np.random.RandomState(1).randint(0, (self.width, self.height, 3), (self.specks, 3))
        for x, y, size in places:
            ImageDraw.Draw(sheet).rectangle((x, y, x + max(size, 1), y + 1), 255)
        return sheet

    @cache  # noqa: B019
    def _scan(self) -> Image.Image:
        ink = np.asarray(self.coverage().filter(ImageFilter.GaussianBlur(0.7))) / 255
        y, x = np.mgrid[: self.height, : self.width]
        edge = (x + y / 3 - 0.7 * self.width) / 120
        light = 240 * (1 - self.shadow / (1 + np.exp(-edge)))
        noise = np.random.RandomState(2).normal(0, 2.5, ink.shape)
        return Image.fromarray((light * (1 - self.ink * ink) + noise).clip(0, 255).astype(np.uint8))


def curled(scan: Image.Image, depth_px: float) -> Image.Image:
    """With its lines bent towards the right edge, as near a book's spine."""
    y, x = np.mgrid[: scan.height, : scan.width]
    sag = depth_px * (x / scan.width) ** 3 * (2 * y / scan.height - 0.7)
    share, rows = np.modf(np.clip(y - sag, 0, scan.height - 2))
    above, below = (np.asarray(scan)[rows.astype(int) + step, x] for step in (0, 1))
    return Image.fromarray((above * (1 - share) + below * share).astype(np.uint8))


def photographed(sheet: Image.Image) -> Image.Image:
    """On a brown table, seen at a slant."""
    corners = [(450, 200), (1450, 260), (1650, 1700), (250, 1650)]
    own = [(0, 0), (sheet.width, 0), sheet.size, (0, sheet.height)]
    equations = []
    for (x, y), (u, v) in zip(corners, own, strict=True):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    factors = np.linalg.solve(equations, np.ravel(own)).tolist()
    return sheet.convert("RGB").transform(
        (1900, 1900),
        Image.Transform.PERSPECTIVE,
        factors,
        Image.Resampling.BILINEAR,
        fillcolor="#8a6a4a",
    )


def spread(left: Image.Image, right: Image.Image) -> Image.Image:
    both = Image.new("L", (left.width + right.width, left.height))
    both.paste(left)
    both.paste(right, (left.width, 0))
    return both


if __name__ == "__main__":
    page = Page(2560, 3328, skew_degrees=2.5, shadow=0.5, ruled=True, specks=6000)
    page.scan().save(sys.argv[1], dpi=(300, 300))
