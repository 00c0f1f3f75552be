"""A screenshot, and the interface of a phone or a folder that supplies one after another."""

from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from balda_vision.picture import Picture


@dataclass(frozen=True, eq=False)
class Shot:
    """A file's bytes and their pixels, from a phone's `display` or from a `path`.

    `seconds` is how long the capture took, and so how long a second look would take.
    """

    data: bytes
    picture: Picture
    display: str | None = None
    path: Path | None = None
    seconds: float = 0.0


class Feed(Protocol):
    """A source of one shot after another."""

    def next_shot(self) -> Shot:
        """Wait for a shot. After a `BaldaError` it may be called again."""

    def report(self, shot: Shot, *, has_board: bool) -> None:
        """Learn what a shot turned out to show. Called from another thread."""

    def close(self) -> None:
        """End a `next_shot` in progress, and refuse any more. Called from another thread."""
