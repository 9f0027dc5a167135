"""The typed findings of cleaned pages."""

import pickle

import numpy as np

import pixwind


def test_each_result_comes_with_its_findings():
    bordered = np.pad(np.full((300, 200), 230, np.uint8), 20)
    plain = np.full((60, 80), 230, np.uint8)
    pipeline = pixwind.Pipeline("-define clean:preview=50 -clean-page")
    (first, found), (second, nothing) = pipeline.run_with_findings([bordered, plain])
    assert np.asarray(first).min() == 230
    assert np.array_equal(second, plain)
    assert (found.page, found.repairs, found.tones) == (0, ["borders"], "gray")
    assert (nothing.page, nothing.repairs, nothing.right_skew) == (1, [], None)
    assert found.needs_review
    assert found.doubts == ["found no text"]
    assert found.skew == pixwind.PageAngle(0, 0)
    assert np.asarray(pixwind.read(found.preview_before)).shape == (50, 35)
    assert pickle.loads(pickle.dumps(found)) == found
    assert pipeline.explain([bordered, plain]).pages == [found, nothing]


def test_a_page_that_was_not_cleaned_has_none():
    [(_, found)] = pixwind.Pipeline("-negate").run_with_findings(np.zeros((4, 4), np.uint8))
    assert found is None
