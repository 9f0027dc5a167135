"""How pixwind's time on the CPU falls with the number of threads. A cell is a median in ms."""

import os
import subprocess
import tempfile
from pathlib import Path
from statistics import median

import common

RUNS = 7
FILE_WORK = {
    "JPEG to JPEG, resize to 25%": "-resize 25%",
    "JPEG to JPEG, blur": "-blur 0x2",
}


def thread_counts() -> list[int]:
    cores = len(os.sched_getaffinity(0))
    return [1 << power for power in range((cores - 1).bit_length())] + [cores]


def time_ms(title: str, options: str, programs: Path, photo: Path) -> float:
    if title not in FILE_WORK:
        timer = programs / "time_pixwind"
        return median(common.printed_times(timer, "host", "cpu", RUNS, photo, options, "null:"))
    files = [photo.with_suffix(".jpg"), *options.split(), photo.with_name("out.jpg")]
    command: list[str | Path] = [programs / "pixwind", "--device", "cpu", *map(str, files)]
    return median(common.process_ms(command) for _ in range(RUNS))


def main() -> None:
    args = common.parse_arguments(__doc__)
    pixwind = args.bin / "pixwind"
    rows = []
    with tempfile.TemporaryDirectory() as name:
        photo = Path(name) / "in.ppm"
        common.tiled_photo(pixwind, args.image, photo, (common.WIDTH, common.HEIGHT))
        jpeg = ["-quality", "90", "-sampling-factor", "4:2:0"]
        subprocess.run([pixwind, photo, *jpeg, photo.with_suffix(".jpg")], check=True)
        for title, options in (common.CORE_WORK | common.CHAINS | FILE_WORK).items():
            if args.only not in title:
                continue
            times = []
            for threads in thread_counts():
                os.environ["PIXWIND_THREADS"] = str(threads)
                times.append(time_ms(title, options, args.bin, photo))
            rows.append([title, *(f"{ms:.1f}" for ms in times), f"{times[0] / times[-1]:.1f}x"])
    common.print_table(["6000x4000 RGB, threads", *map(str, thread_counts()), "gain"], rows)


if __name__ == "__main__":
    main()
