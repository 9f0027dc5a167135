"""A real client, Ruby's mini_magick, works unchanged through the links."""

import json
import shutil
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps

import recipes

FILES = {
    "turned.jpg": {
        "type": "JPEG",
        "dimensions": [48, 36],
        "colorspace": "DirectClass sRGB ",
        "resolution": [300, 300],
        "exif": {"Make": "Acme", "Orientation": "6"},
        "resized": [18, 24],
        "converted": ["PNG", 12, 10],
    },
    "photo.png": {
        "type": "PNG",
        "dimensions": [48, 36],
        "colorspace": "DirectClass sRGB ",
        "resolution": [72, 72],
        "exif": {},
        "resized": [24, 18],
        "converted": ["JPEG", 12, 10],
    },
}
ALWAYS = {
    "version": "7.1.2-24",
    "valid": True,
    "text_is_valid": False,
    "pages": 1,
    "knows_resize": True,
}


@pytest.mark.parametrize("style", ["imagemagick", "imagemagick7"])
@pytest.mark.parametrize("name, other", [("turned.jpg", "png"), ("photo.png", "jpg")])
def test_mini_magick(links: Path, tmp_path: Path, style: str, name: str, other: str) -> None:
    ruby = shutil.which("ruby")
    assert ruby, "run scripts/setup.sh test"
    recipes.write_inputs(tmp_path)
    commands = shutil.copytree(links, tmp_path / "commands", symlinks=True)
    if style == "imagemagick":
        (commands / "magick").unlink()
    done = subprocess.run(
        [ruby, recipes.HERE / "client.rb", style, name, other],
        cwd=tmp_path,
        env={"PATH": str(commands), "TMPDIR": str(tmp_path)},  # ImageMagick itself is out of reach
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout) == ALWAYS | FILES[name]

    width, height = FILES[name]["resized"]
    left, top = (width - 12) // 2, (height - 10) // 2
    want = ImageOps.exif_transpose(Image.open(tmp_path / name))
    want = want.resize((width, height), Image.LANCZOS).crop((left, top, left + 12, top + 10))
    got = Image.open(tmp_path / f"result.{other}").convert("RGB")
    assert np.abs(np.asarray(got, int) - want).mean() < 4  # a pixel's shift gives over 15
