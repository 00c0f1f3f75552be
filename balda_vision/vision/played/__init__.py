"""The played words that a picture lists beside its board.

`scan_text` needs only the grid, so it can run while the letters are read:
flat → phrases → shortlist → scan. `played_lists` then needs the board: entries → lists.
"""

from balda_vision.vision.played.entries import seen_words
from balda_vision.vision.played.lists import played_lists
from balda_vision.vision.played.scan import Scan, scan_text
from balda_vision.vision.played.screen import with_screen_text

__all__ = ["Scan", "played_lists", "scan_text", "seen_words", "with_screen_text"]
