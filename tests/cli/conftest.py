import os
import subprocess
from pathlib import Path

import pytest

import pictures

PIXWIND = Path(os.environ.get("PIXWIND", pictures.HERE / "../../build/bin/pixwind")).resolve()
WITH_OPENCL = "opencl" in os.environ.get("PIXWIND_TEST_DEVICES", "opencl")
needs_opencl = pytest.mark.skipif(not WITH_OPENCL, reason="PIXWIND_TEST_DEVICES leaves it out")

# Whatever ImageMagick the machine has must neither do the work nor forbid it.
ON_ITS_OWN = {"PIXWIND_FALLBACK": "off", "PIXWIND_POLICY": "off"}
os.environ.update(ON_ITS_OWN)


@pytest.fixture(scope="session")
def inputs(tmp_path_factory):
    return pictures.write_inputs(tmp_path_factory.mktemp("inputs"))


@pytest.fixture
def pixwind(tmp_path):
    """Runs the program in an empty folder, and checks its exit status."""

    def run(*words, status=0, env=None):
        clean = {key: value for key, value in os.environ.items() if not key.startswith("PIXWIND")}
        done = subprocess.run(
            [PIXWIND, *map(str, words)],
            cwd=tmp_path,
            env=clean
            | {"PIXWIND_CACHE_DIR": os.devnull}
            | ON_ITS_OWN
            | {k: str(v) for k, v in (env or {}).items()},
            capture_output=True,
            text=True,
            errors="replace",
            timeout=120,
            check=False,
        )
        assert done.returncode == status, done.stderr
        return done

    run.path = PIXWIND
    return run


@pytest.fixture(scope="session")
def links(tmp_path_factory: pytest.TempPathFactory) -> Path:
    """A folder in which the program goes by ImageMagick's names."""
    folder = tmp_path_factory.mktemp("links")
    for name in ("magick", "convert", "mogrify", "identify", "compare", "composite", "montage"):
        (folder / name).symlink_to(PIXWIND)
    return folder
