"""What recorded pixels cannot show of expressions, distortions and effects."""

import numpy as np
import pytest

import pictures


@pytest.fixture
def result(pixwind, tmp_path):
    def run(*words):
        pixwind(*words, "-depth", "8", "out.pam")
        return pictures.read_pam(tmp_path / "out.pam").astype(int)

    return run


@pytest.mark.parametrize(
    "expression, message",
    [
        ("u+", "at the end"),
        ("(u", "expected ')'"),
        ("u u", "expected an operator at 'u'"),
        ("sine(u)", "did you mean sin"),
        ("pow(u)", "takes 2 arguments"),
        ("nothing*2", "'nothing' is no symbol"),
        ("v", "no picture 1 in a list of 1"),
        ("u[i]", "the same for all pixels"),
        ("j0(u)", "the same for all pixels"),
        ("u.size", "a picture has no 'size'"),
        ("(" * 200 + "u" + ")" * 200, "nests more than"),
        ("-" * 200 + "u", "nests more than"),
        ("u" + "+u" * 1000, "chains more than"),
        ("u;" * 40_000, "longer than"),
        ("while(1, 1)", "steps"),
        ("xx=u; while(xx<9, xx=xx*xx+0.1); xx", "a loop needs a limit"),
        ("for(kk=0, kk<2000, p[kk,0]; kk++)", "reads more than"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_expression_is_refused(pixwind, inputs, tmp_path, expression, message):
    status = 2 if "than" not in message and message not in ("steps", "a loop needs a limit") else 1
    assert message in pixwind(inputs["rgb"], "-fx", expression, "out.pam", status=status).stderr
    assert not (tmp_path / "out.pam").exists()


@pytest.mark.parametrize(
    "words, message",
    [
        (["-distort", "Perspective", "0,0 0,0 1,1 1,1 2,2 2,2 3,3 3,3"], "one line"),
        (["-distort", "Affine", "1,2,3"], "pairs of points"),
        (["-distort", "SRT", "0 30"], "not 0"),
        (["-distort", "AffineProjection", "1,2,2,4,0,0"], "flatten"),
        (["-distort", "Polar", "3,5"], "outer radius"),
        (["-shear", "90"], "multiple of 90"),
        (["-frame", "3x3+2+2"], "bevels"),
        (["(", "+clone", ")", "-hald-clut"], "not 15x11"),
    ],
)
def test_impossible_geometry_is_refused(pixwind, inputs, words, message):
    assert message in pixwind(inputs["rgb"], *words, "null:", status=2).stderr


def test_an_expression_from_a_file(result, inputs, tmp_path):
    (tmp_path / "negate.fx").write_text("white = 1;\nwhite - u\n")
    assert (result(inputs["rgb"], "-fx", "@negate.fx") == 255 - pictures.noise(3)).all()


def test_a_wide_neighbourhood_is_cut_into_several_programs(result, inputs):
    loops = "sum=0; for(yy=-3, yy<4, for(xx=-3, xx<4, sum+=p[xx,yy]; xx++); yy++); sum/49"
    assert (
        result(inputs["rgb"], "-fx", loops) == result(inputs["rgb"], "-statistic", "Mean", 7)
    ).all()


def test_rand_is_uniform_and_follows_the_seed(result):
    def drawn(seed):
        return result("-size", "100x100", "xc:", "-seed", seed, "-fx", "(rand()-rand()+1)/2")

    first = drawn(1)
    assert (first == drawn(1)).all()
    assert (first != drawn(2)).mean() > 0.9
    assert first.mean() == pytest.approx(127.5, abs=1)
    assert first.std() == pytest.approx(255 / 24**0.5, rel=0.02)


def test_spread_stays_within_its_radius(result):
    moved = result("-size", "256x40", "xc:black", "-fx", "i/255", "-seed", 1, "-spread", 4)
    shifts = (moved[..., 0] - np.arange(256))[:, 8:-8]
    assert np.abs(shifts).max() <= 5
    assert shifts.std() == pytest.approx(9 / 12**0.5, rel=0.05)


def test_a_random_threshold_keeps_the_mean(result):
    dots = result("-size", "100x100", "xc:gray(64)", "-seed", 1, "-random-threshold", "0x100%")
    assert set(np.unique(dots)) == {0, 255}
    assert dots.mean() == pytest.approx(64, abs=4)


def test_a_picture_in_another_space_is_written_in_rgb(pixwind, inputs, tmp_path):
    for space in ("HSL", "Lab", "YUV"):
        pixwind(inputs["rgb"], "-colorspace", space, "out.pam")
        written = pictures.read_pam(tmp_path / "out.pam").astype(int)
        assert np.abs(written - pictures.noise(3)).max() <= 1


def test_connected_components_are_listed_by_size(pixwind, tmp_path):
    page = np.zeros((6, 9, 1), np.uint8)
    page[1:3, 1:4] = page[3, 4] = page[5, 8] = 255
    source = pictures.write_pam(tmp_path / "page.pam", page)
    words = ["-define", "connected-components:verbose=true", "-connected-components"]
    assert pixwind(source, *words, 8, "null:").stdout.splitlines() == [
        "Objects (id: bounding-box centroid area mean-color):",
        "  0: 9x6+0+0 4.2,2.6 46 gray(0)",
        "  1: 4x3+1+1 2.3,1.7 7 gray(255)",
        "  2: 1x1+8+5 8.0,5.0 1 gray(255)",
    ]
    assert len(pixwind(source, *words, 4, "null:").stdout.splitlines()) == 5


def test_a_long_chain_is_one_program(pixwind, inputs):
    plan = pixwind("--explain", inputs["gray"], *["-negate"] * 2001, "out.pam").stderr
    assert plan.count("= point") == 1
