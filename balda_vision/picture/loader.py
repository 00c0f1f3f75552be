"""Puts the loading steps in order: read, recognise, decode, reduce, turn upright."""

import logging
import math
import os
import warnings
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from PIL import Image, ImageOps

from balda_vision.picture import formats
from balda_vision.picture.formats import TooLargePictureError
from solver.errors import InputError, cause_of

if TYPE_CHECKING:
    from balda_vision.picture.colours import Pixels

PictureSource = str | Path | bytes | Image.Image

MAX_PIXELS = 17_000_000
"""A larger picture is reduced by a whole factor until it fits. Three monitors' shot stays whole.
"""

MAX_FILE_BYTES = 128 * 2**20
"""About twice the largest JPEG that a 200 MP phone camera writes."""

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

    pixels: "Pixels"
    scale: float = 1.0
    format: str = "PNG"


def load_picture(source: PictureSource, max_megapixels: float | None = None) -> Picture:
    """Load a path, a file's bytes or a Pillow image. Raises `InputError` if that cannot be done."""
    if not isinstance(source, Image.Image | bytes | bytearray | memoryview):
        source = read_file(Path(source))
    most = min(max_megapixels or math.inf, formats.MAX_JPEG_MEGAPIXELS)
    try:
        if isinstance(source, Image.Image):
            formats.check_size(source, most)
            return _decode(source.copy(), source.format or "PNG", scale=1)
        _check_length(len(source))
        image, format_name = formats.open_image(bytes(source), most)
        return _decode(image, format_name, _draft(image) if format_name == "JPEG" else 1)
    except InputError:
        raise
    except Exception as error:
        # Decoders report bad data with a dozen types, from OSError to SyntaxError and KeyError.
        raise InputError(
            "The picture is cut off or damaged. Copy it again or take a new one."
        ) from error


def read_file(path: Path) -> bytes:
    """Return the file's bytes. A file that is too large is refused unread."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise InputError("{path} is a folder. Name a picture in it.", path=path)
    try:
        with path.open("rb") as file:
            _check_length(os.fstat(file.fileno()).st_size)
            return read_stream(file)
    except (FileNotFoundError, NotADirectoryError, ValueError):
        raise InputError("There is no file {path}. Check the name.", path=path) from None
    except OSError as error:
        raise InputError(
            "Cannot read {path}: {reason}. Check its name and permissions.",
            path=path,
            reason=cause_of(error),
        ) from None


def read_stream(stream: BinaryIO) -> bytes:
    """Return all the bytes of a stream, such as standard input, which may well be endless."""
    data = stream.read(MAX_FILE_BYTES + 1)
    _check_length(len(data))
    return data


def _check_length(length: int) -> None:
    if length > MAX_FILE_BYTES:
        raise TooLargePictureError(
            "The file is too large: the limit is {limit} MB. Save the picture as a JPEG.",
            limit=MAX_FILE_BYTES // 2**20,
        )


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
