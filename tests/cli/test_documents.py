"""PDF and SVG, which other programs draw."""

import base64
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

SCAN = ["-define", "pdf:scan=true"]


def noise(mode, size=(37, 23)):
    pixels = np.random.default_rng(0).integers(0, 256, (*size[::-1], 4), dtype=np.uint8)
    return Image.fromarray(pixels).convert(mode)


def pixels_of(path):
    return np.asarray(Image.open(path).convert("RGBA"))


def write_pdf(path, content, page=""):
    """One page of 40x20 points, whose /P is a gray picture of 2x1. Readers rebuild the table."""
    picture = "/Subtype/Image/Width 2/Height 1/ColorSpace/DeviceGray/BitsPerComponent 8"
    font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>"
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Count 1/Kids[3 0 R]/MediaBox[0 0 40 20]>>",
        f"<</Type/Page/Parent 2 0 R/Contents 4 0 R/Resources<</XObject<</P 5 0 R>>{font}>>{page}>>",
        f"<</Length {len(content)}>>stream\n{content}\nendstream",
        f"<<{picture}/Length 2>>stream\n0z\nendstream",
    ]
    body = "".join(f"{n + 1} 0 obj\n{text}\nendobj\n" for n, text in enumerate(objects))
    path.write_text(f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R/Size 6>>\n%%EOF\n")


def write_svg(path, body, root='width="40" height="20"'):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    path.write_text(f"<svg {spaces} {root}>{body}</svg>")


@pytest.mark.parametrize(
    ("mode", "options", "coding"),
    [
        ("1", "", b"CCITTFax"),
        ("1", "-compress Zip", b"Flate"),
        ("L", "", b"Flate"),
        ("RGB", "", b"Flate"),
        ("RGB", "-compress None", b"DeviceRGB/Length"),
    ],
)
def test_a_picture_comes_back_from_a_pdf_as_it_was(pixwind, tmp_path, mode, options, coding):
    noise(mode).save(tmp_path / "in.png", dpi=(300, 150))
    pixwind("in.png", "in.png", *options.split(), "out.pdf")
    subprocess.run(["qpdf", "--check", tmp_path / "out.pdf"], check=True, capture_output=True)
    assert (tmp_path / "out.pdf").read_bytes().count(coding) == 2
    pixwind(*SCAN, "out.pdf[1]", "back.png")
    back = Image.open(tmp_path / "back.png")
    assert (back.mode, [round(dots) for dots in back.info["dpi"]]) == (mode, [300, 150])
    assert np.array_equal(back, noise(mode))


def test_a_jpeg_stays_one_and_alpha_is_kept(pixwind, tmp_path):
    Image.new("RGB", (30, 20), (200, 50, 50)).save(tmp_path / "a.jpg", quality=95)
    Image.new("RGBA", (10, 40), (0, 0, 255, 102)).save(tmp_path / "b.png")
    pixwind("a.jpg", "b.png", "out.pdf")
    assert (tmp_path / "out.pdf").read_bytes().count(b"DCTDecode") == 1
    pixwind("out.pdf", "%d.png")
    assert abs(pixels_of(tmp_path / "0.png") - np.full((20, 30, 4), (200, 50, 50, 255))).max() <= 2
    assert np.array_equal(pixels_of(tmp_path / "1.png"), np.full((40, 10, 4), (0, 0, 255, 102)))


def test_a_page_is_drawn_at_the_density_on_clear_white(pixwind, tmp_path):
    write_pdf(tmp_path / "in.pdf", "1 0 0 rg 0 0 10 10 re f", "/CropBox[0 0 20 10]")
    pixwind("-density", 144, "in.pdf", "out.png")
    expected = np.full((40, 80, 4), (255, 255, 255, 0))
    expected[20:, :20] = 255, 0, 0, 255
    assert np.array_equal(pixels_of(tmp_path / "out.png"), expected)
    cropped = pixwind("-define", "pdf:use-cropbox=true", "in.pdf", "-format", "%wx%h", "info:")
    assert cropped.stdout == "20x10"
    piped = subprocess.run(
        [pixwind.path, "-density", "144", "-", "rgba:-"],
        input=(tmp_path / "in.pdf").read_bytes(),
        capture_output=True,
        check=True,
    )
    assert piped.stdout == expected.astype(np.uint8).tobytes()


@pytest.mark.parametrize(
    ("content", "page", "rows"),
    [
        ("40 0 0 20 0 0 cm /P Do", "", [b"0z"]),
        ("-40 0 0 20 40 0 cm /P Do", "", [b"z0"]),
        ("40 0 0 20 0 0 cm /P Do", "/Rotate 90", [b"0", b"z"]),
        ("0 20 -40 0 40 0 cm /P Do", "", [b"z", b"0"]),
        ("0 20 -40 0 40 0 cm /P Do", "/Rotate 90", [b"0z"]),
        ("0 0 40 20 re f q 40 0 0 20 0 0 cm /P Do Q BT 3 Tr /F 9 Tf (a \\) f) Tj ET", "", [b"0z"]),
        ("q 40 0 0 20 0 0 cm /P Do Q BT /F 9 Tf (shown) Tj ET", "", None),
        ("q 40 0 0 20 0 0 cm /P Do Q 0 0 9 9 re f", "", None),
        ("40 0 0 20 0 0 cm /P Do", "/Annots[<</Subtype/Square/Rect[0 0 9 9]>>]", None),
        ("40 5 0 20 0 0 cm /P Do", "", None),
        ("80 0 0 20 0 0 cm /P Do", "", None),
    ],
)
def test_only_a_page_that_shows_one_picture_is_a_scan(pixwind, tmp_path, content, page, rows):
    write_pdf(tmp_path / "in.pdf", content, page)
    pixwind(*SCAN, "in.pdf", "out.pgm")
    read = np.asarray(Image.open(tmp_path / "out.pgm"))
    if rows is None:
        assert read.shape == (83, 167)  # drawn at 300 dpi
    else:
        assert [row.tobytes() for row in read] == rows


def test_a_pdf_that_cannot_be_read_says_why(pixwind, tmp_path):
    write_pdf(tmp_path / "in.pdf", "")
    pixwind("-density", 1e5, "-limit", "area", "1MP", "in.pdf", "out.png", status=1)
    assert "poppler-utils" in pixwind("in.pdf", "out.png", status=1, env={"PATH": tmp_path}).stderr
    lock = [
        "qpdf",
        "--warning-exit-0",
        "--encrypt",
        "user",
        "owner",
        "256",
        "--",
        "in.pdf",
        "locked.pdf",
    ]
    subprocess.run(lock, cwd=tmp_path, check=True, capture_output=True)
    assert "password" in pixwind("locked.pdf", "out.png", status=1).stderr
    assert not (tmp_path / "out.png").exists()


@pytest.mark.parametrize(
    ("root", "options", "size"),
    [
        ('width="40" height="20"', "", "40x20"),
        ('width="40" height="20"', "-density 192", "80x40"),
        ('width="1in" height="36pt"', "-density 300", "300x150"),
        ('viewBox="0 0 30,10" width="100%"', "", "30x10"),
        ('viewBox="0 0 30 10" height="20"', "", "60x20"),
        ('width="40" height="20"', "-size 100x", "100x50"),
        ('width="40" height="20"', "-size 100x100", "100x100"),
        ("", "", "7x5"),
    ],
)
def test_the_size_of_a_drawing(pixwind, tmp_path, root, options, size):
    write_svg(tmp_path / "in.svg", '<rect width="7" height="5"/>', root)
    pixwind(*options.split(), "in.svg", "out.png")
    assert "{}x{}".format(*Image.open(tmp_path / "out.png").size) == size


@pytest.mark.parametrize(
    ("options", "paper"),
    [("", (255,) * 4), ("-background none", (0,) * 4), ("-background blue", (0, 0, 255, 255))],
)
def test_a_drawing_lies_on_the_background(pixwind, tmp_path, options, paper):
    write_svg(tmp_path / "in.svg", '<rect width="10" height="20" fill="red"/>')
    pixwind(*options.split(), "in.svg", "out.png")
    expected = np.full((20, 40, 4), paper)
    expected[:, :10] = 255, 0, 0, 255
    assert np.array_equal(pixels_of(tmp_path / "out.png"), expected)


def test_a_drawing_shows_its_own_data_and_no_other_file(pixwind, tmp_path):
    Image.new("RGB", (40, 20), "red").save(tmp_path / "red.png")
    data = "data:image/png;base64," + base64.b64encode((tmp_path / "red.png").read_bytes()).decode()
    for reference in data, "red.png", tmp_path / "red.png", (tmp_path / "red.png").as_uri():
        write_svg(tmp_path / "in.svg", f'<image width="40" height="20" xlink:href="{reference}"/>')
        pixwind("in.svg", "out.png")
        assert pixels_of(tmp_path / "out.png")[10, 20, 1] == (0 if reference == data else 255)


def test_the_limit_on_time_ends_the_renderer(pixwind, tmp_path):
    write_svg(tmp_path / "in.svg", "")
    endless = tmp_path / "rsvg-convert"
    endless.write_text("#!/bin/sh\necho $$ > id\nexec /bin/sleep 100\n")
    endless.chmod(0o755)
    failed = pixwind("-limit", "time", 1, "in.svg", "out.png", status=1, env={"PATH": tmp_path})
    assert "time" in failed.stderr
    assert not Path("/proc", (tmp_path / "id").read_text().strip()).exists()
