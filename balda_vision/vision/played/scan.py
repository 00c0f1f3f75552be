"""The text around a board, read before the board's letters are known."""

from dataclasses import dataclass

from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.played.box import Phrase
from balda_vision.vision.played.page import flatten
from balda_vision.vision.played.phrases import find_phrases
from balda_vision.vision.played.sheet import read_phrases
from balda_vision.vision.played.shortlist import shortlist
from solver.notation.text import fold


@dataclass(frozen=True, eq=False)
class Line:
    """A phrase as read, with the cues that its place gives."""

    phrase: Phrase
    text: str  # folded
    confidence: float  # of its least sure long word, from 0 to 100
    prominent: bool  # large, or centred on the board, as the word being composed is
    has_figure: bool  # something as short as a score stands on its row


Scan = tuple[Line, ...]


def scan_text(pixels: Pixels, corners: Floats, size: int) -> Scan:
    """Read what may be word lists around the board with these corners. Raises ToolError."""
    page = flatten(pixels, corners, size)
    phrases = find_phrases(page)
    chosen = shortlist(page.grey, phrases)
    figures = [phrase for phrase in phrases if 0.25 < phrase.length < 1.8]
    return tuple(
        Line(
            phrase,
            fold(" ".join(word.text for word in words)),
            confidence=min((word.confidence for word in words if len(word.text) > 1), default=0),
            prominent=phrase.size > 0.3 * page.cell
            or abs(phrase.box.centre - page.board.centre) < 0.04 * page.board.width,
            has_figure=any(_is_figure_of(phrase, figure) for figure in figures),
        )
        for phrase, words in zip(chosen, read_phrases(page.grey, chosen), strict=True)
        if words
    )


def _is_figure_of(phrase: Phrase, figure: Phrase) -> bool:
    near = abs(figure.box.centre - phrase.box.centre) < 20 * phrase.size
    return near and figure.light == phrase.light and figure.is_beside(phrase)
