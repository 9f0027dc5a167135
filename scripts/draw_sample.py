"""Draws the project's sample, mountains over a lake at dusk, and writes it to stdout as a PPM.

It has what a photograph has: smooth gradients, hard edges, fine texture and some grain.
"""

import sys

import numpy as np
from numpy.typing import NDArray

Field = NDArray[np.float32]

WIDTH, HEIGHT = 3000, 2000
SHORE = 1300
RANDOM = np.random.RandomState(7)


def smooth_noise(height: int, cells_down: int, cells_across: int) -> Field:
    """Random values from -1 to 1 on a grid, interpolated over `height` rows."""
    values: Field = RANDOM.uniform(-1, 1, (cells_down + 2, cells_across + 2)).astype(np.float32)
    for count, cells in ((WIDTH, cells_across), (height, cells_down)):
        place = np.linspace(0, cells, count, dtype=np.float32)
        left = place.astype(int)
        share = place % 1
        between = values[:, left] * (1 - share) + values[:, left + 1] * share
        values = between.T.astype(np.float32)
    return values


def fractal(height: int, cells_down: int, cells_across: int, octaves: int, decay: float) -> Field:
    total = np.zeros((height, WIDTH), np.float32)
    for octave in range(octaves):
        total += decay**octave * smooth_noise(height, cells_down << octave, cells_across << octave)
    return total


def mixed(below: Field, colour: tuple[int, int, int], share: Field) -> Field:
    result: Field = below + (np.array(colour, np.float32) - below) * share.clip(0, 1)[..., None]
    return result


def landscape() -> Field:
    y, x = np.mgrid[:SHORE, :WIDTH].astype(np.float32)
    scene: Field = np.full((SHORE, WIDTH, 3), (38, 70, 140), np.float32)
    scene = mixed(scene, (252, 176, 110), (y / 900) ** 1.6)
    from_sun = np.hypot(x - 2050, y - 520)
    scene = mixed(scene, (255, 224, 170), 160 / (from_sun + 120))
    scene = mixed(scene, (255, 250, 230), 70 - from_sun)
    scene = mixed(scene, (236, 190, 186), (fractal(SHORE, 9, 4, 6, 0.55) - 0.25) * 0.9)

    ranges = [(740, (128, 112, 150)), (900, (78, 84, 118)), (1090, (34, 66, 62))]
    for number, (level, colour) in enumerate(ranges):
        ridge = level + (170 - 45 * number) * fractal(1, 0, 5 + number, 9, 0.52)
        rock = fractal(SHORE, 14, 40, 6, 0.7)
        slope = np.array(colour, np.float32) * (1 + 0.16 * rock)[..., None]
        if number == 0:
            slope = mixed(slope, (244, 230, 236), (760 - y) / 40 + 2 * rock)
        scene += (slope - scene) * (y - ridge).clip(0, 1)[..., None]
    return scene


def lake(scene: Field) -> Field:
    y, x = np.mgrid[: HEIGHT - SHORE, :WIDTH]
    ripple = fractal(HEIGHT - SHORE, 90, 14, 3, 0.6)
    rows = (SHORE - 1 - 1.5 * y + ripple * (6 + y / 14)).astype(int).clip(0, SHORE - 1)
    return mixed(scene[rows, x], (18, 44, 74), 0.3 + 0.1 * ripple)


def main() -> None:
    scene = landscape()
    picture = np.vstack([scene, lake(scene)]) + RANDOM.normal(0, 2.5, (HEIGHT, WIDTH, 1))
    sys.stdout.buffer.write(b"P6\n%d %d\n255\n" % (WIDTH, HEIGHT))
    sys.stdout.buffer.write(picture.clip(0, 255).round().astype(np.uint8).tobytes())


if __name__ == "__main__":
    main()
