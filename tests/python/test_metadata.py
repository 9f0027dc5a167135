"""Profiles, texts and colour tags by name, and what the library keeps as it was read."""

import ctypes
import io
import pickle

import numpy as np
import PIL.Image
import pytest

import pixwind
from pixwind import ColourTags, Frame, Metadata, Pipeline

IPTC = b"\x1c\2\x74\0\3(c)"
WHITE = np.full((4, 6, 3), 255, np.uint8)


def test_named_metadata_goes_through_a_file_and_a_pickle():
    tags = ColourTags(0.5, (0.3, 0.3, 0.6, 0.3, 0.3, 0.6, 0.1, 0.1), (12, 13, 0, 1))
    metadata = Metadata(profiles={"iptc": IPTC}, texts={"Title": "港"}, colour_tags=tags)
    stored = pixwind.read(pixwind.encode(pixwind.Image(WHITE, metadata), "png")).metadata
    assert stored.replace(origin=pixwind.Origin()) == metadata
    assert pickle.loads(pickle.dumps(stored)) == stored
    assert hash(stored) == hash(stored.replace())


def test_options_reach_named_metadata():
    image = pixwind.Image(WHITE, Metadata(profiles={"iptc": IPTC}, frame=Frame(8, loops=2)))
    result = Pipeline("+profile iptc -set Author Somebody")(image).metadata
    assert (result.profiles, result.texts) == ({}, {"Author": "Somebody"})
    assert result.frame == Frame(8, loops=2)


@pytest.mark.parametrize(
    "fields",
    [
        {"profiles": {"iptc": "text"}},
        {"texts": [("a", "b")]},
        {"colour_tags": (-1,)},
        {"colour_tags": ColourTags(cicp=(1, 2, 3, 256))},
        {"frame": Frame(1, 0)},
    ],
)
def test_bad_named_metadata(fields):
    with pytest.raises(pixwind.Error):
        Metadata(**fields)


def test_a_png_keeps_its_depth_and_channels():
    for array in (WHITE, np.full((4, 6, 4), 65535, np.uint16)):
        stored = pixwind.read(pixwind.encode(array, "png"))
        assert (stored.shape, stored.dtype) == (array.shape, array.dtype)


def test_cmyk_is_read_as_rgb():
    PIL.Image.new("CMYK", (2, 2), (255, 0, 0, 0)).save(file := io.BytesIO(), "TIFF")
    assert np.asarray(pixwind.read(file.getvalue()))[0, 0].tolist() == [0, 255, 255]


def test_a_ctypes_array_is_a_picture_and_one_with_gaps_goes_to_pillow():
    assert pixwind.Image((ctypes.c_uint8 * 3 * 2)()).shape == (2, 3)
    assert PIL.Image.fromarray(pixwind.Image(WHITE[::2])).size == (6, 2)


def test_pages_say_why_they_cannot_be_pickled():
    with pytest.raises(pixwind.Error, match="cannot be pickled"):
        pickle.dumps(pixwind.Pages(pixwind.encode(WHITE, "png")))
