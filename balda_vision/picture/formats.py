"""Knows a file by its bytes, never by its name, and opens it if its header is within the limits."""

import importlib
import io
import re
from dataclasses import dataclass

from PIL import Image

from balda_vision.picture import screencap
from solver.errors import InputError

MAX_JPEG_MEGAPIXELS = 256
"""A baseline JPEG is decoded at a fraction of its size, so it can be far larger than the rest."""

MAX_MEGAPIXELS = 64
MAX_SIDE = 65_535


@dataclass(frozen=True)
class _Format:
    """A file format, and the Pillow class that decodes it.

    The class is used directly because `Image.open` imports decoders that we do not need, and
    refuses a 200 MP photo unless a limit is lifted for the whole process.
    """

    name: str
    signature: bytes
    module: str
    decoder: str


_PNG = _Format("PNG", rb"\x89PNG\r\n\x1a\n", "PIL.PngImagePlugin", "PngImageFile")
_JPEG = _Format("JPEG", rb"\xff\xd8\xff", "PIL.JpegImagePlugin", "JpegImageFile")
_HEIC = _Format("HEIC", rb"....ftyp(he[iv][cxms]|mif1|msf1)", "pillow_heif", "HeifImageFile")
_FORMATS = (
    _PNG,
    _JPEG,
    _HEIC,
    _Format("WEBP", rb"RIFF....WEBP", "PIL.WebPImagePlugin", "WebPImageFile"),
    _Format("BMP", rb"BM.{12}.\0\0\0", "PIL.BmpImagePlugin", "BmpImageFile"),
    _Format("GIF", rb"GIF8[79]a", "PIL.GifImagePlugin", "GifImageFile"),
    _Format("TIFF", rb"II\*\0|MM\0\*", "PIL.TiffImagePlugin", "TiffImageFile"),
)


def open_image(data: bytes) -> tuple[Image.Image, str]:
    """Return the image in `data`, its pixels not yet decoded, and the name of its format."""
    if not data:
        raise InputError(
            "The file is empty. Take the picture again; if the app forbids screenshots, "
            "photograph the screen."
        )
    for candidate in _FORMATS:
        if re.match(candidate.signature, data, re.DOTALL):
            return _open_as(candidate, data), candidate.name
    if png := screencap.recover_png(data):
        return _open_as(_PNG, png), _PNG.name
    if raw := screencap.decode_raw(data):
        return raw, "RAW"
    raise InputError("The file is not a picture. Give a PNG, JPEG, WebP, BMP or HEIC file.")


def check_size(image: Image.Image, megapixels: int) -> None:
    """Refuse an image that would take too much memory to decode."""
    width, height = image.size
    if width * height > megapixels * 10**6 or max(width, height) > MAX_SIDE:
        raise InputError(
            "The picture is too large: {width}×{height}, and the limit for its kind is "
            "{limit} MP. Crop it to the board or scale it down.",
            width=width,
            height=height,
            limit=megapixels,
        )


def _open_as(file_format: _Format, data: bytes) -> Image.Image:
    stream = io.BytesIO(data)
    image: Image.Image = _import_decoder(file_format)(stream)
    is_baseline_jpeg = file_format is _JPEG and not image.info.get("progressive")
    check_size(image, MAX_JPEG_MEGAPIXELS if is_baseline_jpeg else MAX_MEGAPIXELS)
    # Looking for the end marker spares decoding most of a large file only to refuse it.
    end_marker = {_PNG: b"IEND", _JPEG: b"\xff\xd9"}.get(file_format)
    if end_marker and data.rfind(end_marker, stream.tell()) < 0:
        raise EOFError("no end marker")
    return image


def _import_decoder(file_format: _Format) -> type:
    try:
        decoder: type = getattr(importlib.import_module(file_format.module), file_format.decoder)
    except ImportError:
        if file_format is not _HEIC:
            raise
        raise InputError(
            'HEIC needs an extra: pip install "balda-vision[heic]". Or save the photo as a JPEG.'
        ) from None
    return decoder
