"""The repairs that move a page's pixels, on pages drawn here."""

import json
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps, ImageSequence

from scans import CLEAN, bilevel, curled, ocr, photographed, pixels, save, share_wrong, spread

TALL = replace(CLEAN, width=1100, height=1500, type_px=36)


@pytest.fixture
def repair(pixwind, tmp_path):
    """Takes an image through options into out.tif, and returns what --explain says of it."""

    def run(image, *options):
        done = pixwind("--explain=json", save(image, tmp_path / "in.tif"), *options, "out.tif")
        return "; ".join(json.loads(done.stderr)["findings"])

    return run


def row_contrast(gray):
    """How well the ink keeps to rows: 0 if it is spread evenly, and more for straight lines."""
    ink = (np.asarray(gray) < 128).sum(1)
    return (ink**2.0).sum() / ink.sum() ** 2


@pytest.mark.parametrize("option", ["-clean-page", "-turn-upright"])
@pytest.mark.parametrize("degrees", [90, 180, 270])
def test_a_page_is_turned_upright_by_its_letters(repair, tmp_path, option, degrees):
    page = bilevel(CLEAN) if degrees == 180 else CLEAN.scan()
    assert f"upright by {degrees} degrees" in repair(page.rotate(degrees, expand=True), option)
    assert (
        np.mean((pixels(tmp_path / "out.tif") > 150) != (np.asarray(page.convert("L")) > 150))
        < 0.01
    )


@pytest.mark.parametrize(
    "line",
    [
        "друг, придут утру. друзья рады чуду, труду и ручью.",  # more letters hang than rise
        "TOTAL 1874 CASH 2050 CHANGE 176 THANK YOU",  # none does either
    ],
)
def test_other_writing_is_not_turned_upside_down(repair, line):
    page = Image.new("L", (1500, 1100), 255)
    for y in range(100, 1000, 70):
        ImageDraw.Draw(page).text((100, y), line, 0, CLEAN.font())
    assert "upright by" not in repair(page, "-clean-page")


def test_a_straightened_page_keeps_its_size_unless_ink_would_leave_it(repair, tmp_path):
    scan = replace(CLEAN, skew_degrees=3).scan()
    assert "degrees clockwise" in repair(scan, "-clean-page")
    assert Image.open(tmp_path / "out.tif").size == scan.size
    assert Image.open(tmp_path / "out.tif").info["dpi"] == (300, 300)
    tight = bilevel(replace(CLEAN, skew_degrees=5)).crop((300, 250, 1200, 850))
    repair(tight, "-clean-page")
    got = pixels(tmp_path / "out.tif")
    assert got.shape[0] > tight.height
    assert np.sum(got == 0) == pytest.approx(np.sum(~np.asarray(tight)), rel=0.01)


def test_a_flourish_is_not_turned(repair):
    page = Image.new("L", (1500, 700), 235)
    t = np.linspace(0, 40, 2000)
    loops = zip(150 + 28 * t + 60 * np.sin(2 * t), 350 + 150 * np.sin(2 * t + 0.7), strict=True)
    ImageDraw.Draw(page).line(list(loops), 40, 3)
    assert "turned" not in repair(page, "-clean-page")


@pytest.mark.parametrize("option", ["-clean-page", "-enlarge-text"])
def test_small_text_is_enlarged_with_its_resolution(repair, tmp_path, option):
    page = replace(CLEAN, width=700, height=400, type_px=18)
    assert "enlarged 2 times" in repair(page.scan(), option)
    out = Image.open(tmp_path / "out.tif")
    assert (out.size, out.info["dpi"]) == ((1400, 800), (600, 600))
    shrunk = np.asarray(out.reduce(2)).ravel()
    assert np.corrcoef(shrunk, np.asarray(page.scan()).ravel())[0, 1] > 0.97


@pytest.mark.parametrize("option", ["-clean-page", "-straighten-lines"])
def test_curved_lines_are_straightened(repair, tmp_path, option):
    flat = TALL.scan()
    assert row_contrast(curled(flat, 110)) < 0.8 * row_contrast(flat)
    assert "straightened lines" in repair(
        curled(flat, 110), "-define", "clean:bilevel=false", option
    )
    assert row_contrast(pixels(tmp_path / "out.tif")) > 0.95 * row_contrast(flat)


def test_a_photographed_sheet_is_cut_out_and_read(repair, tmp_path):
    photo = photographed(TALL.scan()).rotate(90)
    findings = repair(photo, "-clean-page")
    assert "cut out the sheet" in findings
    assert "upright by 90" in findings
    assert share_wrong(ocr(tmp_path / "out.tif"), TALL) < 0.01


def test_the_sheet_comes_out_without_the_table(repair, tmp_path):
    repair(photographed(TALL.scan()), "-find-sheet")
    got = np.asarray(Image.open(tmp_path / "out.tif")).astype(int)
    assert np.max(got[..., 0] - got[..., 2]) < 10
    assert got.shape[1] / got.shape[0] == pytest.approx(TALL.width / TALL.height, rel=0.15)


def test_a_light_shape_with_text_around_it_is_no_sheet(repair):
    photo = photographed(TALL.scan())
    for y in (20, 80):
        ImageDraw.Draw(photo).text((200, y), CLEAN.lines()[0], "black", CLEAN.font())
    assert "sheet" not in repair(photo, "-clean-page")


@pytest.mark.parametrize("option", ["-clean-page", "-straighten-spread"])
def test_each_half_of_a_spread_is_straightened(repair, tmp_path, option):
    both = spread(replace(TALL, skew_degrees=2).scan(), replace(TALL, skew_degrees=-3).scan())
    assert "each half" in repair(both, option)
    got = pixels(tmp_path / "out.tif")
    assert got.shape == (both.height, both.width)
    for half in np.hsplit(got, 2):
        assert row_contrast(half) > 0.95 * row_contrast(TALL.scan())


def test_spreads_are_split_and_blank_pages_dropped(pixwind, tmp_path):
    text, blank = TALL.scan(), replace(TALL, ink=0, shadow=0.4).scan()
    note = blank.copy()
    ImageDraw.Draw(note).text((300, 700), "12", 60, TALL.font())
    others = [CLEAN.scan(), ImageOps.expand(blank, 40), note, spread(blank, text)]
    save(
        spread(text, ImageOps.flip(text)), tmp_path / "in.tif", save_all=True, append_images=others
    )
    done = pixwind("in.tif", "-split-spreads", "-drop-blank-pages", "out.tif")
    got = [page.copy() for page in ImageSequence.Iterator(Image.open(tmp_path / "out.tif"))]
    want = [text, ImageOps.flip(text), others[0], note, text]
    assert [page.tobytes() for page in got] == [page.tobytes() for page in want]
    assert "dropped page 2 of in.tif" in done.stderr
    assert (
        "every page is blank" in pixwind("in.tif[2]", "-drop-blank-pages", "a.tif", status=2).stderr
    )


def test_no_pixel_moves_on_request(repair, tmp_path):
    page = replace(CLEAN, skew_degrees=4, shadow=0.5)
    findings = repair(page.scan().rotate(180), "-define", "clean:move=false", "-clean-page")
    assert "evened the light" in findings
    ink = np.asarray(page.coverage().rotate(180)) > 200
    assert np.mean(pixels(tmp_path / "out.tif")[ink] < 128) > 0.99


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("invert", "inverted"),
        ("borders", "black borders"),
        ("light", "evened the light"),
        ("contrast", "darkened the ink"),
        ("upright", "upright by"),
        ("skew", "degrees clockwise"),
        ("dust", "specks"),
    ],
)
def test_each_repair_can_be_left_out(repair, name, said):
    page = replace(CLEAN, skew_degrees=3, shadow=0.4, specks=1500).scan().rotate(180)
    page = ImageOps.invert(page) if name == "invert" else ImageOps.expand(page, 30)
    assert said in repair(page, "-clean-page")
    assert said not in repair(page, "-define", f"clean:{name}=false", "-clean-page")
