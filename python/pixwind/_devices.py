"""The hardware, and what ran on it."""

from __future__ import annotations

from dataclasses import dataclass, field

from . import _core
from ._calls import new_call, perform
from ._findings import PageFindings, findings_of


@dataclass(frozen=True)
class Device:
    """A processor that pixwind can compute on. `id` is what `device=` takes."""

    id: str
    name: str
    driver: str
    is_gpu: bool
    compute_units: int
    memory_bytes: int
    unusable_because: str


def devices() -> list[Device]:
    """The CPU, and then every OpenCL device, best first. This loads the OpenCL drivers."""
    return [Device(*fields) for fields in perform(new_call(), _core.devices)]


@dataclass(frozen=True)
class Pass:
    """One trip through a picture's rows. Decoding, computing and encoding overlap."""

    steps: list[str]
    strategy: str
    prepare_ms: float
    decode_ms: float
    compute_ms: float
    encode_ms: float
    decode_on: str = "host"
    encode_on: str = "host"


@dataclass(frozen=True)
class Report:
    """What ran where, why, and for how long. `findings` are those of options like -clean-page."""

    device: str
    reason: str
    total_ms: float
    passes: list[Pass]
    host_steps: list[str]
    findings: list[str]
    pages: list[PageFindings] = field(default_factory=list)


def report_of(call: _core.Call) -> Report:
    device, reason, total_ms, passes, host_steps, findings, pages = call.report()
    return Report(
        device,
        reason,
        total_ms,
        [Pass(*each) for each in passes],
        host_steps,
        findings,
        [findings_of(each) for each in pages],
    )
