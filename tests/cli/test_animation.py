"""Animations, judged by what Pillow shows of them."""

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageSequence

DELAYS = [100, 200, 30, 300]


def moving_ball(background=(240, 240, 250, 255), ink=(255, 0, 0, 255)):
    frames = []
    for step in range(4):
        frame = Image.new("RGBA", (60, 40), background)
        ImageDraw.Draw(frame).ellipse((5 + 9 * step, 11, 20 + 9 * step, 30), fill=ink)
        frames.append(frame)
    return frames


def save(frames, path, **options):
    frames[0].save(path, save_all=True, append_images=frames[1:], duration=DELAYS, **options)


def seen(picture):
    pixels = np.array(picture.convert("RGBA"))
    pixels[pixels[..., 3] == 0] = 0
    return pixels.tolist()


def played(path):
    """The frames as they show, and their delays in ms."""
    with Image.open(path) as file:
        return [
            (seen(frame), round(frame.info["duration"])) for frame in ImageSequence.Iterator(file)
        ]


def expected(frames):
    return list(zip(map(seen, frames), DELAYS, strict=True))


def stills(frames, folder):
    words = []
    for number, (frame, delay) in enumerate(zip(frames, DELAYS, strict=True)):
        frame.save(folder / f"{number}.png")
        words += ["-delay", delay // 10, f"{number}.png"]
    return words


@pytest.fixture
def ball(tmp_path):
    save([frame.convert("RGB") for frame in moving_ball()], tmp_path / "in.gif", loop=2)
    return moving_ball()


@pytest.mark.parametrize("output", ["gif", "webp", "apng"])
@pytest.mark.parametrize("source", ["gif", "webp", "png"])
def test_any_animation_becomes_any_other(pixwind, tmp_path, source, output):
    frames = moving_ball()
    loop = 2 if source == "gif" else 3  # a GIF counts the repeats
    save(
        [frame.convert("RGB") for frame in frames],
        tmp_path / f"in.{source}",
        loop=loop,
        lossless=True,
    )
    assert not pixwind(f"in.{source}", "-quality", 100, f"out.{output}").stderr
    assert played(tmp_path / f"out.{output}") == expected(frames)
    assert Image.open(tmp_path / f"out.{output}").info["loop"] == (2 if output == "gif" else 3)


@pytest.mark.parametrize(
    "method", ["Coalesce", "Optimize", "OptimizeFrame", "OptimizeTransparency"]
)
@pytest.mark.parametrize(("output", "alpha"), [("gif", 255), ("webp", 100), ("apng", 100)])
def test_what_moves_over_nothing_leaves_no_trail(pixwind, tmp_path, method, output, alpha):
    frames = moving_ball((0, 0, 0, 0), (255, 0, 0, alpha))
    inputs = stills(frames, tmp_path)
    pixwind("-dispose", "Background", *inputs, "-layers", method, "-quality", 100, f"out.{output}")
    assert played(tmp_path / f"out.{output}") == expected(frames)


def test_frames_come_as_stored_and_coalesce_makes_them_whole(pixwind, ball):
    def pages(*options):
        return pixwind("in.gif", *options, "-format", "%wx%h%O:%T ", "info:").stdout.split()

    stored = ["60x40+0+0:10", "25x20+5+11:20", "25x20+14+11:3", "25x20+23+11:30"]
    assert pages() == stored
    assert pages("-coalesce") == [f"60x40+0+0:{delay // 10}" for delay in DELAYS]
    assert pages("-coalesce", "-deconstruct") == stored
    assert pages("-coalesce", "-layers", "Optimize", "-strip") == stored


def test_whole_frames_may_be_asked_for_in_any_order(pixwind, tmp_path, ball):
    pixwind("in.gif", "-coalesce", "-reverse", "back.gif")
    assert played(tmp_path / "back.gif") == expected(ball)[::-1]
    pixwind("in.gif", "-coalesce", "-delete", "0-2", "last.png")
    assert seen(Image.open(tmp_path / "last.png")) == seen(ball[3])
    pixwind(
        "in.gif",
        "-coalesce",
        "(",
        "-clone",
        "2,1",
        ")",
        "-layers",
        "Optimize",
        "-strip",
        "both.gif",
    )
    assert played(tmp_path / "both.gif") == expected(ball) + expected(ball)[2:0:-1]


def test_disposing_to_the_previous_brings_back_what_was_covered(pixwind, tmp_path):
    words = ["-size", "3x1", "xc:blue", "-size", "1x1", "-dispose", "Previous"]
    words += ["xc:red", "(", "xc:lime", "-repage", "+2+0", ")"]
    pixwind(*words, "-coalesce", "-append", "-depth", 8, "rgb:out")
    red, lime, blue = b"\xff\0\0", b"\0\xff\0", b"\0\0\xff"
    assert (tmp_path / "out").read_bytes() == blue * 3 + red + blue * 4 + lime


@pytest.mark.parametrize(
    ("words", "delays"),
    [
        ("-delay 5 in.gif", "5 5 5 5"),
        ("-delay 1x4 in.gif", "25 25 25 25"),
        ("-delay 15> in.gif", "10 15 3 15"),
        ("in.gif -set delay 15<", "15 20 15 30"),
        ("in.gif -set delay %[fx:t==0?200:10]", "200 10 10 10"),
        ("-delay 5 +delay in.gif", "10 20 3 30"),
        ("in.gif -coalesce ( -clone 3,3 ) -layers RemoveDups", "10 20 3 90"),
        ("-delay 0 in.gif[0] +delay in.gif[1-2] -layers RemoveZero", "20 3"),
    ],
)
def test_delays(pixwind, ball, words, delays):
    pixwind(*words.split(), "out.gif")
    assert pixwind("out.gif", "-format", "%T ", "info:").stdout.strip() == delays


def test_a_delay_that_comes_too_late_is_told_of(pixwind, ball):
    assert "-set delay" in pixwind("in.gif", "-delay", 5, "out.gif").stderr


@pytest.mark.parametrize(("loop", "stored"), [(0, 0), (1, None), (5, 4)])
def test_loop_counts_the_plays(pixwind, tmp_path, ball, loop, stored):
    pixwind("in.gif", "-loop", loop, "out.gif")
    assert Image.open(tmp_path / "out.gif").info.get("loop") == stored


def test_a_mark_is_laid_on_every_frame(pixwind, tmp_path, ball):
    mark = ["null:", "-size", "4x4", "xc:lime", "-gravity", "SouthEast", "-geometry", "+2+1"]
    pixwind("in.gif", "-coalesce", *mark, "-layers", "Composite", "out.gif")
    for frame in ball:
        frame.paste("lime", (54, 35, 58, 39))
    assert played(tmp_path / "out.gif") == expected(ball)


def test_merge_and_trim_bounds_make_room_for_all(pixwind):
    words = [
        "-size",
        "4x4",
        "xc:red",
        "-repage",
        "-2+3",
        "(",
        "xc:blue",
        "-repage",
        "+5+1",
        ")",
        "-format",
    ]
    trimmed = pixwind(*words, "%g ", "-layers", "TrimBounds", "info:").stdout
    assert trimmed == "11x6+0+2 11x6+7+0 "
    assert pixwind(*words, "%wx%h%O", "-layers", "Merge", "info:").stdout == "11x6-2+1"


def test_a_frame_that_is_cut_off_is_told_of(pixwind):
    assert (
        "TrimBounds" in pixwind("-size", "4x4", "xc:red", "-size", "9x9", "xc:blue", "o.gif").stderr
    )


def test_an_animated_png_stays_one_file(pixwind, tmp_path):
    save(moving_ball(), tmp_path / "sticker.png")
    pixwind("mogrify", "-flop", "sticker.png")
    mirrored = [frame.transpose(Image.FLIP_LEFT_RIGHT) for frame in moving_ball()]
    assert played(tmp_path / "sticker.png") == expected(mirrored)
    assert "first of the 4 frames" in pixwind("sticker.png", "still.jpg").stderr
    pixwind("sticker.png", "%d.png")
    names = ["0.png", "1.png", "2.png", "3.png", "sticker.png", "still.jpg"]
    assert sorted(path.name for path in tmp_path.iterdir()) == names


def test_the_bytes_do_not_depend_on_the_threads(pixwind, tmp_path, ball):
    for threads in 1, 3:
        pixwind(
            "--threads",
            threads,
            "in.gif",
            "-coalesce",
            "-seed",
            1,
            "+noise",
            "Gaussian",
            f"{threads}.gif",
        )
    assert (tmp_path / "1.gif").read_bytes() == (tmp_path / "3.gif").read_bytes()


def test_the_first_frame_of_a_webp_is_the_whole_canvas(pixwind, tmp_path):
    frames = moving_ball(background=(0, 0, 0, 0))
    save(frames, tmp_path / "in.webp", lossless=True)
    pixwind("in.webp[0]", "first.png")
    assert seen(Image.open(tmp_path / "first.png")) == seen(frames[0])
