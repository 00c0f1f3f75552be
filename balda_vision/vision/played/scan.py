"""The text around a board, read before the board's letters are known."""

from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate

import cv2
import numpy as np

from balda_vision.vision import tesseract
from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.played.flat import flatten
from balda_vision.vision.played.phrases import Phrase, find_phrases
from balda_vision.vision.played.shortlist import shortlist
from solver.notation.text import fold

# One raw line, as tall as Tesseract's network wants it, spares its layout analysis and scaling.
_RAW_LINE_MODE = 13
_LINE_HEIGHT = 48
_BASELINE = 34
_LETTER_HEIGHT = 18
_MARGIN = 11


@dataclass(frozen=True, eq=False)
class ScannedLine:
    """A phrase as read, with the cues that its place gives."""

    phrase: Phrase
    text: str  # folded
    confidence: float  # of its least sure long word, from 0 to 100
    prominent: bool  # large, or centred on the board, as the word being composed is
    has_figure: bool  # something as short as a score stands on its row


Scan = tuple[ScannedLine, ...]


def scan_text(pixels: Pixels, corners: Floats, size: int) -> Scan:
    """Read what may be word lists around the board with these corners. Raises ToolError."""
    flat = flatten(pixels, corners, size)
    phrases = find_phrases(flat)
    chosen = shortlist(flat.grey, phrases)
    figures = [phrase for phrase in phrases if 0.25 < phrase.length < 1.8]
    return tuple(
        ScannedLine(
            phrase,
            fold(" ".join(word.text for word in words)),
            confidence=min((word.confidence for word in words if len(word.text) > 1), default=0),
            prominent=phrase.size > 0.3 * flat.cell
            or abs(phrase.box.centre - flat.board.centre) < 0.04 * flat.board.width,
            has_figure=any(_is_figure_of(phrase, figure) for figure in figures),
        )
        for phrase, words in zip(chosen, read_phrases(flat.grey, chosen), strict=True)
        if words
    )


def _is_figure_of(phrase: Phrase, figure: Phrase) -> bool:
    near = abs(figure.box.centre - phrase.box.centre) < 20 * phrase.size
    return near and figure.light == phrase.light and figure.is_beside(phrase)


def read_phrases(grey: Pixels, phrases: list[Phrase]) -> list[list[tesseract.Word]]:
    """The words that Tesseract sees in each phrase. With no phrases it is not run."""
    if not phrases:
        return []
    strips = [_strip(grey, phrase) for phrase in phrases]
    borders = list(accumulate(strip.shape[1] for strip in strips[:-1]))
    found: list[list[tesseract.Word]] = [[] for _ in phrases]
    for word in tesseract.read_words(np.hstack(strips), _RAW_LINE_MODE):
        # Tesseract sometimes stretches a word's box over the words after it, so its start decides.
        found[bisect_right(borders, word.left + min(word.width / 2, _LETTER_HEIGHT))].append(word)
    return found


def _strip(grey: Pixels, phrase: Phrase) -> Pixels:
    """The phrase at full contrast, on the common baseline and with a margin on either side."""
    box = phrase.box
    top = max(0, min(box.top - 1, round(phrase.baseline - 1.45 * phrase.size)))  # room for Й, Ё
    crop = grey[top : box.bottom + 1, max(0, box.left - 1) : box.right + 1].astype(np.float32)
    crop = -crop if phrase.light else crop
    ink, paper = np.percentile(crop[box.top - top :], (2, 75))
    levels = np.clip((crop - ink) * 255 / max(paper - ink, 1), 0, 255).astype(np.uint8)

    scale = _LETTER_HEIGHT / phrase.size
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    scaled = cv2.resize(levels, None, fx=scale, fy=scale, interpolation=method)
    drop = round(_BASELINE - (phrase.baseline - top) * scale)
    shift = np.array([[1, 0, _MARGIN], [0, 1, drop]], np.float64)
    extent = (scaled.shape[1] + 2 * _MARGIN, _LINE_HEIGHT)
    return np.asarray(cv2.warpAffine(scaled, shift, extent, borderValue=(255,)))
