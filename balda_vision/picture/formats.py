"""Knows a file by its bytes, never by its name, and opens it if its header is within the limits."""

import io
import sys
from contextlib import suppress
from importlib import import_module
from importlib.util import find_spec

from PIL import Image

from balda_vision.errors import TooLargePictureError
from balda_vision.picture import screencap
from solver.errors import InputError, Message, Remedy

MAX_JPEG_MEGAPIXELS = 256
"""A baseline JPEG is decoded at a fraction of its size, so it can be far larger than the rest."""

MAX_MEGAPIXELS = 64
MAX_SIDE = 65_535

_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "AVIF", "TIFF")
_USUAL_NAMES = {"MPO": "JPEG", "HEIF": "HEIC"}  # An MPO is a JPEG with a depth map or a preview.
_END_MARKERS = {"PNG": b"IEND", "JPEG": b"\xff\xd9"}

# Pillow refuses twice this many pixels, and its default would turn away a phone's 200 MP photo.
if Image.MAX_IMAGE_PIXELS:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_JPEG_MEGAPIXELS * 10**6 // 2)


def open_image(data: bytes, most: float = MAX_JPEG_MEGAPIXELS) -> tuple[Image.Image, str]:
    """Return the image in `data`, its pixels not yet decoded, and the name of its format.

    `most` lowers the limits, in megapixels.
    """
    stream = io.BytesIO(data)
    try:
        image: Image.Image = Image.open(stream, formats=_FORMATS)
    except Image.DecompressionBombError:
        raise TooLargePictureError(
            "The picture is too large: the limit is {jpeg} MP for a JPEG and {other} MP for the "
            "rest. Crop it to the board or scale it down.",
            jpeg=most,
            other=min(most, MAX_MEGAPIXELS),
        ) from None
    except OSError:
        if (png := screencap.recover_png(data)) and png != data:
            return open_image(png, most)
        image = screencap.decode_raw(data) or _open_heic(data)
    name = _USUAL_NAMES.get(image.format or "", image.format or "RAW")
    is_baseline_jpeg = name == "JPEG" and not image.info.get("progressive")
    check_size(image, most if is_baseline_jpeg else min(most, MAX_MEGAPIXELS))
    # Looking for the end marker spares decoding most of a large file only to refuse it.
    if name in _END_MARKERS and data.rfind(_END_MARKERS[name], stream.tell()) < 0:
        raise EOFError("no end marker")
    return image, name


def check_size(image: Image.Image, megapixels: float) -> None:
    """Refuse an image that would take too much memory to decode, or whose hint has no format."""
    width, height = image.size
    if width * height > megapixels * 10**6 or max(width, height) > MAX_SIDE:
        raise TooLargePictureError(
            "The picture is too large: {width}×{height}, and the limit for {limit}. "
            "Crop it to the board or scale it down.",
            width=width,
            height=height,
            limit=Message("a side is {pixels} pixels", pixels=MAX_SIDE)
            if max(width, height) > MAX_SIDE
            else Message("its kind is {megapixels} MP", megapixels=megapixels),
        )


def _open_heic(data: bytes) -> Image.Image:
    """Open the one format that Pillow lacks, or say what the file is instead."""
    import filetype

    if not data:
        raise InputError(
            "The file is empty. Take the picture again; if the app forbids screenshots, "
            "photograph the screen."
        )
    with suppress(ImportError, SyntaxError):
        heic: Image.Image = import_module("pillow_heif").HeifImageFile(io.BytesIO(data))
        return heic
    kind = (filetype.guess_extension(data) or "").upper()
    if data[4:10] == b"ftyphe":  # filetype knows only the commonest of its brands.
        kind = "HEIC"
    if not kind:
        raise InputError("The file is not a picture. Give a PNG, JPEG, WebP, AVIF or HEIC file.")
    if kind == "HEIC" and not find_spec("pillow_heif"):
        raise InputError(
            "HEIC photos cannot be read here. Save the photo as a JPEG. {remedy}",
            remedy=Remedy(
                "Or install the decoder: {python} -m pip install pillow-heif", python=sys.executable
            ),
        )
    if kind in (*_FORMATS, "JPG", "TIF", "HEIC"):
        raise InputError(
            "The file begins like a {kind}, but is cut off, damaged or not a picture. "
            "Copy it again or take a new one.",
            kind=kind,
        )
    raise InputError(
        "The file is in {kind} format, not a picture that can be read. "
        "Open it and take a screenshot of the board.",
        kind=kind,
    )
