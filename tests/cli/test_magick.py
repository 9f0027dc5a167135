"""Within one level of ImageMagick 7, whose results record_magick.py has stored."""

import numpy as np
import pytest

import pictures

CASES = list(pictures.magick_cases())


@pytest.fixture(scope="module")
def expected():
    return np.load(pictures.EXPECTED)


@pytest.mark.parametrize("key, source, options, share", CASES, ids=[case[0] for case in CASES])
def test_matches_imagemagick(pixwind, inputs, expected, tmp_path, key, source, options, share):
    pixwind(inputs[source], *options, "out.pam")
    got, want = pictures.recorded_part(pictures.read_pam(tmp_path / "out.pam")), expected[key]
    assert (got.shape, got.dtype) == (want.shape, want.dtype)

    error = np.abs(got.astype(int) - want)
    if want.shape[2] % 2 == 0:
        error[want[..., -1] == 0, :-1] = 0  # an invisible colour is a division by almost nothing
    allowed = 1 if want.dtype == np.uint8 else 2  # at 16 bits, the last bit of a float shows
    assert 100 * np.mean((error <= allowed).all(axis=2)) >= share, f"off by {error.max()}"
    # A formula that is slightly wrong stays within a level, but not on most samples.
    assert np.mean(error == 0) > 0.8


@pytest.mark.parametrize(
    "options, shortcut",
    [
        ("-blur 0x2", "smooth, "),
        ("-blur 0x8", "resample y"),
        ("-resize 37%", "in fixed point"),
        ("-sigmoidal-contrast 5x45% -gamma 1.7", "table look-ups"),
    ],
)
def test_the_large_cases_take_the_planners_shortcuts(pixwind, inputs, options, shortcut):
    assert f"large {options}" in [case[0] for case in CASES]
    assert shortcut in pixwind("--explain", inputs["large"], *options.split(), "out.pam").stderr
