import io

import numpy as np
import pillow_heif
import pytest
from PIL import Image, ImageOps

from balda_vision.picture import decoder, load_picture
from tests.picture.pictures import difference, encode, jpeg_claiming, noise, patches, raw_png

pytestmark = pytest.mark.filterwarnings("ignore:::PIL.*")


def orientation(value):
    exif = Image.Exif()
    exif[0x0112] = value
    return exif.tobytes()


@pytest.mark.parametrize("file_format", ["PNG", "JPEG", "WEBP", "BMP", "GIF", "TIFF", "AVIF"])
def test_format_is_known_by_content_under_any_name(tmp_path, file_format):
    path = tmp_path / "Снимок экрана.txt"
    path.write_bytes(encode(patches(), file_format))
    for source in (path, str(path), path.read_bytes()):
        picture = load_picture(source)
        assert (picture.format, picture.scale) == (file_format, 1)
        assert difference(picture, patches()) < 4


@pytest.mark.parametrize(("turn", "brand"), [(1, b"mif1"), (6, b"heic")])
def test_heic_is_turned_exactly_once(turn, brand):
    file = io.BytesIO()
    pillow_heif.from_pillow(patches()).save(file, quality=90, exif=orientation(turn))
    picture = load_picture(file.getvalue().replace(b"ftypheic", b"ftyp" + brand))
    assert picture.format == "HEIC"
    assert difference(picture, patches().rotate(-90 * (turn == 6), expand=True)) < 4


@pytest.mark.parametrize("file_format", ["PNG", "JPEG", "WEBP", "TIFF", "AVIF"])
@pytest.mark.parametrize("turn", range(1, 9))
def test_exif_turn_is_applied(file_format, turn):
    tagged = Image.open(io.BytesIO(encode(patches(), exif=orientation(turn))))
    data = encode(patches(), file_format, exif=orientation(turn))
    assert difference(load_picture(data), ImageOps.exif_transpose(tagged)) < 4


@pytest.mark.parametrize("file_format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("exif", [orientation(77), orientation(6)[:18], b"Exif\0\0nonsense"])
def test_broken_exif_is_ignored(file_format, exif):
    assert difference(load_picture(encode(patches(), file_format, exif=exif)), patches()) < 4


@pytest.mark.parametrize(
    ("mode", "file_format"),
    [
        *((mode, "PNG") for mode in ("1", "L", "LA", "P", "RGBA")),
        *((mode, "JPEG") for mode in ("L", "CMYK")),
        *((mode, "TIFF") for mode in ("CMYK", "F", "I")),
    ],
)
def test_any_mode_becomes_rgb(mode, file_format):
    image = patches().convert(mode)
    assert difference(load_picture(encode(image, file_format)), image) < 4


def test_16_bit_grey_is_scaled_not_clipped():
    grey = patches().convert("L")
    deep = Image.fromarray(np.asarray(grey).astype(np.uint16) * 257)
    assert difference(load_picture(encode(deep)), grey) == 0


def test_16_bit_colour():
    rows = [row.tobytes() for row in (np.asarray(patches(), np.uint16) * 257).astype(">u2")]
    assert difference(load_picture(raw_png(*patches().size, rows, depth=16)), patches()) == 0


@pytest.mark.parametrize("ink", [0, 255])
@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_ink_on_transparency_stays_visible(ink, mode):
    image = Image.new("RGBA", (40, 40), (ink, ink, ink, 0))
    image.paste((ink, ink, ink, 255), (10, 10, 20, 20))
    pixels = load_picture(encode(image.convert(mode))).pixels.astype(int)
    assert (pixels[15, 15] == ink).all()
    assert (abs(pixels[0, 0] - ink) > 200).all()


def test_colour_key_is_transparent():
    picture = load_picture(encode(patches(), transparency=(200, 30, 30)))
    assert picture.pixels[0, 0].tolist() == [255, 255, 255]


def test_pillow_image_is_turned_and_left_untouched():
    image = Image.open(io.BytesIO(encode(patches(), "JPEG", exif=orientation(6))))
    picture = load_picture(image)
    assert (picture.format, picture.pixels.shape) == ("JPEG", (96, 64, 3))
    assert image.size == (96, 64)


@pytest.mark.parametrize("file_format", ["GIF", "WEBP", "PNG", "TIFF", "AVIF"])
def test_an_animation_is_read_by_its_last_frame(file_format):
    last = patches().rotate(180)
    last.paste("black", (0, 0, 48, 32))
    data = encode(
        patches(), file_format, save_all=True, append_images=[patches().rotate(180), last]
    )
    assert difference(load_picture(data), last) < 4


def test_a_jpeg_with_a_second_frame_is_read_by_its_main_picture():
    picture = load_picture(encode(patches(), "MPO", save_all=True, append_images=[noise()]))
    assert (picture.format, difference(picture, patches()) < 4) == ("JPEG", True)


def test_jpeg_may_carry_a_video_after_its_end():
    assert difference(load_picture(encode(patches(), "JPEG") + b"ftypmp42" * 999), patches()) < 4


@pytest.mark.parametrize("file_format", ["PNG", "JPEG"])
def test_large_picture_is_reduced_and_says_by_how_much(monkeypatch, file_format):
    monkeypatch.setattr(decoder, "MAX_PIXELS", 96 * 64)
    large = patches().resize((96 * 4, 64 * 4), Image.Resampling.NEAREST)
    picture = load_picture(encode(large, file_format, exif=orientation(6)))
    assert picture.scale == 4
    assert difference(picture, patches().rotate(-90, expand=True)) < 4


def test_strips_join_without_a_seam(monkeypatch):
    monkeypatch.setattr(decoder, "MAX_PIXELS", 100_000)
    image = noise().resize((701, 1003))
    assert difference(load_picture(image), image.reduce(3)) == 0


def test_a_phones_64_megapixel_photo_is_admitted_under_a_limit_on_memory():
    assert load_picture(jpeg_claiming(9248, 6936), max_memory=400 * 10**6).scale == 2


def test_200_megapixel_jpeg_is_admitted():
    picture = load_picture(jpeg_claiming(16_320, 12_240))
    assert (picture.pixels.shape, picture.scale) == ((3060, 4080, 3), 4)
