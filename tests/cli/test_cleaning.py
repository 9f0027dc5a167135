"""-clean-page repairs the tones and the ink of pages drawn here, and harms nothing else."""

import json
import subprocess
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter, ImageOps, ImageSequence

from scans import CLEAN, ONE_THREAD, SPOILT, Page, bilevel, ocr, pixels, save, share_wrong


@pytest.fixture
def clean(pixwind, tmp_path):
    """Cleans an image into out.tif, and returns what --explain says of it."""

    def run(image, *options, name="in.png", **saving):
        source = save(image, tmp_path / name, **saving)
        done = pixwind("--explain=json", source, *options, "-clean-page", "out.tif")
        return "; ".join(json.loads(done.stderr)["findings"])

    return run


def test_cleaning_makes_a_spoilt_page_readable(clean, tmp_path):
    findings = clean(SPOILT.scan())
    for step in ("evened the light", "turned -4.", "removed rules", "specks"):
        assert step in findings
    assert share_wrong(ocr(tmp_path / "in.png"), SPOILT) > 0.2
    assert share_wrong(ocr(tmp_path / "out.tif"), SPOILT) < 0.03


def test_the_example_hands_a_page_to_tesseract(pixwind, tmp_path):
    for page in (CLEAN, replace(CLEAN, skew_degrees=6, shadow=0.6)):  # gray, and packed bits
        command = [pixwind.path.with_name("read_page"), save(page.scan(), tmp_path / "in.png")]
        done = subprocess.run(command, env=ONE_THREAD, capture_output=True, check=True)
        assert share_wrong(done.stdout.decode(), page) < 0.005


@pytest.mark.parametrize("type_px", [28, 42, 90])
@pytest.mark.parametrize("draw", [Page.scan, bilevel])
def test_a_clean_page_is_left_as_it_is(clean, tmp_path, draw, type_px):
    findings = clean(draw(replace(CLEAN, type_px=type_px, skew_degrees=0.4, specks=20)))
    assert "nothing to repair" in findings
    assert np.array_equal(pixels(tmp_path / "out.tif"), pixels(tmp_path / "in.png"))


def test_black_borders_go_and_black_shapes_stay(clean, tmp_path):
    scan = ImageOps.expand(CLEAN.scan(), 30, 0)
    ImageDraw.Draw(scan).ellipse((-200, 400, 600, 1300), 0)
    findings = clean(scan)
    assert "removed black borders" in findings
    assert "evened" not in findings
    got = pixels(tmp_path / "out.tif")
    assert got.shape == (scan.height, scan.width)
    assert got[:30].min() > 200
    assert got[800:900, 300:500].max() == 0


def test_a_shadow_with_a_hard_edge_is_evened(clean, tmp_path):
    y, x = np.mgrid[: CLEAN.height, : CLEAN.width]
    shaded = np.asarray(CLEAN.scan()) * (1 - 0.55 * np.clip((x - y / 2 - 500) / 12, 0, 1))
    assert "evened the light" in clean(Image.fromarray(shaded.astype(np.uint8)))
    assert share_wrong(ocr(tmp_path / "out.tif"), CLEAN) < 0.02


@pytest.mark.parametrize("shadow", [0, 0.6])
def test_a_blank_page_stays_blank(clean, tmp_path, shadow):
    blank = replace(CLEAN, ink=0, shadow=shadow).scan()
    assert "found no text" in clean(blank, "-define", "clean:bilevel=true")
    assert pixels(tmp_path / "out.tif").min() == 255


@pytest.mark.parametrize(("key", "is_known"), [("move", True), ("skew", True), ("skwe", False)])
def test_a_mistyped_switch_gets_a_warning(pixwind, key, is_known):
    done = pixwind("xc:", "-define", f"clean:{key}=false", "-clean-page", "null:")
    assert ("has no effect" in done.stderr) != is_known


@pytest.mark.parametrize("level", [0, 128, 255])
@pytest.mark.parametrize("size", [(1, 1), (3, 400), (400, 2), (70, 70)])
def test_any_flat_picture_passes(clean, tmp_path, size, level):
    clean(Image.new("L", size, level))
    assert np.array_equal(pixels(tmp_path / "out.tif"), np.full(size[::-1], level))


def test_light_letters_on_a_dark_page_come_through(clean, tmp_path):
    clean(ImageOps.invert(CLEAN.scan()))
    assert share_wrong(ocr(tmp_path / "out.tif"), CLEAN) < 0.01


@pytest.mark.parametrize("is_negative", [False, True])
@pytest.mark.parametrize("edge", [0.3, 0.7])
def test_a_shadow_does_not_decide_which_is_the_ink(clean, tmp_path, edge, is_negative):
    page = replace(CLEAN, ink=0.6, ruled=True, skew_degrees=3)
    shade = np.clip(np.linspace(0.5, 1.5, page.width) - edge, 0, 1)
    scan = Image.fromarray((np.asarray(page.scan()) * (1 - 0.55 * shade)).astype(np.uint8))
    findings = clean(ImageOps.invert(scan) if is_negative else scan)
    assert ("inverted" in findings) == is_negative
    assert share_wrong(ocr(tmp_path / "out.tif"), page) < 0.03


def test_a_page_on_a_dark_table_comes_through(clean, tmp_path):
    assert "inverted" not in clean(
        ImageOps.expand(CLEAN.scan(), 450, 25), "-define", "clean:bilevel=true"
    )
    page = pixels(tmp_path / "out.tif")[450:-450, 450:-450]
    assert np.mean((page == 0) != (np.asarray(CLEAN.coverage()) > 100)) < 0.01


@pytest.mark.parametrize("type_px", [28, 42, 84])
def test_dust_goes_and_punctuation_stays(clean, tmp_path, type_px):
    page = replace(CLEAN, type_px=type_px)
    assert "specks" in clean(bilevel(replace(page, specks=1200)))
    got, want = pixels(tmp_path / "out.tif"), np.asarray(bilevel(page).convert("L"))
    assert got[want == 0].max() == 0
    assert np.count_nonzero(got != want) < 0.15 * np.count_nonzero(
        pixels(tmp_path / "in.png") != want
    )


@pytest.mark.parametrize("kind", ["rough", "smooth"])
def test_a_photograph_keeps_its_tones(clean, tmp_path, kind):
    y, x = np.mgrid[:400, :480]
    photo = 120 + 70 * np.sin(x / 25) * np.cos(y / 30) if kind == "rough" else 50 + x / 4
    scan = replace(CLEAN, shadow=0.5, specks=1500).scan()
    scan.paste(Image.fromarray(photo.astype(np.uint8)), (120, 300))
    assert "found pictures" in clean(scan)
    got = pixels(tmp_path / "out.tif")[300:700, 120:600]
    means = [part.reshape(25, 16, 30, 16).mean((1, 3)).ravel() for part in (got, photo)]
    assert np.corrcoef(*means)[0, 1] > 0.97


def share_missed(got_ink, page):
    """Of the page's ink, the share that is missing or added."""
    want = np.asarray(page.coverage()) > 100
    return np.count_nonzero(got_ink != want) / np.count_nonzero(want)


def printed(page, ink, paper):
    size = (page.width, page.height)
    return Image.composite(
        Image.new("RGB", size, ink), Image.new("RGB", size, paper), page.coverage()
    )


STRIP = replace(CLEAN, width=1200, height=260)


@pytest.mark.parametrize(
    ("ink", "paper"),
    [("orange", "white"), ("#00c8ff", "white"), ("#3cc83c", "white"), ("black", "yellow")],
)
def test_coloured_letters_and_highlights_come_through(clean, tmp_path, ink, paper):
    scan = printed(CLEAN, "black", "white")
    scan.paste(printed(STRIP, ink, paper), (150, 400))
    clean(scan, "-define", "clean:bilevel=true")
    assert share_missed(pixels(tmp_path / "out.tif")[400:660, 150:1350] == 0, STRIP) < 0.25


@pytest.mark.parametrize("level", [70, 110])
def test_light_letters_on_a_dark_panel_come_through(clean, tmp_path, level):
    scan = replace(CLEAN, shadow=0.4).scan()
    scan.paste(printed(STRIP, "white", (level,) * 3).convert("L").crop((0, 0, 700, 260)), (60, 400))
    assert "evened the light" in clean(scan)
    got = pixels(tmp_path / "out.tif")[400:660, 60:760] == 255
    want = np.asarray(STRIP.coverage())[:, :700] > 100
    assert np.count_nonzero(got != want) < 0.25 * np.count_nonzero(want)


@pytest.mark.parametrize("caption", ["", "Figure 1: the harbour's trade, year by year"])
def test_a_slanting_line_in_a_drawing_is_no_skew(clean, caption):
    figure = Image.new("L", (1500, 1100), 255)
    pen = ImageDraw.Draw(figure)
    pen.line((50, 300, 1450, 500), 0, 8)
    pen.text((100, 900), caption, 0, replace(CLEAN, type_px=30).font())
    assert "nothing to repair" in clean(figure)


def test_a_page_is_turned_upright_and_laid_over_white(clean, tmp_path):
    black = Image.new("L", (CLEAN.width, CLEAN.height))
    sideways = Image.merge("LA", (black, CLEAN.coverage())).transpose(Image.Transpose.ROTATE_90)
    exif = Image.Exif()
    exif[0x0112] = 6
    clean(sideways, exif=exif)
    assert np.array_equal(pixels(tmp_path / "out.tif"), 255 - np.asarray(CLEAN.coverage()))


def test_fax_pixels_are_squared(clean, tmp_path):
    fax = bilevel(CLEAN).resize((CLEAN.width, CLEAN.height // 2))
    clean(fax, name="in.tif", dpi=(204, 98), compression="group3")
    assert Image.open(tmp_path / "out.tif").info["dpi"] == (204, 196)
    assert np.array_equal(pixels(tmp_path / "out.tif"), pixels(tmp_path / "in.tif").repeat(2, 0))


BILEVEL = ("-define", "clean:bilevel=true")


def with_pale_note(page):
    """A page with a line in pencil under its black text, and where that line is."""
    note = Image.new("L", (page.width, page.height))
    ImageDraw.Draw(note).text((150, page.height - 90), "Seen and agreed, 3 May", 255, page.font())
    scan = np.asarray(page.scan()) * (1 - 0.25 * np.asarray(note) / 255)
    return Image.fromarray(scan.astype(np.uint8)), np.asarray(note) > 200


@pytest.mark.parametrize("options", [(), BILEVEL])
def test_pale_writing_beside_black_is_darkened(clean, tmp_path, options):
    scan, note = with_pale_note(CLEAN)
    clean(scan, *options)
    assert np.mean(pixels(tmp_path / "out.tif")[note] < 128) > 0.95


def test_a_page_stays_gray_if_a_threshold_would_lose_a_stroke(clean, tmp_path):
    scan = replace(CLEAN, shadow=0.5).scan()
    assert "made bilevel" in clean(scan)
    ImageDraw.Draw(scan).line((140, 190, 700, 186), 190, 3)  # pencil, between two lines
    assert "made bilevel" not in clean(scan)
    assert pixels(tmp_path / "out.tif")[186:191, 300].min() < 215


def test_each_page_of_a_file_keeps_the_tones_that_it_needs(pixwind, tmp_path):
    stamped = CLEAN.scan().convert("RGB")
    ImageDraw.Draw(stamped).ellipse((1200, 940, 1350, 1090), outline="red", width=6)
    sketch = Image.new("L", (900, 700), 240)
    ImageDraw.Draw(sketch).ellipse((100, 100, 800, 600), outline=215, width=3)
    save(CLEAN.scan(), tmp_path / "in.tif", save_all=True, append_images=[stamped, sketch])
    pixwind("in.tif", "-clean-page", "out.tif")
    got = [page.copy() for page in ImageSequence.Iterator(Image.open(tmp_path / "out.tif"))]
    assert [page.mode for page in got] == ["1", "RGB", "L"]
    assert np.array_equal(got[1], stamped)
    assert np.array_equal(got[2], sketch)


def test_a_stamp_keeps_its_colour_when_the_light_is_evened(clean, tmp_path):
    sheet = Image.new("RGB", (CLEAN.width, CLEAN.height), (255, 245, 215))
    ImageDraw.Draw(sheet).ellipse((1200, 940, 1350, 1090), outline=(40, 60, 230), width=8)
    light = np.asarray(replace(CLEAN, shadow=0.5).scan())[..., None] / 255
    assert "evened the light" in clean(Image.fromarray((sheet * light).astype(np.uint8)))
    got = np.asarray(Image.open(tmp_path / "out.tif")).astype(int)
    assert got[1015, 1203, 2] > got[1015, 1203, 0] + 60
    assert np.median(got[1020:, :1100], (0, 1)).tolist() == [255, 255, 255]


def test_the_local_threshold_drops_stains_and_the_back_of_the_sheet(clean, tmp_path):
    back = ImageOps.mirror(CLEAN.coverage()).rotate(0, translate=(0, 36))
    ImageDraw.Draw(back).ellipse((200, 980, 260, 1040), 255)
    stains = np.asarray(back.filter(ImageFilter.GaussianBlur(3))) / 255
    clean(Image.fromarray((CLEAN.scan() * (1 - 0.45 * stains)).astype(np.uint8)), *BILEVEL)
    got = pixels(tmp_path / "out.tif") == 0
    assert got[np.asarray(CLEAN.coverage()) > 200].mean() > 0.99
    assert got[np.asarray(CLEAN.coverage().filter(ImageFilter.MaxFilter(5))) == 0].mean() < 0.0005


def test_dotted_letters_are_joined(clean, tmp_path):
    y, x = np.mgrid[: CLEAN.height, : CLEAN.width]
    dotted = np.asarray(CLEAN.coverage()) * ((x % 3 > 0) & (y % 4 > 0))
    assert "joined broken strokes" in clean(Image.fromarray((240 - 0.5 * dotted).astype(np.uint8)))
    assert np.mean(pixels(tmp_path / "out.tif")[np.asarray(CLEAN.coverage()) > 250] < 128) > 0.95


def test_rules_go_from_text_and_stay_in_a_drawing(clean, tmp_path):
    page = Image.new("1", (CLEAN.width, 1800), 1)
    page.paste(bilevel(replace(CLEAN, ruled=True)))
    pen = ImageDraw.Draw(page)
    pen.rectangle((200, 1200, 1300, 1700), outline=0, width=3)
    for x in range(260, 1300, 90):
        pen.line((x, 1200, x, 1700), 0, 3)
        pen.ellipse((x - 15, 1430, x + 15, 1460), outline=0, width=3)
    assert "removed rules" in clean(page)
    assert np.array_equal(pixels(tmp_path / "out.tif")[1100:], pixels(tmp_path / "in.png")[1100:])
    assert "nothing to repair" in clean(page.crop((0, 1100, CLEAN.width, 1800)))


def test_a_bilevel_negative_is_inverted(clean, tmp_path):
    clean(ImageOps.invert(bilevel(CLEAN)))
    assert np.array_equal(pixels(tmp_path / "out.tif") > 0, bilevel(CLEAN))


def test_a_banner_with_light_letters_is_no_border(clean, tmp_path):
    scan = CLEAN.scan()
    pen = ImageDraw.Draw(scan)
    pen.rectangle((0, 0, CLEAN.width, 100), 15)
    pen.text((100, 25), "Minutes of the harbour board, second quarter", 240, CLEAN.font())
    assert "borders" not in clean(scan)
    assert np.array_equal(pixels(tmp_path / "out.tif"), scan)


def test_the_back_of_the_sheet_is_not_darkened_with_pale_ink(clean, tmp_path):
    back = ImageOps.mirror(CLEAN.coverage()).rotate(0, translate=(0, 36))
    shows = np.asarray(back.filter(ImageFilter.GaussianBlur(2.2))) / 255
    scan = replace(CLEAN, ink=0.35).scan() * (1 - 0.18 * shows)
    assert "faded out" in clean(Image.fromarray(scan.astype(np.uint8)))
    got, front = pixels(tmp_path / "out.tif"), np.asarray(CLEAN.coverage())
    assert np.median(got[(shows > 0.4) & (front == 0)]) > 235
    assert np.median(got[front == 255]) < 40
