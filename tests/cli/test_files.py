"""Metadata, colour profiles, pages and damaged files, through the command line."""

import io
import os
import subprocess

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

import pictures

ORIENTATION = 0x0112
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
# sRGB with its red and blue primaries exchanged.
SWAPPED = SRGB.replace(b"rXYZ", b"____").replace(b"bXYZ", b"rXYZ").replace(b"____", b"bXYZ")


def save(path, **options):
    Image.fromarray(pictures.noise(3, 24, 16)).save(path, **options)
    return path


def exif_with(orientation):
    exif = Image.Exif()
    exif[ORIENTATION] = orientation
    return exif


@pytest.mark.parametrize("suffix", ["jpg", "png", "tif", "webp"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_auto_orient(pixwind, tmp_path, suffix, orientation):
    source = save(tmp_path / f"in.{suffix}", exif=exif_with(orientation))
    pixwind(source, "stored.ppm")
    stored = Image.open(tmp_path / "stored.ppm")
    assert stored.size == (24, 16)
    stored.getexif()[ORIENTATION] = orientation
    pixwind(source, "-auto-orient", "out.png")
    upright = Image.open(tmp_path / "out.png")
    assert np.array_equal(upright, ImageOps.exif_transpose(stored))
    assert upright.getexif().get(ORIENTATION, 1) == 1


def test_orientation_is_kept_stripped_and_still_known(pixwind, tmp_path):
    source = save(tmp_path / "in.jpg", exif=exif_with(6), dpi=(100, 200))
    for options, size, tag in [
        ([], (24, 16), 6),
        (["-strip"], (24, 16), None),
        (["-strip", "-auto-orient"], (16, 24), None),
        (["-auto-orient", "-auto-orient"], (16, 24), 1),
    ]:
        pixwind(source, *options, "out.jpg")
        with Image.open(tmp_path / "out.jpg") as out:
            assert (out.size, out.getexif().get(ORIENTATION)) == (size, tag)
            assert out.info["dpi"] == ((100, 200) if size == (24, 16) else (200, 100))


@pytest.mark.parametrize(
    "before", [[], ["-scale", "200%", "-scale", "50%"]], ids=["streamed", "computed"]
)
def test_profile_converts_as_little_cms_does(pixwind, tmp_path, before):
    source = save(tmp_path / "in.png", icc_profile=SWAPPED)
    (tmp_path / "srgb.icc").write_bytes(SRGB)
    done = pixwind("--explain", source, *before, "-profile", "srgb.icc", "out.png")
    want = ImageCms.profileToProfile(Image.open(source), io.BytesIO(SWAPPED), io.BytesIO(SRGB))
    out = Image.open(tmp_path / "out.png")
    assert np.abs(np.array(out, int) - np.array(want)).max() <= 1
    assert np.abs(np.array(out, int) - pictures.noise(3, 24, 16)[..., ::-1]).max() <= 1
    assert out.info["icc_profile"] == SRGB
    assert "on the host: ICC conversion" in done.stderr


def test_profile_only_labels_a_picture_that_has_none(pixwind, tmp_path):
    (tmp_path / "swapped.icc").write_bytes(SWAPPED)
    pixwind(save(tmp_path / "in.png"), "-profile", "swapped.icc", "out.png")
    out = Image.open(tmp_path / "out.png")
    assert np.array_equal(out, pictures.noise(3, 24, 16))
    assert out.info["icc_profile"] == SWAPPED


@pytest.mark.parametrize("contents", [b"", b"hello", SRGB[:200]], ids=["empty", "text", "cut"])
def test_a_damaged_profile_is_refused(pixwind, tmp_path, contents):
    (tmp_path / "bad.icc").write_bytes(contents)
    done = pixwind(save(tmp_path / "in.png"), "-profile", "bad.icc", "out.png", status=1)
    assert "bad.icc" in done.stderr
    assert not (tmp_path / "out.png").exists()


@pytest.mark.parametrize(
    "names, icc, exif",
    [("*", False, False), ("ICM", False, True), ("!icc,*", True, False), ("iptc", True, True)],
)
def test_removing_profiles(pixwind, tmp_path, names, icc, exif):
    pixwind(
        save(tmp_path / "in.jpg", icc_profile=SRGB, exif=exif_with(3)), "+profile", names, "out.jpg"
    )
    info = Image.open(tmp_path / "out.jpg").info
    assert ("icc_profile" in info, "exif" in info) == (icc, exif)


@pytest.mark.parametrize(
    "options, size, dpi",
    [
        ("-resize 50%", (12, 8), (100, 200)),
        ("-density 300", (24, 16), (300, 300)),
        ("-units PixelsPerCentimeter", (24, 16), (100, 200)),
        ("-density 100x50 -units PixelsPerCentimeter", (24, 16), (254, 127)),
        ("-resample 50", (12, 4), (50, 50)),
        ("-density 400 -resample 100x200", (6, 8), (100, 200)),
    ],
)
def test_resolution(pixwind, tmp_path, options, size, dpi):
    pixwind(save(tmp_path / "in.tif", dpi=(100, 200)), *options.split(), "out.tif")
    out = Image.open(tmp_path / "out.tif")
    assert out.size == size
    assert tuple(map(float, out.info["dpi"])) == pytest.approx(dpi, abs=0.01)


def test_writing_options(pixwind, tmp_path):
    source = save(tmp_path / "in.png")
    pixwind(source, "-sampling-factor", "4:2:2", "-interlace", "Plane", "out.jpg")
    jpeg = Image.open(tmp_path / "out.jpg")
    assert (jpeg.layer[0][1:3], jpeg.info.get("progressive")) == ((2, 1), 1)
    pixwind(source, source, "-compress", "LZW", "+adjoin", "-scene", 7, "out.tif")
    assert Image.open(tmp_path / "out-8.tif").info["compression"] == "tiff_lzw"


def test_a_cut_jpeg_warns_unless_warnings_are_regarded(pixwind, tmp_path):
    source = save(tmp_path / "cut.jpg", quality=100)
    os.truncate(source, source.stat().st_size - 100)
    assert "warning: cut.jpg" in pixwind("cut.jpg", "out.png").stderr
    for words in (["-regard-warnings", "cut.jpg"], ["cut.jpg", "-regard-warnings"]):
        assert "cut.jpg" in pixwind(*words, "never.png", status=1).stderr
    assert not (tmp_path / "never.png").exists()


def test_limits_can_be_changed(pixwind, tmp_path):
    source = save(tmp_path / "in.png")
    assert "area limit" in pixwind("-limit", "area", "100", source, "out.png", status=1).stderr
    wide = [source, "-sample", "1100000x1!", "out.pam"]
    assert "width limit" in pixwind(*wide, status=1).stderr
    pixwind("-limit", "width", "2M", *wide)


def test_names_after_two_dashes_are_files(pixwind, tmp_path):
    save(tmp_path / "-in [1] 100%.png")
    pixwind("--", "-in [1] 100%.png", "-out é.ppm")
    assert Image.open(tmp_path / "-out é.ppm").size == (24, 16)


@pytest.mark.skipif("PIXWIND_TEST_DEVICES" in os.environ, reason="sanitizers keep freed memory")
def test_pages_that_need_statistics_are_held_one_at_a_time(pixwind, tmp_path):
    page = Image.fromarray(np.tile(np.arange(200, dtype=np.uint8), (1000, 5)))
    page.save(
        tmp_path / "in.tif", save_all=True, append_images=[page] * 199, compression="tiff_lzw"
    )
    # prlimit counts the heap and the mapped buffers: the 200 pages together would not fit.
    limited = ["prlimit", "--data=100000000", pixwind.path, "--threads", "1"]
    subprocess.run([*limited, "in.tif", "-normalize", "out.tif"], cwd=tmp_path, check=True)
    assert Image.open(tmp_path / "out.tif").n_frames == 200
