"""What a picture says beside its board: the played words, their players and the score.

`scan_text` needs only the grid, so it can run while the letters are read:
flat → phrases → shortlist → scan, and numbers. `with_screen_text` then needs the board:
entries → log → lists → score → screen.
"""

from balda_vision.vision.played.entries import seen_words
from balda_vision.vision.played.scan import Scan, scan_text
from balda_vision.vision.played.screen import with_screen_text

__all__ = ["Scan", "scan_text", "seen_words", "with_screen_text"]
