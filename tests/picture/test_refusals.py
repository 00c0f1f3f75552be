import io
import struct
import subprocess
import sys

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from balda_vision.errors import TooLargePictureError
from balda_vision.picture import (
    MAX_FILE_BYTES,
    load_picture,
    loader,
    read_stream,
)
from solver.errors import InputError
from tests.picture.pictures import encode, jpeg_claiming, noise, raw_png

pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")

FILES = {
    name: encode(noise(), name) for name in ("PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF")
}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"error: no devices/emulators found\n", "not a picture"),
        (b"BMW is a make of car, not of bitmap", "not a picture"),
        ("БАЛДА".encode("utf-16"), "not a picture"),
        (raw_png(30_000, 30_000, []), "too large.*65 MP"),
        (raw_png(9000, 9000, []), "9000×9000.*65 MP"),
        (encode(Image.new("L", (65_536, 10))), "65536×10.*a side is 65535 pixels. Crop"),
        (encode(noise(), "PDF"), "PDF format.*take a screenshot"),
        (b"\0\0\0\x18ftypmp42\0\0\0\0mp42isom" + bytes(99), "MP4 format"),
        (FILES["PNG"].replace(b"\r", b""), "line ends were changed.*take it again"),
        (FILES["PNG"][:20], "begins like a PNG, but is cut off"),
        (raw_png(1, 10**7, []), "too large"),
        (jpeg_claiming(20_000, 20_000), "256 MP"),
        (jpeg_claiming(16_320, 12_240, progressive=True), "65 MP"),
        (Image.new("RGB", (0, 0)), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_refusal_names_its_cause(data, cause):
    with pytest.raises(InputError, match=cause):
        load_picture(data)


@pytest.mark.parametrize("name", FILES)
@pytest.mark.parametrize("share", [0.2, 0.5, 0.95])
def test_cut_off_file_is_refused(name, share):
    with pytest.raises(InputError, match="cut off"):
        load_picture(FILES[name][: int(len(FILES[name]) * share)])


@pytest.mark.parametrize(
    ("name", "cause"),
    [("missing.png", "no file"), ("a\0b", "no file"), (".", "folder"), ("x" * 999, "Cannot read")],
    ids=range(4),
)
def test_bad_path(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        load_picture(tmp_path / name)


def test_a_limit_on_memory_bites_the_formats_that_need_much():
    image, limit = Image.new("L", (1500, 1000)), 17 * 10**6
    for name in ("PNG", "JPEG"):
        assert load_picture(encode(image, name), limit).format == name
    with pytest.raises(TooLargePictureError, match=r"1500×1000.* 1 MP"):
        load_picture(encode(image, "WEBP", method=0), limit)


def test_a_long_animation_is_refused_undecoded(monkeypatch):
    monkeypatch.setattr("balda_vision.picture.formats.MAX_ANIMATION_MEGAPIXELS", 0.005)
    with pytest.raises(TooLargePictureError, match="Save the frame"):
        load_picture(encode(noise(), "GIF", save_all=True, append_images=[noise().rotate(9)]))


def test_huge_file_is_refused_unread(tmp_path, monkeypatch):
    monkeypatch.delattr(loader, "read_stream")
    path = tmp_path / "film.png"
    with path.open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    with pytest.raises(InputError, match="128 MB"):
        load_picture(path)


def test_stream_is_not_read_past_the_limit(monkeypatch):
    monkeypatch.setattr(loader, "MAX_FILE_BYTES", 100)
    stream = io.BytesIO(bytes(10_000))
    with pytest.raises(InputError, match="too large"):
        read_stream(stream)
    assert stream.tell() == 101


@pytest.mark.parametrize("brand", [b"heic", b"heix", b"mif1"])
def test_heic_without_the_extra_names_it(monkeypatch, brand):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    with pytest.raises(InputError, match=r"pip install pillow-heif"):
        load_picture(b"\0\0\0\x18ftyp" + brand + b"\0\0\0\0mif1heic" + bytes(100))


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.sampled_from(list(FILES)), st.dictionaries(st.integers(0, 200), st.integers(0, 255)))
def test_damaged_header_gives_a_picture_or_an_input_error(name, damage):
    data = bytearray(FILES[name])
    for offset, value in damage.items():
        data[offset % len(data)] = value
    try:
        pixels = load_picture(data).pixels
    except InputError:
        return
    assert pixels.size > 0
    assert pixels.shape[2] == 3


def test_decoders_keep_their_complaints_off_the_terminal(tmp_path):
    """Each of these files came out of fuzzing, where it made a library write to standard error."""
    samples_tag = struct.pack("<HHI", 277, 3, 1)
    gif = encode(Image.new("P", (5, 7)), "GIF")
    findings = {
        "samples.tif": FILES["TIFF"].replace(samples_tag + b"\3", samples_tag + b"\xff"),
        "frame.gif": gif.replace(b",\0\0\0\0\5\0\7\0", b",\0\0\0\0\0\x28\0\x28"),
        "nan.tif": encode(Image.fromarray(np.full((4, 4), 0x7FA00000, "u4").view("f4")), "TIFF"),
        "exif.jpg": encode(noise(), "JPEG", exif=b"Exif\0\0MM\0*\0\0\0\x08\0\1\1\x12"),
    }
    for name, data in findings.items():
        (tmp_path / name).write_bytes(data)
    script = (
        "import sys; from balda_vision.picture import load_picture\n"
        "for path in sys.argv[1:]:\n"
        "    try: print(load_picture(path).format)\n"
        "    except Exception as error: print(type(error).__name__)"
    )
    command = [sys.executable, "-c", script, *(tmp_path / name for name in findings)]
    result = subprocess.run(command, capture_output=True, text=True)
    assert result.stdout.split() == ["InputError", "TooLargePictureError", "TIFF", "JPEG"]
    assert result.stderr == ""
