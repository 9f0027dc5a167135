"""The examples, the API page, and the files that repeat a fact from elsewhere."""

import ast
import re
import tomllib
from pathlib import Path

import numpy as np

import pixwind
import pixwind.dask
from pixwind import Pipeline
from samples import ROOT, assert_same, load, noise, save

EXAMPLES = ROOT / "examples"
PAGE = (ROOT / "docs/python.md").read_text()


def test_thumbnail_example(python, command):
    python(EXAMPLES / "thumbnail.py", save("in.png", noise((80, 120, 3))), "a.png", "b.png")
    for name, first in (("a.png", []), ("b.png", ["-flop"])):
        command("in.png", *first, "-resize", "25%", "-unsharp", "0x1", "want.png")
        assert_same(load(name), load("want.png"))


def test_pages_example(python):
    ramp = np.tile(np.arange(40), (30, 1))
    pixwind.write("scan.tif", [np.where(ramp < n, 20, 230).astype(np.uint8) for n in (4, 10)])
    assert python(EXAMPLES / "inky_pages.py", "scan.tif") == "page 1: 10% ink\npage 2: 25% ink\n"


def test_cluster_example(python):
    printed = python(EXAMPLES / "cluster.py", "out", save("a.png", noise((40, 400, 3))), "no.png")
    done, failed = printed.splitlines()
    assert load(done).shape == (20, 200, 3) and "no.png" in failed


def test_the_pages_code_runs():
    save("photo.jpg", noise((80, 120, 3)))
    save("logo.png", noise((8, 8, 4)))
    pixwind.write("scan.tif", [noise((40, 40))] * 4)
    names = {}
    for code in re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL):
        exec(code, names)
    assert load("small.jpg").shape == (20, 30, 3) and Path("thumbs/photo.webp").exists()


def test_the_page_has_every_public_name():
    methods = [name for name in vars(Pipeline) if not name.startswith("_")]
    for name in [*pixwind.__all__, *pixwind.dask.__all__, *methods]:
        assert re.search(rf"\b{name}\b", PAGE), name


def test_the_stubs_are_current(python):
    def meaning(text):
        return re.sub(r"\\n|\s", "", ast.dump(ast.parse(text)))

    committed = (ROOT / "python/pixwind/_operations.pyi").read_text()
    is_current = meaning(committed) == meaning(python(ROOT / "scripts/python_stubs.py"))
    assert is_current, "run `make docs`"


def test_no_method_hides_an_option():
    assert not {name for name in vars(Pipeline.__base__) if name[0] != "_"} & set(vars(Pipeline))


def test_a_failed_build_names_the_packages_that_setup_installs():
    message = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["scikit-build"][
        "messages"
    ]
    setup = (ROOT / "scripts/setup.sh").read_text()
    for_the_library = setup[setup.index("build)") : setup.index("libgtest-dev")]
    needed = set(re.findall(r"\S+-(?:dev|headers)\b", for_the_library))
    assert needed and needed <= set(message["after-failure"].split()) & set(PAGE.split())
