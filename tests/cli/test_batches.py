"""mogrify on many files, and the threads and memory that a command takes."""

import json
import os
import pty
import subprocess

import numpy as np
import pytest
from PIL import Image

import recipes


def draw(folder, *names):
    for width, name in enumerate(names, 4):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        recipes.waves(3, width, 6).save(folder / name)


def files_in(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*") if path.is_file())


def statuses(done):
    return {line["input"]: line["status"] for line in map(json.loads, done.stdout.splitlines())}


def test_files_go_side_by_side_and_a_bad_one_fails_alone(pixwind, tmp_path):
    names = [f"{n:02}.png" for n in range(40)]
    draw(tmp_path, *names)
    (tmp_path / "17.png").write_bytes(b"no picture")
    (tmp_path / "out").mkdir()
    options = ["--threads", 4, "--json", "-path", "out", "-format", "ppm", "-blur", "0x1"]
    done = pixwind("mogrify", *options, *names, status=1)
    assert statuses(done) == dict.fromkeys(names, "done") | {"17.png": "failed"}
    assert done.stderr.startswith("pixwind: 17.png: ") and done.stderr.count("\n") == 1
    for number in (0, 16, 18, 39):
        pixwind(names[number], "-blur", "0x1", "alone.ppm")
        result = tmp_path / "out" / f"{number:02}.ppm"
        assert result.read_bytes() == (tmp_path / "alone.ppm").read_bytes()


def test_a_file_that_an_option_refuses_is_named(pixwind, tmp_path):
    draw(tmp_path, "a.png")
    done = pixwind("mogrify", "-define", "otsu:region=99x99", "-otsu", "a.png", status=1)
    assert "a.png" in done.stderr


@pytest.mark.parametrize(
    "words",
    [
        "-format jpg a.png a.jpg",
        "-format ppm a.png a.jpg",
        "-path out a.png deep/a.png",
        "-flip a.png deep/../a.png",
        "-flip a.png link.png",
        "-path out -format jpg a.png -path . -format ppm out/a.jpg",
    ],
)
def test_two_files_with_one_result_are_refused_before_any_work(pixwind, tmp_path, words):
    draw(tmp_path, "first.png", "a.png", "a.jpg", "deep/a.png", "out/a.jpg")
    (tmp_path / "link.png").symlink_to("a.png")
    before = {name: (tmp_path / name).read_bytes() for name in files_in(tmp_path)}
    done = pixwind("mogrify", "-negate", "first.png", *words.split(), status=2)
    assert "nothing was written" in done.stderr
    assert {name: (tmp_path / name).read_bytes() for name in files_in(tmp_path)} == before


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_list_names_files_by_lines_or_words(pixwind, tmp_path, encoding):
    names = ["a b.png", "it's.png", "é.png", "c.png", "d e.png"]
    draw(tmp_path, *names)
    text = 'a b.png\r\nit\'s.png\r\n\r\né.png \r\nc.png "d e.png"\r\nlost one.png'
    (tmp_path / "list").write_bytes(text.encode(encoding))
    done = pixwind("mogrify", "--json", "-flip", "@list", status=1)
    assert statuses(done) == dict.fromkeys(names, "done") | {"lost one.png": "failed"}


def test_folders_are_searched_and_made_again(pixwind, tmp_path):
    draw(tmp_path, "in/a.png", "in/x/b.JPG", "in/x/y/a.png", "in/.hidden/c.png", "in/out/old.png")
    (tmp_path / "in/notes.txt").write_text("no picture")
    (tmp_path / "in/x/loop").symlink_to("..")
    assert "--recursive" in pixwind("mogrify", "-flip", "in", status=1).stderr
    assert "no such folder" in pixwind("mogrify", "-path", "nowhere", "in/a.png", status=1).stderr
    pixwind("mogrify", "--recursive", "-path", "in/out", "-format", "bmp", "in")
    assert files_in(tmp_path / "in/out") == ["a.bmp", "old.png", "x/b.bmp", "x/y/a.bmp"]


def test_a_batch_resumes_among_its_own_results(pixwind, tmp_path):
    draw(tmp_path, "a.png", "b.png")
    recipes.waves(3, 4, 4).save(
        tmp_path / "c.tif", save_all=True, append_images=[recipes.waves(3, 5, 5)]
    )
    pixwind("mogrify", "-format", "jpg", "a.png", "c.tif")
    done = pixwind("mogrify", "--json", "--recursive", "--skip-existing", "-format", "jpg", ".")
    assert [name for name, status in statuses(done).items() if status != "skipped"] == ["./b.png"]
    assert "its own result" in pixwind("mogrify", "--skip-existing", "a.png", status=2).stderr


def test_a_terminal_gets_a_progress_bar(pixwind, tmp_path):
    Image.new("RGB", (1500, 1500)).save(tmp_path / "0.png")
    for number in range(1, 60):
        os.link(tmp_path / "0.png", tmp_path / f"{number}.png")
    reader, terminal = pty.openpty()
    command = [pixwind.path, "mogrify", "-format", "jpg", "-blur", "0x9", "*.png"]
    subprocess.run(command, cwd=tmp_path, stderr=terminal, check=True)
    shown = os.read(reader, 1 << 16).decode()
    assert "] 0/60" in shown and "files/s" in shown and " left" in shown
    assert shown.endswith("\r\x1b[K")


@pytest.mark.parametrize("name", ["MAGICK_THREAD_LIMIT", "OMP_NUM_THREADS"])
def test_threads_follow_other_programs_variables(pixwind, name):
    def device(value, *options):
        return pixwind("--explain", *options, "xc:red", "null:", env={name: value}).stderr

    assert "1 thread)" in device("1")
    assert "1 thread)" in device("1,4")
    assert "3 threads" in device("1", "--threads", 3)
    assert "1 thread)" in device("junk", "--threads", 3, "-limit", "thread", 1)
    assert "999" not in device("999").splitlines()[0].split(";")[0]


def test_threads_follow_the_affinity_mask(pixwind):
    core = str(min(os.sched_getaffinity(0)))
    command = ["taskset", "-c", core, pixwind.path, "--explain", "xc:red", "null:"]
    assert b"1 thread)" in subprocess.run(command, capture_output=True, check=True).stderr


@pytest.mark.parametrize(
    "options", ["-equalize", "-flip", "-rotate 90", "-rotate 7", "-clean-page"]
)
def test_past_the_memory_limit_a_picture_goes_to_a_temporary_file(pixwind, tmp_path, options):
    noise = np.random.RandomState(1).randint(0, 256, (1500, 1600, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "in.ppm")
    (tmp_path / "spill").mkdir()
    pixwind("in.ppm", *options.split(), "want.ppm")
    limited = ["--explain", "-limit", "memory", "2MB", "in.ppm", *options.split(), "got.ppm"]
    assert "temporary file" in pixwind(*limited, env={"TMPDIR": "spill"}).stderr
    assert (tmp_path / "got.ppm").read_bytes() == (tmp_path / "want.ppm").read_bytes()
    assert files_in(tmp_path / "spill") == []
    assert "nowhere: cannot keep" in pixwind(*limited, env={"TMPDIR": "nowhere"}, status=1).stderr
    assert "disk limit" in pixwind("-limit", "disk", 0, *limited, status=1).stderr


def test_a_trace_has_each_files_work_by_thread(pixwind, tmp_path):
    draw(tmp_path, "a.png", "b.png")
    pixwind("mogrify", "--trace", "trace.json", "-blur", "0x1", "a.png", "b.png")
    events = json.loads((tmp_path / "trace.json").read_text())["traceEvents"]
    assert all(e["ph"] == "X" and e["ts"] >= 0 and e["dur"] >= 0 and e["tid"] > 0 for e in events)
    seen = {(event["args"]["file"], event["name"]) for event in events}
    assert seen >= {(f, n) for f in ("a.png", "b.png") for n in ("decode", "compute", "encode")}
