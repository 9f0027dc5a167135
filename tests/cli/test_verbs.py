"""The verbs, the lists and the descriptions, where pixwind has rules of its own."""

import io
import json
import os
import struct
import subprocess
import zlib
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pictures
import recipes
from conftest import needs_opencl

Pixwind = Callable[..., subprocess.CompletedProcess[str]]


@pytest.fixture(autouse=True)
def folder(tmp_path: Path) -> Path:
    recipes.write_inputs(tmp_path)
    return tmp_path


def first_pixel(pixwind: Pixwind, folder: Path, *words: str) -> list[int]:
    pixwind(*words, "-depth", "8", "pixel.pam")
    return list(pictures.read_pam(folder / "pixel.pam")[0, 0])


@pytest.mark.parametrize(
    "line, says",
    [
        ("photo.png ( -negate out.png", "a ( has no )"),
        ("photo.png ) out.png", "a ) has no ("),
        ("photo.png -write early.png -delete 1 out.png", "there is no picture 1"),
        ("photo.png ( -clone -2 ) out.png", "there is no picture -2"),
        ("photo.png +swap out.png", "there is no picture"),
        ("photo.png -delete x out.png", "expected indices"),
        ("photo.png +delete out.png", "no picture to write"),
        ("photo.png ( -negate ) out.png", "no picture to work on"),
        ("photo.png -composite out.png", "needs 2 pictures"),
        ("photo.png -background blu -flatten out.png", "'blu': unknown colour"),
        ("xc:rgb(1,2) out.png", "unknown colour"),
        ("photo.png -crop 10+5+6 out.png", "expected a region"),
        ("photo.png -gravity centre out.png", "did you mean Center?"),
        ("missing.png -draw circle out.png", "expected a number"),
        ("missing.png -FFT out.png", "-fft: pixwind does not have"),
        ("photo.png -define trim:edges=north -trim out.png", "trim:edges"),
        ("photo.png -define jpeg:extent=lots out.jpg", "jpeg:extent"),
        ("pango:hi out.png", "pango:"),
        ("identify -format %[convex-hull] photo.png", "%[convex-hull]"),
        ("identify -format %[w photo.png", "not closed"),
        ("identify -ping", "needs a file"),
        ("mogrify photo.png -resize 50%", "'-resize' has no effect after the last file"),
        ("mogrify -format psd photo.png", "-format 'psd'"),
        ("compare photo.png logo.png", "two pictures and then an output"),
        ("compare photo.png missing.png out.png", "missing.png"),
        ("compare pages.tif photo.png out.png", "scan.tif[0]"),
        ("composite photo.png logo.png", "two pictures and then an output"),
        ("stream photo.png out.png", "stream: pixwind does not have"),
        ("-list colour", "expected one of format"),
    ],
)
def test_bad_usage_writes_nothing(pixwind: Pixwind, folder: Path, line: str, says: str) -> None:
    before = recipes.contents(folder)
    done = pixwind(*line.split(), status=2)
    assert says in done.stderr and done.stderr.count("\n") == 1
    assert (done.stdout, recipes.contents(folder)) == ("", before)


@pytest.mark.parametrize(
    "line, says",
    [
        ("photo.png -crop 5x5+99+0 out.png", "lies outside the picture, which is 48x36"),
        ("photo.png -crop 9x9+30+20 -crop 5x5+0+0 out.png", "until +repage"),
        ("photo.png -shave 24x0 out.png", "would leave nothing"),
        ("-size 5x5 xc:red -trim out.png", "all border"),
        ("identify -format %[EXIF:Model] turned.jpg", "turned.jpg: has no property 'EXIF:Model'"),
        ("photo.jpg -colorspace RGB out.jpg", "you may want -colorspace sRGB"),
        ("photo.jpg -define jpeg:extent=100 out.jpg", "more than jpeg:extent"),
    ],
)
def test_warnings(pixwind: Pixwind, line: str, says: str) -> None:
    words = line.split()
    assert says in pixwind(*words).stderr
    words.insert(words[0] == "identify", "-quiet")
    assert pixwind(*words).stderr == ""


def test_clones_share_their_pictures_failure(pixwind: Pixwind) -> None:
    line = "--threads 4 logo.png -border 9999999x1 -flatten +clone +clone +clone out.tif"
    for _ in range(20):  # which thread meets it first is chance
        assert "-border '9999999x1'" in pixwind(*line.split(), status=1).stderr


def test_linear_light_earns_no_hint_when_converted_back(pixwind: Pixwind) -> None:
    assert (
        pixwind(*"photo.jpg -colorspace RGB -resize 9 -colorspace sRGB o.jpg".split()).stderr == ""
    )


def test_a_files_text_is_only_text(pixwind: Pixwind, folder: Path) -> None:
    name, text = 'a %w "b" %[h].jpg', '%w %[fx:1] \\n "quoted" \\'
    exif = Image.Exif()
    exif[0x010F] = text
    recipes.waves(3).save(folder / name, comment=text.encode() + b"\xff", exif=exif)
    printed = pixwind("identify", "-format", "%f|%[EXIF:Make]|%c", name).stdout
    assert printed == f"{name}|{text}|{text}\ufffd"
    copied = pixwind(name, "-set", "a", "%[EXIF:Make]", "-format", "%[a]", "info:").stdout
    assert copied == text
    [described] = json.loads(pixwind("identify", "--json", name).stdout)
    assert (described["file"], described["exif"]) == (name, {"Make": text})
    assert described["comment"] == text + "\ufffd"


def test_json_describes_the_good_files(pixwind: Pixwind) -> None:
    done = pixwind("identify", "--json", "turned.jpg", "missing.png", "pages.tif", status=1)
    described = json.loads(done.stdout)
    assert [(d["format"], d["index"], d["width"]) for d in described] == [
        ("JPEG", 0, 48),
        ("TIFF", 0, 48),
        ("TIFF", 1, 20),
        ("TIFF", 2, 9),
    ]
    assert (described[0]["orientation"], described[0]["quality"]) == (6, 95)
    assert described[0]["resolution"] == {"x": 300, "y": 300, "units": "PixelsPerInch"}


def test_sizes_come_from_the_header_alone(pixwind: Pixwind, folder: Path) -> None:
    data = bytearray((folder / "photo.png").read_bytes())
    data[16:24] = struct.pack(">II", 50000, 40000)
    data[29:33] = struct.pack(">I", zlib.crc32(data[12:29]))
    (folder / "huge.png").write_bytes(data)
    assert pixwind("identify", "-format", "%wx%h", "huge.png").stdout == "50000x40000"
    assert pixwind("huge.png", "-resize", "1%", "-format", "%w", "info:").stdout == "500"
    assert "huge.png" in pixwind("identify", "+ping", "huge.png", status=1).stderr


def test_a_crop_saves_the_work_outside_it(pixwind: Pixwind, folder: Path) -> None:
    # Whole, this would be hours of arithmetic.
    pixwind(*"photo.png -resize 60000x60000! -blur 0x9 -crop 40x30+31000+9000 out.png".split())
    assert Image.open(folder / "out.png").size == (40, 30)


def test_a_bad_file_fails_alone_in_mogrify(pixwind: Pixwind, folder: Path) -> None:
    (folder / "bad.png").write_text("precious")
    done = pixwind("mogrify", "-resize", "50%", "photo.png", "bad.png", "photo.jpg", status=1)
    assert "bad.png" in done.stderr and done.stderr.count("\n") == 1
    assert (folder / "bad.png").read_text() == "precious"
    assert [Image.open(folder / name).width for name in ("photo.png", "photo.jpg")] == [24, 24]


def test_mogrify_takes_any_name_as_it_is(pixwind: Pixwind, folder: Path) -> None:
    names = ["upload", "upload.tmp", "a%d.png", "b%.png", "b%%.png", "jpg:c.png", "d[1].png"]
    names += ["e*.png", "%[filename:f].png"]
    for width, name in enumerate(names, 2):
        recipes.waves(3, width, 4).save(folder / name, "PNG")
    pixwind("mogrify", "-path", "folder", "-sample", "200%", *reversed(names))
    pixwind("mogrify", "-sample", "300%", *names)
    assert sorted(os.listdir(folder / "folder")) == sorted(names)
    for width, name in enumerate(names, 2):
        for path, scale in ((folder / "folder" / name, 2), (folder / name, 3)):
            assert (Image.open(path).format, Image.open(path).width) == ("PNG", scale * width)


def test_compare_says_equal_for_every_metric(pixwind: Pixwind) -> None:
    for metric, text in {"AE": "0 (0)", "rmse": "0 (0)", "PSNR": "120 (1)"}.items():
        assert pixwind("compare", "-metric", metric, "logo.png", "logo.png", "null:").stderr == text


def test_compare_sees_one_level_of_one_pixel(pixwind: Pixwind, folder: Path) -> None:
    values = np.zeros((1500, 1500), np.uint8)
    Image.fromarray(values).save(folder / "a.png")
    values[700, 1499] = 1
    Image.fromarray(values).save(folder / "b.png")
    for metric, value in {"AE": 1, "PAE": 257, "MAE": 257 / 1500**2, "RMSE": 257 / 1500}.items():
        text = pixwind("compare", "-metric", metric, "a.png", "b.png", "null:", status=1).stderr
        assert float(text.split()[0]) == pytest.approx(value, rel=1e-5)


@pytest.mark.parametrize(
    "line, pixel",
    [
        ("xc:gray50 xc:rgb(10,20,30) -composite", [10, 20, 30]),
        ("xc:graya(100,0.2) -background blue -alpha remove", [20, 20, 224]),
        ("xc:rgb(1,2,3) xc:rgb(7,8,9) -channel G -composite", [1, 8, 3]),
        ("xc:rgba(200,0,0,0.5) xc:rgba(100,0,0,0.5) -compose Darken -composite", [133, 0, 0, 191]),
        ("xc:rgb(50,60,0) xc:rgb(250,100,9) -compose DivideSrc -composite", [51, 153, 0]),
        ("xc:gray(30) xc:gray(40) xc:gray(0) xc:gray(0) -evaluate-sequence RMS", [25]),
        ("xc:gray(90) xc:gray(40) xc:gray(5) -evaluate-sequence Subtract", [45]),
    ],
)
def test_sane_where_imagemagick_is_not(
    pixwind: Pixwind, folder: Path, line: str, pixel: list[int]
) -> None:
    assert first_pixel(pixwind, folder, *line.split()) == pixel


def test_tiles_put_together_are_the_picture(pixwind: Pixwind, folder: Path) -> None:
    pixwind("photo.png", "-crop", "3x3", "tile-%03d.png")
    pixwind("tile-*.png", "-background", "none", "-mosaic", "-alpha", "off", "whole.png")
    assert np.array_equal(Image.open(folder / "whole.png"), recipes.waves(3))


@needs_opencl
def test_both_devices_agree(pixwind: Pixwind, folder: Path) -> None:
    chain = "photo.png -border 3 -fuzz 9% -trim +repage ( logo.png -transverse ) -gravity center "
    chain += "-compose Overlay -composite +compose -crop 16x18 -flatten ( +clone -flip ) +append"
    measures = set()
    for device in ("cpu", "opencl"):
        pixwind("--device", device, *chain.split(), "-depth", "16", f"{device}.pam")
        words = ["compare", "--device", device, "photo.png", "photo.jpg", "null:"]
        measures.add(pixwind(*words, status=1).stderr)
    assert (folder / "cpu.pam").read_bytes() == (folder / "opencl.pam").read_bytes()
    assert len(measures) == 1


def test_jpeg_extent_takes_the_best_quality_that_fits(pixwind: Pixwind, folder: Path) -> None:
    pixwind("photo.png", "-define", "jpeg:extent=0.8kB", "fit.jpg")
    quality = int(pixwind("identify", "-format", "%Q", "fit.jpg").stdout)
    pixwind("photo.png", "-define", "jpeg:optimize-coding=on", "-quality", quality + 1, "over.jpg")
    assert (folder / "fit.jpg").stat().st_size <= 800 < (folder / "over.jpg").stat().st_size


def test_webp_keys_reach_the_encoder(pixwind: Pixwind, folder: Path) -> None:
    pixwind("photo.png", "-quality", "99", "plain.webp")
    pixwind("photo.png", "-define", "webp:target-size=300", "small.webp")
    assert (folder / "small.webp").stat().st_size < 400 < (folder / "plain.webp").stat().st_size


def test_pipes(links: Path) -> None:
    source = io.BytesIO()
    recipes.waves(3).save(source, "PNG")

    def through(verb: str, *words: str) -> bytes:
        command = [links / verb, *words]
        return subprocess.run(command, input=source.getvalue(), capture_output=True).stdout

    assert through("identify", "-format", "%m %w", "-") == b"PNG 48"
    small = Image.open(io.BytesIO(through("convert", "-resize", "50%", "-[0]", "jpg:-")))
    assert (small.format, small.size) == ("JPEG", (24, 18))


def test_version_and_lists_as_programs_parse_them(pixwind: Pixwind) -> None:
    text = pixwind("identify", "-version").stdout
    assert text.startswith("Version: ImageMagick 7.") and "pixwind" in text
    formats = pixwind("-list", "format").stdout
    assert "     WEBP* rw+" in formats and "      GIF* rw+" in formats
    assert "SouthEast" in pixwind("-list", "Gravity").stdout.split()


def test_the_imagemagick_page_is_current(pixwind: Pixwind) -> None:
    page = (recipes.HERE / "../../docs/imagemagick.md").read_text()
    assert pixwind("--help", "imagemagick").stdout == page, "run make docs"


@pytest.mark.parametrize("topic", ["man", "bash", "zsh", "fish"])
def test_every_option_is_in_every_generated_text(pixwind: Pixwind, topic: str) -> None:
    page = pixwind("--help", "markdown").stdout.partition("## pixwind's own")[0]
    names = [line[5:].split()[0].strip("`") for line in page.splitlines() if line[:5] == "### `"]
    text = pixwind("--help", topic).stdout.replace("\\-", "-").replace(" -o ", " -")
    assert len(names) > 100
    assert [name for name in names if name not in text] == []


@pytest.mark.parametrize(
    "before, word, offers",
    [
        ("a.png", "-resi", "-resize"),
        ("-gravity", "southe", "SouthEast"),
        ("pixwind", "mog", "mogrify"),
    ],
)
def test_bash_completes(
    pixwind: Pixwind, folder: Path, before: str, word: str, offers: str
) -> None:
    script = pixwind("--help", "bash").stdout
    script += f"COMP_CWORD={1 if before == 'pixwind' else 2}\n"
    script += f"_pixwind pixwind {word} {before}; echo ${{COMPREPLY[@]}}"
    done = subprocess.run(["bash", "-c", script], cwd=folder, capture_output=True, text=True)
    assert done.stdout.split() == [offers]
