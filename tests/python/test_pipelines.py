"""Pipelines as values, their typed methods, and the arguments of a run."""

import copy
import inspect
import json
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

import pixwind
from pixwind import Pipeline
from samples import assert_same, load, noise, save

THUMB = Pipeline("-resize 25% -unsharp 0x1")
AWKWARD = Pipeline(["-comment", 'it\'s "a" b\\', "-set", "key", os.fsdecode(b"\xff"), "-negate"])


class Named(Pipeline):
    def __init__(self, name):
        super().__init__("-negate")
        self.name = name


@pytest.mark.parametrize("pipeline", [THUMB, AWKWARD, Pipeline()], ids=repr)
def test_a_pipeline_is_a_value(pipeline):
    pipeline.save("saved.json")
    for other in (
        Pipeline(str(pipeline)),
        Pipeline(pipeline.words),
        eval(repr(pipeline)),
        pickle.loads(pickle.dumps(pipeline)),
        copy.copy(pipeline),
        Pipeline.from_json(pipeline.to_json()),
        Pipeline.load(Path("saved.json")),
    ):
        assert other == pipeline and hash(other) == hash(pipeline)
    assert pipeline != pipeline.flip() and pipeline != str(pipeline)


def test_building_changes_nothing():
    first = Pipeline("-resize 25%")
    built = [first.unsharp("0x1"), first + "-unsharp 0x1", "-resize 25%" + Pipeline("-unsharp 0x1")]
    assert [str(each) for each in built] == ["-resize 25% -unsharp 0x1"] * 3
    assert str(first) == "-resize 25%"
    with pytest.raises(TypeError):
        first + 1


def test_a_subclass_keeps_its_type_and_pickles():
    again = pickle.loads(pickle.dumps(Named("dark")))
    assert (again.name, str(again), type(again.flip())) == ("dark", "-negate", Named)


def test_the_command_runs_a_saved_pipeline(command):
    THUMB.save("thumb.json")
    command(save("in.png", noise()), "--pipeline", "thumb.json", "out.png")
    assert_same(load("out.png"), THUMB(noise()))


def test_a_bad_pipeline_file_says_why():
    Path("new.json").write_text(json.dumps(json.loads(THUMB.to_json()) | {"version": 99}))
    with pytest.raises(pixwind.FormatError, match="new.json.*version 99"):
        Pipeline.load("new.json")
    for text in ("", "[]", b"\xff", "\ud800", "[" * 100_000):
        with pytest.raises(pixwind.FormatError):
            Pipeline.from_json(text)
    with pytest.raises(FileNotFoundError):
        Pipeline.load("absent.json")


def test_bad_options_fail_when_the_pipeline_is_made():
    for options, message in [("-blurr 2", "-blur"), ("-blur x", "-blur"), ("-blur 2\0", "NUL")]:
        with pytest.raises(pixwind.UsageError, match=message):
            Pipeline(options)
    for options in (None, b"-flip", ["-blur", 2]):
        with pytest.raises(pixwind.ArgumentTypeError):
            Pipeline(options)


def test_typed_calls_mean_their_options():
    start = Pipeline()
    for typed, options in [
        (start.blur(2), "-blur 0x2"),
        (start.blur(sigma=np.float32(1.5), radius=3), "-blur 3x1.5"),
        (start.resize(width=np.int64(20)), "-resize 20"),
        (start.resize(20, 10, fit="exact"), "-resize 20x10!"),
        (start.resize("25%").unsharp(sigma=1), str(THUMB)),
        (start.seed(1).add_noise("gaussian"), "-seed 1 +noise Gaussian"),
    ]:
        assert_same(typed(noise()), Pipeline(options)(noise()))


def test_bad_typed_calls():
    for arguments in ({}, {"sigma": None}, {"sigma": [1]}, {"sigma": 1, "width": 2}):
        with pytest.raises(pixwind.ArgumentTypeError, match=r"blur\(sigma, radius\)"):
            Pipeline().blur(**arguments)
    for sigma in (float("nan"), float("inf"), 10**400):
        with pytest.raises(pixwind.UsageError):
            Pipeline().blur(sigma)
    with pytest.raises(pixwind.UsageError, match="width"):
        Pipeline().resize(width=2**64)


def test_every_option_has_a_documented_method():
    for flag, _, summary, _, calls in pixwind._core.options():
        method = getattr(Pipeline, calls[0][0])
        assert flag in method.__doc__ and summary in method.__doc__
        names = [parameter[0] for parameter in calls[0][1]]
        assert list(inspect.signature(method).parameters) == ["self", *names]


def test_the_arguments_of_a_run(monkeypatch):
    assert "1 thread" in THUMB.explain(noise(), device="cpu", threads=1).device
    assert any("resample" in step for step in THUMB.explain(noise()).passes[0].steps)
    monkeypatch.setenv("PIXWIND_DEVICE", "reference")
    assert THUMB.explain(noise()).device == "reference"
    for arguments, error in [
        ({"device": "abacus"}, pixwind.UsageError),
        ({"device": "opencl:99"}, pixwind.DeviceError),
        ({"device": 0}, pixwind.ArgumentTypeError),
        ({"threads": 0}, pixwind.UsageError),
        ({"threads": 2**40}, pixwind.UsageError),
        ({"threads": 1.5}, pixwind.ArgumentTypeError),
        ({"progress": True}, pixwind.ArgumentTypeError),
    ]:
        with pytest.raises(error):
            THUMB(noise(), **arguments)


def test_progress_rises_to_one_and_can_stop_a_run():
    fractions = []
    source = save("in.png", noise((900, 700, 3)), compress_level=0)
    Pipeline("-blur 0x1").run(source, "out.ppm", threads=1, progress=fractions.append)
    assert fractions == sorted(fractions) and len(fractions) > 2 and fractions[-1] == 1

    def stop(fraction):
        if fraction > 0:
            raise InterruptedError("enough")

    with pytest.raises(InterruptedError, match="enough"):
        Pipeline("-blur 0x1").run(source, "stopped.ppm", progress=stop)
    assert sorted(os.listdir()) == ["in.png", "out.ppm"]


def test_what_follows_a_sigma_is_given_by_name():
    assert Pipeline().blur(8, radius=2) == Pipeline("-blur 2x8")
    with pytest.raises(pixwind.ArgumentTypeError, match="too many positional"):
        Pipeline().blur(0, 8)
