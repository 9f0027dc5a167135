"""How outputs appear: in order, whole, without harm to inputs, and where clients look for them."""

import os
import shutil
import signal
import struct
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from PIL import Image

RED, BLUE, CYAN = (255, 0, 0), (0, 0, 255), (0, 255, 255)


def colour_of(file):
    return Image.open(file).convert("RGB").getpixel((0, 0))


def put(path, colour="red", **options):
    Image.new("RGB", (4, 4), colour).save(path, **options)
    return path


def test_of_two_writes_to_one_name_the_later_stands(pixwind, tmp_path):
    pixwind("xc:red", "-write", "o.png", "-negate", "./o.png")
    assert colour_of(tmp_path / "o.png") == CYAN


@pytest.mark.parametrize("spelling", ["a.png", "./a.png", "png:a.png[0]", "link.png", "d/../a.png"])
def test_a_written_file_is_read_back_however_it_is_spelt(pixwind, tmp_path, spelling):
    put(tmp_path / "a.png")
    (tmp_path / "link.png").symlink_to("a.png")
    (tmp_path / "d").mkdir()
    pixwind("xc:blue", "-write", "a.png", "+delete", spelling, "o.png")
    assert colour_of(tmp_path / "o.png") == BLUE


def test_a_numbered_file_is_read_back(pixwind, tmp_path):
    put(tmp_path / "n-1.png")
    pixwind("xc:red", "xc:blue", "-write", "n.png", "-delete", "0--1", "n-1.png", "o.png")
    assert colour_of(tmp_path / "o.png") == BLUE


def test_an_input_outlasts_a_write_to_its_name(pixwind, tmp_path):
    put(tmp_path / "b.png")
    pixwind("b.png", "(", "xc:blue", "-write", "b.png", "+delete", ")", "b.png", "o-%d.png")
    assert [colour_of(tmp_path / f"o-{n}.png") for n in (0, 1)] == [RED, BLUE]


def test_a_failure_after_a_read_back_leaves_nothing(pixwind, tmp_path):
    pixwind("xc:", "-write", "1.png", "-write", "2.png", "2.png", "no.png", "o.png", status=1)
    assert os.listdir(tmp_path) == []


def test_a_numbered_result_replaces_no_input(pixwind, tmp_path):
    put(tmp_path / "b.png", "blue")
    put(tmp_path / "a-0.png")
    assert "a-0.png: is an input" in pixwind("b.png", "a-0.png", "a.png", status=2).stderr
    assert colour_of(tmp_path / "a-0.png") == RED
    pixwind("a-0.png", "-negate", "a-%d.png")
    assert colour_of(tmp_path / "a-0.png") == CYAN


@pytest.mark.parametrize("descriptors", [40, 1024])
def test_a_killed_command_leaves_nothing(pixwind, tmp_path, descriptors):
    os.mkfifo(tmp_path / "pipe")
    tiles = ["-size", "60x1", "xc:red", "-crop", "1x1", "-write", "t-%d.png", "pipe", "null:"]
    line = ["prlimit", f"--nofile={descriptors}", pixwind.path, *tiles]
    with subprocess.Popen(line, cwd=tmp_path) as command, open(tmp_path / "pipe", "wb"):
        command.send_signal(signal.SIGKILL)  # it has opened the pipe, and so written the tiles
    assert os.listdir(tmp_path) == ["pipe"]


def test_many_outputs_need_few_descriptors(pixwind, tmp_path):
    writes = [w for n in range(50) for w in (f"xc:rgb({n},0,0)", "-write", f"{n}.png", "+delete")]
    line = ["prlimit", "--nofile=24", pixwind.path, *writes, "48.png", "o.png"]
    subprocess.run(line, cwd=tmp_path, check=True)
    assert [colour_of(tmp_path / f"{n}.png")[0] for n in (*range(50), "o")] == [*range(50), 48]


def test_whoever_holds_an_empty_output_open_reads_the_picture(pixwind, tmp_path):
    with tempfile.NamedTemporaryFile(suffix=".png", dir=tmp_path) as file:
        pixwind("xc:blue", file.name)
        assert colour_of(file) == BLUE


def test_whoever_reads_the_old_file_goes_on_reading_it(pixwind, tmp_path):
    with open(put(tmp_path / "a.png"), "rb") as old:
        pixwind("xc:blue", "a.png")
        assert (colour_of(old), colour_of(tmp_path / "a.png")) == (RED, BLUE)


@pytest.mark.parametrize("name", ["png:fd:{fd}", "png:/proc/{pid}/fd/{fd}"])
def test_a_descriptor_is_written_and_read(pixwind, tmp_path, name):
    with open(put(tmp_path / "in.png"), "rb") as source, open(tmp_path / "o", "w+b") as target:
        output = name.format(fd=target.fileno(), pid=os.getpid())
        line = [pixwind.path, f"fd:{source.fileno()}", "-negate", output]
        subprocess.run(line, cwd=tmp_path, pass_fds=[source.fileno(), target.fileno()], check=True)
        assert colour_of(target) == CYAN
    assert sorted(os.listdir(tmp_path)) == ["in.png", "o"]


@pytest.mark.skipif(os.geteuid() != 0, reason="only root can act as another user")
@pytest.mark.parametrize("mode", [0o1777, 0o755], ids=["sticky", "closed"])
def test_a_file_that_cannot_be_renamed_over_is_copied_into(pixwind, mode):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        program = shutil.copy(pixwind.path, folder)
        put(folder / "a.bmp").chmod(0o666)
        folder.chmod(mode)
        subprocess.run([program, "xc:blue", "a.bmp"], cwd=folder, user=65534, check=True)
        assert (folder / "a.bmp").stat().st_size < 4 * 4 * 3 + 54
        assert colour_of(folder / "a.bmp") == BLUE
        assert sorted(os.listdir(folder)) == ["a.bmp", "pixwind"]


def test_access_lists_and_attributes_survive(pixwind, tmp_path):
    path = put(tmp_path / "a.png")
    # The owner and one user may write it, and the group may not even read it.
    entries = [(1, 6, -1), (2, 6, 1234), (4, 0, -1), (16, 6, -1), (32, 0, -1)]
    access = struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *entry) for entry in entries)
    attributes = {"system.posix_acl_access": access, "user.tag": b"holiday"}
    try:
        for key, value in attributes.items():
            os.setxattr(path, key, value)
    except OSError:
        pytest.skip("this file system has no attributes")
    pixwind("mogrify", "-negate", "a.png")
    assert {key: os.getxattr(path, key) for key in attributes} == attributes
    assert colour_of(path) == CYAN


def test_the_time_of_a_file_is_kept_on_request(pixwind, tmp_path):
    path = put(tmp_path / "a.png")
    os.utime(path, (1500000000, 1500000000))
    pixwind("mogrify", "-define", "preserve-timestamp=true", "-negate", "a.png")
    assert (path.stat().st_mtime, colour_of(path)) == (1500000000, CYAN)
    pixwind("mogrify", "-negate", "a.png")
    assert path.stat().st_mtime == pytest.approx(time.time(), abs=3600)


@pytest.mark.parametrize("name", ["miff:o.png", "xpm:o.png", "PCX:o.tif"])
def test_a_prefix_that_imagemagick_knows_is_no_part_of_a_name(pixwind, tmp_path, name):
    assert "cannot write the format" in pixwind("xc:", name, status=1).stderr
    assert os.listdir(tmp_path) == []
