"""The operators that reduce colours, and the formats that need a palette."""

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def photo(tmp_path):
    coarse = np.random.default_rng(1).integers(0, 256, (6, 8, 3), dtype=np.uint8)
    picture = Image.fromarray(coarse).resize((120, 90), Image.BICUBIC)
    picture.save(tmp_path / "in.png")
    return picture


def levels(path, mode="RGB"):
    return np.asarray(Image.open(path).convert(mode), float)


def colours(pixels):
    return {tuple(pixel) for pixel in pixels.reshape(-1, pixels.shape[-1])}


@pytest.mark.parametrize(
    ("words", "count"),
    [
        ("out.gif", 256),
        ("-interlace Line out.gif", 256),
        ("png8:out.png", 256),
        ("-type Palette out.png", 256),
        ("-colors 16 out.png", 16),
        ("+dither -colors 5 out.gif", 5),
    ],
)
def test_the_error_is_below_that_of_a_median_cut(pixwind, tmp_path, photo, words, count):
    pixwind("in.png", *words.split())
    (output,) = tmp_path.glob("out.*")
    assert Image.open(output).mode == "P"
    assert len(colours(levels(output))) == count
    rival = np.asarray(photo.quantize(count, dither=Image.NONE).convert("RGB"), float)
    assert np.std(levels(output) - np.asarray(photo)) < np.std(rival - np.asarray(photo))


@pytest.mark.parametrize("count", [1, 2, 3, 5, 17, 129, 256])
def test_a_gif_keeps_few_colours_exactly(pixwind, tmp_path, count):
    random = np.random.default_rng(count)
    pixels = random.integers(0, 256, (count, 3), dtype=np.uint8)[
        random.integers(0, count, (200, 300))
    ]
    Image.fromarray(pixels).save(tmp_path / "in.png")
    pixwind("in.png", "out.gif")
    assert np.array_equal(levels(tmp_path / "out.gif"), pixels)


def test_opaque_and_transparent_pixels_stay_so(pixwind, tmp_path, photo):
    alpha = np.clip(np.arange(120) * 8 - 300, 0, 255).astype(np.uint8)[None].repeat(90, 0)
    photo.putalpha(Image.fromarray(alpha))
    photo.save(tmp_path / "in.png")
    pixwind("in.png", "-colors", 32, "-write", "out.png", "out.gif")
    reduced = levels(tmp_path / "out.png", "RGBA")
    assert len(colours(reduced)) == 32
    ends = (alpha == 0) | (alpha == 255)
    assert np.array_equal(reduced[..., 3][ends], alpha[ends])
    assert np.array_equal(
        levels(tmp_path / "out.gif", "RGBA")[..., 3], 255 * (reduced[..., 3] >= 128)
    )


def test_remap_takes_the_nearest_colour(pixwind, tmp_path, photo):
    palette = np.random.default_rng(2).integers(0, 256, (1, 300, 3), dtype=np.uint8)
    Image.fromarray(palette).save(tmp_path / "palette.png")
    pixwind("in.png", "+dither", "-remap", "palette.png", "out.png")
    pixels = np.asarray(photo, float)
    nearest = ((pixels[:, :, None] - palette) ** 2).sum(axis=3).min(axis=2)
    assert np.array_equal(((levels(tmp_path / "out.png") - pixels) ** 2).sum(axis=2), nearest)


def test_pictures_can_share_a_palette(pixwind, tmp_path, photo):
    pixwind("in.png", "(", "+clone", "-negate", ")", "+remap", "-append", "out.png")
    assert 200 < len(colours(levels(tmp_path / "out.png"))) <= 256


@pytest.mark.parametrize(
    ("words", "least", "most"),
    [
        ("+dither -posterize 2", 0, 0),
        ("-dither FloydSteinberg -posterize 2", 0.38, 0.41),
        ("-posterize 2", 0.25, 0.35),  # ImageMagick's Riemersma passes on a third of the error
        ("-dither FloydSteinberg -define dither:diffusion-amount=0% -posterize 2", 0, 0),
        ("-ordered-dither o8x8", 25 / 64, 25 / 64),
        ("-ordered-dither h4x4a", 3 / 8, 3 / 8),
    ],
)
def test_the_share_of_white_in_a_dithered_gray(pixwind, tmp_path, words, least, most):
    pixwind("-size", "64x64", "xc:gray(100)", *words.split(), "-depth", 8, "gray:out")
    samples = np.fromfile(tmp_path / "out", np.uint8)
    assert set(samples) <= {0, 255}
    assert least <= (samples == 255).mean() <= most


def test_an_ordered_dither_has_imagemagicks_pattern(pixwind, tmp_path):
    pixwind(
        "-size",
        "4x2",
        "xc:rgb(60,110,255)",
        "-ordered-dither",
        "o2x2,2,2,3",
        "-depth",
        8,
        "rgb:out",
    )
    pixels = np.fromfile(tmp_path / "out", np.uint8).reshape(2, 4, 3).transpose(2, 0, 1) // 255
    assert pixels.tolist() == [
        [[1, 0, 1, 0], [0, 0, 0, 0]],
        [[1, 0, 1, 0], [0, 1, 0, 1]],
        [[1] * 4] * 2,
    ]
