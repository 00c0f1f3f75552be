"""Turns a stream of screenshots into the readings that can be trusted, at the least cost."""

import time
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from balda_vision.errors import NoBoardError
from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.sources.shot import Shot
from solver.alphabet import EMPTY
from solver.board import Board

REREAD_INTERVAL = 2.0
"""Seconds between readings of a screen that changes only beside the board, as a clock does."""

SLOW_CAPTURE = 0.5
"""Seconds. A second look that takes longer would make the hint late."""

_SAMPLE_STEP = 4
_LEAST_BOARD_SHARE = 0.005


@dataclass(frozen=True)
class Frame:
    """A screenshot and what it shows: a board, or None."""

    shot: Shot
    reading: Reading | None

    @property
    def board(self) -> Board | None:
        """The board alone, which is what two frames must agree on."""
        return self.reading.board if self.reading else None


class FrameFilter:
    """Reads a frame only if it can show something new, and holds it back until the next agrees.

    A single frame may catch a letter in mid-flight or a dialog half open. Two in a row with the
    same board do not. Where captures are slow, one is enough if it clearly carries the game on.
    """

    def __init__(
        self, read: Callable[[Picture], Reading], clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._read = read
        self._clock = clock
        self._last: Frame | None = None
        self._last_is_passed = False
        self._next_reread = clock()

    def feed(self, shot: Shot) -> Frame | None:
        """Take the next screenshot; return a frame if one has just settled.

        An unchanged screen must arrive as the same `Picture` object, which costs nothing.
        """
        if shot.path:  # The player chose the moment, and no second picture will come.
            return self._read_frame(shot)
        last, picture = self._last, shot.picture
        if last and (picture is last.shot.picture or self._can_wait(last, picture)):
            was_passed, self._last_is_passed = self._last_is_passed, True
            return None if was_passed else last
        frame = self._last = self._read_frame(shot)
        self._last_is_passed = last is not None and (
            last.board == frame.board or (shot.seconds > SLOW_CAPTURE and _follows(last, frame))
        )
        return frame if self._last_is_passed else None

    def _can_wait(self, last: Frame, picture: Picture) -> bool:
        """Whether the board is untouched, and the word lists need not be read again just yet."""
        if not _board_is_untouched(last, picture):
            return False
        if not self._last_is_passed or self._clock() < self._next_reread:
            return True
        self._next_reread = self._clock() + REREAD_INTERVAL
        return False

    def _read_frame(self, shot: Shot) -> Frame:
        try:
            return Frame(shot, self._read(shot.picture))
        except NoBoardError:
            return Frame(shot, None)


def _follows(last: Frame, frame: Frame) -> bool:
    """Whether the frame only adds letters to the last, and raises no new doubt."""
    old, new = last.reading, frame.reading
    if old is None or new is None or old.board.size != new.board.size:
        return False
    kept = all(old.board[cell] in (EMPTY, new.board[cell]) for cell in old.board.cells())
    return kept and {each.cell for each in new.doubtful} <= {each.cell for each in old.doubtful}


def _board_is_untouched(frame: Frame, picture: Picture) -> bool:
    old, new = frame.shot.picture.pixels, picture.pixels
    if old.shape != new.shape:
        return False
    if frame.reading is None:  # A search for a board is dear, and a menu may have a clock too.
        sample = np.s_[::_SAMPLE_STEP, ::_SAMPLE_STEP]
        return bool(np.mean(old[sample] != new[sample]) < _LEAST_BOARD_SHARE)
    corners = (np.array(frame.reading.corners) / picture.scale).clip(0).astype(int)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    return np.array_equal(old[top:bottom, left:right], new[top:bottom, left:right])
