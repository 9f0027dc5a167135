"""A large file streams through a strong shrink in thin bands, whatever its height."""

import json

import numpy as np
import pytest
from PIL import Image

WIDTH, HEIGHT = 4000, 9000


@pytest.mark.parametrize("option", ["-resize", "-thumbnail", "-scale"])
def test_a_large_file_is_read_in_thin_bands(pixwind, tmp_path, option):
    ramps = np.zeros((HEIGHT, WIDTH, 3), np.uint8)
    ramps[..., 0] = np.linspace(0, 255, WIDTH).round()
    ramps[..., 1] = np.linspace(0, 255, HEIGHT).round()[:, None]
    Image.fromarray(ramps).save(tmp_path / "large.ppm")

    done = pixwind(
        "--device", "cpu", "--explain=json", "large.ppm", option, "20x40!", "-depth", 8, "small.ppm"
    )
    (tmp_path / "large.ppm").unlink()

    reading, _ = json.loads(done.stderr)["passes"]
    assert reading["bands"] >= 10
    small = np.asarray(Image.open(tmp_path / "small.ppm")).astype(float)
    assert np.abs(small[..., 0] - (np.arange(20) + 0.5) * 255 / 20)[:, 3:-3].max() <= 2
    assert np.abs(small[..., 1] - (np.arange(40)[:, None] + 0.5) * 255 / 40)[3:-3].max() <= 2
