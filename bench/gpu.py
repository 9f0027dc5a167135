"""pixwind on the best OpenCL device beside NVIDIA's NPP, with the picture already on the device.

pixwind's times are whole calls of the public API, but for the histogram, which has none by itself.
Needs nvcc and NPP, with which it builds time_npp.cu. Fails unless the GPU gives the CPU's pixels.
"""

import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import median

import chart
import common

RUNS = 200
HISTOGRAM = "histogram"
HOST_TO_HOST = "blur, sigma 2, from host memory and back"

TABLES = "chain of tables"

OPTIONS = (
    common.CORE_WORK
    | {
        "kernel 7x7": f"-convolve {common.ramp_kernel(7)}",
        HISTOGRAM: "-channel RGB -equalize",
        TABLES: common.CHAINS[TABLES],
    }
    | common.PHOTO_WORK
    | {"equalize": "-equalize", HOST_TO_HOST: "-blur 0x2"}
)

# The same work for time_npp. Tables are held against their floor.
NPP_WORK = {
    "blur, sigma 2": "blur2",
    "blur, sigma 8": "blur8",
    "unsharp, sigma 1": "unsharp",
    "kernel 5x5": "ramp5",
    "kernel 7x7": "ramp7",
    "Lanczos to 25%": "lanczos",
    HISTOGRAM: "histogram",
    TABLES: "copy",
    "gray dilation 15x15": "dilate",
}

PAGE_WORK = {
    "gray dilation 15x15": ("gray", "-morphology Dilate Square:7"),
    "median 3x3": ("gray", "-median 3"),
    "rotate by 2.5 degrees": ("gray", "-rotate 2.5"),
    "remove lines": ("bits", "-density 300 -remove-lines"),
} | common.PAGE_WORK


@dataclass(frozen=True)
class Row:
    cells: list[str]
    same_pixels: bool
    lead: chart.Lead | None


def build_time_npp(folder: Path) -> Path:
    program = folder / "time_npp"
    libraries = ["-lnppc", "-lnppif", "-lnppig", "-lnppidei", "-lnppim", "-lnppist"]
    source = Path(__file__).with_name("time_npp.cu")
    subprocess.run(["nvcc", "-O2", "-o", program, source, *libraries], check=True)
    return program


def measure(programs: Path, npp: Path, source: Path, title: str, options: str) -> Row:
    timer = programs / "time_pixwind"
    result = source.with_name("out.ppm" if source.suffix == ".ppm" else "out.pgm")
    # Cleaning goes to and fro between the device and the host, so its whole call is timed.
    whole_call = title == HOST_TO_HOST or "-clean-page" in options
    mode, runs = (
        ("host", 31) if whole_call else ("first-pass" if title == HISTOGRAM else "call", RUNS)
    )
    cpu = median(common.printed_times(timer, "host", "cpu", 9, source, options, result))
    want = result.read_bytes()
    gpu = median(common.printed_times(timer, mode, "opencl", runs, source, options, result))
    equal = result.read_bytes() == want
    peer, lead = ["", ""], None
    if title in NPP_WORK:
        ours = common.read_ppm(result)
        time = median(common.printed_times(npp, NPP_WORK[title], RUNS, source, result))
        error = "a copy" if title == TABLES else common.largest_error(common.read_ppm(result), ours)
        peer = [f"{time:.3f} ({error})", f"{time / gpu:.2f}x"]
        lead = None if title == TABLES else chart.Lead(title, gpu, "NPP", time)
    return Row([title, f"{gpu:.3f}", *peer, f"{cpu:.1f}", "yes" if equal else "NO"], equal, lead)


def main() -> int:
    args = common.parse_arguments(__doc__)
    pixwind = args.bin / "pixwind"
    subprocess.run([pixwind, "devices"], check=True)
    head = ["GPU", "NPP (error)", "lead", "CPU", "same pixels"]
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        npp, photo = build_time_npp(folder), folder / "in.ppm"
        common.tiled_photo(pixwind, args.image, photo, (common.WIDTH, common.HEIGHT))
        rows = [
            measure(args.bin, npp, photo, title, options)
            for title, options in OPTIONS.items()
            if args.only in title
        ]
        common.print_table(["6000x4000 RGB, ms", *head], [row.cells for row in rows])
        common.formats_table(args.bin, photo, "call", "opencl", args.only)

        pages = common.page_sources(pixwind, args.page, folder)
        page_rows = [
            measure(args.bin, npp, pages[kind], title, options)
            for title, (kind, options) in PAGE_WORK.items()
            if args.only in title
        ]
        print()
        common.print_table(["2560x3328 page, ms", *head], [row.cells for row in page_rows])
    if args.charts:
        heading = "On the GPU, 24 MP: times as fast as NVIDIA's NPP"
        chart.draw(args.charts / "gpu.svg", heading, [row.lead for row in rows if row.lead])
    return 0 if all(row.same_pixels for row in rows + page_rows) else 1


if __name__ == "__main__":
    sys.exit(main())
