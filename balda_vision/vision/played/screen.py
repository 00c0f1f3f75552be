"""Adds what the screen says beside the board to the board's reading."""

from dataclasses import replace

from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.vision.played.lists import played_lists
from balda_vision.vision.played.scan import Scan
from solver.lexicon.dictionary import Dictionary


def with_screen_text(
    reading: Reading, scan: Scan, dictionary: Dictionary, settings: Settings
) -> Reading:
    """`reading` with the played words that the scanned text lists."""
    doubtful = [doubt.cell for doubt in reading.doubtful]
    lists = played_lists(scan, reading.board, dictionary, settings.diagonal, doubtful)
    return replace(reading, used=sum(lists, ()), lists=lists)
