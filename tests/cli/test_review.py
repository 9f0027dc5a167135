"""--findings and --review, and the whole job from a scanned PDF to a searchable one."""

import base64
import io
import json
import re
import subprocess
from dataclasses import replace

import pytest
from PIL import Image

from scans import CLEAN, ONE_THREAD, bilevel, save, share_wrong

SMALL = replace(CLEAN, height=800)


@pytest.fixture
def book(tmp_path):
    """A clean page, one that is upside down and askew, and a blank one."""
    others = [bilevel(replace(SMALL, skew_degrees=3)).rotate(180), Image.new("L", (300, 400), 240)]
    return save(bilevel(SMALL), tmp_path / "<a&b>.tif", save_all=True, append_images=others).name


def test_each_page_gets_a_line_of_json(pixwind, book):
    said = pixwind(book, "-clean-page", "--findings", "-", "out.tif").stdout
    clean, turned, blank = pages = [json.loads(line) for line in said.splitlines()]
    assert [page["page"] for page in pages] == [0, 1, 2]
    assert [page["needs_review"] for page in pages] == [False, False, True]
    assert (clean["repairs"], clean["tones"]) == ([], "bilevel")
    assert turned["repairs"] == ["upright", "skew"]
    assert turned["orientation"]["degrees"] == 180
    assert turned["skew"]["degrees"] == pytest.approx(3, abs=0.1)
    assert min(turned[angle]["confidence"] for angle in ("orientation", "skew")) > 0.5
    assert (blank["doubts"], blank["source"]) == (["found no text"], f"page 2 of {book}")


def test_several_repairs_give_one_line_for_a_page(pixwind, book):
    options = ["-turn-upright", "-straighten-lines", "-remove-borders"]
    page = json.loads(pixwind(f"{book}[1]", *options, "--findings=-", "out.tif").stdout)
    assert page["repairs"] == ["upright", "skew"]
    assert page["orientation"]["degrees"] == 180


@pytest.mark.parametrize("verb", ["convert", "mogrify"])
def test_the_sheet_shows_the_doubtful_pages_first(pixwind, tmp_path, book, verb):
    words = [book, "-clean-page", "out.tif"] if verb == "convert" else ["-clean-page", book]
    pixwind(verb, *words, "--review", "review.html")
    html = (tmp_path / "review.html").read_text()
    titles = re.findall("<h2>(.*)</h2>", html)
    assert titles == [f"{page}&lt;a&amp;b&gt;.tif" for page in ("page 2 of ", "", "page 1 of ")]
    files = [base64.b64decode(text, validate=True) for text in re.findall('base64,(.*)"', html)]
    sizes = [Image.open(io.BytesIO(file)).convert("L").size for file in files]
    assert sizes == [(300, 400)] * 2 + [(560, 298)] * 4
    assert files[2] == files[3]
    assert files[4] != files[5]


def test_findings_without_cleaning_are_warned_of(pixwind, book):
    assert "no page was cleaned" in pixwind(book, "--findings", "a.json", "out.tif").stderr


def test_a_scanned_pdf_becomes_a_searchable_one(pixwind, tmp_path):
    save(replace(SMALL, shadow=0.5).scan().rotate(180), tmp_path / "in.png", dpi=(400, 400))
    pixwind("in.png", "scan.pdf")
    pixwind("scan.pdf", "-clean-page", "clean.pdf")
    pixwind("scan.pdf", "-clean-page", "clean.tif")
    with Image.open(tmp_path / "clean.tif") as page:
        assert (page.size, page.info["dpi"]) == ((SMALL.width, SMALL.height), (400, 400))
    for name in ("clean.pdf", "text.pdf"):
        if name == "text.pdf":
            recipe = ["tesseract", "clean.tif", "text", "pdf", "txt"]
            subprocess.run(recipe, cwd=tmp_path, env=ONE_THREAD, capture_output=True, check=True)
        said = pixwind("-define", "pdf:scan=true", name, "-format", "%wx%h", "info:").stdout
        assert said == f"{SMALL.width}x{SMALL.height}"
    assert share_wrong((tmp_path / "text.txt").read_text(), SMALL) < 0.01
