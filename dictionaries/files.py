"""Writing a file so that nobody ever sees half of it."""

import os
import stat
from contextlib import suppress
from pathlib import Path


def write_atomically(path: str | Path, data: bytes) -> None:
    """Replace the file with `data` in one step, or raise OSError and leave it as it was.

    A symbolic link is written through and an existing file keeps its permissions, as with an
    ordinary write. A device or a pipe cannot be replaced, so it is simply written to.
    """
    path = Path(path)
    if path.exists() and not path.is_file():
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))
    draft = target.with_name(f".{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(data)
        with suppress(OSError):
            draft.chmod(stat.S_IMODE(target.stat().st_mode))
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
