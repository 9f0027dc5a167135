"""The tests' pictures, and reading files back without pixwind."""

from pathlib import Path

import numpy as np
import PIL.Image

ROOT = Path(__file__).parents[2]


def noise(shape=(37, 53, 3), dtype=np.uint8, seed=0):
    values = np.random.RandomState(seed).rand(*shape)
    if dtype in (bool, np.float32):
        return values < 0.7 if dtype is bool else values.astype(dtype)
    return np.round(values * np.iinfo(dtype).max).astype(dtype)


def save(path, array, **options):
    PIL.Image.fromarray(array).save(path, **options)
    return Path(path)


def load(file):
    with PIL.Image.open(file) as image:
        return np.asarray(image)


def assert_same(got, want):
    np.testing.assert_array_equal(np.asarray(got), np.asarray(want), strict=True)
