"""The forms in which PNG, TIFF and BMP files are written: reduced, with palettes, in tiles."""

import io

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

import pictures

RGB = pictures.noise(3, 64, 48)
GRAY = RGB[..., 0]
OPAQUE = np.full_like(GRAY, 255)


def stack(*planes):
    return np.dstack(planes).astype(np.uint8)


KEYED = np.where(GRAY[..., None] < 99, 0, stack(RGB | 1, OPAQUE)).astype(np.uint8)
AMBIGUOUS = KEYED.copy()
AMBIGUOUS[0, 0] = (0, 0, 0, 255)
LATE = stack(*[np.arange(GRAY.size).reshape(GRAY.shape) % 256] * 3, OPAQUE)
LATE[-1, -1] = (1, 2, 3, 4)

# The pixels, and the bit depth and colour type that they need.
REDUCTIONS = {
    "photograph": (RGB, 8, 2),
    "opaque": (stack(RGB, OPAQUE), 8, 2),
    "gray": (stack(GRAY, GRAY, GRAY), 8, 0),
    "gray with alpha": (stack(GRAY, GRAY, GRAY, RGB[..., 1]), 8, 4),
    "bilevel": (stack(*[GRAY // 128 * 255] * 3), 1, 0),
    "four grays": (GRAY // 64 * 85, 2, 0),
    "odd grays": (GRAY // 32 * 7, 4, 3),
    "few colours": (RGB // 128 * 100, 4, 3),
    "few with alpha": (stack(RGB // 64 * 80, GRAY // 128 * 77), 8, 3),
    "one clear colour": (KEYED, 8, 2),
    "that colour also opaque": (AMBIGUOUS, 8, 6),
    "colour in the last pixel": (LATE, 8, 6),
}


@pytest.mark.parametrize("options", ["", "-depth 16", "-interlace Plane"])
@pytest.mark.parametrize("name", REDUCTIONS)
def test_a_png_is_reduced_without_loss(pixwind, tmp_path, name, options):
    pixels, bits, colour_type = REDUCTIONS[name]
    source = Image.fromarray(pixels)
    source.save(tmp_path / "in.tif")
    pixwind("in.tif", *options.split(), "out.png")
    assert tuple((tmp_path / "out.png").read_bytes()[24:26]) == (bits, colour_type)
    assert np.array_equal(Image.open(tmp_path / "out.png").convert("RGBA"), source.convert("RGBA"))


@pytest.mark.parametrize(
    "line, form",
    [
        ("png24:o.png", (8, 2)),
        ("-type TrueColorAlpha o.png", (8, 6)),
        ("-define png:color-type=2 -define png:bit-depth=16 o.png", (16, 2)),
        ("-define png:bit-depth=4 o.png", (4, 0)),
        ("-define png:color-type=3 o.png", (1, 3)),
    ],
)
def test_a_form_that_is_asked_for_is_written(pixwind, tmp_path, line, form):
    assert pixwind("-size", "40x40", "xc:white", *line.split()).stderr == ""
    assert tuple((tmp_path / "o.png").read_bytes()[24:26]) == form


@pytest.mark.parametrize("define", ["png:color-type=3", "png:bit-depth=2"])
def test_a_form_that_would_lose_pixels_is_reported(pixwind, tmp_path, define):
    Image.fromarray(RGB).save(tmp_path / "in.ppm")
    assert define.split("=")[0] in pixwind("in.ppm", "-define", define, "o.png").stderr


def drawn(kind):
    if kind == "photograph":
        coarse = Image.fromarray(pictures.noise(3, 60, 40)).resize((600, 400), Image.BICUBIC)
        grain = np.random.default_rng(1).normal(0, 2, (400, 600, 3))
        return Image.fromarray(np.clip(coarse + grain, 0, 255).astype(np.uint8))
    picture = Image.new("RGB", (900, 400), "#f0f0f0")
    letters = np.random.default_rng(1).integers(97, 123, (28, 140), dtype=np.uint8)
    for row, line in enumerate(letters):
        colour = (row * 9, 40, 255 - row * 9)
        ImageDraw.Draw(picture).text((4, 14 * row), line.tobytes().decode(), colour)
    return picture.filter(ImageFilter.SMOOTH)


@pytest.mark.parametrize("kind", ["photograph", "screenshot"])
def test_a_png_is_no_larger_than_zlib_makes_it(pixwind, tmp_path, kind):
    picture = drawn(kind)
    picture.save(tmp_path / "in.ppm")
    picture.save(usual := io.BytesIO(), "PNG")
    pixwind("--threads", 1, "in.ppm", "one.png")
    pixwind("--threads", 3, "in.ppm", "out.png")
    assert (tmp_path / "one.png").read_bytes() == (tmp_path / "out.png").read_bytes()
    assert (tmp_path / "out.png").stat().st_size <= 1.05 * usual.tell()
    assert np.array_equal(Image.open(tmp_path / "out.png"), picture)


@pytest.mark.parametrize("colours", [2, 11, 200])
@pytest.mark.parametrize("suffix", ["bmp", "tif", "png"])
def test_a_palette_survives_with_its_indices(pixwind, tmp_path, suffix, colours):
    source = Image.fromarray(RGB[:, :61]).quantize(colours)
    source.save(tmp_path / "in.png")
    keep = ["-define", "png:preserve-colormap=true"]
    assert pixwind("in.png", "-flip", *keep, f"out.{suffix}").stderr == ""
    out = Image.open(tmp_path / f"out.{suffix}")
    assert np.array_equal(out, np.array(source)[::-1])
    assert np.array_equal(out.convert("RGB"), np.array(source.convert("RGB"))[::-1])


@pytest.mark.parametrize("mode", ["1", "L", "RGBA", "CMYK"])
@pytest.mark.parametrize(
    "define, tag, value",
    [
        ("tiff:tile-geometry=32x16", 322, 32),
        ("tiff:rows-per-strip=5", 278, 5),
        ("tiff:fill-order=lsb", 266, 2),
        ("tiff:predictor=1", 317, None),
    ],
)
def test_the_layout_of_a_tiff_is_chosen(pixwind, tmp_path, mode, define, tag, value):
    source = Image.fromarray(RGB[:43, :53]).convert(mode)
    source.save(tmp_path / "in.tif", compression="tiff_lzw")
    assert pixwind("in.tif", "-define", define, "out.tif").stderr == ""
    assert read_tags(tmp_path / "out.tif").get(tag) == value
    pixwind("out.tif", "-compress", "None", "plain.tif")
    assert np.array_equal(Image.open(tmp_path / "plain.tif"), source)


def read_tags(path):
    """The first directory's fields that have one value."""
    data = path.read_bytes()
    start = int.from_bytes(data[4:8], "little")
    count = int.from_bytes(data[start : start + 2], "little")
    entries = np.frombuffer(data, "<u2,<u2,<u4,<u4", count, start + 2)
    return {int(tag): int(value) for tag, _, values, value in entries if values == 1}


@pytest.mark.parametrize("polarity, photometric", [("min-is-black", 1), ("min-is-white", 0)])
def test_the_polarity_of_a_fax_is_chosen(pixwind, tmp_path, polarity, photometric):
    source = Image.fromarray(GRAY > 99)
    source.save(tmp_path / "in.png")
    pixwind("in.png", "-define", f"quantum:polarity={polarity}", "-compress", "Group4", "out.tif")
    out = Image.open(tmp_path / "out.tif")
    assert (out.tag_v2[262], np.array_equal(out, source)) == (photometric, True)


def test_a_pyramid_halves_until_a_side_is_64(pixwind, tmp_path):
    level = Image.fromarray(pictures.noise(3, 301, 141))
    level.save(tmp_path / "in.png")
    pixwind("in.png", "ptif:out.tif")
    out = Image.open(tmp_path / "out.tif")
    assert out.n_frames == 3
    for index in range(3):
        out.seek(index)
        assert (out.tag_v2[322], out.tag_v2.get(254, 0)) == (256, min(index, 1))
        assert np.array_equal(out, level)
        level = level.reduce(2, (0, 0, level.width // 2 * 2, level.height // 2 * 2))
