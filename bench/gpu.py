"""pixwind on the best OpenCL device beside NVIDIA's NPP, with the picture already on the device.

Needs nvcc and NPP, with which it builds time_npp.cu. Fails unless the GPU gives the CPU's pixels.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import numpy as np

import common

RUNS = 200

# The row's name, pixwind's options, and the same work for time_npp, if NPP has it.
WORK = [
    ("blur, sigma 2", "-blur 0x2", "blur2"),
    ("blur, sigma 8", "-blur 0x8", "blur8"),
    ("unsharp, sigma 1", "-unsharp 0x1+1+0", "unsharp"),
    ("kernel 5x5", f"-convolve {common.ramp_kernel(5)}", "ramp5"),
    ("kernel 7x7", f"-convolve {common.ramp_kernel(7)}", "ramp7"),
    ("Lanczos to 25%", "-resize 25%", "lanczos"),
    *((title, options, "") for title, options in common.PHOTO_WORK.items()),
    ("modulate", "-modulate 110,140,90", ""),
    ("equalize", "-equalize", ""),
]


def build_time_npp(folder: Path) -> Path:
    program = folder / "time_npp"
    libraries = ["-lnppc", "-lnppif", "-lnppig", "-lnppidei"]
    source = Path(__file__).with_name("time_npp.cu")
    subprocess.run(["nvcc", "-O2", "-o", program, source, *libraries], check=True)
    return program


def main() -> int:
    args = common.parse_arguments(__doc__)
    pixwind, timer = args.bin / "pixwind", args.bin / "time_pixwind"
    subprocess.run([pixwind, "devices"], check=True)
    rows = []
    all_equal = True
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        source, result = folder / "in.ppm", folder / "out.ppm"
        common.tiled_photo(pixwind, args.image, source, (common.WIDTH, common.HEIGHT))
        npp = build_time_npp(folder)
        floor = median(common.printed_times(npp, "copy", RUNS, source, result))
        for title, options, npp_work in WORK:
            if args.only not in title:
                continue
            cpu = median(common.printed_times(timer, "host", "cpu", 9, source, options, result))
            want = common.read_ppm(result)
            gpu = median(
                common.printed_times(timer, "resident", "opencl", RUNS, source, options, result)
            )
            equal = np.array_equal(common.read_ppm(result), want)
            all_equal &= equal
            peer = ["", "", ""]
            if npp_work:
                time = median(common.printed_times(npp, npp_work, RUNS, source, result))
                error = common.largest_error(common.read_ppm(result), want)
                peer = [f"{time:.3f}", f"{time / gpu:.2f}x", str(error)]
            rows.append([title, f"{gpu:.3f}", *peer, f"{cpu:.1f}", "yes" if equal else "NO"])
    rows.append(["copy", f"{floor:.3f}", "", "", "", "", ""])
    head = ["6000x4000 RGB", "GPU, ms", "NPP, ms", "lead", "NPP's error", "CPU, ms", "same pixels"]
    common.print_table(head, rows)
    return 0 if all_equal else 1


if __name__ == "__main__":
    sys.exit(main())
