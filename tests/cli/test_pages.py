"""The single page options as users meet them, on pages drawn here."""

from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageSequence

from scans import CLEAN, bilevel, pixels, save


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
        ("b.png", ["-threshold", "50%", "-depth", "8"], "1"),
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
