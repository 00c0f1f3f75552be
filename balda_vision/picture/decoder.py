"""Decodes a picture with Pillow, reduces it and turns it upright."""

import logging
import math
import warnings
from contextlib import suppress

from PIL import Image, ImageOps

from balda_vision.errors import TooLargePictureError
from balda_vision.picture import formats
from balda_vision.picture.record import MAX_PIXELS, Picture
from solver.errors import InputError

# Pillow warns of each flaw in a picture's metadata, which a player can do nothing about, and
# of sizes that `formats` refuses with a message of its own.
warnings.filterwarnings("ignore", category=UserWarning, module=r"PIL\.\w+ImagePlugin")
warnings.filterwarnings("ignore", category=Image.DecompressionBombWarning)
logging.getLogger("PIL").addHandler(logging.NullHandler())


def decode(source: bytes | Image.Image, max_memory: float) -> Picture:
    """The picture in a file's bytes or a Pillow image. Raises `InputError` if there is none."""
    try:
        if isinstance(source, Image.Image):
            formats.check_size(source, formats.MAX_JPEG_MEGAPIXELS)
            return _decode(source.copy(), source.format or "PNG", scale=1)
        image, format_name = formats.open_image(source, max_memory)
        return _decode(image, format_name, _draft(image) if format_name == "JPEG" else 1)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise TooLargePictureError(
            "The picture is too large: the limit is {jpeg} MP for a JPEG and {other} MP for the "
            "rest. Crop it to the board or scale it down.",
            jpeg=formats.MAX_JPEG_MEGAPIXELS,
            other=formats.MAX_MEGAPIXELS,
        ) from None
    except Exception as error:
        # Decoders report bad data with a dozen types, from OSError to SyntaxError and KeyError.
        raise InputError(
            "The picture is cut off or damaged. Copy it again or take a new one."
        ) from error


def _draft(jpeg: Image.Image) -> int:
    """Have a large JPEG decoded at 1/2 or 1/4 of its size, and return the divisor."""
    width, height = jpeg.size
    divisor = 1 << (_reduction(jpeg) - 1).bit_length()
    if divisor > 1:
        jpeg.draft(None, (width // divisor, height // divisor))
    return round(width / jpeg.width)


def _decode(image: Image.Image, format_name: str, scale: int) -> Picture:
    image.load()
    with suppress(Exception):  # Broken metadata is no reason to refuse good pixels.
        ImageOps.exif_transpose(image, in_place=True)
    # Only now is NumPy needed, so the command can import it while the picture is being decoded.
    from balda_vision.picture.colours import to_pixels

    reduction = _reduction(image)
    return Picture(to_pixels(image, reduction), float(scale * reduction), format_name)


def _reduction(image: Image.Image) -> int:
    """Return the least whole divisor of the sides that leaves at most `MAX_PIXELS`."""
    divisor = 1
    while math.ceil(image.width / divisor) * math.ceil(image.height / divisor) > MAX_PIXELS:
        divisor += 1
    return divisor
