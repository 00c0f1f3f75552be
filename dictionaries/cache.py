"""Compiled dictionaries, kept in the user's cache folder. Losing the cache only costs time."""

import hashlib
import mmap
import os
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path

from platformdirs import user_cache_path

from dictionaries.files import write_atomically
from solver.lexicon.dictionary import Dictionary

FOLDER_VARIABLE = "BALDA_VISION_CACHE"
# Each kind of dictionary is pruned by itself, so that users' lists never push out the built-in one.
BUILT_IN, USERS = "builtin", "words"
FILES_KEPT = 8
# Raise this when the same text comes to mean other words, so that old files are not used.
_PARSER_VERSION = 3


def cache_folder() -> Path:
    """Where compiled dictionaries are kept."""
    chosen = os.environ.get(FOLDER_VARIABLE)
    return Path(chosen) if chosen else user_cache_path("balda-vision", appauthor=False)


def cached(
    kind: str, sources: Iterable[bytes], compile_sources: Callable[[], Dictionary]
) -> Dictionary:
    """The dictionary compiled from these file contents earlier, or else compiled now and saved."""
    path = cache_folder() / f"{kind}-{_fingerprint(sources)}.bin"
    with suppress(OSError, ValueError):
        return _map(path)
    dictionary = compile_sources()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, dictionary.main.data)
        _prune(path.parent, kind)
    return dictionary


def _fingerprint(sources: Iterable[bytes]) -> str:
    digest = hashlib.sha256(b"%d" % _PARSER_VERSION)
    for source in sources:
        digest.update(b" %d " % len(source))
        digest.update(source)
    return digest.hexdigest()[:24]


def _map(path: Path) -> Dictionary:
    with path.open("rb") as file:
        return Dictionary.from_buffer(mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ))


def _prune(folder: Path, kind: str) -> None:
    """Drop the least recently used files: every edit of a user's list leaves one behind."""
    files = sorted(folder.glob(f"{kind}-*.bin"), key=lambda path: path.stat().st_atime)
    for path in files[:-FILES_KEPT]:
        path.unlink()
