"""pixwind's page operations on the CPU beside Leptonica and OpenCV, from memory to memory.

Leptonica has one thread; pixwind and OpenCV take all cores. The programs take turns, and a cell is
the median time in ms. The table of ocr.py follows.
"""

import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import cv2

import common
import leptonica
import ocr

ROUNDS = 3
RUNS = 5

PEERS = {
    "close 15x15": leptonica.close,
    "line finding": leptonica.find_lines,
    "Sauvola, window 51": leptonica.sauvola,
    "clean page": leptonica.clean,
}


def times_of(work: Callable[[], object]) -> list[float]:
    times = []
    for _ in range(RUNS + 1):
        with leptonica.scope():
            start = time.perf_counter()
            work()
            times.append(1000 * (time.perf_counter() - start))
    return times[1:]


def measure(title: str, programs: Path, source: Path, options: str) -> list[str]:
    ours, theirs = source.with_name("ours.pbm"), source.with_name("theirs.pbm")
    if title in PEERS:
        page = leptonica.read(source)
        leptonica.write(theirs, PEERS[title](page))
        name, peer = "Leptonica", lambda: PEERS[title](page)
    else:
        gray = cv2.imread(str(source), cv2.IMREAD_GRAYSCALE)
        out = cv2.threshold(gray, 0, 255, cv2.THRESH_OTSU)[1]
        cv2.imwrite(str(theirs), out)
        name, peer = "OpenCV", lambda: cv2.threshold(gray, 0, 255, cv2.THRESH_OTSU, out)

    own: list[float] = []
    other: list[float] = []
    for _ in range(ROUNDS):
        timer = programs / "time_pixwind"
        own += common.printed_times(timer, "host", "cpu", 4 * RUNS, source, options, ours)
        other += times_of(peer)
    subprocess.run([programs / "pixwind", theirs, "-strip", theirs], check=True)
    same = "yes" if ours.read_bytes() == theirs.read_bytes() else "no"
    lead = median(other) / median(own)
    return [title, f"{median(own):.2f}", f"{median(other):.2f} ({name})", f"{lead:.1f}x", same]


def main() -> None:
    args = common.parse_arguments(__doc__)
    with tempfile.TemporaryDirectory() as name:
        sources = common.page_sources(args.bin / "pixwind", args.page, Path(name))
        rows = [
            measure(title, args.bin, sources[kind], options)
            for title, (kind, options) in common.PAGE_WORK.items()
            if args.only in title
        ]
    common.print_table(["2560x3328 page, ms", "pixwind", "peer", "lead", "same pixels"], rows)
    if args.only in "OCR":
        print()
        ocr.print_errors(args.bin / "pixwind")


if __name__ == "__main__":
    main()
