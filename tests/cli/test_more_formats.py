"""Icons, TGA, raw samples, and the formats whose libraries load at first use."""

import base64
import io
import struct

import numpy as np
import pytest
from PIL import Image, ImageCms


def smooth(mode, size=(64, 48)):
    coarse = np.random.default_rng(0).integers(0, 256, (3, 4, 4), dtype=np.uint8)
    bands = Image.fromarray(coarse).split()
    return Image.merge("RGBA", [band.resize(size, Image.BICUBIC) for band in bands]).convert(mode)


def rgba(source):
    picture = source if isinstance(source, Image.Image) else Image.open(source)
    return np.asarray(picture.convert("RGBA"), int)


@pytest.mark.parametrize("mode", ["L", "RGB", "RGBA"])
@pytest.mark.parametrize("kind", ["avif", "heic", "jxl", "jp2", "j2k"])
def test_quality_100_loses_nothing(pixwind, tmp_path, kind, mode):
    smooth(mode).save(tmp_path / "in.png")
    pixwind("in.png", "-quality", 100, f"out.{kind}")
    pixwind(f"out.{kind}", "back.png")
    assert np.array_equal(rgba(tmp_path / "back.png"), rgba(smooth(mode)))


@pytest.mark.parametrize("kind", ["avif", "heic", "jxl", "jp2"])
def test_a_lower_quality_is_smaller_and_still_alike(pixwind, tmp_path, kind):
    smooth("RGB").save(tmp_path / "in.png")
    for quality in 60, 95:
        pixwind("in.png", "-quality", quality, f"{quality}.{kind}")
    assert (tmp_path / f"60.{kind}").stat().st_size < (tmp_path / f"95.{kind}").stat().st_size
    pixwind(f"60.{kind}", "back.png")
    assert abs(rgba(tmp_path / "back.png") - rgba(smooth("RGB"))).mean() < 4


@pytest.mark.parametrize(
    ("kind", "depth", "error"), [("avif", 12, 9), ("heic", 12, 9), ("jxl", 16, 0), ("jp2", 16, 0)]
)
def test_deep_samples_are_kept(pixwind, tmp_path, kind, depth, error):
    samples = np.linspace(0, 65535, 32 * 32 * 3).astype("<u2")
    samples.tofile(tmp_path / "in.rgb")
    pixwind("-size", "32x32", "in.rgb", "-quality", 100, f"out.{kind}")
    assert pixwind("identify", "-format", "%z", f"out.{kind}").stdout == str(depth)
    pixwind(f"out.{kind}", "-depth", 16, "back.rgb")
    assert abs(np.fromfile(tmp_path / "back.rgb", "<u2") - samples.astype(int)).max() <= error


@pytest.mark.parametrize("kind", ["avif", "heic", "jxl"])
def test_metadata_is_kept_and_the_orientation_is_applied_once(pixwind, tmp_path, kind):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "Maker"})
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    smooth("RGB", (96, 64)).save(tmp_path / "in.png", exif=exif, icc_profile=profile)
    pixwind("in.png", "-quality", 100, f"out.{kind}")
    pixwind(f"out.{kind}", "-auto-orient", "back.png")
    back = Image.open(tmp_path / "back.png")
    assert np.array_equal(back, smooth("RGB", (96, 64)).transpose(Image.ROTATE_270))
    assert back.getexif()[0x010F] == "Maker"
    assert back.info["icc_profile"][128:] == profile[128:]


def test_display_p3_in_an_nclx_box_becomes_a_profile(pixwind, tmp_path):
    pixwind("-size", "64x64", "xc:rgb(200,100,100)", "-depth", 8, "-quality", 100, "srgb.avif")
    data = (tmp_path / "srgb.avif").read_bytes()
    (tmp_path / "p3.avif").write_bytes(data.replace(b"nclx\0\1", b"nclx\0\x0c"))
    pixwind("p3.avif", "out.png")
    wide = Image.open(tmp_path / "out.png")
    shown = ImageCms.profileToProfile(
        wide.convert("RGB"), io.BytesIO(wide.info["icc_profile"]), ImageCms.createProfile("sRGB")
    )
    assert np.allclose(shown.getpixel((0, 0)), (215, 93, 97), atol=2)


def test_jpeg_2000_is_what_pillow_reads_and_writes(pixwind, tmp_path):
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    smooth("RGBA").save(tmp_path / "in.jp2", tile_size=(32, 32))
    (tmp_path / "own.icc").write_bytes(profile)
    pixwind("in.jp2", "-profile", "own.icc", "out.jp2")
    assert np.array_equal(rgba(tmp_path / "out.jp2"), rgba(smooth("RGBA")))
    pixwind("out.jp2", "back.png")
    assert Image.open(tmp_path / "back.png").info["icc_profile"] == profile


@pytest.mark.parametrize("kind", ["avif", "heic", "jxl", "jp2", "ico", "tga"])
def test_a_file_that_is_cut_short_is_an_error(pixwind, tmp_path, kind):
    smooth("RGB").save(tmp_path / "in.png")
    pixwind("in.png", "-quality", 100, f"whole.{kind}")
    data = (tmp_path / f"whole.{kind}").read_bytes()
    (tmp_path / "cut").write_bytes(data[: len(data) // 2])
    assert "cut: " in pixwind("cut", "out.png", status=1).stderr
    pixwind("-limit", "area", 1000, f"whole.{kind}", "out.png", status=1)
    assert not (tmp_path / "out.png").exists()


def test_a_library_that_cannot_be_loaded_names_its_package(pixwind, tmp_path):
    (tmp_path / "libheif.so.1").write_text("no library")
    failed = pixwind("xc:red", "out.avif", status=1, env={"LD_LIBRARY_PATH": tmp_path})
    assert "install the package libheif1" in failed.stderr


def test_an_icon_has_each_size(pixwind, tmp_path):
    smooth("RGBA", (256, 256)).save(tmp_path / "in.png")
    pixwind("in.png", "-define", "icon:auto-resize=256,48,17", "out.ico")
    icon = Image.open(tmp_path / "out.ico").ico
    assert icon.sizes() == {(256, 256), (48, 48), (17, 17)}
    for index, side in enumerate([256, 48, 17]):
        pixwind("in.png", "-resize", side, "scaled.png")
        pixwind(f"out.ico[{index}]", "back.png")
        assert np.array_equal(rgba(icon.getimage((side, side))), rgba(tmp_path / "scaled.png"))
        assert np.array_equal(rgba(tmp_path / "back.png"), rgba(tmp_path / "scaled.png"))


def test_an_icon_with_a_palette_has_alpha_from_its_mask(pixwind, tmp_path):
    bitmap = struct.pack("<3I2H6I", 40, 2, 2, 1, 4, 0, 0, 0, 0, 2, 0)
    bitmap += b"\0\0\xff\0" + b"\xff\0\0\0" + b"\x01\0\0\0" + b"\x40\0\0\0"
    entry = struct.pack("<4B2H2I", 2, 1, 2, 0, 1, 4, len(bitmap), 22)
    (tmp_path / "in.ico").write_bytes(struct.pack("<3H", 0, 1, 1) + entry + bitmap)
    pixwind("in.ico", "rgba:out")
    assert (tmp_path / "out").read_bytes() == b"\xff\0\0\xff" + b"\0\0\xff\0"


@pytest.mark.parametrize("runs", [False, True])
@pytest.mark.parametrize("mode", ["L", "LA", "P", "RGB", "RGBA"])
def test_tga_is_what_pillow_reads_and_writes(pixwind, tmp_path, mode, runs):
    picture = smooth("RGB" if mode == "P" else "RGBA", (300, 9))
    picture.paste("red", (20, 0, 290, 5))
    picture.convert(mode).save(tmp_path / "in.tga", rle=runs, orientation=1 if runs else -1)
    pixwind("in.tga", "out.tga")
    assert ("compression" in Image.open(tmp_path / "out.tga").info) == runs
    assert np.array_equal(rgba(tmp_path / "out.tga"), rgba(tmp_path / "in.tga"))


# The bytes are ImageMagick's, for a row of white, eight blacks and white.
@pytest.mark.parametrize(
    ("options", "prefix", "stored"),
    [
        ("-depth 1", "gray", "8040"),
        ("", "mono", "fe01"),
        ("-depth 4", "gray", "f00000000f"),
        ("-depth 12", "gray", "fff000000000000000000000000fff"),
        ("-depth 32", "gray", "ffffffff" + "00" * 32 + "ffffffff"),
        (
            "-depth 32 -define quantum:format=floating-point",
            "gray",
            "0000803f" + "00" * 34 + "803f",
        ),
    ],
)
def test_raw_depths(pixwind, tmp_path, options, prefix, stored):
    row = b"\xff" + bytes(8) + b"\xff"
    (tmp_path / "in.pgm").write_bytes(b"P5 10 1 255 " + row)
    pixwind("in.pgm", *options.split(), f"{prefix}:raw")
    assert (tmp_path / "raw").read_bytes().hex() == stored
    pixwind("-size", "10x1", *options.split(), f"{prefix}:raw", "-depth", 8, "back.pgm")
    assert (tmp_path / "back.pgm").read_bytes().endswith(row)


def test_raw_order_and_number_of_pictures(pixwind, tmp_path):
    (tmp_path / "in").write_bytes(b"BM345678abcdefgh")
    pixwind("-size", "1x1", "-endian", "MSB", "bgra:in[1]", "-endian", "LSB", "rgb:out")
    assert (tmp_path / "out").read_bytes() == b"fedcba"
    assert "-size" in pixwind("rgb:in", "out.png", status=2).stderr
    assert "left out" in pixwind("-size", "5x1", "-depth", 8, "rgb:in", "out.png").stderr
    pixwind("-size", "2x1+14", "-depth", 8, "gray:in", "gray:out")
    assert (tmp_path / "out").read_bytes() == b"gh"


def test_inline_pictures(pixwind, tmp_path):
    smooth("RGB", (5, 3)).save(tmp_path / "in.png")
    text = pixwind("in.png", "inline:png:-").stdout
    head, _, digits = text.partition(",")
    assert head == "data:image/png;base64"
    assert np.array_equal(rgba(io.BytesIO(base64.b64decode(digits))), rgba(tmp_path / "in.png"))
    (tmp_path / "text").write_text(text[:40] + "\n" + text[40:])
    for name in f"inline:{text}", text, "inline:text":
        pixwind(name, "out.png")
        assert np.array_equal(rgba(tmp_path / "out.png"), rgba(tmp_path / "in.png"))
    assert "base64" in pixwind("inline:data:image/png;base64,*", "out.png", status=1).stderr
