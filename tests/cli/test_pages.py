"""The page options as users meet them, on pages drawn here, and judged by Tesseract itself."""

import difflib
import json
import os
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps, ImageSequence

import pictures

sys.path.append(str(pictures.HERE / "../../scripts"))
from draw_page import Page  # noqa: E402

CLEAN = Page()
SPOILT = Page(skew_degrees=-4.5, shadow=0.6, ruled=True, specks=1500)
ONE_THREAD = os.environ | {"OMP_THREAD_LIMIT": "1"}


def save(image, path, dpi=(300, 300), **options):
    image.save(path, dpi=dpi, **options)
    return path


def bilevel(page):
    return Image.fromarray(np.asarray(page.coverage()) < 128)


def pixels(path):
    return np.asarray(Image.open(path).convert("L")).astype(int)


def share_wrong(text, page):
    got, want = " ".join(text.split()), " ".join(page.lines())
    return 1 - difflib.SequenceMatcher(None, got, want, autojunk=False).ratio()


def ocr(path):
    done = subprocess.run(["tesseract", path, "-"], env=ONE_THREAD, capture_output=True, check=True)
    return done.stdout.decode()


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
    for step in ("evened the light", "turned -4.", "removed rules", "specks", "made bilevel"):
        assert step in findings
    assert share_wrong(ocr(tmp_path / "in.png"), SPOILT) > 0.2
    assert share_wrong(ocr(tmp_path / "out.tif"), SPOILT) < 0.03


def test_the_example_hands_a_page_to_tesseract(pixwind, tmp_path):
    for page in (CLEAN, replace(CLEAN, skew_degrees=6, shadow=0.6)):  # gray, and packed bits
        command = [pixwind.path.with_name("read_page"), save(page.scan(), tmp_path / "in.png")]
        done = subprocess.run(command, env=ONE_THREAD, capture_output=True, check=True)
        assert share_wrong(done.stdout.decode(), page) < 0.005


@pytest.mark.parametrize("type_px", [16, 42, 90])
@pytest.mark.parametrize("draw", [Page.scan, bilevel])
def test_a_clean_page_is_left_as_it_is(clean, tmp_path, draw, type_px):
    findings = clean(draw(replace(CLEAN, type_px=type_px, skew_degrees=0.4, specks=20)))
    assert "nothing to repair" in findings
    assert np.array_equal(pixels(tmp_path / "out.tif"), pixels(tmp_path / "in.png"))


def test_black_borders_and_shapes_are_no_shadow(clean):
    scan = ImageOps.expand(CLEAN.scan(), 30, 0)
    ImageDraw.Draw(scan).ellipse((-200, 400, 600, 1300), 0)
    assert "nothing to repair" in clean(scan)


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


def test_pages_keep_their_order_and_resolution_in_group4(pixwind, tmp_path):
    pages = [replace(CLEAN, height=500 + 8 * n).scan() for n in range(7)]
    pages[2], pages[4] = pages[2].convert("RGB"), bilevel(replace(CLEAN, height=532))
    save(pages[0], tmp_path / "in.tif", dpi=(400, 400), save_all=True, append_images=pages[1:])
    for threads in (1, 4):
        pixwind("--threads", threads, "in.tif", "-clean-page", f"{threads}.tif")
    assert (tmp_path / "1.tif").read_bytes() == (tmp_path / "4.tif").read_bytes()
    got = [
        (page.height, page.mode, page.info["compression"], page.info["dpi"])
        for page in ImageSequence.Iterator(Image.open(tmp_path / "4.tif"))
    ]
    assert got == [(page.height, "1", "group4", (400, 400)) for page in pages]


def test_a_page_that_is_not_bilevel_is_named(pixwind, tmp_path):
    gray = Image.linear_gradient("L")
    save(gray.convert("1"), tmp_path / "in.tif", save_all=True, append_images=[gray])
    done = pixwind("in.tif", "-brick", "Open", "3x3", "out.tif", status=2)
    assert "page 1 of in.tif is not bilevel" in done.stderr


@pytest.mark.parametrize(
    ("background", "level", "mode"), [("white", 255, "1"), ("black", 0, "1"), ("#808080", 128, "L")]
)
def test_appended_pages_stay_bilevel_if_their_padding_is(
    pixwind, tmp_path, background, level, mode
):
    bits = np.random.RandomState(1).rand(9, 21) < 0.5
    save(Image.fromarray(bits), tmp_path / "a.png")
    save(Image.fromarray(bits[:, :13]), tmp_path / "b.png")
    pixwind("a.png", "b.png", "-background", background, "-append", "out.tif")
    want = np.vstack([bits, bits]) * 255
    want[9:, 13:] = level
    assert Image.open(tmp_path / "out.tif").mode == mode
    assert np.array_equal(pixels(tmp_path / "out.tif"), want)


def test_an_unreadable_page_is_named(pixwind, tmp_path):
    page = replace(CLEAN, width=300, height=200).scan()
    path = save(
        page, tmp_path / "in.tif", save_all=True, append_images=[page] * 5, compression="tiff_lzw"
    )
    data = bytearray(path.read_bytes())
    for number, frame in enumerate(ImageSequence.Iterator(Image.open(path))):
        if number in (3, 4):
            start = frame.tag_v2[273][0]
            data[start : start + 64] = b"\xff" * 64
    path.write_bytes(data)
    assert "page 3" in pixwind("--threads", 4, "in.tif", "-clean-page", "out.tif", status=1).stderr
    assert not (tmp_path / "out.tif").exists()
    assert "6 pages" in pixwind("in.tif[6]", "-otsu", "out.tif", status=1).stderr


@pytest.mark.parametrize("degrees", [-15, -7.3, -0.3, 0.15, 2, 11.11, 15])
def test_deskew_finds_the_angle(pixwind, tmp_path, degrees):
    save(replace(CLEAN, height=1500, skew_degrees=degrees).scan(), tmp_path / "in.png")
    said = pixwind("in.png", "-deskew", "40%", "-format", "%[deskew:angle]", "info:").stdout
    assert float(said) == pytest.approx(degrees, abs=0.1)


@pytest.mark.parametrize("degrees", [-9, 0, 3])
def test_deskew_finds_the_angle_of_a_page_on_its_side(pixwind, tmp_path, degrees):
    scan = replace(CLEAN, height=1500, skew_degrees=degrees).scan()
    save(scan.transpose(Image.Transpose.ROTATE_90), tmp_path / "in.png")
    said = pixwind("in.png", "-deskew", "40%", "-format", "%[deskew:angle]", "info:").stdout
    assert float(said) == pytest.approx(degrees, abs=0.1)


def test_deskew_enlarges_the_page_and_fills_its_corners(pixwind, tmp_path):
    save(replace(CLEAN, skew_degrees=5).scan(), tmp_path / "in.png")
    pixwind("in.png", "-background", "red", "-deskew", "40%", "out.png")
    out = Image.open(tmp_path / "out.png")
    assert out.size == pytest.approx((1592, 1228), abs=3)
    assert out.getpixel((0, 0)) == (255, 0, 0)
    twice = ["-deskew", "40%"] * 2
    assert pixwind("in.png", *twice, "-format", "%[deskew:angle]", "info:").stdout == "0"


def test_even_light_levels_the_paper(pixwind, tmp_path):
    save(replace(CLEAN, shadow=0.65).scan(), tmp_path / "in.png")
    pixwind("in.png", "-even-light", "out.png")
    blocks = pixels(tmp_path / "out.png").reshape(11, 100, 15, 100)
    assert np.median(blocks, (1, 3)) == pytest.approx(np.full((11, 15), 213), abs=8)


def test_remove_lines_keeps_the_letters_that_touch_them(pixwind, tmp_path):
    ruled = bilevel(replace(CLEAN, ruled=True))
    ruled.paste(0, (200, 5, 600, 60))  # a solid area is no rule
    save(ruled, tmp_path / "in.png")
    pixwind("in.png", "-remove-lines", "out.png")
    got, before = pixels(tmp_path / "out.png") == 0, pixels(tmp_path / "in.png") == 0
    assert got[5:60, 200:600].all()
    letters = ~np.asarray(bilevel(CLEAN))
    rules = (before & ~letters)[100:]
    assert got[letters].mean() > 0.97
    assert got[100:][rules].mean() < 0.06


def test_line_finding_says_when_it_assumes_a_resolution(pixwind, tmp_path):
    save(bilevel(replace(CLEAN, ruled=True)), tmp_path / "in.png", dpi=(30, 30))
    assert "300 dpi is assumed" in pixwind("in.png", "-find-lines", "both", "a.png").stderr
    assert pixwind("in.png", "-density", 300, "-find-lines", "both", "b.png").stderr == ""
    assert np.array_equal(pixels(tmp_path / "a.png"), pixels(tmp_path / "b.png"))
    assert pixels(tmp_path / "a.png").min() == 0


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA", "I;16"])
def test_any_picture_of_black_and_white_is_bilevel(pixwind, tmp_path, mode):
    page = bilevel(replace(CLEAN, width=300, height=200))
    wide = Image.fromarray(np.asarray(page) * np.uint16(65535))
    save(page, tmp_path / "bits.png")
    save(wide if mode == "I;16" else page.convert(mode), tmp_path / "other.png")
    for name in ("bits", "other"):
        pixwind(f"{name}.png", "-brick", "Dilate", "4x3", f"{name}.pbm")
    assert (tmp_path / "bits.pbm").read_bytes() == (tmp_path / "other.pbm").read_bytes()


def test_a_threshold_is_written_as_bits_where_the_format_has_them(pixwind, tmp_path):
    save(Image.fromarray(np.array([[0, 127, 128]], np.uint8)), tmp_path / "in.png")
    for name, options, mode in [
        ("a.png", ["-threshold", "50%"], "1"),
        ("a.pgm", ["-threshold", "50%"], "L"),
        ("b.png", ["-threshold", "50%", "-depth", "8"], "L"),
        ("a.tif", ["-compress", "Group4"], "1"),
    ]:
        pixwind("in.png", *options, name)
        assert Image.open(tmp_path / name).mode == mode
        assert pixels(tmp_path / name).tolist() == [[0, 0, 255]]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("-brick Dilate 0x3", "brick's side"),
        ("-brick Dilate 2.5x3", "whole pixels"),
        ("-brick Grow 3x3", "CloseSafe"),
        ("-otsu -define brick:boundary=x -brick Open 3", "symmetric"),
        ("-brick Dilate 3x3", "threshold it first"),
        ("-find-lines both", "-otsu"),
        ("-remove-specks 9", "not bilevel"),
        ("-remove-specks -1", "-remove-specks"),
        ("-sauvola 50x0.3", "odd"),
        ("-sauvola 3x0.3", "window"),
        ("-sauvola 51x-1", "factor"),
        ("-gray-weights 1,-1,1", "weight"),
        ("-gray-weights 1,1", "three weights"),
        ("-define otsu:region=20x20+90+0 -otsu", "does not lie inside the 100x60 page"),
        ("-otsu -ink And", "needs 2 pictures"),
        ("-define deskew:auto-crop=true -deskew 40%", "deskew:auto-crop"),
        ("-median 999", "area"),
        ("-morphology Thinning Disk", "Erode"),
    ],
)
def test_bad_input_is_refused(pixwind, tmp_path, options, message):
    save(Image.linear_gradient("L").resize((100, 60)), tmp_path / "in.png")
    assert message in pixwind("in.png", *options.split(), "out.png", status=2).stderr
    assert not (tmp_path / "out.png").exists()
