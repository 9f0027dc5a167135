"""pixwind on the best OpenCL device beside NVIDIA's NPP, with the picture already on the device.

Needs nvcc and NPP, with which it builds time_npp.cu. Fails unless the GPU gives the CPU's pixels.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median

import common

RUNS = 200
HISTOGRAM = "histogram"
HOST_TO_HOST = "blur, sigma 2, from host memory and back"

# The row's name, pixwind's options, and the same work for time_npp, if NPP has it.
WORK = [
    ("blur, sigma 2", "-blur 0x2", "blur2"),
    ("blur, sigma 8", "-blur 0x8", "blur8"),
    ("blur, sigma 30", "-blur 0x30", ""),
    ("unsharp, sigma 1", "-unsharp 0x1+1+0", "unsharp"),
    ("kernel 5x5", f"-convolve {common.ramp_kernel(5)}", "ramp5"),
    ("kernel 7x7", f"-convolve {common.ramp_kernel(7)}", "ramp7"),
    ("Lanczos to 25%", "-resize 25%", "lanczos"),
    (HISTOGRAM, "-channel RGB -equalize", "histogram"),
    ("a chain of tables, beside a copy", common.TABLE_CHAIN, "copy"),
    ("Lanczos to 200%", "-crop 3000x2000+0+0 -filter Lanczos -resize 200%", ""),
    *((title, options, "") for title, options in common.PHOTO_WORK.items()),
    ("modulate", "-modulate 110,140,90", ""),
    ("equalize", "-equalize", ""),
]

# The kind of page, and then as above.
PAGE_WORK = [
    ("gray", ("gray dilation 15x15", "-morphology Dilate Square:7", "dilate")),
    ("gray", ("median 3x3", "-median 3", "")),
    ("gray", ("rotate by 2.5 degrees", "-rotate 2.5", "")),
    ("bits", ("remove lines", "-density 300 -remove-lines", "")),
    *((kind, (title, options, "")) for title, (kind, options) in common.PAGE_WORK.items()),
]


def build_time_npp(folder: Path) -> Path:
    program = folder / "time_npp"
    libraries = ["-lnppc", "-lnppif", "-lnppig", "-lnppidei", "-lnppim", "-lnppist"]
    source = Path(__file__).with_name("time_npp.cu")
    subprocess.run(["nvcc", "-O2", "-o", program, source, *libraries], check=True)
    return program


def measure(programs: Path, npp: Path, source: Path, work: tuple[str, str, str]) -> list[str]:
    title, options, npp_work = work
    timer = programs / "time_pixwind"
    result = source.with_name("out.ppm" if source.suffix == ".ppm" else "out.pgm")
    # Cleaning goes to and fro between the device and the host, so its whole call is timed.
    whole_call = title == HOST_TO_HOST or "-clean-page" in options
    mode, runs = ("host", 31) if whole_call else ("first-pass" if title == HISTOGRAM else "resident", RUNS)
    cpu = median(common.printed_times(timer, "host", "cpu", 9, source, options, result))
    want = result.read_bytes()
    gpu = median(common.printed_times(timer, mode, "opencl", runs, source, options, result))
    equal = result.read_bytes() == want
    peer = ["", "", ""]
    if npp_work:
        ours = common.read_ppm(result)
        time = median(common.printed_times(npp, npp_work, RUNS, source, result))
        error = common.largest_error(common.read_ppm(result), ours)
        peer = [f"{time:.3f}", f"{time / gpu:.2f}x", str(error)]
    return [title, f"{gpu:.3f}", *peer, f"{cpu:.1f}", "yes" if equal else "NO"]


def main() -> int:
    args = common.parse_arguments(__doc__)
    pixwind = args.bin / "pixwind"
    subprocess.run([pixwind, "devices"], check=True)
    head = ["GPU, ms", "NPP, ms", "lead", "NPP's error", "CPU, ms", "same pixels"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        npp, photo = build_time_npp(folder), folder / "in.ppm"
        common.tiled_photo(pixwind, args.image, photo, (common.WIDTH, common.HEIGHT))
        rows = [measure(args.bin, npp, photo, work) for work in WORK if args.only in work[0]]
        floor = median(common.printed_times(npp, "copy", RUNS, photo, folder / "out.ppm"))
        rows.append(measure(args.bin, npp, photo, (HOST_TO_HOST, "-blur 0x2", "")))
        common.print_table(["6000x4000 RGB", *head], [*rows, ["copy", f"{floor:.3f}", *[""] * 5]])

        pages = common.page_sources(pixwind, args.page, folder)
        page_rows = [
            measure(args.bin, npp, pages[kind], work)
            for kind, work in PAGE_WORK
            if args.only in work[0]
        ]
        print()
        common.print_table(["2560x3328 page", *head], page_rows)
    return 0 if all(row[-1] == "yes" for row in rows + page_rows) else 1


if __name__ == "__main__":
    sys.exit(main())
