"""Reads a picture's file, up to a limit, and has it decoded."""

import math
import os
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO

from balda_vision.errors import TooLargePictureError
from balda_vision.picture.record import Picture
from solver.errors import InputError, cause_of

if TYPE_CHECKING:
    from PIL.Image import Image

MAX_FILE_BYTES = 128 * 2**20
"""About twice the largest JPEG that a 200 MP phone camera writes."""


def load_picture(source: "str | Path | bytes | Image", max_memory: float = math.inf) -> Picture:
    """Load a path, a file's bytes or a Pillow image. Raises `InputError` if that cannot be done.

    A file that would take more than `max_memory` bytes to decode is refused.
    """
    from balda_vision.picture.decoder import decode  # Typed boards and browsers need no Pillow.

    if isinstance(source, str | os.PathLike):
        source = read_file(Path(source))
    if isinstance(source, bytes | bytearray | memoryview):
        _check_length(len(source))
        source = bytes(source)
    return decode(source, max_memory)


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
