"""The pictures that appear in a folder, each once and only when it is whole."""

import hashlib
import os
import re
import threading
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from balda_vision.picture import load_picture, read_file
from balda_vision.sources.files import picture_entries
from balda_vision.sources.shot import Shot
from solver.errors import InputError

SETTLE_SECONDS = 3.0
"""How long an unreadable file may stay unchanged and still count as half-written."""

_POLL_SECONDS = 0.1
_IDLE_SHARE = 0.002  # Of one core, for listing a folder that shows no sign of a change.
_TIME_IN_NAME = re.compile(
    r"(20\d\d)\D?(\d\d)\D?(\d\d)\D{0,4}(\d\d)\D?(\d\d)\D?(\d\d)(?!.*[AP]M)", re.IGNORECASE
)


class _Stamp(NamedTuple):
    """What a write changes, and a new name does not."""

    modified: float
    size: int


class FolderFeed:
    """Gives the pictures that come after it was made, oldest first, except `our_hint`.

    It polls, so it works on network drives, and however a program gets its file there: in pieces,
    under a temporary name, or over an older one. To keep a large folder cheap, it is listed at once
    only when its own time or the last picture's has changed, and otherwise now and then.
    """

    def __init__(self, folder: Path, our_hint: Path | None = None) -> None:
        self._folder = folder
        self._our_hint = our_hint and os.path.realpath(our_hint)
        self._known = self._list()
        self._last = max(self._known, key=self._known.__getitem__, default="")
        self._last_taken = 0.0
        self._digests: dict[str, bytes] = {}
        with suppress(InputError):
            self._digests[self._last] = hashlib.sha256(read_file(folder / self._last)).digest()
        self._unreadable_since: dict[tuple[str, _Stamp], float] = {}
        self._closed = threading.Event()

    def next_shot(self) -> Shot:
        """Wait for a new picture. Raises `InputError`, once, for one that is broken or stale."""
        signs, busy_until, listing_due = None, 0.0, 0.0
        while not self._closed.is_set():
            now = time.monotonic()
            if signs != (signs := self._signs_of_change()):
                busy_until = now + SETTLE_SECONDS
            if now < busy_until or now >= listing_due:
                arrivals = self._arrivals()
                listing_due = now + (0 if arrivals else (time.monotonic() - now) / _IDLE_SHARE)
                for name, stamp in sorted(arrivals.items(), key=lambda each: _taken_at(*each)):
                    if shot := self._take(name, stamp):
                        return shot
            self._closed.wait(_POLL_SECONDS)
        raise InputError("{path} is no longer watched.", path=self._folder)

    def report(self, shot: Shot, *, has_board: bool) -> None:
        """A folder has nowhere else to look."""

    def close(self) -> None:
        """End the wait."""
        self._closed.set()

    def _signs_of_change(self) -> list[int]:
        times = []
        with suppress(OSError):
            for path in (self._folder, self._folder / self._last):
                times.append(path.stat().st_mtime_ns)
        return times

    def _list(self) -> dict[str, _Stamp]:
        files = {}
        for entry in picture_entries(self._folder):
            with suppress(OSError):  # It was renamed this moment: the next listing will have it.
                if entry.is_file():
                    files[entry.name] = _Stamp(entry.stat().st_mtime, entry.stat().st_size)
        return files

    def _arrivals(self) -> dict[str, _Stamp]:
        """The files that are new or changed. One that was only renamed or touched is neither."""
        files, arrivals = self._list(), dict[str, _Stamp]()
        gone = {stamp for name, stamp in self._known.items() if name not in files}
        for name, stamp in files.items():
            if (old := self._known.get(name)) == stamp:
                continue
            is_touched = old and old.size == stamp.size and name not in self._digests
            is_ours = os.path.realpath(self._folder / name) == self._our_hint
            (self._known if stamp in gone or is_touched or is_ours else arrivals)[name] = stamp
        return arrivals

    def _take(self, name: str, stamp: _Stamp) -> Shot | None:
        path = self._folder / name
        try:
            data = read_file(path)
            shot = Shot(data, load_picture(data), path=path)
        except InputError as error:
            now = time.monotonic()
            if now - self._unreadable_since.setdefault((name, stamp), now) < SETTLE_SECONDS:
                return None
            self._known[name] = stamp
            raise InputError("{path}: {cause}", path=path, cause=error.message) from None
        if _stamp_of(path) != stamp:  # It has changed since the listing: the next will have it.
            return None
        self._known[name] = stamp
        earlier, self._digests[name] = self._digests.get(name), hashlib.sha256(data).digest()
        if earlier == self._digests[name]:
            return None
        if (taken := _taken_at(name, stamp)) < self._last_taken:
            raise InputError("Skipped {path}: it was taken before the last picture.", path=path)
        self._last, self._last_taken = name, taken if taken <= time.time() else self._last_taken
        return shot


def _stamp_of(path: Path) -> _Stamp | None:
    with suppress(OSError):
        status = path.stat()
        return _Stamp(status.st_mtime, status.st_size)
    return None


def _taken_at(name: str, stamp: _Stamp) -> float:
    """When a screenshot was taken. Its name tells best, as not every sync program keeps times."""
    with suppress(ValueError):
        if match := _TIME_IN_NAME.search(name):
            return datetime.strptime("".join(match.groups()), "%Y%m%d%H%M%S").timestamp()
    return stamp.modified
