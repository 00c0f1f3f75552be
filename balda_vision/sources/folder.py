"""The pictures that appear in a folder, each once and only when it is whole."""

import hashlib
import threading
import time
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

import watchfiles

from balda_vision.picture import load_picture, read_file
from balda_vision.sources.files import pictures_in
from balda_vision.sources.shot import Shot
from solver.errors import InputError

PATIENCE = 3.0
"""Seconds for which an unreadable file may stand still and yet count as half-written."""

_RESCAN_MS = 1000  # A network drive sends no notice of its changes.
_LONGEST_BURST_MS = 200  # A long download must not hold up a picture that is whole.

_Stamp = tuple[int, int, int]
"""A file's time, size and inode: what a write changes, and a new name does not."""


class FolderFeed:
    """Gives the pictures that come after it was made, oldest first, except `our_hint`.

    A notice from the system only prompts a look at the folder, so it does not matter how a program
    gets its file there: in pieces, under a temporary name, or over an older one.
    """

    def __init__(self, folder: Path, our_hint: Path | None = None) -> None:
        self._folder = folder
        self._our_hint = our_hint
        self._done = set(self._scan())
        self._unreadable_since: dict[_Stamp, float] = {}
        self._digests: dict[Path, bytes] = {}
        self._closed = threading.Event()
        self._notices: Iterator[object] = watchfiles.watch(
            folder,
            watch_filter=None,
            debounce=_LONGEST_BURST_MS,
            stop_event=self._closed,
            rust_timeout=_RESCAN_MS,
            yield_on_timeout=True,
            recursive=False,
        )

    def next_shot(self) -> Shot:
        """Wait for a new picture. Raises `InputError`, once, for one that stays unreadable."""
        while True:
            for stamp, path in sorted(self._scan().items()):
                if stamp not in self._done and (shot := self._take(stamp, path)):
                    return shot
            if next(self._notices, None) is None:
                raise InputError("{path} is no longer watched.", path=self._folder)

    def report(self, shot: Shot, *, has_board: bool) -> None:
        """A folder has nowhere else to look."""

    def close(self) -> None:
        """End the wait."""
        self._closed.set()

    def _scan(self) -> dict[_Stamp, Path]:
        files = {}
        for path in pictures_in(self._folder):
            with suppress(OSError):  # Renamed this moment: the next look will find it.
                status = path.stat()
                files[status.st_mtime_ns, status.st_size, status.st_ino] = path
        return files

    def _take(self, stamp: _Stamp, path: Path) -> Shot | None:
        if self._our_hint and path.resolve() == self._our_hint.resolve():
            return None
        try:
            data = read_file(path)
            shot = Shot(data, load_picture(data), path=path)
        except InputError as error:
            now = time.monotonic()
            if now - self._unreadable_since.setdefault(stamp, now) < PATIENCE:
                return None
            self._done.add(stamp)
            raise InputError("{path}: {cause}", path=path, cause=error.message) from None
        self._done.add(stamp)
        # Having written a file, a sync program sets its time, which makes it look new again.
        earlier, self._digests[path] = self._digests.get(path), hashlib.sha256(data).digest()
        return None if earlier == self._digests[path] else shot
