"""Compiles the programs in a kernel cache for an AMD GPU, with clang and ROCm's device library.

Nothing is run. It fails if a program does not compile, if a kernel file is in no program, or if a
kernel divides floats or takes a root without the prelude's macros.
"""

import argparse
import os
import re
import subprocess
import sys
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

KERNELS = Path(__file__).parent.parent / "src/backends/opencl/kernels"
FILE_MARK = re.compile(r'^#line 1 "(.+\.cl)"$', re.MULTILINE)
ROUNDING_FUNCTIONS = re.compile(r"^define [^\n]*@rounded_(quotient|root)\(.*?^}", re.M | re.S)


@dataclass
class Compiled:
    seconds: float
    registers: int
    local_bytes: int
    scratch_bytes: int


def programs_in(cache: Path) -> dict[str, list[str]]:
    """The sources as a GPU gets them, longest first, by the file that has their kernels."""
    programs = defaultdict(set)
    for path in cache.glob("kernel-*"):
        header, rest = path.read_bytes().split(b"\n", 1)
        key = rest[: int(header.split()[3], 16)].decode()
        source = key[key.index("#define ON_GPU") :].replace("ON_GPU 0", "ON_GPU 1", 1)
        programs[FILE_MARK.findall(source)[-1]].add(source)
    return {
        name: sorted(sources, key=lambda source: (-len(source), source))
        for name, sources in sorted(programs.items())
    }


def clang(arguments: argparse.Namespace, source: str, *options: str) -> str:
    target = ["-target", "amdgcn-amd-amdhsa", f"-mcpu={arguments.gpu}"]
    library = next(Path("/usr/lib").glob("*/amdgcn/bitcode"))
    command = [arguments.clang, "-x", "cl", "-cl-std=CL1.2", "-w", "-S", "-o", "-", "-", *target]
    command += [f"--rocm-device-lib-path={library}", *options]
    done = subprocess.run(command, input=source, capture_output=True, text=True, check=False)
    if done.returncode != 0:
        sys.exit(done.stderr)
    return done.stdout


def compile_program(arguments: argparse.Namespace, source: str) -> Compiled:
    # The drivers that are run happen to divide well, so no case of the table would show this fault.
    rounded_here = "DRIVER_ROUNDS 0" in source
    plain = clang(arguments, source, "-O0", "-emit-llvm", "-nogpulib") if rounded_here else ""
    if re.search(r"= fdiv |call [^\n]*sqrt", ROUNDING_FUNCTIONS.sub("", plain)):
        sys.exit(f"{FILE_MARK.findall(source)[-1]} must use DIVIDE and SQRT for floats")

    # ROCm's driver rounds correctly by itself.
    source = source.replace("DRIVER_ROUNDS 0", "DRIVER_ROUNDS 1", 1)
    start = time.monotonic()
    assembly = clang(arguments, source, "-O3", "-cl-fp32-correctly-rounded-divide-sqrt")
    seconds = time.monotonic() - start
    fields = ("vgpr_count", "group_segment_fixed_size", "private_segment_fixed_size")
    most = (max(map(int, re.findall(rf"\.{field}: +(\d+)", assembly))) for field in fields)
    return Compiled(seconds, *most)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path)
    parser.add_argument("--gpu", default="gfx1030")
    parser.add_argument("--clang", default="clang-15")
    parser.add_argument("--jobs", type=int, default=os.cpu_count())
    arguments = parser.parse_args()

    programs = programs_in(arguments.cache)
    used = {name for group in programs.values() for one in group for name in FILE_MARK.findall(one)}
    files = {path.relative_to(KERNELS).as_posix() for path in KERNELS.rglob("*.cl")}
    if files - used:
        sys.exit(f"no program in the cache has {', '.join(sorted(files - used))}")

    print(f"For {arguments.gpu}, the most that a variant of each file takes:")
    print(f"{'':20} variants  seconds  registers  local bytes  scratch bytes")
    with ThreadPoolExecutor(arguments.jobs) as pool:
        for name, sources in programs.items():
            done = list(pool.map(lambda source: compile_program(arguments, source), sources))
            print(
                f"{name:20} {len(done):8} {max(one.seconds for one in done):8.1f}",
                f"{max(one.registers for one in done):10}",
                f"{max(one.local_bytes for one in done):12}",
                f"{max(one.scratch_bytes for one in done):14}",
                flush=True,
            )


if __name__ == "__main__":
    main()
