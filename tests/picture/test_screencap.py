import struct

import numpy as np
import pytest

from balda_vision.picture import load_picture
from solver.errors import InputError
from tests.picture.pictures import difference, encode, noise, patches, raw_png
from tests.sources.fake_adb import DISPLAYS_WARNING


@pytest.mark.parametrize("warning", [b"", DISPLAYS_WARNING])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n", b"\r\r\n"])
def test_png_through_a_terminal_is_mended(warning, line_end):
    png = raw_png(*noise().size, [row.tobytes() for row in np.asarray(noise())])
    assert png.count(b"\r\n") > 1
    picture = load_picture((warning + png).replace(b"\n", line_end))
    assert picture.format == "PNG"
    assert difference(picture, noise()) == 0


@pytest.mark.parametrize("code_page", ["cp866", "cp437", "utf-8"])
@pytest.mark.parametrize("encoding", ["utf-16", "utf-8"])
def test_png_through_powershell_is_explained(code_page, encoding):
    text = "\r\n".join(encode(noise()).decode(code_page, "replace").split("\n"))
    with pytest.raises(InputError, match=r"PowerShell.*UTF-16"):
        load_picture(text.replace("\r\r", "\r").encode(encoding))


def raw_pixels(pixel_format):
    if pixel_format == 4:
        red, green, blue = np.asarray(patches(), "<u2").transpose(2, 0, 1)
        return (red >> 3 << 11 | green >> 2 << 5 | blue >> 3).tobytes()
    layout = {1: "RGBA", 2: "RGBA", 3: "RGB", 5: "BGRA"}[pixel_format]
    return patches().convert("RGBA").tobytes("raw", layout)


@pytest.mark.parametrize("warning", [b"", DISPLAYS_WARNING])
@pytest.mark.parametrize("colour_space", [b"", struct.pack("<I", 1)])
@pytest.mark.parametrize("pixel_format", [1, 2, 3, 4, 5])
def test_raw_screencap(warning, colour_space, pixel_format):
    header = struct.pack("<III", *patches().size, pixel_format) + colour_space
    picture = load_picture(warning + header + raw_pixels(pixel_format))
    assert difference(picture, patches()) < (6 if pixel_format == 4 else 0.001)


def test_cut_off_raw_screencap_is_refused():
    with pytest.raises(InputError):
        load_picture(struct.pack("<III", *patches().size, 1) + raw_pixels(1)[:-100])
