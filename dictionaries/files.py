"""Reads users' text files up to a size limit, and writes any file atomically."""

import os
import stat
import time
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO

from solver.errors import InputError, cause_of
from solver.notation.text import decode

MAX_LIST_BYTES = 32 * 2**20
_TYPED_BOARD_BYTES = 2**20
_DRAFT_LIFETIME = 60  # Seconds. A younger draft may belong to a write that is still going on.
_REPLACE_PAUSES = (0.01, 0.03, 0.1, 0.3, 0.6)  # Seconds, while Windows holds the target open.


def _read_bytes(path: Path, limit: int) -> bytes:
    """A file's first bytes, one more than `limit` if it is longer. Raises InputError if none."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except (OSError, ValueError) as error:
        raise InputError(
            "Cannot read {path}: {cause}. Check its name and permissions.",
            path=path,
            cause=cause_of(error) if isinstance(error, OSError) else str(error),
        ) from error


def read_list(path: Path) -> bytes:
    """The bytes of a list file, or an InputError that says why they cannot be had."""
    data = _read_bytes(path, MAX_LIST_BYTES)
    if len(data) > MAX_LIST_BYTES:
        raise InputError(
            "{path} is over {limit} MB, too large for a word list. Keep only the nouns in it.",
            path=str(path),
            limit=MAX_LIST_BYTES // 2**20,
        )
    return data


def read_typed(source: Path | BinaryIO) -> str:
    """The text of a typed board or a label, in a file or a stream."""
    limit = _TYPED_BOARD_BYTES
    data = _read_bytes(source, limit) if isinstance(source, Path) else source.read(limit + 1)
    if len(data) > limit:
        raise InputError("This text is far too long for a board. Check that it is the right file.")
    return decode(data)


def write_atomically(path: str | Path, data: bytes | memoryview, *, private: bool = False) -> None:
    """Replace the file with `data` in one step, or raise OSError and leave it as it was.

    A symbolic link is written through. An existing file keeps its permissions, unless it is to be
    `private` to the user. A device or a pipe cannot be replaced, so it is simply written to.
    """
    path = Path(path)
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    _delete_abandoned_drafts(target.parent)
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        draft.write_bytes(data)
        if not private:
            with suppress(OSError):
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
        for pause in _REPLACE_PAUSES:
            with suppress(PermissionError):
                draft.replace(target)
                return
            time.sleep(pause)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


def _delete_abandoned_drafts(folder: Path) -> None:
    """A process that is killed during a write leaves its draft behind."""
    with suppress(OSError):
        for draft in folder.glob(f".{'[0-9a-f]' * 12}.tmp"):
            with suppress(OSError):
                if time.time() - draft.stat().st_mtime > _DRAFT_LIFETIME:
                    draft.unlink()
