"""Puts the loading steps in order: read, recognise, decode, reduce, turn upright."""

import logging
import math
import warnings
from dataclasses import dataclass
from pathlib import Path

from PIL import Image

from balda_vision.picture import files, formats
from balda_vision.picture.colours import Pixels, to_pixels
from solver.errors import InputError

PictureSource = str | Path | bytes | Image.Image

MAX_PIXELS = 16_000_000
"""A larger picture is reduced by a whole factor until it fits."""

_ORIENTATION_TAG = 0x0112
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}

# Pillow warns of each flaw in a picture's metadata, which a player can do nothing about, and
# of sizes that `formats` refuses with a message of its own.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.\w+ImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
logging.getLogger("PIL").addHandler(logging.NullHandler())


@dataclass(frozen=True, eq=False)
class Picture:
    """A picture after its EXIF turn.

    `pixels` is a contiguous height × width × 3 RGB array of at most `MAX_PIXELS`. `scale` is the
    input's pixels per array pixel, along a side. `format` is "PNG", "JPEG" and so on.
    """

    pixels: Pixels
    scale: float = 1.0
    format: str = "PNG"


def load_picture(source: PictureSource) -> Picture:
    """Load a path, a file's bytes or a Pillow image. Raises `InputError` if that cannot be done."""
    if not isinstance(source, Image.Image | bytes | bytearray | memoryview):
        source = files.read_file(Path(source))
    try:
        if isinstance(source, Image.Image):
            formats.check_size(source, formats.MAX_JPEG_MEGAPIXELS)
            return _decode(source, source.format or "PNG", scale=1)
        return _load_bytes(bytes(source))
    except InputError:
        raise
    except Exception as error:
        # Decoders report bad data with a dozen types, from OSError to SyntaxError and KeyError.
        raise InputError(
            "The picture is cut off or damaged. Copy it again or take a new one."
        ) from error


def _load_bytes(data: bytes) -> Picture:
    files.check_length(len(data))
    image, format_name = formats.open_image(data)
    scale = _draft(image) if format_name == "JPEG" else 1
    return _decode(image, format_name, scale)


def _draft(jpeg: Image.Image) -> int:
    """Have a large JPEG decoded at 1/2 or 1/4 of its size, and return the divisor."""
    width, height = jpeg.size
    divisor = 1 << (_reduction(jpeg) - 1).bit_length()
    if divisor > 1:
        jpeg.draft(None, (width // divisor, height // divisor))
    return round(width / jpeg.width)


def _decode(image: Image.Image, format_name: str, scale: int) -> Picture:
    image.load()
    if (turn := _exif_turn(image)) is not None:
        image = image.transpose(turn)
    reduction = _reduction(image)
    return Picture(to_pixels(image, reduction), float(scale * reduction), format_name)


def _reduction(image: Image.Image) -> int:
    """Return the least whole divisor of the sides that leaves at most `MAX_PIXELS`."""
    divisor = 1
    while math.ceil(image.width / divisor) * math.ceil(image.height / divisor) > MAX_PIXELS:
        divisor += 1
    return divisor


def _exif_turn(image: Image.Image) -> Image.Transpose | None:
    try:
        return _TURNS.get(image.getexif().get(_ORIENTATION_TAG, 1))
    except Exception:  # Broken metadata is no reason to refuse good pixels.
        return None
