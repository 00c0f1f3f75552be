"""Reads a picture's bytes, and never more of them than a picture can need."""

import os
from pathlib import Path
from typing import BinaryIO

from solver.errors import InputError, cause_of

MAX_FILE_BYTES = 128 * 2**20
"""About twice the largest JPEG that a 200 MP phone camera writes."""


def read_file(path: Path) -> bytes:
    """Return the file's bytes. A file that is too large is refused unread."""
    if os.path.isdir(path):  # noqa: PTH112 - Path.is_dir raises on a name that is too long
        raise InputError("{path} is a folder. Name a picture in it.", path=path)
    try:
        with path.open("rb") as file:
            check_length(os.fstat(file.fileno()).st_size)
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
    check_length(len(data))
    return data


def check_length(length: int) -> None:
    """Refuse a file of more than `MAX_FILE_BYTES`."""
    if length > MAX_FILE_BYTES:
        raise InputError(
            "The file is too large: the limit is {limit} MB. Save the picture as a JPEG.",
            limit=MAX_FILE_BYTES // 2**20,
        )
