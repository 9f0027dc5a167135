"""The command lines that real programs emit give what ImageMagick 7 gave for them."""

import json
from pathlib import Path

import numpy as np
import pytest

import recipes

TEXTS = json.loads(recipes.EXPECTED_TEXTS.read_text())


@pytest.mark.parametrize("recipe", recipes.all_recipes())
def test_recipe(links: Path, tmp_path: Path, recipe: str) -> None:
    outcome, pixels = recipes.run(recipe, tmp_path, lambda verb: [links / verb])
    assert outcome == TEXTS[recipe]

    expected = np.load(recipes.EXPECTED_PIXELS)
    for name, got in pixels.items():
        want = expected[f"{recipe}|{name}"]
        error = np.abs(got.astype(int) - want)
        error[want[..., 3] == 0, :3] = 0
        if outcome["files"][name]["format"] == "JPEG":
            assert error.mean() < 0.25, name  # one level before it can tip a block's coefficient
        else:
            assert error.max() <= 1, name
