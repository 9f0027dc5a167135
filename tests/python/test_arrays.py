"""Arrays, tensors and Pillow images in; arrays out."""

import tracemalloc

import numpy as np
import PIL.Image
import PIL.ImageOps
import pytest

import pixwind
from pixwind import Pipeline
from samples import assert_same, load, noise, save

SOFTEN = Pipeline("-blur 0x1")
DTYPES = [np.uint8, np.uint16, np.float32, bool]


def unaligned(array):
    memory = np.empty(array.nbytes + 1, np.uint8)[1:].view(array.dtype).reshape(array.shape)
    memory[...] = array
    return memory


def inside_larger(array):
    larger = np.pad(array, [(2, 3), (4, 1)] + [(0, 0)] * (array.ndim - 2))
    return larger[2:-3, 4:-1]


# Each gives the same values in other memory.
LAYOUTS = {
    "fortran": np.asfortranarray,
    "rows backwards": lambda a: a[::-1].copy()[::-1],
    "columns backwards": lambda a: a[:, ::-1].copy()[:, ::-1],
    "last axis backwards": lambda a: a[..., ::-1].copy()[..., ::-1],
    "every other row": lambda a: np.repeat(a, 2, axis=0)[::2],
    "every other sample": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "cropped": inside_larger,
    "unaligned": unaligned,
    "byte-swapped": lambda a: a.astype(a.dtype.newbyteorder()),
}


class Tensor:
    """Speaks only DLPack."""

    def __init__(self, array, device=1):
        self.__dlpack__ = array.__dlpack__
        self.__dlpack_device__ = lambda: (device, 0)


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(9, 13), (9, 13, 1), (1, 1), (1, 9), (9, 1)])
def test_gray_keeps_its_shape_and_dtype(shape, dtype):
    array = noise(shape, dtype)
    assert_same(Pipeline("-flop")(array), array[:, ::-1])


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("shape", [(11, 14), (11, 14, 3)])
@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_memory_layout_in_and_out(layout, shape, dtype):
    array = noise(shape, dtype)
    want = Pipeline("-flip")(array)
    assert np.array_equal(want.astype(dtype), array[::-1])
    assert_same(Pipeline("-flip")(LAYOUTS[layout](array)), want)
    out = LAYOUTS[layout](np.zeros_like(want))
    assert Pipeline("-flip")(array, out=out) is out
    assert np.array_equal(out, want)


def test_broadcast_and_overlapping_rows():
    row = noise((1, 20, 3))
    windows = np.lib.stride_tricks.sliding_window_view(noise((30,)), 20)
    for array in (
        np.broadcast_to(row, (8, 20, 3)),
        np.broadcast_to(row[:, :1], (8, 9, 3)),
        windows,
    ):
        assert not array.flags.writeable
        assert_same(SOFTEN(array), SOFTEN(array.copy()))


def test_true_is_white_and_floats_run_to_one():
    depth8 = Pipeline("-depth 8")
    assert depth8(np.array([[True, False]])).tolist() == [[255, 0]]
    assert depth8(np.array([[[True, False, True]]])).tolist() == [[[255, 0, 255]]]
    assert depth8(np.array([[0, 0.2, 1]], np.float32)).tolist() == [[0, 51, 255]]
    assert_same(Pipeline("-otsu")(np.array([[9, 240, 240]], np.uint8)), np.array([[0, 1, 1]], bool))


def test_the_result_drops_or_gains_the_channel_axis():
    assert Pipeline("-colorspace Gray")(noise((5, 6, 3))).shape == (5, 6)
    assert Pipeline("-alpha on")(noise((5, 6))).shape == (5, 6, 2)


@pytest.mark.parametrize("layout", ["rows backwards", "every other row", "cropped"])
def test_whole_rows_are_not_copied(layout):
    array, out = (LAYOUTS[layout](noise((500, 500, 3))) for _ in range(2))

    def peak_bytes(given):
        tracemalloc.start()
        SOFTEN(given, out=out)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return peak

    assert peak_bytes(array) < array.nbytes / 10 < peak_bytes(array[:, ::-1])


def test_a_result_is_an_ordinary_array_that_outlives_others():
    array = noise((300, 300, 3))
    results = [Pipeline(f"-evaluate Set {value * 257}")(array) for value in range(4)]
    assert [np.unique(result).tolist() for result in results] == [[0], [1], [2], [3]]
    assert type(results[0]) is np.ndarray
    assert results[0].flags.writeable and results[0].flags.c_contiguous


@pytest.mark.parametrize(
    "dtype", [np.float64, np.int32, np.int8, np.float16, object, "U1", "u1,u1"]
)
def test_wrong_dtype(dtype):
    with pytest.raises(pixwind.DtypeError, match="uint8, uint16, float32"):
        SOFTEN(np.zeros((4, 4), dtype))


@pytest.mark.parametrize(
    "shape",
    [(), (5,), (2, 3, 5), (2, 3, 0), (2, 3, 3, 3), (0, 4), (4, 0, 3), (2**24, 1), (1, 2**40)],
)
def test_wrong_shape(shape):
    with pytest.raises(pixwind.ShapeError, match="must be"):
        SOFTEN(np.broadcast_to(np.uint8(0), shape))


def test_channels_first_gets_a_hint():
    with pytest.raises(pixwind.ShapeError, match="move the channels last"):
        SOFTEN(noise((3, 20, 30)))


@pytest.mark.parametrize("picture", [None, 3, {}, [[1, 2], [3, 4]], object()])
def test_what_is_no_picture(picture):
    with pytest.raises(pixwind.ArgumentTypeError, match="must be an array"):
        SOFTEN(picture)


def test_a_bad_out_says_what_was_expected_and_is_left_alone():
    array = noise((20, 30, 3))
    half = Pipeline("-resize 50%")
    frozen = np.zeros((10, 15, 3), np.uint8)
    frozen.flags.writeable = False
    folded = np.lib.stride_tricks.as_strided(np.zeros(99, np.uint8), (10, 15, 3), (1, 3, 1))
    for out, error, message in [
        (np.zeros((20, 30, 3), np.uint8), pixwind.ShapeError, r"\(10, 15, 3\), not \(20, 30, 3\)"),
        (np.zeros((10, 15), np.uint8), pixwind.ShapeError, r"\(10, 15, 3\)"),
        (np.zeros((10, 15, 3), np.uint16), pixwind.DtypeError, "uint8, not uint16"),
        (np.zeros((10, 15, 3)), pixwind.DtypeError, "uint8, not float64"),
        (frozen, pixwind.ReadOnlyError, "writable"),
        (array[5:15, :15], pixwind.OverlapError, "share memory"),
        (folded, pixwind.OverlapError, "itself"),
    ]:
        before = out.copy()
        with pytest.raises(error, match=message):
            half(array, out=out)
        assert_same(out, before)
    for out in ([], "out.png", PIL.Image.new("RGB", (15, 10)), pixwind.DeviceImage(frozen, "cpu")):
        with pytest.raises(pixwind.ArgumentTypeError, match="out must be an array"):
            half(array, out=out)


def test_out_may_lie_beside_the_input():
    both = noise((20, 60, 3))
    want = SOFTEN(both[:, :30])
    SOFTEN(both[:, :30], out=both[:, 30:])
    assert_same(both[:, 30:], want)


def test_tensors():
    array = noise()
    out = np.zeros_like(array)
    assert_same(SOFTEN(Tensor(array[:, ::2])), SOFTEN(array[:, ::2]))
    SOFTEN(array, out=Tensor(out))
    assert_same(out, SOFTEN(array))
    with pytest.raises(pixwind.ArgumentTypeError, match="on a GPU"):
        SOFTEN(Tensor(array, device=2))


@pytest.mark.parametrize(
    ("mode", "plain"),
    [(mode, mode) for mode in ("1", "L", "LA", "RGB", "RGBA")]
    + [(mode, "RGB") for mode in ("P", "CMYK", "YCbCr", "HSV", "RGBX")]
    + [("RGBa", "RGBA"), ("PA", "RGBA"), ("La", "LA")],
)
def test_pillow_modes(mode, plain):
    image = PIL.Image.fromarray(noise()).convert(plain).convert(mode)
    assert_same(Pipeline()(image), image.convert(plain))


def test_pillow_wide_samples():
    words, floats = noise((6, 7), np.uint16), noise((6, 7), np.float32)
    for array in (words, words.astype(">u2"), words.astype(np.int32)):
        assert_same(Pipeline()(PIL.Image.fromarray(array)), words)
    assert_same(Pipeline()(PIL.Image.fromarray(floats)), floats)
    with pytest.raises(pixwind.DtypeError, match="0 to 65535"):
        Pipeline()(PIL.Image.new("I", (2, 2), -1))


def test_pillow_transparency_and_metadata_come_along():
    palette = PIL.Image.fromarray(noise()).quantize(8)
    palette.save("keyed.png", transparency=3)
    with PIL.Image.open("keyed.png") as image:
        assert_same(Pipeline()(image), pixwind.read("keyed.png"))

    exif = PIL.Image.Exif()
    exif[0x0112] = 6
    with PIL.Image.open(save("turned.jpg", noise(), exif=exif, dpi=(300, 300))) as image:
        assert_same(Pipeline("-auto-orient")(image), np.rot90(load("turned.jpg"), -1))
        assert pixwind.Image(image).metadata.resolution == (300, 300, "inch")


def test_pillow_opens_a_file_as_read_does():
    words = noise((9, 12), np.uint16)
    files = [
        save("keyed.png", words, transparency=int(words[2, 3])),
        save("gray.png", noise((9, 12))),
        save("no_resolution.tif", noise()),
    ]
    half = Pipeline("-resize 50%")
    for file in files:
        with PIL.Image.open(file) as image:
            assert_same(half(image), half(file))
            assert pixwind.Image(image).metadata.resolution is None


def test_pillow_gets_the_orientation():
    image = pixwind.Image(noise(), pixwind.Metadata(orientation=6))
    assert_same(PIL.ImageOps.exif_transpose(image.to_pillow()), np.rot90(noise(), -1))
    upright = Pipeline("-auto-orient")(pixwind.encode(image, "png"))
    assert_same(PIL.ImageOps.exif_transpose(upright.to_pillow()), upright)


def test_a_list_of_pictures():
    one, other = noise(seed=1), noise(seed=2)
    assert_same(Pipeline("-append")([one, save("other.png", other)]), np.vstack([one, other]))
    for channel, image in enumerate(Pipeline("-separate").images(one)):
        assert_same(image, one[..., channel])
    with pytest.raises(pixwind.UsageError, match="gives 3 pictures"):
        Pipeline("-separate")(one)
