"""CMYK, and ICC profiles on their way into formats that cannot hold them."""

import io
import struct
import zlib

import numpy as np
import pytest
from PIL import Image, ImageCms, ImageOps

import pictures

SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
D50 = struct.pack(">3i", 63190, 65536, 54061)
INKS = Image.merge("CMYK", Image.fromarray(pictures.noise(4, 24, 16)).split())


def profile(device, space, connection, tags):
    tags = {b"wtpt": b"XYZ \0\0\0\0" + D50, **tags}
    table, body = b"", b""
    for name, data in tags.items():
        table += struct.pack(">4sII", name, 132 + 12 * len(tags) + len(body), len(data))
        body += data + bytes(-len(data) % 4)
    size = 132 + len(table) + len(body)
    head = struct.pack(">I4xI4s4s4s12x4s28x", size, 0x2100000, device, space, connection, b"acsp")
    return (head + D50).ljust(128, b"\0") + struct.pack(">I", len(tags)) + table + body


def table(inputs, outputs, seed):
    """A look-up table with two points on each axis, and arbitrary values away from the ends."""
    grid = np.random.default_rng(seed).integers(20000, 45000, outputs << inputs).astype(">u2")
    ramp = struct.pack(">2H", 0, 65535)
    head = struct.pack(
        ">4s4x4B9i2H", b"mft2", inputs, outputs, 2, 0, *np.eye(3, dtype=int).ravel() << 16, 2, 2
    )
    return head + ramp * inputs + grid.tobytes() + ramp * outputs


def printer(seed):
    tags = {
        b"A2B0": table(4, 3, seed),
        b"A2B1": table(4, 3, seed + 1),
        b"B2A0": table(3, 4, seed + 2),
    }
    return profile(b"prtr", b"CMYK", b"Lab ", tags | {b"B2A1": table(3, 4, seed + 3)})


CURVE = b"curv\0\0\0\0\0\0\0\1\1\xcd"  # a gamma of 1.8
PRIMARIES = {b"r": (39960, 20389, 1276), b"g": (13453, 41004, 3989), b"b": (9777, 4143, 48796)}
PROFILES = {
    "srgb": SRGB,
    "press": printer(1),
    "other": printer(11),
    "gray": profile(b"mntr", b"GRAY", b"XYZ ", {b"kTRC": CURVE}),
    "wide": profile(
        b"mntr",
        b"RGB ",
        b"XYZ ",
        {c + b"XYZ": b"XYZ \0\0\0\0" + struct.pack(">3i", *xyz) for c, xyz in PRIMARIES.items()}
        | {c + b"TRC": CURVE for c in PRIMARIES},
    ),
}


@pytest.fixture(autouse=True)
def files(tmp_path):
    for name, contents in PROFILES.items():
        (tmp_path / f"{name}.icc").write_bytes(contents)
    INKS.save(tmp_path / "plain.tif")
    INKS.save(tmp_path / "tagged.tif", icc_profile=PROFILES["press"])


def converted(picture, source, target, mode="RGB", intent=0):
    source, target = (io.BytesIO(PROFILES[name]) for name in (source, target))
    return ImageCms.profileToProfile(picture, source, target, intent, mode)


def distance(path, want):
    got = Image.open(path).convert(want.mode)
    return np.abs(np.array(got, int) - np.array(want)).max()


@pytest.mark.parametrize(
    "options",
    [
        "-resize 50%",
        "-flip -crop 9x7+2+3 +repage -unsharp 0x1",
        "-rotate 90 -blur 0x1 -strip",
        "-write null: -morphology Dilate Square -density 300",
        "( +clone -flop ) -append",
        "-background white -flatten",
        "-morphology Erode:-1 Square",
    ],
)
def test_each_ink_goes_through_geometry_and_filters(pixwind, tmp_path, options):
    assert pixwind("tagged.tif", *options.split(), "out.tif").stderr == ""
    out = Image.open(tmp_path / "out.tif")
    assert out.mode == "CMYK"
    assert out.info.get("icc_profile") == (None if "-strip" in options else PROFILES["press"])
    for ink, got in zip(INKS.split(), out.split(), strict=True):
        ink.save(tmp_path / "ink.pgm")
        pixwind("ink.pgm", *options.split(), "want.pgm")
        assert distance(tmp_path / "want.pgm", got) <= 1


def test_a_border_is_of_inks_and_is_trimmed_again(pixwind, tmp_path):
    border = ["-bordercolor", "#800000", "-border", "2"]
    pixwind("plain.tif", *border, "-write", "framed.tif", "-trim", "out.tif")
    assert distance(tmp_path / "framed.tif", ImageOps.expand(INKS, 2, (0, 255, 255, 127))) == 0
    assert distance(tmp_path / "out.tif", INKS) == 0


def test_inks_are_separated(pixwind, tmp_path):
    pixwind("tagged.tif", "-separate", "ink-%d.pgm")
    assert [distance(tmp_path / f"ink-{n}.pgm", ink) for n, ink in enumerate(INKS.split())] == [
        0
    ] * 4


def test_a_jpeg_stays_cmyk(pixwind, tmp_path):
    flat = Image.new("CMYK", (16, 16), (10, 200, 90, 30))
    flat.save(tmp_path / "a.jpg", quality=100, icc_profile=PROFILES["press"])
    pixwind("mogrify", "-resize", "50%", "a.jpg")
    out = Image.open(tmp_path / "a.jpg")
    assert (out.mode, out.info["icc_profile"]) == ("CMYK", PROFILES["press"])
    assert distance(tmp_path / "a.jpg", flat.resize((8, 8))) <= 2


def test_an_operator_that_needs_rgb_says_so(pixwind, tmp_path):
    assert "not CMYK" in pixwind("tagged.tif", "-modulate", "100", "out.tif").stderr
    assert distance(tmp_path / "out.tif", converted(INKS, "press", "srgb")) <= 2
    assert pixwind("tagged.tif", "-colorspace", "sRGB", "out.tif").stderr == ""


@pytest.mark.parametrize("options", ["-colorspace CMYK", "-type ColorSeparation"])
def test_rgb_is_separated(pixwind, tmp_path, options):
    pixwind("xc:#802000", "xc:black", "+append", "-depth", "8", *options.split(), "out.tif")
    assert np.array(Image.open(tmp_path / "out.tif")).tolist() == [
        [[0, 191, 255, 127], [0, 0, 0, 255]]
    ]


@pytest.mark.parametrize(
    "line, target, mode, intent",
    [
        ("plain.tif -profile press.icc -profile srgb.icc out.tif", "srgb", "RGB", 0),
        ("tagged.tif -profile wide.icc out.ppm", "wide", "RGB", 0),
        ("tagged.tif -intent Relative -profile wide.icc out.png", "wide", "RGB", 1),
        ("tagged.tif -profile other.icc out.tif", "other", "CMYK", 0),
        ("tagged.tif out.png", "srgb", "RGB", 0),
        ("tagged.tif -strip out.png", "srgb", "RGB", 0),
    ],
)
def test_inks_go_straight_to_another_profile(pixwind, tmp_path, line, target, mode, intent):
    pixwind(*line.split())
    want = converted(INKS, "press", target, mode, intent)
    assert distance(tmp_path / line.split()[-1], want) <= 1


def test_rgb_goes_to_a_printer(pixwind, tmp_path):
    rgb = Image.fromarray(pictures.noise(3, 24, 16))
    rgb.save(tmp_path / "in.png", icc_profile=PROFILES["wide"])
    pixwind("in.png", "-profile", "press.icc", "out.tif")
    assert Image.open(tmp_path / "out.tif").info["icc_profile"] == PROFILES["press"]
    assert distance(tmp_path / "out.tif", converted(rgb, "wide", "press", "CMYK")) <= 1


@pytest.mark.parametrize(
    "name, output",
    [("wide", "o.ppm"), ("wide", "bmp3:o.bmp"), ("gray", "o.bmp"), ("gray", "png24:o.png")],
)
def test_a_profile_that_cannot_be_carried_is_applied(pixwind, tmp_path, name, output):
    source = Image.fromarray(pictures.noise(3, 24, 16)).convert("L" if name == "gray" else "RGB")
    source.save(tmp_path / "in.png", icc_profile=PROFILES[name])
    pixwind("in.png", output)
    assert distance(tmp_path / output.split(":")[-1], converted(source, name, "srgb")) <= 1


def test_a_profile_like_srgb_moves_no_sample(pixwind, tmp_path):
    source = Image.fromarray(pictures.noise(3, 24, 16))
    source.save(tmp_path / "in.png", icc_profile=SRGB)
    assert pixwind("in.png", "-print", "%[profile:icc]", "out.ppm").stdout == "sRGB built-in"
    assert distance(tmp_path / "out.ppm", source) == 0


def tagged_png(path, colour, chunk):
    Image.new("RGB", (4, 4), colour).save(file := io.BytesIO(), "PNG")
    added = struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    path.write_bytes(file.getvalue()[:33] + added + file.getvalue()[33:])


def test_a_gamma_of_one_is_linear_light(pixwind, tmp_path):
    tagged_png(tmp_path / "in.png", (55, 13, 128), b"gAMA" + struct.pack(">I", 100000))
    pixwind("in.png", "-write", "labelled.tif", "-colorspace", "sRGB", "out.png")
    want = Image.new("RGB", (4, 4), (128, 64, 188))
    assert distance(tmp_path / "out.png", want) <= 1
    assert "gamma" not in Image.open(tmp_path / "out.png").info
    pixwind("labelled.tif", "-profile", "srgb.icc", "out.ppm")
    assert distance(tmp_path / "out.ppm", want) <= 1


def test_hdr_is_not_taken_for_srgb_in_silence(pixwind, tmp_path):
    tagged_png(tmp_path / "in.png", "gray", b"cICP\x09\x10\0\1")
    assert "HDR" in pixwind("in.png", "out.jpg").stderr
