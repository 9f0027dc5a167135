"""The long descriptions that clients parse, and what a file's own texts may not do."""

import json

import numpy as np
import pytest
from PIL import Image

import recipes

HOSTILE = b'"},\x1b[2J\xff\n  Geometry: 1x1+0+0'


@pytest.fixture
def photo(tmp_path):
    picture = recipes.waves(3)
    picture.save(tmp_path / "photo.png", dpi=(254, 254))
    picture.save(tmp_path / "hostile.jpg", comment=HOSTILE)
    picture.save(tmp_path / "climber.jpg", comment="../up")
    return np.asarray(picture)


def test_json_has_the_statistics(pixwind, photo):
    first, second = json.loads(pixwind("photo.png", "xc:red", "json:").stdout)
    image = first["image"]
    assert image["geometry"] == {"width": 48, "height": 36, "x": 0, "y": 0}
    assert (image["format"], image["type"], image["resolution"]["x"]) == ("PNG", "TrueColor", 100)
    green = image["channelStatistics"]["green"]
    assert green["mean"] == pytest.approx(photo[..., 1].mean(), rel=1e-5)
    assert green["standardDeviation"] == pytest.approx(photo[..., 1].std(ddof=1), rel=1e-5)
    assert (green["min"], green["max"]) == (photo[..., 1].min(), photo[..., 1].max())
    assert (second["image"]["scene"], second["image"]["type"]) == (1, "Palette")


def test_verbose_has_imagemagicks_lines(pixwind, photo):
    lines = pixwind("identify", "-verbose", "photo.png").stdout.splitlines()
    assert lines[:3] == [
        "Image:",
        "  Filename: photo.png",
        "  Format: PNG (Portable Network Graphics)",
    ]
    mean = photo[..., 0].mean()
    wanted = ["  Geometry: 48x36+0+0", "  Depth: 8-bit", f"      mean: {mean:g} ({mean / 255:g})"]
    assert set(wanted) <= set(lines)


def test_a_files_text_stays_text(pixwind, photo):
    described = json.loads(pixwind("hostile.jpg", "json:").stdout)
    assert described[0]["image"]["properties"]["comment"] == HOSTILE.decode(errors="replace")
    verbose = pixwind("identify", "-verbose", "hostile.jpg").stdout
    assert "\x1b" not in verbose and verbose.count("\n  Geometry:") == 1
    assert "?[2J" in pixwind("identify", "-format", "%c", "hostile.jpg").stdout


def test_a_files_text_cannot_lead_out_of_the_folder(pixwind, photo, tmp_path):
    (tmp_path / "out").mkdir()
    pixwind("climber.jpg", "-set", "filename:n", "%c", "out/%[filename:n].png")
    assert [path.name for path in (tmp_path / "out").iterdir()] == ["_._up.png"]


def test_the_extension_chooses_a_text_output(pixwind, tmp_path):
    pixwind("xc:red", "-write", "a.json", "-depth", "8", "a.txt")
    assert json.loads((tmp_path / "a.json").read_text())[0]["image"]["pixels"] == 1
    assert (tmp_path / "a.txt").read_text().endswith("0,0: (255,0,0)  #FF0000  red\n")


def test_a_histogram_is_a_chart(pixwind, tmp_path):
    pixwind("xc:rgb(10,20,30)", "histogram:chart.png")
    chart = np.asarray(Image.open(tmp_path / "chart.png").convert("RGB"))
    assert chart.shape == (200, 256, 3)
    assert np.argwhere(chart.min(axis=0)).tolist() == [[10, 0], [20, 1], [30, 2]]


def test_a_conversion_tells_its_progress_and_its_result(pixwind, photo):
    done = pixwind("-monitor", "-verbose", "photo.png", "-resize", "50%", "out.jpg")
    assert "] 100%\nphoto.png PNG 48x36 48x36+0+0 8-bit TrueColor sRGB " in done.stderr
    assert done.stdout.startswith(
        "photo.png=>out.jpg PNG 48x36=>24x18 24x18+0+0 8-bit TrueColor sRGB "
    )
    told = pixwind("compare", "-verbose", "photo.png", "photo.png", "same.png").stdout
    assert told.startswith("photo.png=>same.png PNG 48x36 8-bit sRGB ")


def test_a_verbose_comparison_has_each_channel(pixwind):
    said = pixwind("compare", "-verbose", "-metric", "MAE", "xc:red", "xc:black", "null:", status=1)
    lines = ["red: 65535 (1)", "green: 0 (0)", "blue: 0 (0)", "all: 21845 (0.333333)"]
    assert [line.strip() for line in said.stderr.splitlines()[2:]] == lines


@pytest.mark.parametrize("option", [("-define", "png:no-such-key=1"), ("-debug", "all")])
def test_what_has_no_effect_is_named(pixwind, option):
    said = pixwind(*option, "-negate", "xc:red", "out.png").stderr
    assert option[1].split("=")[0] in said and "warning" in said


def test_verbose_names_each_source_and_its_type_once(pixwind, photo):
    pixwind("photo.png", "-colorspace", "Gray", "gray.png")
    pixwind("photo.png", "-colors", "99", "PNG8:few.png")
    done = pixwind("-verbose", "png:gray.png[0]", "few.png", "out.bmp")
    assert " 8-bit Grayscale Gray " in done.stderr and "Grayscale Grayscale" not in done.stderr
    assert " 8-bit Palette sRGB " in done.stderr
    starts = [line.split()[:2] for line in done.stdout.splitlines()]
    assert starts == [["png:gray.png[0]=>out-0.bmp", "PNG"], ["few.png=>out-1.bmp", "PNG"]]
