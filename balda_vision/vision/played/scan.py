"""The text around a board, read before the board's letters are known."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, islice

import cv2
import numpy as np

from balda_vision import background
from balda_vision.vision import tesseract
from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.played.flat import flatten, is_tilted, level_corners
from balda_vision.vision.played.numbers import Number, read_numbers
from balda_vision.vision.played.phrases import Phrase, find_phrases
from balda_vision.vision.played.shortlist import shortlist
from solver.notation.text import fold

# All phrases go on one raw line, as tall as Tesseract's network wants it, which spares its layout
# analysis and scaling. In pixels:
_RAW_LINE_MODE = 13
_LINE_HEIGHT = 48
_BASELINE = 34
_LETTER_HEIGHT = 18
_MARGIN = 11
_HEADROOM = 1.45  # letter heights, for Й and Ё
_INK_AND_PAPER = (2, 75)  # percentiles of a phrase's grey
_STRETCHES = (1.25, 0.85)

_LARGE_TYPE = 0.3  # of a cell's height
_CENTRED = 0.04  # of the board's width


@dataclass(frozen=True, eq=False)
class ScannedLine:
    """A phrase as read, with the cues that its place gives."""

    phrase: Phrase
    strip: Pixels  # what Tesseract was shown
    text: str  # folded, with Ё kept
    confidence: float  # of its least sure long word, from 0 to 100
    prominent: bool  # large, or centred on the board, as the word being composed is
    name: str = ""  # of the player, where a log gives one


Scan = tuple[ScannedLine | Number, ...]


def lines_of(scan: Scan) -> list[ScannedLine]:
    return [line for line in scan if isinstance(line, ScannedLine)]


def scan_text(
    pixels: Pixels, corners: Floats, size: int, letters: int | None = None, earlier: Scan = ()
) -> Scan:
    """Read what may be word lists or scores around the board with these corners. Raises ToolError.

    `letters` is how many cells may hold one: the fewer, the less text is read.
    A line that looks just as in the `earlier` scan is not read again.
    """
    moves = (size**2 if letters is None else letters) - size
    if moves <= 0:
        return ()
    flat = flatten(pixels, corners, size)
    phrases = find_phrases(flat)
    chosen = shortlist(flat, phrases, moves)
    strips = [_strip(flat.grey, phrase) for phrase in chosen]
    looks = [strip.tobytes() for strip in strips]
    read = {line.strip.tobytes(): (line.text, line.confidence) for line in lines_of(earlier)}
    fresh = {look: strip for look, strip in zip(looks, strips, strict=True) if look not in read}

    def find_numbers() -> list[Number]:
        numbers = read_numbers(flat.grey, phrases)
        if letters == size**2 and is_tilted(corners):  # An app may tilt the board as the game ends.
            level = flatten(pixels, level_corners(corners), size)
            return max(numbers, read_numbers(level.grey, find_phrases(level)), key=len)
        return numbers

    numbers = background.start(find_numbers)  # While Tesseract works.
    read |= zip(fresh, _read_strips(list(fresh.values())), strict=True)
    lines = (
        ScannedLine(
            phrase,
            strip,
            *read[look],
            prominent=phrase.size > _LARGE_TYPE * flat.cell
            or abs(phrase.box.centre - flat.board.centre) < _CENTRED * flat.board.width,
        )
        for phrase, strip, look in zip(chosen, strips, looks, strict=True)
    )
    return (*lines, *numbers())


def read_again(lines: Sequence[ScannedLine]) -> list[list[ScannedLine]]:
    """Other readings of each line, set wider and narrower. Raises ToolError.

    Tesseract's slips depend on the least change, so it seldom makes the same one twice.
    """
    strips = [cv2.resize(line.strip, None, fx=fx, fy=1) for line in lines for fx in _STRETCHES]
    read = iter(_read_strips([np.asarray(strip, np.uint8) for strip in strips]))
    return [
        [replace(line, text=text, confidence=sure) for text, sure in islice(read, len(_STRETCHES))]
        for line in lines
    ]


def _read_strips(strips: list[Pixels]) -> list[tuple[str, float]]:
    """Each strip's text and confidence, from one call of Tesseract; from none if there are none."""
    borders = list(accumulate(strip.shape[1] for strip in strips[:-1]))
    found: list[list[tesseract.Word]] = [[] for _ in strips]
    for word in tesseract.read_words(np.hstack(strips), _RAW_LINE_MODE) if strips else ():
        # Tesseract sometimes stretches a word's box over the words after it, so its start decides.
        found[bisect_right(borders, word.left + min(word.width / 2, _LETTER_HEIGHT))].append(word)
    return [
        (
            fold(" ".join(word.text for word in words), yo=True).replace("_", " ").strip(),
            min((word.confidence for word in words if len(word.text) > 1), default=0),
        )
        for words in found
    ]


def _strip(grey: Pixels, phrase: Phrase) -> Pixels:
    """The phrase at full contrast, on the common baseline and with a margin on either side."""
    box = phrase.box
    top = max(0, min(box.top - 1, round(phrase.baseline - _HEADROOM * phrase.size)))
    crop = grey[top : box.bottom + 1, max(0, box.left - 1) : box.right + 1].astype(np.float32)
    crop = -crop if phrase.light else crop
    ink, paper = np.percentile(crop[box.top - top :], _INK_AND_PAPER)
    levels = np.clip((crop - ink) * 255 / max(paper - ink, 1), 0, 255, dtype=np.float32)

    scale = _LETTER_HEIGHT / phrase.size
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    # In floats, as a cubic resize of bytes rounds differently on different processors.
    scaled = cv2.resize(levels, None, fx=scale, fy=scale, interpolation=method)
    scaled = scaled.round().clip(0, 255).astype(np.uint8)
    drop = round(_BASELINE - (phrase.baseline - top) * scale)
    shift = np.array([[1, 0, _MARGIN], [0, 1, drop]], np.float64)
    extent = (scaled.shape[1] + 2 * _MARGIN, _LINE_HEIGHT)
    return np.asarray(cv2.warpAffine(scaled, shift, extent, borderValue=(255,)))
