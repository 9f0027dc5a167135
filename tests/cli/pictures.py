"""The small inputs of the command-line tests, and reading results back without pixwind."""

import shlex
from pathlib import Path

import numpy as np
from PIL import Image

HERE = Path(__file__).parent
EXPECTED = HERE / "magick_results.npz"
WIDTH, HEIGHT = 15, 11
TUPLE_TYPES = {1: "GRAYSCALE", 2: "GRAYSCALE_ALPHA", 3: "RGB", 4: "RGB_ALPHA"}


def noise(channels, width=WIDTH, height=HEIGHT, top=255):
    """Noise over a ramp, with some black and white. RandomState never changes its stream."""
    random = np.random.RandomState(channels)
    ramp = np.linspace(-0.1, 0.5, width)[None, :, None]
    values = np.clip(ramp + 0.7 * random.rand(height, width, channels), 0, 1)
    return np.round(values * top).astype(np.uint8 if top == 255 else np.uint16)


def write_pam(path, pixels):
    height, width, channels = pixels.shape
    top = np.iinfo(pixels.dtype).max
    head = f"P7\nWIDTH {width}\nHEIGHT {height}\nDEPTH {channels}\nMAXVAL {top}\n"
    head += f"TUPLTYPE {TUPLE_TYPES[channels]}\nENDHDR\n"
    path.write_bytes(head.encode() + pixels.astype(pixels.dtype.newbyteorder(">")).tobytes())
    return path


def read_pam(path):
    head, _, body = path.read_bytes().partition(b"ENDHDR\n")
    fields = dict(line.split(" ", 1) for line in head.decode().splitlines() if " " in line)
    shape = [int(fields[key]) for key in ("HEIGHT", "WIDTH", "DEPTH")]
    wide = int(fields["MAXVAL"]) > 255
    samples = np.frombuffer(body, ">u2" if wide else "u1").reshape(shape)
    return samples.astype(np.uint16 if wide else np.uint8)


def write_inputs(folder):
    """Each input's path, by the name that magick_cases.txt has for it."""
    pictures = {"gray": noise(1), "ga": noise(2), "rgb": noise(3), "rgba": noise(4)}
    pictures["rgb16"] = noise(3, top=65535)
    pictures["wide"] = noise(3, 83, 47)
    # Noise alone would blur to a flat gray, so these have sharp-edged blocks too.
    for name, channels in (("large", 3), ("largegray", 1), ("largergba", 4)):
        blocks = noise(channels, 16, 12).repeat(25, axis=0).repeat(25, axis=1)
        pictures[name] = blocks // 4 * 3 + noise(channels, 400, 300) // 4
    paths = {name: write_pam(folder / f"{name}.pam", pixels) for name, pixels in pictures.items()}
    paths["palette"] = folder / "palette.png"
    Image.fromarray(noise(1)[..., 0]).save(paths["palette"])
    return paths


def recorded_part(pixels):
    """What is kept of a result: of a large one a sparse grid, with its last row and column."""
    if pixels.shape[0] * pixels.shape[1] < 10_000:
        return pixels
    rows, columns = (np.linspace(0, side - 1, 37).astype(int) for side in pixels.shape[:2])
    return pixels[np.ix_(rows, columns)]


def magick_cases():
    """For each case: its key in EXPECTED, its input, its options and the share that must agree."""
    for line in (HERE / "magick_cases.txt").read_text().splitlines():
        if line and not line.startswith("#"):
            names, share, options = line.split(maxsplit=2)
            for name in names.split(","):
                yield f"{name} {options}", name, shlex.split(options), float(share)
