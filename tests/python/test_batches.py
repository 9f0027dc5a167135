"""Many inputs in one call, and what those who feed models reach for."""

import gc
import io
import threading
from pathlib import Path

import numpy as np
import PIL.Image
import pytest

import pixwind
from pixwind import Pipeline
from samples import assert_same, load, noise, save

SMALL = Pipeline().resize((24, 16))
MEAN, STD = (0.5, 0.4, 0.3), (0.2, 0.3, 0.25)


def mixed_inputs():
    PIL.Image.fromarray(noise((30, 40, 4))).convert("CMYK").save("cmyk.jpg")
    colour = save("colour.jpg", noise((50, 70, 3)))
    return [
        colour,
        save("gray.jpg", noise((33, 21))).read_bytes(),
        np.fromfile(save("alpha.png", noise((20, 20, 4))), np.uint8),
        "cmyk.jpg",
        noise((40, 40, 3), np.uint16),
    ]


def one_by_one(inputs, pipeline=SMALL):
    results = [np.atleast_3d(pipeline(one, device="cpu")) for one in inputs]
    results = [r if r.dtype == np.uint8 else np.round(r / 257).astype(np.uint8) for r in results]
    return np.stack([np.broadcast_to(result[..., :3], (16, 24, 3)) for result in results])


def test_a_batch_has_each_inputs_own_result(device):
    inputs = mixed_inputs()
    want = one_by_one(inputs)
    assert_same(SMALL.batch(inputs, device=device, layout="NHWC", dtype=np.uint8), want)

    floats = (want / np.float32(255) - np.float32(MEAN)) / np.float32(STD)
    for dtype in ("float32", "float16"):
        batch = SMALL.batch(inputs, device=device, dtype=dtype, mean=MEAN, std=STD)
        assert (batch.shape, batch.device, len(batch)) == ((5, 3, 16, 24), "cpu", 5)
        assert_same(np.from_dlpack(batch), floats.transpose(0, 3, 1, 2).astype(dtype))


@pytest.mark.parametrize("std", [1e-6, 3e-3, 7, 2e4, -1e9])
def test_halves_round_as_numpys_do(std):
    levels = np.arange(256, dtype=np.uint8).reshape(16, 16)
    got = np.asarray(Pipeline().batch([levels], dtype="float16", mean=0.4, std=std))[0, 1]
    with np.errstate(over="ignore"):
        want = ((levels / np.float32(255) - np.float32(0.4)) / np.float32(std)).astype(np.float16)
    assert_same(got.view(np.uint16), want.view(np.uint16))


def test_each_sample_has_its_own_crop_and_flip(device):
    path = save("a.jpg", noise((50, 70, 3)))
    crops, flips = [(5, 9, 40, 30), None, np.array([0, 0, 70, 1])], [True, True, False]
    got = SMALL.batch(
        [path] * 3, device=device, layout="NHWC", dtype="uint8", crops=crops, flips=flips
    )
    pixels = np.asarray(pixwind.read(path))
    assert_same(
        got, [SMALL(pixels[9:39, 5:45])[:, ::-1], SMALL(pixels)[:, ::-1], SMALL(pixels[:1])]
    )


def test_a_bad_sample_is_named_or_skipped(device):
    good = save("a.png", noise())
    inputs, crops = (
        [good, b"junk", "absent.jpg", good, good],
        [None, None, None, (50, 0, 9, 9), None],
    )
    with pytest.raises(pixwind.FormatError, match="sample 1"):
        SMALL.batch(inputs, device=device)
    batch = SMALL.batch(
        inputs, device=device, layout="NHWC", dtype="uint8", crops=crops, skip_bad=True
    )
    assert batch.indices == [0, 4] and "does not lie inside" in str(batch.skipped[3])
    assert isinstance(batch.skipped[2], FileNotFoundError)
    assert_same(batch, one_by_one([good, good]))
    assert np.asarray(SMALL.batch([b"junk"], device=device, skip_bad=True)).size == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"layout": "CHW"}, "layout"),
        ({"dtype": "int32"}, "dtype"),
        ({"dtype": "uint8", "mean": 0.5}, "floats"),
        ({"std": (1, 0, 1)}, "not 0"),
        ({"mean": (1, 2)}, "one number or three"),
        ({"flips": [True]}, "one crop and one flip"),
        ({"crops": [None, (1, 2, 3)]}, "x, y, width, height"),
        ({"skip_bad": True}, "sample 0 comes out as 9x9, and sample 1 as 8x9"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(pixwind.UsageError, match=message):
        Pipeline().batch([noise((9, 9)), noise((9, 8))], **arguments)


def test_a_consumer_keeps_the_memory():
    array = np.from_dlpack(SMALL.batch([noise()] * 300))
    want = array.copy()
    gc.collect()
    SMALL.batch([noise(seed=1)] * 300)
    assert_same(array, want)


def test_batches_come_in_order_and_are_made_ahead():
    taken = []

    def pictures():
        for seed in range(7):
            taken.append(seed)
            yield b"junk" if seed == 3 else noise(seed=seed)

    options = {"layout": "NHWC", "dtype": "uint8", "skip_bad": True}
    batches = SMALL.batches(pictures(), 2, ahead=1, flips=(n == 6 for n in range(7)), **options)
    first = next(batches)
    assert taken == [0, 1, 2, 3]
    rest = list(batches)
    assert [batch.indices for batch in (first, *rest)] == [[0, 1], [2], [4, 5], [6]]
    assert_same(np.asarray(rest[-1])[0], SMALL(noise(seed=6))[:, ::-1])
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("pixwind")]
    with pytest.raises(pixwind.UsageError, match="one crop and one flip"):
        list(SMALL.batches([noise()] * 3, 2, flips=[True] * 2))


def test_run_many_gives_a_result_for_each_file(device):
    save("a.jpg", noise())
    pixwind.write("pages.tif", [noise()] * 2)
    fractions = []
    pairs = [("a.jpg", Path("a%d.png")), ("absent.png", "b.png"), ("pages.tif", "c.png")]
    done, failed, pages = SMALL.run_many(pairs, device=device, progress=fractions.append)
    assert done.outputs == (Path("a%d.png"),) and fractions[-1] == 1
    assert_same(load("a%d.png"), SMALL("a.jpg"))
    assert isinstance(failed.error, pixwind.MissingFileError) and not failed.outputs
    assert pages.outputs == (Path("c-0.png"), Path("c-1.png"))


@pytest.mark.parametrize("mode", ["RGB", "RGBA", "L", "LA"])
@pytest.mark.parametrize("shape", [(9, 7), (9, 7, 2), (9, 7, 3), (9, 7, 4)])
def test_reading_in_a_mode_gives_pillows_pixels(mode, shape):
    data = save("a.png", noise(shape)).read_bytes()
    got, want = (
        np.asarray(pixwind.read(data, mode=mode)),
        PIL.Image.open(io.BytesIO(data)).convert(mode),
    )
    assert (got.shape, got.dtype) == (np.asarray(want).shape, np.uint8)
    assert np.abs(got.astype(int) - want).max() <= (1 if "L" in mode else 0)


def test_other_libraries_words_for_resizing():
    assert Pipeline().resize((30, 20)) == Pipeline("-resize 30x20!")
    for name, ours in (("nearest", "Point"), ("bilinear", "Triangle"), ("BICUBIC", "Catrom")):
        assert Pipeline().filter(name) == Pipeline(f"-filter {ours}")


def test_a_gpus_tensor_is_fetched_but_never_written(monkeypatch):
    monkeypatch.setattr("pixwind._arrays._CUDA_DEVICE_FILES", ("/dev/null",))

    class OnCuda:
        def __dlpack_device__(self):
            return 2, 0

        def __dlpack__(self, *, dl_device=None, **request):
            assert dl_device == (1, 0)
            return noise().__dlpack__(**request)

    assert_same(SMALL(OnCuda()), SMALL(noise()))
    with pytest.raises(pixwind.ArgumentTypeError, match="CPU's memory"):
        Pipeline()(noise(), out=OnCuda())
