"""Reads the text of a typed board or a label, in any encoding that people save it in."""

from pathlib import Path
from typing import BinaryIO

from solver.errors import InputError, cause_of
from solver.notation.text import decode

_MAX_BYTES = 2**20


def read_text(path: Path) -> str:
    """The text of a small file."""
    try:
        with path.open("rb") as file:
            return read_text_stream(file)
    except OSError as error:
        raise InputError(
            "Cannot read {path}: {cause}. Check its name and permissions.",
            path=path,
            cause=cause_of(error),
        ) from error


def read_text_stream(stream: BinaryIO) -> str:
    """The text of a stream, which is not read far beyond any board's length."""
    data = stream.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError("That is far too long for a typed board. Give only its rows.")
    return decode(data)
