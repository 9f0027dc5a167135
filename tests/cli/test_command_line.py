"""The command line as its users meet it: jobs, help, and bad input."""

import contextlib
import json
import os
import re
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import pictures
from conftest import needs_opencl


@pytest.fixture
def photo(tmp_path):
    Image.fromarray(pictures.noise(3, 160, 120)).save(tmp_path / "photo.jpg", comment="hello")
    return tmp_path / "photo.jpg"


def test_main_job(pixwind, photo, tmp_path):
    done = pixwind(photo, "-resize", "25%", "-unsharp", "0x1", "-quality", "85", "small.jpg")
    assert (done.stdout, done.stderr) == ("", "")
    small = Image.open(tmp_path / "small.jpg")
    assert (small.format, small.size) == ("JPEG", (40, 30))
    assert small.quantization[0][0] == 5  # the standard table's 16, at quality 85


@needs_opencl
def test_opencl_runs_kernels_and_gives_the_cpus_pixels(pixwind, photo, tmp_path):
    pixwind(photo, "-blur", "0x8", "cpu.png")
    done = pixwind("--device", "opencl", "--explain=json", photo, "-blur", "0x8", "opencl.png")
    report = json.loads(done.stderr)
    assert report["device"].startswith("opencl:0")
    assert "separable" in report["passes"][0]["strategy"]
    assert np.array_equal(Image.open(tmp_path / "cpu.png"), Image.open(tmp_path / "opencl.png"))


def test_without_a_driver_the_cpu_works_and_opencl_fails(pixwind, photo, tmp_path):
    none = {"OCL_ICD_VENDORS": str(tmp_path / "nothing"), "OCL_ICD_FILENAMES": ""}
    assert [d["id"] for d in json.loads(pixwind("devices", "--json", env=none).stdout)] == ["cpu"]
    pixwind(photo, "-blur", "0x1", "out.png", env=none)
    done = pixwind("--device", "opencl", photo, "never.png", env=none, status=1)
    assert "no OpenCL device" in done.stderr
    assert not (tmp_path / "never.png").exists()


def test_opencl_is_not_linked(pixwind):
    assert (
        b"libOpenCL"
        not in subprocess.run(["ldd", pixwind.path], capture_output=True, check=True).stdout
    )


def test_options_beat_the_environment(pixwind, photo):
    env = {"PIXWIND_DEVICE": "reference", "PIXWIND_THREADS": "3"}
    assert "device: reference" in pixwind("--explain", photo, "o.png", env=env).stderr
    assert "3 threads" in pixwind("--explain", "--device=cpu", photo, "o.png", env=env).stderr
    assert (
        "1 thread)"
        in pixwind(photo, "o.png", "--explain", "--device", "cpu", "--threads", 1, env=env).stderr
    )


def test_operators_act_on_every_picture_read_so_far(pixwind, photo, inputs, tmp_path):
    pixwind(photo, inputs["gray"], "-resize", "10x10!", photo, "-scale", "50%", "out.png")
    sizes = [Image.open(tmp_path / f"out-{i}.png").size for i in range(3)]
    assert sizes == [(5, 5), (5, 5), (80, 60)]


def test_input_may_be_the_output(pixwind, photo, tmp_path):
    pixwind(photo, "-resize", "50%", photo)
    assert Image.open(photo).size == (80, 60)
    assert os.listdir(tmp_path) == ["photo.jpg"]


@pytest.mark.parametrize(
    "options, kept", [([], True), (["-strip"], False), (["-thumbnail", "9"], False)]
)
def test_comment(pixwind, photo, tmp_path, options, kept):
    pixwind(photo, *options, "out.jpg")
    assert (b"hello" in (tmp_path / "out.jpg").read_bytes()) == kept


def test_depth(pixwind, inputs, tmp_path):
    pixwind(inputs["rgb"], "-depth", "16", "wide.pam")
    assert np.array_equal(
        pictures.read_pam(tmp_path / "wide.pam"), pictures.noise(3).astype(int) * 257
    )
    pixwind("wide.pam", "-depth", "8", "narrow.pam")
    assert np.array_equal(pictures.read_pam(tmp_path / "narrow.pam"), pictures.noise(3))


def test_jpeg_drops_alpha(pixwind, inputs, tmp_path):
    pixwind(inputs["rgba"], "out.jpg")
    assert Image.open(tmp_path / "out.jpg").mode == "RGB"


KERNEL = "3x2+0+1:\n0.1 0.2 -0.1\n0.3,0.4,0.1\n"


@pytest.mark.parametrize(
    "saved",
    [
        KERNEL.encode(),
        KERNEL.replace("\n", "\r\n").encode("utf-8-sig"),
        KERNEL.replace("\n", "\r").encode("utf-16"),
        ("# Größe: 3; x\n" + KERNEL.replace(" ", "\t")).encode(),
        KERNEL.replace(" ", "\u00a0").replace("-", "\u2212").encode(),
    ],
    ids=["plain", "windows", "utf-16", "comment", "pasted"],
)
def test_kernel_files(pixwind, inputs, tmp_path, saved):
    (tmp_path / "kernel.txt").write_bytes(saved)
    pixwind(inputs["gray"], "-morphology", "Convolve", "@kernel.txt", "file.pam")
    pixwind(inputs["gray"], "-morphology", "Convolve", KERNEL, "typed.pam")
    assert (tmp_path / "file.pam").read_bytes() == (tmp_path / "typed.pam").read_bytes()


def test_convolve_normalises_by_the_cells_in_use(pixwind, inputs, tmp_path):
    pixwind(inputs["gray"], "-convolve", "Disk:2", "a.pam")
    pixwind(
        inputs["gray"], "-define", "convolve:scale=!", "-morphology", "Correlate", "Disk:2", "b.pam"
    )
    assert (tmp_path / "a.pam").read_bytes() == (tmp_path / "b.pam").read_bytes()


@pytest.mark.parametrize(
    "words, status, says",
    [
        (["-rezise", "50%"], 2, "did you mean -resize?"),
        (["--devise", "cpu"], 2, "did you mean --device?"),
        (["--device", "cuda"], 2, "unknown device 'cuda'"),
        (["--device", "cpu:mmx"], 1, "no instruction set 'mmx'"),
        (["--threads", "0"], 2, "--threads '0'"),
        (["-blur", "0xnan"], 2, "-blur '0xnan': expected RADIUSxSIGMA"),
        (["-blur", "0x1e9"], 2, "sigma must be from 0 to 10000"),
        (["-blur", "2+1"], 2, "expected RADIUSxSIGMA"),
        (["-unsharp", "0x1+inf"], 2, "-unsharp"),
        (["-resize", "0%"], 1, "no pixels"),
        (["-resize", "9000000x9000000!"], 1, "limit"),
        (["-filter", "Lancsoz"], 2, "did you mean Lanczos?"),
        (["-define", "filter:blur=x", "-resize", "9"], 2, "filter:blur"),
        (["-convolve", "1,2,3"], 2, "3 values make no square kernel"),
        (["-convolve", "3x3: 1,2\n3"], 2, "needs 9 values, not 3"),
        (["-convolve", "2x1+2+0: 1,2"], 2, "origin"),
        (["-convolve", "1: nan"], 2, "skipped"),
        (["-convolve", "1,x,3,4"], 2, "cell 2 is 'x'"),
        (["-convolve", "@missing.txt"], 1, "missing.txt"),
        (["-convolve", "Disk:99999"], 1, "limit"),
        (["-morphology", "Convolve", "Sobol"], 2, "did you mean Sobel?"),
        (["-virtual-pixel", "Dither"], 2, "expected one of Edge"),
        (["-function", "Cubic", "1"], 2, "Polynomial, Sinusoid, Arcsin, Arctan"),
        (["-function", "Sinusoid", "1,inf"], 2, "'inf' is not a number"),
        (["+noise", "Pink"], 2, "Uniform, Gaussian"),
        (["-rotational-blur", "1e9"], 2, "the angle must be"),
        (["-modulate", "nan"], 2, "BRIGHTNESS"),
        (["-posterize", "1"], 2, "from 2"),
        (["-colorspace", "Nowhere"], 2, "sRGB"),
        (["-channel", "XYZ"], 2, "RGBA"),
        (["-quality", "101"], 2, "quality"),
        (["-depth", "0"], 2, "-depth"),
        (["missing.jpg"], 1, "missing.jpg"),
    ],
    ids=str,
)
def test_bad_input_says_why_in_one_line_and_loses_nothing(
    pixwind, photo, tmp_path, words, status, says
):
    (tmp_path / "out.png").write_text("precious")
    done = pixwind(photo, *words, "out.png", status=status)
    assert says in done.stderr
    assert done.stderr.startswith("pixwind: ") and done.stderr.count("\n") == 1
    assert (tmp_path / "out.png").read_text() == "precious"
    assert sorted(os.listdir(tmp_path)) == ["out.png", "photo.jpg"]


@pytest.mark.parametrize(
    "words", [[], ["photo.jpg"], ["photo.jpg", "-blur", "0x1"], ["photo.jpg", "-blur"]], ids=str
)
def test_incomplete_commands(pixwind, photo, words):
    before = photo.read_bytes()
    assert pixwind(*words, status=2).stderr.count("\n") == 1
    assert photo.read_bytes() == before


def test_damage_late_in_a_file_loses_nothing(pixwind, tmp_path):
    Image.fromarray(pictures.noise(3, 1500, 1500)).save(tmp_path / "cut.png", compress_level=1)
    os.truncate(tmp_path / "cut.png", (tmp_path / "cut.png").stat().st_size * 9 // 10)
    (tmp_path / "out.jpg").write_text("precious")
    assert "cut.png" in pixwind("cut.png", "-blur", "0x1", "out.jpg", status=1).stderr
    assert (tmp_path / "out.jpg").read_text() == "precious"
    assert sorted(os.listdir(tmp_path)) == ["cut.png", "out.jpg"]


def has_unnamed_files(folder):
    try:
        os.close(os.open(folder, os.O_WRONLY | os.O_TMPFILE))
    except OSError:
        return False
    return True


def is_writing_in(folder, process):
    temporary = re.compile(rf"{re.escape(str(folder))}/(#|\.pixwind)")
    with contextlib.suppress(FileNotFoundError):
        links = Path(f"/proc/{process.pid}/fd").iterdir()
        return any(temporary.match(os.readlink(link)) for link in links)
    return False


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_a_signal_leaves_the_old_file_whole(pixwind, photo, tmp_path, number):
    (tmp_path / "out.png").write_text("precious")
    slow = [pixwind.path, photo, "-resize", "20000x20000!", "-blur", "0x50", "out.png"]
    with subprocess.Popen(
        slow, cwd=tmp_path, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)
    ) as process:
        while process.poll() is None and not is_writing_in(tmp_path, process):
            time.sleep(0.005)
        process.send_signal(number)
    assert process.returncode == -number
    assert (tmp_path / "out.png").read_text() == "precious"
    if number != signal.SIGKILL or has_unnamed_files(tmp_path):
        assert sorted(os.listdir(tmp_path)) == ["out.png", "photo.jpg"]


def test_help_and_version(pixwind):
    assert pixwind("--version").stdout.startswith("pixwind 0.")
    assert "-unsharp RADIUSxSIGMA+GAIN+THRESHOLD" in pixwind("--help").stdout
    for words in (["--help", "-resize"], ["--help", "resize"], ["-resize", "--help"]):
        assert "WxH^" in pixwind(*words).stdout
    assert "PIXWIND_THREADS" in pixwind("--help", "--threads").stdout


def test_the_options_page_is_current(pixwind):
    page = (pictures.HERE / "../../docs/options.md").read_text()
    assert pixwind("--help", "markdown").stdout == page, "run make docs"


def test_the_typed_calls_are_current(pixwind):
    header = (pictures.HERE / "../../include/pixwind/operations.h").read_text()
    assert pixwind("--help", "operations.h").stdout == header, "run make docs"


def test_a_saved_pipeline_goes_in_at_its_place(pixwind, tmp_path):
    pixwind("-resize", "50%", "-border", "1", "--save-pipeline", "half.json")
    info = ["-format", "%wx%h", "info:"]
    pixwind("-size", "40x20", "xc:red", "a.png")
    assert pixwind("a.png", "-shave", "2", "--pipeline", "half.json", *info).stdout == "20x10"
    assert pixwind("--pipeline=half.json", "a.png", "-shave", "2", *info).stdout == "18x8"
    pixwind("mogrify", "--pipeline", "half.json", "a.png")
    (tmp_path / "a.png").rename(tmp_path / "-a.png")
    pixwind("-read", "-a.png", "--save-pipeline", "own.json")
    assert pixwind("--pipeline", "own.json", *info).stdout == "22x12"


def test_bad_uses_of_saved_pipelines(pixwind, tmp_path):
    (tmp_path / "new.json").write_text('{"format": "pixwind-pipeline", "version": 7}')
    done = pixwind("xc:red", "--pipeline", "new.json", "out.png", status=1)
    assert "new.json: the pipeline has version 7, from a newer pixwind" in done.stderr
    done = pixwind("xc:red", "-flip", "out.png", "--save-pipeline", "p.json", status=2)
    assert "takes no output such as 'out.png'" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["new.json"]


def test_a_depth_of_a_whole_pixel_gives_16_bits_and_says_so(pixwind):
    done = pixwind("-size", "2x2", "xc:red", "-depth", "24", "-format", "%z", "info:")
    assert (done.stdout, "-depth 24: a sample gets 16 bits" in done.stderr) == ("16", True)


def test_a_plus_is_taken_where_it_means_the_same(pixwind):
    ramp = ("-size", "2x3", "gradient:")
    flipped = pixwind(*ramp, "-flip", "txt:").stdout
    assert pixwind(*ramp, "+flip", "txt:").stdout == flipped != pixwind(*ramp, "txt:").stdout
