"""JPEG from file to file on a stand-in GPU: which files take it, batches, and failures."""

import json

import pytest
from PIL import Image, ImageCms

import recipes
from conftest import needs_opencl
from test_devices import calibrated, machine  # noqa: F401

pytestmark = needs_opencl

SHRINK = ["-resize", "50%"]


def places(done):
    """For each file of --explain=json: where it was decoded, and where encoded."""
    reports = [json.loads(line) for line in done.stderr.splitlines() if line.startswith("{")]
    return {r["file"]: (r["passes"][0]["decode_on"], r["passes"][-1]["encode_on"]) for r in reports}


def draw(folder, count):
    names = [f"{number}.jpg" for number in range(count)]
    for number, name in enumerate(names):
        recipes.waves(3, 60 + 7 * number, 90 - number).save(folder / name, subsampling=number % 3)
    return names


def mogrify(machine, folder, *words, **more):  # noqa: F811
    (machine.folder / folder).mkdir()
    done = machine.run("mogrify", "-path", folder, *words, **more)
    return done, {path.name: path.read_bytes() for path in (machine.folder / folder).iterdir()}


def test_every_kind_of_file_joins_one_batch(machine):  # noqa: F811
    folder, picture = machine.folder, recipes.waves(3, 80, 64)
    exif = Image.Exif()
    exif[0x0112] = 6
    icc = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    picture.save(folder / "tagged.jpg", exif=exif, icc_profile=icc)
    picture.convert("L").save(folder / "gray.jpg")
    picture.save(folder / "progressive.jpg", progressive=True)
    picture.convert("CMYK").save(folder / "cmyk.jpg")
    picture.save(folder / "other.png")
    (folder / "cut.jpg").write_bytes((folder / "gray.jpg").read_bytes()[:-150])
    device, host = "opencl:0", "host"
    want = {
        "tagged.jpg": (device, device),
        "gray.jpg": (device, device),
        "progressive.jpg": (host, device),
        "cmyk.jpg": (host, host),
        "other.png": (host, device),
        "cut.jpg": (host, host),
    }
    words = ["--explain=json", "-format", "jpg", "-auto-orient", *SHRINK, *want]
    on_cpu, cpu_files = mogrify(machine, "cpu", "--device", "cpu", *words)
    on_gpu, gpu_files = mogrify(machine, "gpu", "--device", "opencl", *words)
    assert places(on_gpu) == want
    assert set(places(on_cpu).values()) == {(host, host)}
    assert gpu_files == cpu_files
    warnings = [
        [line for line in d.stderr.splitlines() if "warning" in line] for d in (on_cpu, on_gpu)
    ]
    assert warnings[0] == warnings[1] and "cut.jpg" in warnings[0][0]


def test_files_share_launches_and_buffers(machine):  # noqa: F811
    names = draw(machine.folder, 60)
    want = mogrify(machine, "cpu", "--device", "cpu", *SHRINK, *names)[1]
    mogrify(machine, "one", "--device", "opencl", *SHRINK, names[0])
    alone = machine.calls["clEnqueueNDRangeKernel"]
    assert mogrify(machine, "all", "--device", "opencl", "--threads", 8, *SHRINK, *names)[1] == want
    assert machine.calls["clEnqueueNDRangeKernel"] < alone * len(names)
    assert machine.calls["clCreateContext"] == 1


def test_auto_counts_the_codecs(machine):  # noqa: F811
    def change(profile):
        cpu, gpu = profile["devices"][:2]
        cpu |= {"photo_ps": 0, "page_ps": 0}
        gpu |= {"photo_ps": 0, "start_ms": 0, "compile_ms": 0, "bus_gb_per_s": 20}

    machine.edit_profile(change)
    machine.pixwind("in.ppm", "in.jpg")
    done = machine.run("--explain=json", "in.jpg", "-flop", "out.jpg")
    assert places(done) == {None: ("opencl:0", "opencl:0")}


@pytest.mark.parametrize(
    "failure",
    [
        "clBuildProgram:3",
        "clEnqueueFillBuffer:2",
        "clEnqueueNDRangeKernel:12",
        "clEnqueueNDRangeKernel:40",
        "clFinish:9",
    ],
)
def test_after_a_device_error_the_cpu_redoes_the_files(machine, failure):  # noqa: F811
    machine.favour_the_gpu()
    names = draw(machine.folder, 24)
    want = mogrify(machine, "cpu", "--device", "cpu", *SHRINK, *names)[1]
    # With one thread, no file passes the GPU by while another waits for it to start.
    done, got = mogrify(machine, "auto", "--threads", 1, *SHRINK, *names, STANDIN_FAIL=failure)
    assert done.stderr.count("\n") == 1 and "the GPU is dropped" in done.stderr
    assert got == want
