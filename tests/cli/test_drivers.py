"""Drivers that promise less, or keep less than they promise: see tests/devices/standin.cpp."""

import json
import os

import numpy as np
import pytest
from PIL import Image

from conftest import PIXWIND, needs_opencl

pytestmark = needs_opencl

# The bits of cl_device_fp_config.
DENORMALS, INFINITIES, NEAREST = 1, 2, 4
INEXACT_DIVISION = {"STANDIN_ARITHMETIC": DENORMALS | INFINITIES | NEAREST}


@pytest.fixture
def on_driver(pixwind, tmp_path):
    noise = np.random.RandomState(1).randint(0, 256, (70, 300, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "in.ppm")
    standin = {
        "LD_LIBRARY_PATH": PIXWIND.parent.parent / "standin",
        "PIXWIND_CACHE_DIR": os.devnull,
        "PIXWIND_DEVICE": "opencl",
        "STANDIN_AS_IT_IS": 1,
    }
    return lambda *words, status=0, **variables: pixwind(
        *words, status=status, env=standin | variables
    )


@pytest.mark.parametrize(
    ("driver", "options", "output"),
    [
        (INEXACT_DIVISION, "-fx sqrt(u)/(u.g+0.1) -depth 32", "pfm"),
        ({"STANDIN_ITEMS": 64}, "-blur 0x1 -flop", "ppm"),
        ({"STANDIN_LOCAL": 2}, "-blur 0x1 -flop", "ppm"),
    ],
)
def test_a_lesser_driver_gives_the_cpus_pixels(on_driver, tmp_path, driver, options, output):
    on_driver("in.ppm", *options.split(), f"{output}:got", **driver)
    on_driver("--device", "cpu", "in.ppm", *options.split(), f"{output}:want")
    assert (tmp_path / "got").read_bytes() == (tmp_path / "want").read_bytes()


def test_the_host_codes_jpegs_where_the_codecs_do_not_fit(on_driver):
    done = on_driver("--explain=json", "in.ppm", "-flop", "out.jpg", STANDIN_ITEMS=64)
    (only,) = json.loads(done.stderr)["passes"]
    assert only["encode_on"] == "host" and only["strategy"].startswith("kernels")


def test_a_kernel_that_cannot_be_fitted_is_named(on_driver):
    words = ["in.ppm", "-colorspace", "Gray", "-sauvola", "701x0.2", "out.pbm"]
    said = on_driver(*words, status=1, STANDIN_ITEMS=64).stderr
    assert "sauvola.cl, which needs work-groups of more than 64 items" in said


def test_a_driver_that_may_flush_denormals_is_refused(on_driver):
    flushing = {"STANDIN_ARITHMETIC": INFINITIES | NEAREST}
    assert "flush denormal" in on_driver("devices", **flushing).stdout
    assert "flush denormal" in on_driver("in.ppm", "-flop", "null:", status=1, **flushing).stderr


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"STANDIN_OPTIONS": "-cl-denorms-are-zero"}, "with denormals"),
        ({"STANDIN_EDIT": "barrier(CLK_LOCAL_MEM_FENCE)=>"}, "local memory and barriers"),
        ({"STANDIN_EDIT": "atomic_add(=>atomic_xchg("}, "local atomics"),
        ({"STANDIN_EDIT": "atomic_inc(=>atomic_dec("}, "global atomics"),
        (INEXACT_DIVISION | {"STANDIN_EDIT": "0x1p24f=>0x1.0001p24f"}, "division"),
    ],
)
def test_the_self_test_names_a_drivers_fault(on_driver, tmp_path, fault, cause):
    said = on_driver("in.ppm", "-flop", "out.ppm", status=1, **fault).stderr
    assert "fails the self-test" in said and cause in said
    assert not (tmp_path / "out.ppm").exists()


@pytest.mark.parametrize("error", ["+ 8", "- 8"])
def test_rounding_corrects_the_worst_estimates_that_opencl_allows(on_driver, error):
    """The self-test is the judge. Three units of a float's last place are six of an estimate's."""
    edit = f"- ESTIMATE_MARGIN;=>- ESTIMATE_MARGIN {error};"
    on_driver("in.ppm", "null:", STANDIN_EDIT=edit, **INEXACT_DIVISION)
