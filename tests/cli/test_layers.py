"""The guard of the layers, on includes that are planted in a small tree."""

import subprocess
import sys
from pathlib import Path

import pytest

GUARD = Path(__file__).parents[2] / "scripts/check_layers.py"
HEADERS = [
    "base/text.h",
    "core/band.h",
    "exec/pass.h",
    "ops/job/job.h",
    "ops/job/option.h",
    "backends/cpu/cpu.h",
]


@pytest.mark.parametrize(
    ("file", "included", "is_allowed"),
    [
        ("src/exec/new.cpp", '"core/band.h"', True),
        ("src/core/new.cpp", '"exec/pass.h"', False),
        ("src/core/new.cpp", "<exec/pass.h>", False),
        ("src/core/new.cpp", '"../exec/pass.h"', False),
        ("src/ops/tone/new.cpp", '"exec/pass.h"', False),
        ("src/backends/opencl/new.cpp", '"backends/cpu/cpu.h"', False),
        ("src/elsewhere/new.cpp", '"base/text.h"', False),
        ("src/platform/new.cpp", "<unistd.h>", True),
        ("src/codecs/new.cpp", "<sys/stat.h>", False),
        ("cli/new.cpp", '"ops/job/option.h"', True),
        ("cli/new.cpp", '"ops/job/job.h"', False),
        ("cli/generate/new.cpp", '"core/band.h"', False),
        ("include/pixwind/new.h", '"base/text.h"', False),
    ],
)
def test_an_include_may_point_only_down(tmp_path, file, included, is_allowed):
    for name, text in [
        *((f"src/{header}", "") for header in HEADERS),
        (file, f"#include {included}\n"),
    ]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(text)
    done = subprocess.run(
        [sys.executable, GUARD, tmp_path], capture_output=True, text=True, check=False
    )
    assert (done.returncode == 0, f"{file}:1:" not in done.stdout) == (is_allowed, is_allowed)
