"""auto, the kernel cache and failures, on a stand-in GPU: see tests/devices/standin.cpp."""

import json
import os
import shutil
import subprocess
from collections import Counter

import numpy as np
import pytest
from PIL import Image

from conftest import PIXWIND, needs_opencl

pytestmark = needs_opencl
STANDIN = {"LD_LIBRARY_PATH": str(PIXWIND.parent.parent / "standin")}
BLUR = ["in.ppm", "-blur", "0x2"]


@pytest.fixture(scope="module")
def calibrated(tmp_path_factory):
    """A cache folder with a measured profile, and what calibrating printed."""
    folder = tmp_path_factory.mktemp("cache")
    env = os.environ | STANDIN | {"PIXWIND_CACHE_DIR": str(folder)}
    done = subprocess.run(
        [PIXWIND, "devices", "--calibrate"], env=env, capture_output=True, text=True, check=True
    )
    warm = [
        PIXWIND,
        "--device",
        "opencl",
        "-size",
        "9x9",
        "-depth",
        "8",
        "xc:red",
        "-blur",
        "0x2",
        "null:",
    ]
    subprocess.run(warm, env=env, check=True)
    return folder, done.stdout


class Machine:
    """Runs the command with the stand-in and a cache of its own, and counts the OpenCL calls."""

    def __init__(self, pixwind, folder):
        self.pixwind, self.folder, self.cache = pixwind, folder, folder / "cache"
        self.calls = Counter()

    def run(self, *words, status=0, **variables):
        log = self.folder / "calls"
        log.write_text("")
        env = STANDIN | {"PIXWIND_CACHE_DIR": self.cache, "STANDIN_LOG": log} | variables
        done = self.pixwind(*words, status=status, env=env)
        self.calls = Counter(log.read_text().split())
        return done

    def edit_profile(self, change):
        profile = json.loads((self.cache / "profile.json").read_text())
        change(profile)
        (self.cache / "profile.json").write_text(json.dumps(profile))

    def favour_the_gpu(self, start_ms=0):
        def change(profile):
            cpu, gpu = profile["devices"][:2]
            cpu["photo_ps"] = 1e6
            gpu |= {"photo_ps": 0, "start_ms": start_ms, "compile_ms": 0}

        self.edit_profile(change)

    def gave_the_cpus_pixels(self, *words, name="out.ppm"):
        self.pixwind("--device", "cpu", *words, "want.ppm")
        return (self.folder / name).read_bytes() == (self.folder / "want.ppm").read_bytes()


@pytest.fixture
def machine(pixwind, tmp_path, calibrated):
    shutil.copytree(calibrated[0], tmp_path / "cache")
    noise = np.random.RandomState(1).randint(0, 256, (1400, 1100, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "in.ppm")
    return Machine(pixwind, tmp_path)


def test_calibrating_shows_and_saves_the_rates(calibrated):
    folder, shown = calibrated
    profile = json.loads((folder / "profile.json").read_text())
    cpu, gpu = profile["devices"][:2]
    assert (profile["version"], cpu["gpu"], gpu["gpu"]) == (1, False, True)
    assert min(cpu["photo_ps"], cpu["page_ps"], gpu["bus_gb_per_s"], gpu["compile_ms"]) > 0
    assert gpu["identity"] in shown and f"rates in {folder}" in shown


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda p: p.update(hardware="other"), "hardware or a driver has changed"),
        (lambda p: p.update(version=2), "newer pixwind"),
        (lambda p: p["devices"][0].update(photo_ps="fast"), "damaged"),
        (lambda p: p["devices"].clear(), "damaged"),
    ],
)
def test_a_stale_profile_gives_way_to_the_default_rates(machine, change, reason):
    machine.favour_the_gpu()
    machine.edit_profile(change)
    assert reason in machine.run("devices").stdout
    machine.run(*BLUR, "out.ppm")
    assert not machine.calls


def test_auto_takes_a_gpu_only_where_it_repays_its_start(machine):
    machine.favour_the_gpu(start_ms=1e9)
    assert "device: cpu" in machine.run("--explain", *BLUR, "out.ppm").stderr
    assert not machine.calls
    machine.favour_the_gpu()
    said = machine.run("--explain", *BLUR, "out.ppm").stderr
    assert "device: opencl:0" in said and "upload" in said
    assert machine.gave_the_cpus_pixels(*BLUR)
    machine.run("-size", "8x8", "xc:red", "-blur", "0x2", "out.ppm")
    assert not machine.calls


def test_a_batch_repays_what_one_file_does_not(machine):
    machine.favour_the_gpu(start_ms=300_000)  # a file is some 160,000 ms by this profile
    names = [f"{number}.ppm" for number in range(12)]
    for name in names:
        shutil.copy(machine.folder / "in.ppm", machine.folder / name)
    machine.run("mogrify", "--threads", 1, "-blur", "0x2", names[0])
    assert not machine.calls
    machine.run("mogrify", "--threads", 2, "-blur", "0x2", *names[1:])
    assert machine.calls["clCreateContext"] == 1
    assert all(machine.gave_the_cpus_pixels(*BLUR, name=name) for name in names)


def test_auto_never_takes_a_cpu_runtime(machine):
    machine.favour_the_gpu()
    done = machine.run("--explain", *BLUR, "out.ppm", STANDIN_AS_IT_IS=1)
    assert "device: cpu" in done.stderr and "warning" not in done.stderr
    assert machine.calls["clGetDeviceIDs"] and not machine.calls["clCreateContext"]


@pytest.mark.parametrize(
    "failure",
    [
        "clCreateContext:1",
        "clCreateCommandQueue:1",
        "clBuildProgram:1",
        "clCreateKernel:1",
        "clCreateBuffer:1",
        "clCreateBuffer:3",
        "clEnqueueMapBuffer:1",
        "clEnqueueWriteBuffer:1",
        "clSetKernelArg:2",
        "clEnqueueNDRangeKernel:1",
        "clEnqueueNDRangeKernel:2",
        "clEnqueueReadBuffer:2",
        "clFinish:2",
    ],
)
def test_the_cpu_finishes_what_a_failing_gpu_began(machine, failure):
    machine.favour_the_gpu()
    done = machine.run("--threads", 2, *BLUR, "out.ppm", STANDIN_FAIL=failure)
    assert done.stderr.count("\n") == 1 and "warning: the GPU is dropped" in done.stderr
    assert machine.gave_the_cpus_pixels(*BLUR)
    named = machine.run("--device", "opencl", *BLUR, "named.ppm", STANDIN_FAIL=failure, status=1)
    assert "OpenCL" in named.stderr and not (machine.folder / "named.ppm").exists()


def test_a_new_driver_is_tested_once(machine):
    machine.favour_the_gpu()
    wrong = {"STANDIN_DRIVER": "2.0", "STANDIN_WRONG": 1}
    assert "fails the self-test" in machine.run(*BLUR, "out.ppm", **wrong).stderr
    assert machine.gave_the_cpus_pixels(*BLUR)
    small = ["--device", "opencl", "-size", "9x9", "xc:red", "-flip", "null:"]
    assert "fails the self-test" in machine.run(*small, status=1, **wrong).stderr
    launches = []
    for _ in range(2):
        machine.run(*small, STANDIN_DRIVER="2.0")
        launches.append(machine.calls["clEnqueueNDRangeKernel"])
    assert launches[0] == launches[1] + 1


def test_a_damaged_or_missing_cache_costs_only_time(machine):
    def compilations(**variables):
        machine.run("--device", "opencl", *BLUR, "out.ppm", **variables)
        assert machine.gave_the_cpus_pixels(*BLUR)
        return machine.calls["clCreateProgramWithSource"]

    compilations()
    assert compilations() == 0
    assert compilations(STANDIN_FAIL="clCreateProgramWithBinary:1") == 1
    for damage in (lambda data: data[:-9], lambda data: data[:-1] + bytes([data[-1] ^ 1])):
        for entry in machine.cache.glob("kernel-*"):
            entry.write_bytes(damage(entry.read_bytes()))
        assert (compilations(), compilations()) == (1, 0)
    assert compilations(PIXWIND_CACHE_DIR="/dev/null/cache") == 2  # with the self-test


def test_twenty_processes_fill_one_cache(machine):
    env = os.environ | {"PIXWIND_CACHE_DIR": str(machine.folder / "new/cache")}
    words = ["-size", "40x30", "xc:#123456", "-blur", "0x2"]
    subprocess.run([PIXWIND, "--device", "opencl", *words, "null:"], env=env, check=True)
    shutil.rmtree(machine.folder / "new")  # the driver's own cache is warm now
    command = [PIXWIND, "--device", "opencl", *words]
    running = [
        subprocess.Popen([*command, f"{n}.ppm"], cwd=machine.folder, env=env) for n in range(20)
    ]
    assert [process.wait() for process in running] == [0] * 20
    assert all(machine.gave_the_cpus_pixels(*words, name=f"{n}.ppm") for n in range(20))
    assert not list((machine.folder / "new/cache").glob(".*"))


@pytest.mark.parametrize("threads", [1, 5])
@pytest.mark.parametrize("largest", [1 << 21, 1 << 28])
@pytest.mark.parametrize(
    "options", ["-blur 0x2", "-equalize", "-rotate 90", "-rotate 40", "-rotational-blur 2"]
)
def test_pictures_go_through_in_pieces_of_any_size(machine, options, largest, threads):
    words = ["in.ppm", *options.split()]
    variables = {"STANDIN_LARGEST": largest, "PIXWIND_CACHE_DIR": os.devnull}
    machine.run("--device", "opencl", "--threads", threads, *words, "out.ppm", **variables)
    assert machine.gave_the_cpus_pixels(*words)


def test_another_vendors_gpu_gets_short_kernels_for_a_long_filter(machine):
    words = ["in.ppm", "-depth", "32", "-blur", "20x7"]
    done = machine.run("--explain", "--device", "opencl", *words, "out.ppm", STANDIN_VENDOR=0x1002)
    assert "filter_x_long" in done.stderr and "separable" not in done.stderr
    assert machine.gave_the_cpus_pixels(*words)


def test_a_device_that_shares_the_hosts_memory_gets_no_copies(machine):
    machine.run("--device", "opencl", *BLUR, "out.ppm", STANDIN_AS_IT_IS=1)
    machine.run("--device", "opencl", *BLUR, "out.ppm", STANDIN_AS_IT_IS=1)
    assert machine.calls["clEnqueueNDRangeKernel"]
    assert not [name for name in machine.calls if "ReadBuffer" in name or "WriteBuffer" in name]
