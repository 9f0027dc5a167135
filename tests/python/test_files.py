"""Reading and writing, Image, Pages and DeviceImage."""

import copy
import errno
import io
import os
import pickle
import warnings
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import pixwind
from pixwind import Metadata, Pipeline
from samples import assert_same, load, noise, save


def test_read_takes_paths_bytes_and_file_objects():
    array = noise()
    path = save(os.fsdecode(b"caf\xe9.png"), array)
    data = path.read_bytes()
    with path.open("rb") as file:
        for source in (
            path,
            str(path),
            np.str_(path),
            data,
            bytearray(data),
            memoryview(data),
            file,
        ):
            assert_same(pixwind.read(source), array)


def test_write_takes_paths_and_file_objects():
    array = noise()
    pixwind.write("a.png", array)
    pixwind.write(Path("b.dat"), array, "tiff")
    for name, buffering in (("c.bmp", -1), ("d.ppm", 0)):
        with open(name, "wb", buffering) as file:
            pixwind.write(file, array)
    memory = io.BytesIO()
    pixwind.write(memory, array, format="png")
    assert memory.getvalue() == pixwind.encode(array, "png") == Path("a.png").read_bytes()
    for name, kind in [("a.png", "PNG"), ("b.dat", "TIFF"), ("c.bmp", "BMP"), ("d.ppm", "PPM")]:
        with PIL.Image.open(name) as image:
            assert image.format == kind
            assert_same(image, array)
    assert pixwind.read(pixwind.encode(array, "jpg", quality=40)).metadata.origin.quality == 40


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16, np.float32, bool])
def test_every_dtype_survives_a_tiff(dtype):
    array = noise((9, 13), dtype)
    assert_same(pixwind.read(pixwind.encode(array, "tif")), array)


@pytest.mark.parametrize("name", ["null:a.png", "jpg:a.png", "a%d.png", "100%%.png", "a[0].png"])
def test_a_path_object_has_no_syntax(name):
    pixwind.write(Path(name), noise())
    assert os.listdir() == [name]
    assert_same(pixwind.read(Path(name)), load(name))


def test_a_str_has_the_command_lines_syntax():
    pixwind.write("tiff:pages", [noise(seed=0), noise(seed=1)])
    assert_same(pixwind.read("pages[1]"), noise(seed=1))
    for name in ("pages[1]", "tiff:pages", "xc:red", "-"):
        with pytest.raises(FileNotFoundError):
            pixwind.read(Path(name))


def test_failures_are_specific_and_leave_nothing():
    data = save("whole.png", noise()).read_bytes()
    with pytest.raises(pixwind.MissingFileError, match="absent.png") as caught:
        pixwind.read("absent.png")
    assert caught.value.errno == errno.ENOENT
    for action, error, message in [
        (lambda: pixwind.write("absent/a.png", noise()), FileNotFoundError, "absent/a.png"),
        (lambda: pixwind.read("."), IsADirectoryError, "irectory"),
        (lambda: pixwind.read(b""), pixwind.FormatError, "memory"),
        (lambda: Pipeline().run(data[:900], "a.png"), pixwind.FormatError, "memory"),
        (lambda: pixwind.write("a.xyz", noise()), pixwind.FormatError, "xyz"),
        (lambda: Pipeline("-limit width 9").run(data, "a.png"), pixwind.LimitError, "width"),
        (lambda: pixwind.read("whole.png\0"), pixwind.UsageError, "NUL"),
        (lambda: pixwind.read("\ud800"), pixwind.UsageError, "encoded"),
        (lambda: pixwind.read(io.StringIO("P1")), pixwind.ArgumentTypeError, "bytes"),
        (lambda: pixwind.read(noise()), pixwind.ArgumentTypeError, "a path"),
        (lambda: pixwind.write(noise(), "a.png"), pixwind.ArgumentTypeError, "a path"),
        (lambda: pixwind.write(io.StringIO(), noise(), "png"), pixwind.ArgumentTypeError, "binary"),
        (lambda: pixwind.write(io.BytesIO(), noise()), pixwind.UsageError, "needs a format"),
        (lambda: pixwind.write("a.png", noise(), "png:b"), pixwind.UsageError, "a word"),
        (lambda: pixwind.write("a.png", []), pixwind.UsageError, "no "),
    ]:
        with pytest.raises(error, match=message) as caught:
            action()
        assert isinstance(caught.value, pixwind.Error)
        again = pickle.loads(pickle.dumps(caught.value))
        assert (type(again), str(again)) == (type(caught.value), str(caught.value))
    assert os.listdir() == ["whole.png"]


def test_a_warning_points_at_the_caller():
    data = save("a.jpg", noise()).read_bytes()
    damaged = data[:20] + b"junk" + data[20:]  # after the JFIF segment
    with pytest.warns(pixwind.PixwindWarning) as caught:
        assert_same(pixwind.read(damaged), load("a.jpg"))
    assert caught[0].filename == __file__
    with warnings.catch_warnings(action="error"):
        Pipeline("-quiet")(damaged)
        with pytest.raises(pixwind.PixwindWarning):
            Pipeline().encode(damaged, "png")


def test_an_image_lends_its_pixels_without_a_copy():
    image = pixwind.read(save("a.png", noise((5, 7, 3))))
    assert (image.height, image.width, image.channels, image.dtype) == (5, 7, 3, np.uint8)
    assert repr(image) == "<pixwind.Image 7x5 RGB uint8>"
    views = [np.asarray(image), np.asarray(memoryview(image)), np.from_dlpack(image)]
    assert all(np.shares_memory(view, views[0]) and view.shape == (5, 7, 3) for view in views)
    assert not np.shares_memory(np.array(image), views[0])
    assert_same(PIL.Image.fromarray(image), views[0])
    del image
    pixwind.read(save("b.png", noise((5, 7, 3), seed=1)))
    assert_same(views[1], noise((5, 7, 3)))


def test_metadata_is_carried_written_and_pickled():
    metadata = Metadata(comment="né", xmp=b"<x/>", resolution=(300, 150), orientation=3)
    image = Pipeline("-negate")(pixwind.Image(noise(), metadata))
    assert image.metadata == metadata
    stored = pixwind.read(pixwind.encode(image, "jpg", quality=80)).metadata
    assert stored.replace(exif=b"", origin=pixwind.Origin()) == metadata
    assert stored.origin == ("jpeg", "rgb", "jpeg", 80, (2, 2), None)
    assert Pipeline("-crop 5x6+7+8")(image).metadata.page == (53, 37, 7, 8)
    for other in (pickle.loads(pickle.dumps(image)), copy.deepcopy(image)):
        assert_same(other, image)
        assert other.metadata == metadata
    assert image.to_pillow().info["dpi"] == (300, 150)
    assert_same(image.to_pillow(), image)


@pytest.mark.parametrize(
    "fields",
    [
        {"orientation": 9},
        {"icc": "text"},
        {"comment": "\ud800"},
        {"resolution": 300},
        {"origin": (None,)},
        {"resolution": (float("nan"), 1)},
        {"resolution": (1, 1, "mile")},
        {"page": (2**70, 1)},
        {"origin": ("jpeg", "rgb", "jpeg", 80, (0, 0))},
    ],
)
def test_bad_metadata(fields):
    with pytest.raises(pixwind.Error):
        Metadata(**fields)


def test_jupyter_gets_a_png_of_a_screens_size():
    assert_same(load(io.BytesIO(pixwind.Image(noise())._repr_png_())), noise())
    wide = pixwind.Image(noise((8, 4096), np.float32))
    assert load(io.BytesIO(wide._repr_png_())).shape == (4, 2048)


def test_pages_are_a_lazy_sequence():
    arrays = [noise((10 + i, 20), dtype, i) for i, dtype in enumerate([np.uint8, bool, np.uint16])]
    pixwind.write("book.tif", arrays)
    for pages in (pixwind.Pages("book.tif"), pixwind.Pages(Path("book.tif").read_bytes())):
        assert len(pages) == 3 and pages.shape_of(-1) == (12, 20)
        assert pages.metadata_of(1).origin.compression == "group4"
        for index in (2, 0, -2, 0):
            assert_same(pages[index], arrays[index])
        assert [page.height for page in pages[::-2]] == [12, 10]
        with pytest.raises(IndexError):
            pages[3]
    Pipeline("-flip").run(pages[1:], "end.tif")
    for page, array in zip(pixwind.Pages("end.tif"), arrays[1:], strict=True):
        assert_same(page, array[::-1])


def test_a_damaged_page_fails_only_when_it_is_read():
    Pipeline("-compress Zip").run([noise(seed=0), noise(seed=1)], "book.tif")
    with PIL.Image.open("book.tif") as image:
        first_strip = image.tag_v2[273][0]
    data = bytearray(Path("book.tif").read_bytes())
    data[first_strip : first_strip + 64] = b"\xff" * 64
    pages = pixwind.Pages(data)
    assert_same(pages[1], noise(seed=1))
    with pytest.raises(pixwind.FormatError):
        pages[0]


def test_a_picture_stays_on_its_device(device):
    array = noise()
    there = pixwind.DeviceImage(pixwind.Image(array, Metadata(comment="kept")), device)
    result = Pipeline("-flip")(Pipeline("-negate")(there))
    assert isinstance(result, pixwind.DeviceImage) and result.device.startswith(device)
    assert result.device in [each.id for each in pixwind.devices()]
    assert (result.shape, result.dtype, result.metadata.comment) == (array.shape, np.uint8, "kept")
    want = 255 - array[::-1]
    pixwind.write("a.png", result)
    for got in (result.download(), result.download(np.empty_like(array)), result, load("a.png")):
        assert_same(got, want)
    with pytest.raises(TypeError, match="download"):
        pickle.dumps(result)


def test_read_keeps_the_background_that_a_file_names():
    palette = PIL.Image.fromarray(noise()).quantize(8)
    palette.save("named.gif", background=3, optimize=False)
    image, turn = pixwind.read("named.gif"), Pipeline("-rotate 20")
    assert image.metadata.origin.background == (*palette.getpalette()[9:12], 255)
    assert_same(turn(image), turn("named.gif"))
    assert np.asarray(turn(image))[0, 0].tolist() == palette.getpalette()[9:12]


def test_pages_outlast_a_change_of_folder(monkeypatch):
    pixwind.write("two.tif", [noise(seed=1), noise(seed=2)])
    pages = pixwind.Pages("two.tif")
    os.mkdir("elsewhere")
    monkeypatch.chdir("elsewhere")
    assert_same(pages[1], noise(seed=2))


def test_an_image_takes_a_device_images_metadata():
    metadata = Metadata(palette_class=True)
    there = pixwind.DeviceImage(pixwind.Image(noise(), metadata), "cpu")
    assert pixwind.Image(there).metadata == metadata


def test_a_file_in_text_mode_is_refused():
    with save("a.png", noise()).open() as file, pytest.raises(TypeError, match="one of bytes"):
        pixwind.read(file)


def test_a_path_in_a_pipeline_is_no_option_or_prefix():
    for name in ("xc:red", "-flip"):
        save(name, noise(), format="png")
        assert_same(Pipeline([Path(name)])(), noise())
        assert_same(Pipeline().read_file(Path(name))(), noise())
