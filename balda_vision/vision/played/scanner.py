"""Scans a picture's text on a thread, while the board's letters are read."""

from collections.abc import Callable
from functools import partial

from balda_vision import background
from balda_vision.errors import ToolError
from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.played.scan import Scan, scan_text


class Scanner:
    """The scan of one picture. Lines that an `earlier` scan has are not read again."""

    def __init__(self, pixels: Pixels, earlier: Scan = ()) -> None:
        self._pixels, self._earlier = pixels, earlier
        self._board: tuple[object, ...] = ()
        self._scan: Callable[[], Scan] = tuple

    def start(self, corners: Floats, size: int, letters: int) -> None:
        """Begin with the text beside this board, unless that has begun already."""
        if self._board != (board := (corners.tolist(), size, letters)):
            self._board = board
            self._scan = background.start(
                partial(scan_text, self._pixels, corners, size, letters, self._earlier)
            )

    def result(self) -> Scan:
        """Wait for the text. There is none if no scan was begun, or if Tesseract failed."""
        try:
            return self._scan()
        except ToolError:  # the lists are a help, not a need
            return ()
