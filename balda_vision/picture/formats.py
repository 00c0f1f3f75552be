"""Tells a file's format from its bytes, and opens it if its header is within the limits."""

import io
import math
import sys
from contextlib import suppress
from importlib.util import find_spec

from PIL import Image

from balda_vision.errors import TooLargePictureError
from balda_vision.picture import screencap
from solver.errors import InputError, Message, Remedy

MAX_JPEG_MEGAPIXELS = 256
"""A baseline JPEG is decoded at a fraction of its size, so it can be far larger than the rest."""

MAX_MEGAPIXELS = 65  # A phone's "64 MP" photo has 9248×6936 pixels, which is a little more.
MAX_ANIMATION_MEGAPIXELS = 1000  # All frames together: each is decoded on the way to the last.
MAX_SIDE = 65_535

# The memory that decoding takes, as measured, in bytes a pixel. JPEG means a progressive one.
_BYTES_PER_PIXEL = {"WEBP": 17, "AVIF": 14, "JPEG": 10, "HEIC": 8, "TIFF": 8}
_USUAL_BYTES_PER_PIXEL, _FRAME_BYTES_PER_PIXEL = 6, 8

_FORMATS = ("PNG", "JPEG", "BMP", "GIF", "WEBP", "AVIF", "TIFF")
_USUAL_NAMES = {"MPO": "JPEG", "HEIF": "HEIC"}  # An MPO is a JPEG with a depth map or a preview.
_END_MARKERS = {"PNG": b"IEND", "JPEG": b"\xff\xd9"}

# Pillow refuses twice this many pixels, and its default would turn away a phone's 200 MP photo.
if Image.MAX_IMAGE_PIXELS:
    Image.MAX_IMAGE_PIXELS = max(Image.MAX_IMAGE_PIXELS, MAX_JPEG_MEGAPIXELS * 10**6 // 2)


def open_image(data: bytes, max_memory: float = math.inf) -> tuple[Image.Image, str]:
    """Return the image in `data` at its last frame, and the name of its format.

    `max_memory` lowers the limit on pixels to what can be decoded in that many bytes.
    """
    stream = io.BytesIO(data)
    try:
        image: Image.Image = Image.open(stream, formats=_FORMATS)
    except OSError:
        if (png := screencap.recover_png(data)) and png != data:
            return open_image(png, max_memory)
        image = screencap.decode_raw(data) or _open_heic(data)
    name = _USUAL_NAMES.get(image.format or "", image.format or "RAW")
    header_end = stream.tell()
    # The further frames of a photo are its previews and depth maps.
    frames = 1 if name in ("JPEG", "HEIC") else getattr(image, "n_frames", 1)
    cost = _BYTES_PER_PIXEL.get(name, _USUAL_BYTES_PER_PIXEL) + _FRAME_BYTES_PER_PIXEL * (
        frames > 1
    )
    most = int(min(MAX_MEGAPIXELS, max_memory / cost / 10**6))
    check_size(
        image, MAX_JPEG_MEGAPIXELS if name == "JPEG" and not image.info.get("progressive") else most
    )
    # Looking for the end marker spares decoding most of a large file only to refuse it.
    if name in _END_MARKERS and data.rfind(_END_MARKERS[name], header_end) < 0:
        raise EOFError("no end marker")
    if frames > 1:
        if frames * image.width * image.height > MAX_ANIMATION_MEGAPIXELS * 10**6:
            raise TooLargePictureError("The animation is too long. Save the frame that you want.")
        image.seek(frames - 1)
        check_size(image, most)  # Each page of a TIFF has its own size.
    return image, name


def check_size(image: Image.Image, megapixels: float) -> None:
    """Refuse an image with too many pixels, or with a side that no hint's format can hold."""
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
    with suppress(ImportError, OSError):
        from pillow_heif import register_heif_opener

        register_heif_opener()
        return Image.open(io.BytesIO(data), formats=["HEIF"])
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
