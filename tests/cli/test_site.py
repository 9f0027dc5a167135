"""The hand-over to ImageMagick, a site's limits and policy, and the links' own syntax."""

import json
import os
import subprocess

import pytest

import recipes

# It stands in for ImageMagick, and says how it was called.
STAND_IN = '#!/bin/sh\necho "${0##*/} $*"\n[ -t 0 ] || /bin/cat\nexit 7\n'
PSD = b"8BPS\0\1" + bytes(100)


@pytest.fixture
def site(links, tmp_path):
    """Runs a command through the links, with the stand-in after them on PATH."""
    (tmp_path / "bin").mkdir()
    (tmp_path / "bin/magick").write_text(STAND_IN)
    (tmp_path / "bin/magick").chmod(0o755)
    recipes.waves(3).save(tmp_path / "a.png")
    recipes.waves(3).save(tmp_path / "a.jpg")
    (tmp_path / "a.psd").write_bytes(PSD)
    (tmp_path / "cut.png").write_bytes((tmp_path / "a.png").read_bytes()[:20])

    def run(line, stdin=b"", policy=None, **variables):
        env = {"PATH": f"{links}:{tmp_path}/bin", "PIXWIND_CACHE_DIR": os.devnull}
        if policy is None:
            env["PIXWIND_POLICY"] = "off"
        else:
            (tmp_path / "policy.xml").write_text(f"<policymap>{policy}</policymap>")
            env["PIXWIND_POLICY"] = "policy.xml"
        env = {key: value for key, value in (env | variables).items() if value is not None}
        done = subprocess.run(
            line.split(), cwd=tmp_path, env=env, input=stdin, capture_output=True, timeout=60
        )
        return done.returncode, done.stdout, done.stderr.decode()

    return run


@pytest.mark.parametrize(
    "line",
    [
        "magick a.png -fft out.png",
        "magick convert a.png -write early.png -polaroid -5 out.png",
        "magick a.png -compose Displace out.png",
        "magick a.png -print before out.xpm",
        "magick a.png out.xpm",
        "magick a.psd out.png",
        "magick rose: out.png",
        "magick mogrify -format jpg a.png a.psd",
        "magick mogrify -format xpm a.png",
        "magick identify a.png a.psd",
        "magick stream a.png out.rgb",
        "magick -list delegate",
    ],
)
def test_what_pixwind_lacks_goes_to_imagemagick(site, tmp_path, line):
    before = recipes.contents(tmp_path)
    assert site(line) == (7, f"{line}\n".encode(), "")
    assert recipes.contents(tmp_path) == before


def test_a_link_hands_over_as_its_own_verb(site, tmp_path):
    assert site("convert a.png -fft b.png")[1] == b"magick convert a.png -fft b.png\n"
    (tmp_path / "bin/magick").rename(tmp_path / "bin/convert")  # as version 6 has it
    assert site("magick a.png -fft b.png")[1] == b"convert a.png -fft b.png\n"


@pytest.mark.parametrize("line", ["magick - png:-", "magick - -fft png:-", "magick identify -"])
def test_no_standard_input_is_lost(site, line):
    assert site(line, stdin=PSD)[:2] == (7, f"{line}\n".encode() + PSD)


def test_what_pixwind_has_stays_with_it(site, tmp_path):
    status, made, _ = site("magick - -resize 50% png:-", stdin=(tmp_path / "a.png").read_bytes())
    assert status == 0 and made.startswith(b"\x89PNG")


@pytest.mark.parametrize(
    "line, says",
    [
        ("magick cut.png out.png", "cut.png"),
        ("magick cut.png -fft out.png", "cut.png"),
        ("magick -limit width 9 a.png -fft out.png", "width limit"),
        ("magick --device opencl a.png -fft out.png", "-fft"),
    ],
)
def test_damage_and_limits_are_never_handed_over(site, line, says):
    status, printed, said = site(line)
    assert status in (1, 2) and printed == b"" and says in said


def test_explain_tells_of_the_hand_over(site, tmp_path):
    _, printed, said = site("magick --explain=json --threads 1 a.png -fft out.png")
    assert printed == b"magick a.png -fft out.png\n"
    assert json.loads(said)["handed_to"] == f"{tmp_path}/bin/magick"


def test_pixwind_itself_hands_over_only_when_told(site, pixwind):
    line = f"{pixwind.path} identify a.psd"
    assert site(line)[0] == 1
    assert site(line, PIXWIND_FALLBACK="bin/magick")[:2] == (7, b"magick identify a.psd\n")


@pytest.mark.parametrize("how", ["off", "alone", "itself"])
def test_without_imagemagick_all_that_is_missing_is_named(site, links, how):
    variables = {
        "off": {"PIXWIND_FALLBACK": "off"},
        "alone": {"PATH": str(links)},
        "itself": {"PIXWIND_FALLBACK": str(links / "magick")},
    }[how]
    status, _, said = site("magick a.psd -fft -polaroid -5 out.xpm", **variables)
    assert status == 2 and all(word in said for word in ("a.psd", "-fft", "-polaroid", "xpm"))
    assert "-5" not in said.replace(str(links), "")


def rule(domain, pattern, rights="none"):
    return f'<policy domain="{domain}" rights="{rights}" pattern="{pattern}"/>'


WEB_ONLY = rule("coder", "*") + rule("coder", "{GIF,JPEG}", "read | write")


@pytest.mark.parametrize(
    "policy, refused, allowed",
    [
        (rule("coder", "PNG"), "a.png b.jpg", "a.jpg b.jpg"),
        (rule("coder", "PNG", "read"), "a.jpg png24:b.jpg", "a.png b.jpg"),
        (rule("module", "{PNM,PS}"), "a.png b.ppm", "a.png b.bmp"),
        (rule("coder", "PSD"), "a.psd b.png", "a.png b.png"),
        (rule("coder", "XPM"), "a.png -fft b.xpm", "a.png b.png"),
        (WEB_ONLY, "label:hi b.jpg", "a.jpg b.jpg"),
        (WEB_ONLY, "a.jpg txt:b", "a.jpg b.gif"),
        (rule("path", "@*"), "label:@policy.xml b.png", "label:plain b.png"),
        (rule("path", "*/bin/*"), "a.png bin/b.png", "a.png b.png"),
        (
            '<policy domain="resource" name="width" value="50"/>',
            "-limit width 1000 a.png -resize 200% b.png",
            "a.png b.png",
        ),
    ],
)
def test_a_policy_holds(site, tmp_path, policy, refused, allowed):
    status, printed, said = site(f"magick {refused}", policy=policy)
    assert status in (1, 2) and printed == b"" and ("policy" in said or "limit of 50" in said)
    assert not list(tmp_path.glob("**/b.*"))
    assert site(f"magick {allowed}", policy=policy)[0] == 0


def test_a_policy_goes_by_the_contents(site, tmp_path):
    (tmp_path / "a.png").rename(tmp_path / "disguised.jpg")
    assert "policy" in site("magick disguised.jpg b.jpg", policy=WEB_ONLY)[2]


def test_only_the_links_find_a_policy(site, pixwind, tmp_path):
    (tmp_path / "policy.xml").write_text(f"<policymap>{rule('coder', 'JPEG')}</policymap>")
    found = {"PIXWIND_POLICY": None, "MAGICK_CONFIGURE_PATH": str(tmp_path)}
    assert site("magick a.jpg b.png", **found)[0] == 1
    assert b"rights: None \n    pattern: JPEG\n" in site("magick -list policy", **found)[1]
    assert site(f"{pixwind.path} a.jpg b.png", **found)[0] == 0


def test_a_damaged_policy_stops_the_command(site):
    assert "cannot be read as a policy" in site("magick a.png b.png", policy="<policy")[2]


@pytest.mark.parametrize(
    "variable, amount, listed",
    [
        ("WIDTH", "40", b"Width: 40P"),
        ("HEIGHT", "30", b"Height: 30P"),
        ("AREA", "1KP", b"Area: 1KP"),
        ("LIST_LENGTH", "1", b"List length: 1"),
        ("TIME", "0", b"Time: 0 seconds"),
    ],
)
def test_limits_come_from_the_environment(site, variable, amount, listed):
    limit = {f"MAGICK_{variable}_LIMIT": amount}
    status, _, said = site("magick a.png ( +clone ) -append b.png", **limit)
    assert status == 1 and "limit" in said
    assert listed in site("magick -list resource", **limit)[1]


def test_the_time_limit_ends_long_work(site, tmp_path):
    line = "magick -limit time 0.05 -size 9000x9000 gradient: -statistic median 31x31 b.png"
    assert "time limit of 0.05 seconds" in site(line)[2]
    assert not (tmp_path / "b.png").exists()


def test_two_dashes_mark_one_file_through_the_links(site, tmp_path):
    (tmp_path / "a.png").rename(tmp_path / "-a.png")
    assert site("magick -- -a.png -resize 50% -format %w info:")[1] == b"24"


def test_our_flags_may_come_before_the_verb(site):
    assert site("magick --device cpu --threads=1 identify -format %w a.png")[1] == b"48"


def test_each_verb_has_its_help(pixwind):
    assert "-path FOLDER  " in pixwind("mogrify", "--help").stdout
    assert "-title TEXT" in pixwind("--help", "montage").stdout
    assert "this folder" in pixwind("--help", "-path").stdout
    assert " -path " in pixwind("--help", "bash").stdout
