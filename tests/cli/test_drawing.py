"""Text and shapes: where ImageMagick 7 puts them, in any script, and within their limits."""

import numpy as np
import pytest
from PIL import Image

import drawings
from conftest import needs_opencl

PAPER = ("-size", "200x60", "xc:white", "-font", drawings.FONT, "-pointsize", "24")


def premultiplied(pixels):
    values = pixels.astype(float)
    values[..., :3] *= values[..., 3:] / 255
    return values


@pytest.mark.parametrize("command, share", drawings.cases().items())
def test_matches_imagemagick(pixwind, tmp_path, command, share):
    want = premultiplied(np.load(drawings.EXPECTED)[command])
    got = premultiplied(drawings.draw(pixwind.path, command, tmp_path))
    assert got.shape == want.shape
    ink = np.abs(want - np.median(want, axis=(0, 1))).sum()
    assert np.abs(got - want).sum() <= share * ink


@pytest.fixture
def drawn(pixwind, tmp_path):
    """The gray pixels that options leave on white paper, and what was said."""

    def run(*words, env=None):
        done = pixwind(*PAPER, *words, "-depth", "8", "out.png", env=env)
        return np.asarray(Image.open(tmp_path / "out.png").convert("L")), done.stderr

    return run


@pytest.mark.parametrize("device", ["reference", pytest.param("opencl", marks=needs_opencl)])
def test_every_device_draws_the_same_pixels(drawn, device):
    words = ("-fill", "#f008", "-annotate", "10x10+9+30", "Same", "-draw", "circle 90,30 90,5")
    assert np.array_equal(drawn(*words, "--device", device)[0], drawn(*words, "--device", "cpu")[0])


def test_hebrew_runs_from_right_to_left(drawn):
    word, _ = drawn("-annotate", "+9+30", "אב")
    by_force, _ = drawn("-annotate", "+9+30", "\u202dבא\u202c")
    assert word.min() == 0 and np.array_equal(word, by_force)


def test_arabic_letters_join(drawn):
    word, _ = drawn("-annotate", "+9+30", "بب")
    joined_forms, _ = drawn("-annotate", "+9+30", "\ufe91\ufe90")
    assert word.min() == 0 and np.array_equal(word, joined_forms)


def test_a_character_that_the_font_lacks_comes_from_another(drawn):
    serif, said = drawn("-font", "DejaVu-Serif", "-annotate", "+9+30", "א")
    missing, warned = drawn("-font", "DejaVu-Serif", "-annotate", "+9+30", "\U000f1234")
    assert said == "" and serif.min() == 0 and not np.array_equal(serif, missing)
    assert "U+F1234" in warned


@pytest.mark.parametrize(
    "words",
    [
        ("-font", "DejaVu-Sans-Bold"),
        ("-font", "dejavusans-bold"),
        ("+font", "-family", "DejaVu Sans", "-weight", "Bold"),
    ],
)
def test_fonts_are_found_by_name(drawn, words):
    by_file, _ = drawn("-font", drawings.FONT[:-4] + "-Bold.ttf", "-annotate", "+9+30", "Bold")
    by_name, said = drawn(*words, "-annotate", "+9+30", "Bold")
    assert said == "" and np.array_equal(by_name, by_file)


def test_a_site_may_name_fonts(drawn, tmp_path):
    entry = f'<type name="House" glyphs="{drawings.FONT}"/>'
    (tmp_path / "type.xml").write_text(f"<typemap>{entry}</typemap>")
    text = ("-annotate", "+9+30", "Ours")
    named, said = drawn("-font", "House", *text, env={"MAGICK_CONFIGURE_PATH": tmp_path})
    assert said == "" and np.array_equal(named, drawn(*text)[0])


@pytest.mark.parametrize("font", ["No-Such-Font", "fonts/none.ttf"])
def test_a_missing_font_is_named(drawn, font):
    pixels, said = drawn("-font", font, "-annotate", "+9+30", "Text")
    assert font in said and pixels.min() < 64


def test_text_comes_from_a_file_only_if_there_is_one(pixwind, tmp_path):
    (tmp_path / "note").write_text("100%w")
    assert pixwind("label:@note", "-format", "%l", "info:").stdout == "100%w"
    assert pixwind("label:@handle", "-format", "%l", "info:").stdout == "@handle"


def test_a_shape_wider_than_the_rasteriser_takes_is_whole(pixwind):
    words = ("-size", "40000x3", "xc:white", "-draw", "line 0,1 39999,1")
    assert pixwind(*words, "-precision", "4", "-format", "%[fx:mean]", "info:").stdout == "0.6667"


def test_an_image_is_drawn_as_it_is_composed(drawn):
    corner = ("-gravity", "SouthEast")
    placed, _ = drawn(*corner, "-draw", "image over 3,2 20,10 'xc:#0008'")
    composed, _ = drawn("xc:#0008[20x10!]", *corner, "-geometry", "+3+2", "-composite")
    assert (placed < 255).sum() == 200 and np.array_equal(placed, composed)


def test_a_tile_starts_at_its_offset(pixwind):
    words = ("-size", "40x1", "-tile-offset", "+5+0", "pattern:checkerboard")
    edge = "%[hex:p{9,0}] %[hex:p{10,0}]"
    assert pixwind(*words, "-format", edge, "info:").stdout == "999999 666666"


def test_plasma_follows_its_seed(pixwind):
    def signature(seed):
        words = ("-size", "33x20", "-seed", seed, "plasma:fractal", "-format", "%# %k", "info:")
        return pixwind(*words).stdout

    assert signature(1) == signature(1) != signature(2)
    assert int(signature(1).split()[1]) > 600


@pytest.mark.parametrize(
    "drawing, says",
    [
        ("push graphic-context " * 300, "nests more than"),
        ("color 0,0 point " * 1001, "more than 1000 images and flood fills"),
        ("line 0,0 1e9,1", "pixels from the picture's corner"),
        ("stroke red stroke-dasharray 0.0001 line 0,0 99,1", "dashes"),
        ("font-size 99999 text 0,0 big", "limit of 16384 pixels"),
    ],
    ids=range(5),
)
def test_absurd_drawings_are_refused(pixwind, tmp_path, drawing, says):
    assert says in pixwind(*PAPER, "-draw", drawing, "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()
