"""Installs the build, moves it elsewhere, and uses it as a separate project would."""

import io
import os
import re
import subprocess
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageSequence

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("PIXWIND_BUILD", ROOT / "build"))
CXX = os.environ.get("CXX", "c++")
ENV = os.environ | {"PIXWIND_DEVICE": "cpu", "PIXWIND_CACHE_DIR": os.devnull}


def run(*words, status=0, env=None):
    done = subprocess.run(words, env=ENV | (env or {}), capture_output=True, check=False)
    assert done.returncode == status, (done.stdout + done.stderr).decode(errors="replace")
    return done


@pytest.fixture(scope="module")
def prefix(tmp_path_factory):
    folder = tmp_path_factory.mktemp("install")
    run("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def library(prefix):
    return next(prefix.rglob("libpixwind.so"))


@pytest.fixture(scope="module")
def examples(prefix):
    folder = prefix.with_name("examples")
    run("cmake", "-GNinja", "-S", ROOT / "examples", "-B", folder, f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", folder)
    return folder


@pytest.fixture
def photo(tmp_path):
    noise = np.random.default_rng(1).integers(0, 256, (120, 160, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "photo.jpg")
    return tmp_path / "photo.jpg"


def test_a_cmake_project_and_the_links_do_the_main_job(prefix, examples, photo, tmp_path):
    options = run(examples / "thumbnail", photo, tmp_path / "ours.jpg").stdout.decode().split()
    run(prefix / "libexec/pixwind/convert", photo, *options, tmp_path / "command.jpg")
    assert (tmp_path / "ours.jpg").read_bytes() == (tmp_path / "command.jpg").read_bytes()
    assert Image.open(tmp_path / "ours.jpg").size == (40, 30)
    assert [path.name for path in (prefix / "bin").iterdir()] == ["pixwind"]


def test_pkg_config_and_an_exception_across_the_library(library, photo, tmp_path):
    found = {"PKG_CONFIG_PATH": str(library.parent / "pkgconfig")}
    flags = run("pkg-config", "--cflags", "--libs", "pixwind", env=found).stdout.decode().split()
    program = tmp_path / "thumbnail"
    source = ROOT / "examples/thumbnail.cpp"
    run(CXX, "-std=c++20", "-Wall", "-Wextra", "-Werror", source, *flags, "-o", program)
    loading = {"LD_LIBRARY_PATH": str(library.parent)}
    run(program, photo, tmp_path / "out.png", env=loading)
    assert Image.open(tmp_path / "out.png").size == (40, 30)
    done = run(program, "missing.jpg", tmp_path / "none.png", status=1, env=loading)
    assert done.stderr.startswith(b"thumbnail: missing.jpg: cannot")


def test_the_example_in_memory(examples):
    rim = np.asarray(Image.open(io.BytesIO(run(examples / "in_memory").stdout)))
    assert rim[128, 128] == rim[0, 0] == 0
    assert rim[128, 128 + 79] > 100


def test_the_example_of_pages(prefix, examples, tmp_path):
    pages = [Image.new("L", (8, 8), level) for level in (10, 20, 30)]
    pages[0].save(tmp_path / "in.tif", save_all=True, append_images=pages[1:])
    run(prefix / "bin/pixwind", "-negate", "--save-pipeline", tmp_path / "p.json")
    files = (tmp_path / name for name in ("p.json", "in.tif", "out.tif"))
    assert run(examples / "last_pages", *files).stdout.endswith(b"2 of 2 pages\n")
    written = ImageSequence.Iterator(Image.open(tmp_path / "out.tif"))
    assert [page.getpixel((0, 0)) for page in written] == [235, 225]


def public_text(prefix):
    headers = (prefix / "include/pixwind").iterdir()
    return re.sub("//.*", "", "".join(header.read_text() for header in headers))


def test_the_library_exports_the_public_api_and_no_more(prefix, library):
    text = public_text(prefix)
    functions = set(re.findall(r"^(?!constexpr)\w[^(\n]* (\w+)\(", text, re.MULTILINE))
    classes = set(re.findall(r"^class (\w+) [:{]", text, re.MULTILINE)) - {"Operations"}
    symbols = run("nm", "-DC", "--defined-only", "-j", library).stdout.decode().splitlines()
    exported = {re.sub(r"^(.* for )?pixwind::(\w+).*", r"\2", symbol) for symbol in symbols}
    assert exported == functions | classes
    assert re.search(rb"SONAME +libpixwind\.so\.\d+\.\d+\n", run("objdump", "-p", library).stdout)


def test_the_headers_need_only_the_standard_library(prefix):
    included = re.findall(r'#include ["<](.*)[">]', public_text(prefix))
    assert {name for name in included if not re.fullmatch(r"pixwind/\w+\.h|[a-z_]+", name)} == set()


def test_the_library_cannot_print_or_exit(library):
    symbols = run("nm", "-DC", "--undefined-only", "-j", library).stdout.decode().splitlines()
    used = {symbol.split("@")[0] for symbol in symbols}
    assert "write" in used
    printing = {"stdout", "stderr", "printf", "puts", "perror", "std::cout", "std::cerr"}
    assert used & (printing | {"exit", "_exit", "quick_exit", "signal", "sigaction"}) == set()
