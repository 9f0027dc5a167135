"""Runs the main jobs on every device, and says how long they took and whether the pixels agree.

demo.py PIXWIND IMAGE FOLDER
"""

import json
import subprocess
import sys
import time
from pathlib import Path

JOBS = [("-resize 25% -unsharp 0x1 -quality 85", "small.jpg"), ("-blur 0x8", "soft.png")]


def output_of(*command: str | Path) -> bytes:
    done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(done.returncode)  # pixwind has said why
    return done.stdout


def main() -> int:
    pixwind, image, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
    folder.mkdir(parents=True, exist_ok=True)
    devices = [d for d in json.loads(output_of(pixwind, "devices", "--json")) if d["usable"]]
    all_agree = True
    for options, name in JOBS:
        print(f"\npixwind {image} {options} {folder / name}")
        first = None
        for device in devices:
            command = [pixwind, "--device", device["id"], image, *options.split()]
            # This run also fills the driver's cache of compiled kernels.
            pixels = output_of(*command, "pam:-")
            first = first or pixels
            start = time.perf_counter()
            output_of(*command, folder / name)
            elapsed_ms = 1000 * (time.perf_counter() - start)
            verdict = "same pixels" if pixels == first else "PIXELS DIFFER"
            all_agree &= pixels == first
            print(f"  {device['id']:<9} {elapsed_ms:7.0f} ms  {verdict}  {device['name']}")
    if not any(device["gpu"] for device in devices):
        print("\nNo GPU here. OpenCL on a CPU checks the kernels, and says nothing of GPU speed.")
    return 0 if all_agree else 1


if __name__ == "__main__":
    sys.exit(main())
