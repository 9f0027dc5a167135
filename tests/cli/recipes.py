"""Running the commands of recipes.txt, with ImageMagick or with pixwind."""

import re
import shlex
import subprocess
from collections.abc import Callable
from pathlib import Path

import numpy as np
from PIL import Image, PngImagePlugin

HERE = Path(__file__).parent
EXPECTED_TEXTS = HERE / "recipe_results.json"
EXPECTED_PIXELS = HERE / "recipe_results.npz"


def all_recipes() -> list[str]:
    lines = (HERE / "recipes.txt").read_text().splitlines()
    return [line for line in lines if line and not line.startswith("#")]


def waves(channels: int, width: int = 48, height: int = 36) -> Image.Image:
    """Smooth enough that a JPEG keeps it, and different when turned or mirrored."""
    y, x = np.mgrid[:height, :width]
    planes = [np.sin(x / (4 + c) + c) * np.cos(y / (7 - c) + x / 20) for c in range(channels)]
    values = np.clip(128 + 140 * np.dstack(planes), 0, 255).astype(np.uint8)
    return Image.fromarray(values.squeeze())


def write_inputs(folder: Path) -> None:
    photo = waves(3)
    photo.save(folder / "photo.png")
    photo.save(folder / "photo.jpg", quality=88)
    photo.save(folder / "coarse.jpg", qtables=[[2 + i // 4 for i in range(64)], [9] * 64])
    indexed = photo.convert("P")
    # Only some versions of Pillow fill the palette up to 256 colours.
    indexed.putpalette(bytes(indexed.getpalette() or []).ljust(3 * 256, b"\0"))
    indexed.save(folder / "palette.png")
    photo.save(
        folder / "pages.tif", save_all=True, append_images=[waves(3, 20, 10), waves(3, 9, 7)]
    )
    waves(1).save(folder / "gray.jpg")
    waves(4, 24, 18).save(folder / "logo.png")
    yellow = PngImagePlugin.PngInfo()
    yellow.add(b"bKGD", bytes([0, 250, 0, 240, 0, 10]))
    waves(4, 24, 18).save(folder / "yellow.png", pnginfo=yellow)
    waves(3, 24, 18).convert("P").save(folder / "keyed.gif", background=3, transparency=7)
    exif = Image.Exif()
    exif.update({0x010F: "Acme", 0x0112: 6})
    photo.save(folder / "turned.jpg", quality=95, subsampling=0, exif=exif, dpi=(300, 300))
    (folder / "folder").mkdir()


def contents(folder: Path) -> dict[str, bytes]:
    files = sorted(path for path in folder.rglob("*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def without_accidents(text: str, folder: Path) -> str:
    """Without the times, and with the files' names for their sizes, which encoders decide."""
    for name, data in contents(folder).items():
        text = re.sub(rf"(?<![\dx.+]){len(data)}(?![\dx.])", f"<bytes of {name}>", text)
    return re.sub(r"\d+\.\d+u \d+:\d+\.\d+", "<times>", text)


def traits(picture: Image.Image) -> dict[str, object]:
    found = {"format": picture.format, "size": list(picture.size)}
    if picture.format == "JPEG":
        found["tables"] = [sum(table) for table in picture.quantization.values()]
        found["sampling"] = [list(layer[1:3]) for layer in picture.layer]
        found["progressive"] = "progressive" in picture.info
        found["exif"] = "exif" in picture.info
    return found


def run(
    recipe: str, folder: Path, program: Callable[[str], list[str | Path]]
) -> tuple[dict[str, object], dict[str, np.ndarray]]:
    """What the recipe says and writes, and the pixels of the files, in a folder that is empty."""
    write_inputs(folder)
    before = contents(folder)
    steps = []
    for command in recipe.split(" && "):
        verb, *words = shlex.split(command)
        done = subprocess.run(
            [*program(verb), *words], cwd=folder, capture_output=True, text=True, timeout=120
        )
        measured = verb == "compare" and done.returncode < 2
        text = done.stderr if measured else without_accidents(done.stdout, folder)
        steps.append({"status": done.returncode, "text": text})
    written = [name for name, data in contents(folder).items() if data != before.get(name)]
    files = {name: Image.open(folder / name) for name in written}
    outcome = {"steps": steps, "files": {name: traits(file) for name, file in files.items()}}
    return outcome, {name: np.asarray(file.convert("RGBA")) for name, file in files.items()}
