"""Every compiler, C library and processor gives the pixels that hashes.txt records."""

import hashes


def test_the_pixels_are_the_recorded_ones(pixwind):
    assert not hashes.differences([pixwind.path]), "if the change is meant, run `make hashes`"
