"""`--device auto` beside `cpu` and `opencl`, over sizes, operations and batch lengths.

Each cell is the median ms of a whole `mogrify` process, from JPEG to JPEG, with the kernels in the
cache and the default rates. The last column says whether auto is within 10% and 5 ms of the better.
"""

import os
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import common

ROUNDS = 3
DEVICES = ("cpu", "opencl", "auto")
WORK = ("-resize 25% -unsharp 0x1", "-blur 0x30", "-local-contrast 10x30", "-rotational-blur 20")

# The size, and the lengths of its batches.
GRID = (((1000, 750), (1, 400)), ((3000, 2000), (1, 48)), ((6000, 4000), (1, 16)))


def measure(pixwind: Path, options: str, files: list[Path], out: Path) -> list[str]:
    times: list[list[float]] = [[] for _ in DEVICES]
    for turn in range(ROUNDS if len(files) > 1 else 2 * ROUNDS):
        # A process that follows one on the GPU is slowed by its driver's tidying up.
        for device, own in list(zip(DEVICES, times, strict=True))[:: -1 if turn % 2 else 1]:
            words = ["mogrify", "--device", device, "-path", str(out), *options.split()]
            own.append(common.process_ms([pixwind, *words, *files]))
    cpu, gpu, auto = (median(own) for own in times)
    within = auto <= 1.1 * min(cpu, gpu) + 5
    return [*(f"{ms:.0f}" for ms in (cpu, gpu, auto)), "yes" if within else "NO"]


def main() -> None:
    args = common.parse_arguments(__doc__)
    pixwind = args.bin / "pixwind"
    rows = []
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        os.environ["PIXWIND_CACHE_DIR"] = str(folder / "cache")
        (folder / "out").mkdir()
        for size, lengths in GRID:
            common.tiled_photo(pixwind, args.image, folder / "in.ppm", size)
            files = [folder / f"{size[0]}-{number}.jpg" for number in range(max(lengths))]
            subprocess.run([pixwind, folder / "in.ppm", "-quality", "85", files[0]], check=True)
            for copy in files[1:]:
                os.link(files[0], copy)
            for options in (options for options in WORK if args.only in options):
                for length in lengths:
                    cells = measure(pixwind, options, files[:length], folder / "out")
                    rows.append([f"`{options}`", "{}x{}".format(*size), str(length), *cells])
    common.print_table(
        ["options", "size", "files", *DEVICES, "within"], sorted(rows, key=lambda r: r[0])
    )


if __name__ == "__main__":
    main()
