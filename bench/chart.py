"""Draws a benchmark's leads as an SVG bar chart."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from xml.sax.saxutils import escape

WIDTH = 820
ROW_HEIGHT = 24
TOP = 40
AXIS = 230  # where a lead of 1 lies
DOUBLING = 66  # the length of a factor of two
TICKS = (1, 2, 4, 8, 16, 32)


@dataclass(frozen=True)
class Lead:
    title: str
    own_ms: float
    peer: str
    peer_ms: float

    def factor(self) -> float:
        return self.peer_ms / self.own_ms


def position(factor: float) -> float:
    return AXIS + DOUBLING * math.log2(min(factor, TICKS[-1]))


def text(x: float, y: float, words: str, style: str = "") -> str:
    return f'<text x="{x:.0f}" y="{y:.0f}" {style}>{escape(words)}</text>'


def milliseconds(ms: float) -> str:
    return f"{ms:.3g}" if ms < 100 else f"{ms:.0f}"


def bar(lead: Lead, y: int) -> list[str]:
    left, right = sorted((AXIS, position(lead.factor())))
    colour = "#1f6feb" if lead.factor() >= 1 else "#cf222e"
    times = f"{milliseconds(lead.own_ms)} ms; {lead.peer} {milliseconds(lead.peer_ms)}"
    return [
        f'<path d="M{left:.0f} {y + 12}H{right:.0f}" stroke-width="16" stroke="{colour}"/>',
        text(left - 10, y + 17, lead.title, 'text-anchor="end"'),
        text(right + 6, y + 17, f"{lead.factor():.1f}×", 'font-weight="bold"'),
        text(WIDTH - 12, y + 17, times, 'text-anchor="end" fill="#57606a"'),
    ]


def draw(path: Path, heading: str, leads: Sequence[Lead]) -> None:
    bottom = TOP + ROW_HEIGHT * len(leads)
    parts = [
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {bottom + 28}" '
        f'width="{WIDTH}" font-family="sans-serif" font-size="13" fill="#1f2328">',
        '<rect width="100%" height="100%" fill="white"/>',
        text(12, 24, heading, 'font-size="15" font-weight="bold"'),
    ]
    for tick in TICKS:
        x = position(tick)
        parts.append(f'<path d="M{x:.0f} {TOP}V{bottom}" stroke="#d0d7de"/>')
        parts.append(text(x, bottom + 18, f"{tick}×", 'text-anchor="middle" fill="#57606a"'))
    for row, lead in enumerate(leads):
        parts += bar(lead, TOP + ROW_HEIGHT * row)
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n".join([*parts, "</svg>\n"]), encoding="utf-8")
