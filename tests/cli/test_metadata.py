"""Profiles, texts and colour tags: carried, named, and kept true."""

import hashlib
import io
import struct
import xml.etree.ElementTree as ET
import zlib

import numpy as np
import pytest
from PIL import Image

import pictures

XMP = b"http://ns.adobe.com/xap/1.0/\0"
EXTENSION = b"http://ns.adobe.com/xmp/extension/\0"
IPTC = b"\x1c\2\0\0\2\0\4" + b"\x1c\2\x74\0\x0a(c) Studio" + b"\x1c\2\x19\0\3sea\x1c\2\x19\0\3sky"


def encoded(kind, width=24, height=16):
    Image.fromarray(pictures.noise(3, width, height)).save(file := io.BytesIO(), kind)
    return file.getvalue()


def jpeg_with(*segments):
    plain = encoded("JPEG")
    added = (struct.pack(">BBH", 255, marker, len(data) + 2) + data for marker, data in segments)
    return plain[:20] + b"".join(added) + plain[20:]


def png_with(*chunks):
    plain = encoded("PNG")
    added = (struct.pack(">I", len(c) - 4) + c + struct.pack(">I", zlib.crc32(c)) for c in chunks)
    return plain[:33] + b"".join(added) + plain[33:]


def resource(number, data):
    return b"8BIM" + struct.pack(">HHI", number, 0, len(data)) + data + bytes(len(data) % 2)


def photoshop(*resources):
    return 0xED, b"Photoshop 3.0\0" + b"".join(resources)


def packet(attributes, body=""):
    return (
        '<x:xmpmeta xmlns:x="adobe:ns:meta/">'
        '<rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
        f'<rdf:Description rdf:about="" {attributes}>{body}</rdf:Description></rdf:RDF></x:xmpmeta>'
    ).encode()


def directory(at, tags, following=0):
    """A little-endian TIFF directory for the offset `at`, from {tag: (type, values)}."""
    entries, heap = b"", b""
    for tag, (kind, values) in sorted(tags.items()):
        data = (
            bytes(values) if kind < 3 else struct.pack(f"<{len(values)}{'HI'[kind - 3]}", *values)
        )
        if len(data) > 4:
            data, heap = struct.pack("<I", at + 6 + 12 * len(tags) + len(heap)), heap + data
        entries += struct.pack("<HHI", tag, kind, len(values)) + data.ljust(4, b"\0")
    return struct.pack("<H", len(tags)) + entries + struct.pack("<I", following) + heap


def escape(pixwind, file, text):
    return pixwind(file, "-format", text, "info:").stdout


@pytest.mark.parametrize("suffix", ["jpg", "tif", "png"])
def test_iptc_and_photoshop_resources_are_carried(pixwind, tmp_path, suffix):
    path = resource(0x7D0, b"a clipping path")
    (tmp_path / "in.jpg").write_bytes(jpeg_with(photoshop(resource(0x404, IPTC), path)))
    pixwind("in.jpg", "-resize", "50%", f"between.{suffix}")
    pixwind(f"between.{suffix}", "out.jpg")
    assert Image.open(tmp_path / "out.jpg").info["photoshop"] == {
        0x404: IPTC,
        0x7D0: b"a clipping path",
    }
    assert escape(pixwind, "out.jpg", "%[IPTC:2:116] %[iptc:2:25] %[profiles]") == (
        "(c) Studio sea;sky 8bim,iptc"
    )


@pytest.mark.parametrize(
    "options, left",
    [
        ("+profile iptc", {0x7D0}),
        ("+profile 8bim", {0x404}),
        ("+profile !iptc,*", {0x404}),
        ("-strip", set()),
        ("-thumbnail 50%", set()),
    ],
)
def test_profiles_are_removed_by_name(pixwind, tmp_path, options, left):
    resources = resource(0x404, IPTC), resource(0x7D0, b"path"), resource(0x424, packet("a='b'"))
    (tmp_path / "in.jpg").write_bytes(jpeg_with(photoshop(*resources)))
    pixwind("in.jpg", *options.split(), "out.jpg")
    assert set(Image.open(tmp_path / "out.jpg").info.get("photoshop", {})) == left


@pytest.mark.parametrize("kind", ["iptc", "8bim", "xmp", "exif"])
def test_a_profile_is_extracted_and_attached(pixwind, tmp_path, kind):
    exif = b"Exif\0\0II*\0\x08\0\0\0" + directory(8, {315: (2, b"Somebody\0")})
    profiles = {"iptc": IPTC, "8bim": resource(0x404, IPTC), "xmp": packet("a='b'"), "exif": exif}
    segments = (0xE1, exif), (0xE1, XMP + profiles["xmp"]), photoshop(profiles["8bim"])
    (tmp_path / "in.jpg").write_bytes(jpeg_with(*segments))
    pixwind("in.jpg", f"profile.{kind}")
    assert (tmp_path / f"profile.{kind}").read_bytes() == profiles[kind]
    pixwind("xc:", "-profile", f"profile.{kind}", "out.jpg")
    assert profiles[kind] in (tmp_path / "out.jpg").read_bytes()
    assert f"has no {kind} profile" in pixwind("xc:", f"{kind}:-", status=1).stderr
    (tmp_path / "junk").write_text("no profile at all")
    assert "not a profile" in pixwind("xc:", "-profile", f"{kind}:junk", "o.png", status=1).stderr


def test_fields_are_set_by_name(pixwind, tmp_path):
    (tmp_path / "in.jpg").write_bytes(jpeg_with(photoshop(resource(0x404, IPTC))))
    sets = ["-set", "IPTC:2:116", "© Café", "+set", "IPTC:2:25", "-set", "exif:Artist", "Somebody"]
    pixwind("in.jpg", *sets, "-set", "Title", "Boats", "-write", "out.png", "out.jpg")
    out = Image.open(tmp_path / "out.jpg")
    assert out.info["photoshop"][0x404] == (
        b"\x1c\1\x5a\0\3\x1b%G" + IPTC[:7] + b"\x1c\2\x74\0\x08" + "© Café".encode()
    )
    assert dict(out.getexif()) == {315: "Somebody", 269: "Boats"}
    assert Image.open(tmp_path / "out.png").text["Title"] == "Boats"


def test_png_texts_are_carried_as_valid_text(pixwind, tmp_path):
    chunks = [
        b"tEXtComment\0\xa9 Caf\xe9",
        b"zTXtparameters\0\0" + zlib.compress(b"seed 7"),
        b"iTXtCopyright\0\0\0\0\0" + "港".encode(),
    ]
    (tmp_path / "in.png").write_bytes(png_with(*chunks))
    pixwind("in.png", "-resize", "50%", "-write", "out.tif", "out.png")
    texts = {"Comment": "© Café", "parameters": "seed 7", "Copyright": "港"}
    assert Image.open(tmp_path / "out.png").text == texts
    assert escape(pixwind, "out.tif", "%[tiff:copyright] %c") == "港 © Café"
    pixwind("in.png", "+set", "copyright", "out.png")
    assert set(Image.open(tmp_path / "out.png").text) == {"Comment", "parameters"}
    pixwind("in.png", "-strip", "out.png")
    assert Image.open(tmp_path / "out.png").text == {}


def test_descriptive_tags_of_a_tiff_are_carried(pixwind, tmp_path):
    tags = {269: "Deed", 270: "A boat", 285: "Recto", 315: "Somebody", 316: "Scanner", 33432: "(c)"}
    Image.new("RGB", (4, 4)).save(tmp_path / "in.tif", tiffinfo=tags)
    pixwind("in.tif", "-flip", "-define", "tiff:artist=Another", "out.tif")
    assert (tags | {315: "Another"}).items() <= dict(
        Image.open(tmp_path / "out.tif").tag_v2
    ).items()
    assert escape(pixwind, "in.tif", "%[tiff:document] %l") == "Deed Recto"
    pixwind("in.tif", "+profile", "exif", "out.tif")
    assert 315 not in Image.open(tmp_path / "out.tif").tag_v2


@pytest.mark.parametrize(
    "options, stays",
    [("-resize 50%", True), ("-crop 12x8+0+0", False), ("-blur 0x9", False), ("-flop", False)],
)
def test_thumbnails_do_not_outlast_an_edit(pixwind, tmp_path, options, stays):
    small = encoded("JPEG", 6, 4)
    second = directory(26, {259: (3, [6]), 513: (4, [68]), 514: (4, [len(small)])})
    exif = b"Exif\0\0II*\0\x08\0\0\0" + directory(8, {274: (3, [3])}, 26) + second + small
    listed = packet(
        'xmlns:xap="http://ns.adobe.com/xap/1.0/"', "<xap:Thumbnails>x</xap:Thumbnails>"
    )
    segments = (0xE1, exif), (0xE1, XMP + listed), photoshop(resource(0x40C, bytes(28) + small))
    (tmp_path / "in.jpg").write_bytes(jpeg_with(*segments))
    pixwind("in.jpg", *options.split(), "out.jpg")
    out = (tmp_path / "out.jpg").read_bytes()
    assert (out.count(small), b"Thumbnails" in out) == (2 * stays, stays)
    assert Image.open(tmp_path / "out.jpg").getexif()[274] == 3


def test_xmp_is_mended_whatever_its_prefixes(pixwind, tmp_path):
    spaces = (
        'xmlns:e="http://ns.adobe.com/exif/1.0/" xmlns:t="http://ns.adobe.com/tiff/1.0/" '
        'xmlns:g="http://ns.adobe.com/hdr-gain-map/1.0/" xmlns:dc="http://purl.org/dc/elements/1.1/"'
    )
    rights = "<dc:rights><rdf:Alt><rdf:li>A &amp; B</rdf:li></rdf:Alt></dc:rights>"
    body = f"<t:Orientation>6</t:Orientation>{rights}"
    xmp = packet(f'{spaces} e:PixelXDimension="24" g:Version="1.0"', body)
    (tmp_path / "in.jpg").write_bytes(jpeg_with((0xE1, XMP + xmp)))
    pixwind("in.jpg", "-auto-orient", "-resize", "50%", "out.jpg")
    out = Image.open(tmp_path / "out.jpg")
    segment = next(data for _, data in out.applist if data.startswith(XMP))
    description = ET.fromstring(segment[len(XMP) :])[0][0]
    assert (out.size, list(description.attrib.values()), description[0].text) == (
        (8, 12),
        ["", "8"],
        "1",
    )
    assert escape(pixwind, "out.jpg", "%[dc:rights]") == "A & B"


@pytest.mark.parametrize("suffix", ["jpg", "png"])
def test_extended_xmp_is_joined_and_split(pixwind, tmp_path, suffix):
    source = "harbour " * 20000
    more = packet('xmlns:dc="http://purl.org/dc/elements/1.1/"', f"<dc:source>{source}</dc:source>")
    guid = hashlib.md5(more).hexdigest().upper()
    main = packet(f'xmlns:n="http://ns.adobe.com/xmp/note/" n:HasExtendedXMP="{guid}" n:Other="1"')
    pieces = [
        (0xE1, EXTENSION + guid.encode() + struct.pack(">II", len(more), at) + more[at:][:60000])
        for at in (120000, 0, 60000)
    ]
    (tmp_path / "in.jpg").write_bytes(jpeg_with((0xE1, XMP + main), *pieces))
    pixwind("in.jpg", f"between.{suffix}")
    assert pixwind(f"between.{suffix}", "out.jpg").stderr == ""
    segments = [data for _, data in Image.open(tmp_path / "out.jpg").applist]
    standard = next(data for data in segments if data.startswith(XMP))
    joined = b"".join(
        data[len(EXTENSION) + 40 :] for data in segments if data.startswith(EXTENSION)
    )
    assert hashlib.md5(joined).hexdigest().upper().encode() in standard
    assert b"Other" in standard
    assert ET.fromstring(joined)[0][0][0].text == source


@pytest.mark.parametrize(
    "chunk", [b"gAMA\0\0\xd9\4", b"cHRM" + bytes([0, 0, 99, 1] * 8), b"sRGB\1", b"cICP\x09\x10\0\1"]
)
def test_colour_tags_are_carried_until_stripped(pixwind, tmp_path, chunk):
    (tmp_path / "in.png").write_bytes(png_with(chunk))
    pixwind("in.png", "-resize", "50%", "-write", "kept.png", "-strip", "stripped.png")
    assert chunk in (tmp_path / "kept.png").read_bytes()
    assert chunk[:4] not in (tmp_path / "stripped.png").read_bytes()


def test_a_missing_piece_of_a_profile_is_reported(pixwind, tmp_path):
    piece = (
        b"ICC_PROFILE\0\1\2" + struct.pack(">I", 588) + bytes(12) + b"RGB " + bytes(16) + b"acsp"
    )
    (tmp_path / "in.jpg").write_bytes(jpeg_with((0xE2, piece + bytes(260))))
    assert "ICC profile is missing" in pixwind("in.jpg", "out.jpg").stderr
    assert "icc_profile" not in Image.open(tmp_path / "out.jpg").info


def gray_tiff(more, following=b""):
    """A 4x4 page, whose pixels lie at offset 8 and are followed by `following` at 24."""
    tags = {
        256: (3, [4]),
        257: (3, [4]),
        258: (3, [8]),
        262: (3, [1]),
        273: (4, [8]),
        279: (4, [16]),
    }
    at = 24 + len(following)
    return (
        b"II*\0" + struct.pack("<I", at) + bytes([99] * 16) + following + directory(at, tags | more)
    )


RAWS = {
    "dng": gray_tiff({50706: (1, [1, 4, 0, 0])}),
    "nef": gray_tiff({254: (4, [1]), 330: (4, [24])}, directory(24, {254: (4, [0])})),
    "arw": gray_tiff({330: (4, [24])}, directory(24, {262: (3, [32803])})),
    "pef": gray_tiff({259: (3, [65535])}),
    "cr2": b"II*\0\x10\0\0\0CR\2\0" + bytes(40),
    "cr3": b"\0\0\0\x18ftypcrx " + bytes(40),
    "raf": b"FUJIFILMCCD-RAW " + encoded("JPEG"),
    "orf": b"IIRO\x08\0\0\0" + bytes(40),
    "rw2": b"IIU\0\x18\0\0\0" + bytes(40),
}


@pytest.mark.parametrize("kind", RAWS)
def test_a_camera_raw_is_known_by_its_contents(pixwind, tmp_path, kind):
    (tmp_path / "shot.tif").write_bytes(RAWS[kind])
    done = pixwind(
        "mogrify", "-resize", "50%", "shot.tif", status=1, env={"PIXWIND_FALLBACK": "off"}
    )
    assert "camera raw" in done.stderr
    assert (tmp_path / "shot.tif").read_bytes() == RAWS[kind]


@pytest.mark.parametrize(
    "line, handed_over",
    [("mogrify -flip shot.tif", False), ("shot.tif ./shot.tif", False), ("shot.tif a.jpg", True)],
)
def test_imagemagick_is_not_asked_to_replace_a_raw(pixwind, tmp_path, line, handed_over):
    (tmp_path / "shot.tif").write_bytes(RAWS["dng"])
    other = tmp_path / "magick"
    other.write_text("#!/bin/sh\necho called\n")
    other.chmod(0o755)
    done = pixwind(*line.split(), status=int(not handed_over), env={"PIXWIND_FALLBACK": other})
    assert done.stdout == "called\n" * handed_over


def with_second_picture(kind):
    second = encoded("JPEG", 8, 8)
    entries = struct.pack("<III4xIII4x", 0x30000, 0, 0, kind, len(second), 100)
    listed = b"MPF\0II*\0\x08\0\0\0" + directory(8, {0xB002: (1, entries)})
    return jpeg_with((0xE2, listed)) + second


VIDEO = b"\0\0\0\x10ftypisom" + bytes(20)
MOTION = packet('xmlns:c="http://ns.google.com/photos/1.0/camera/" c:MicroVideoOffset="32"')


@pytest.mark.parametrize(
    "name, contents, loss",
    [
        ("a.jpg", with_second_picture(0x20002), "further pictures"),
        ("a.jpg", jpeg_with((0xE1, XMP + MOTION)) + VIDEO, "video"),
        ("a.tif", gray_tiff({37724: (1, b"layers")}), "layers"),
    ],
    ids=["stereo", "motion", "layers"],
)
def test_a_file_with_more_than_was_read_is_not_replaced(pixwind, tmp_path, name, contents, loss):
    (tmp_path / name).write_bytes(contents)
    assert loss in pixwind("mogrify", "-flip", name, status=1).stderr
    assert (tmp_path / name).read_bytes() == contents
    pixwind(name, "-flip", "other.png")
    pixwind(f"{name}[0]", "-flip", name)
    assert (tmp_path / name).read_bytes() != contents


def test_a_gain_map_is_not_dropped_in_silence(pixwind, tmp_path):
    (tmp_path / "a.jpg").write_bytes(with_second_picture(0))
    (tmp_path / "b.jpg").write_bytes(with_second_picture(0x10002))  # only a preview
    assert "gain map" in pixwind("mogrify", "-flip", "a.jpg").stderr
    assert pixwind("mogrify", "-flip", "b.jpg").stderr == ""


def test_absent_tiles_are_black(pixwind, tmp_path):
    tiles = {322: (3, [16]), 323: (3, [16]), 324: (4, [8, 0]), 325: (4, [256, 0])}
    tags = {256: (3, [32]), 257: (3, [16]), 258: (3, [8]), 262: (3, [1])} | tiles
    (tmp_path / "in.tif").write_bytes(b"II*\0\x08\1\0\0" + bytes([99]) * 256 + directory(264, tags))
    pixwind("in.tif", "out.pgm")
    assert np.array_equal(Image.open(tmp_path / "out.pgm"), np.tile([99] * 16 + [0] * 16, (16, 1)))


def test_a_fourth_sample_without_a_name_is_alpha(pixwind, tmp_path):
    rgba = {256: (3, [2]), 257: (3, [2]), 258: (3, [8] * 4), 262: (3, [2]), 277: (3, [4])}
    (tmp_path / "in.tif").write_bytes(gray_tiff(rgba))
    pixwind("in.tif", "png32:out.png")
    assert Image.open(tmp_path / "out.png").getpixel((0, 0)) == (99, 99, 99, 99)


def test_every_picture_of_a_plain_pnm_is_read(pixwind):
    pixwind("xc:gray", "-size", "2x1", "xc:white", "-compress", "None", "two.pgm")
    assert escape(pixwind, "two.pgm", "%w") == "12"
