import os
import subprocess
import sys
import textwrap
from pathlib import Path

import pytest

from samples import ROOT

COMMAND = Path(os.environ.get("PIXWIND", ROOT / "build/bin/pixwind")).resolve()

for name in ("PIXWIND_DEVICE", "PIXWIND_THREADS"):
    os.environ.pop(name, None)
os.environ["PIXWIND_CACHE_DIR"] = os.devnull
if "PYTHONPATH" in os.environ:  # tests change their folder
    folders = os.environ["PYTHONPATH"].split(os.pathsep)
    os.environ["PYTHONPATH"] = os.pathsep.join(map(os.path.abspath, folders))


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture(params=os.environ.get("PIXWIND_TEST_DEVICES", "cpu,opencl").split(","))
def device(request):
    return request.param


def checked(words):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr
    return done


@pytest.fixture
def command():
    """Runs the pixwind command, which must succeed."""
    return lambda *words: checked([COMMAND, *words])


@pytest.fixture
def python():
    """Runs a script, or its text, in a new interpreter, which must succeed and not complain."""

    def run(script, *arguments):
        source = [script] if isinstance(script, Path) else ["-c", textwrap.dedent(script)]
        done = checked([sys.executable, "-X", "faulthandler", *source, *arguments])
        assert done.stderr == ""
        return done.stdout

    return run
