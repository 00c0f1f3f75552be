"""Choose the phrases worth reading. Tesseract's time grows with the length of the text."""

import math

import numpy as np

from balda_vision.vision.geometry import Pixels
from balda_vision.vision.played.flat import FlatPicture
from balda_vision.vision.played.phrases import Phrase

# Lengths are in letter heights, about one to a character.
_SHORTEST_WORD = 1.4
_BUDGET_FOR_A_MOVE = 18  # a word with its number, its player's name or its score
_BUDGET_FOR_BUTTONS = 100  # and headings, which stand in rows and columns as lists do
_BUDGET_FOR_LONE_WORDS = 40
_MOST_PHRASES = 200  # pairs of them are compared

_CROSSINGS = (0.25, 0.5, 0.75)  # the heights at which a word's strokes are counted
_INK_LEVEL = 0.4  # of its contrast
_FEWEST_STROKES, _STROKES_PER_LETTER = 3, 0.8
_MOST_CLUTTER = 0.05  # the inked share of the cleaner of the margins above and below it


def shortlist(flat: FlatPicture, phrases: list[Phrase], moves: int) -> list[Phrase]:
    """What may list so many moves, and a little other text, in reading order."""
    board = flat.board

    def cost(phrase: Phrase) -> float:
        away = math.hypot(phrase.box.centre - board.centre, phrase.box.middle - board.middle)
        return phrase.length * away

    words = sorted((p for p in phrases if _looks_written(flat.grey, p)), key=cost)[:_MOST_PHRASES]
    listed = [p for p in words if p.has_comma or any(map(p.adjoins, words))]
    chosen = _within(_BUDGET_FOR_BUTTONS + _BUDGET_FOR_A_MOVE * moves, listed)
    others = [p for p in words if p not in chosen]
    others.sort(key=lambda p: not any(map(p.is_beside, chosen)))  # the other player's word
    return _in_reading_order(chosen | _within(_BUDGET_FOR_LONE_WORDS, others))


def _in_reading_order(phrases: set[Phrase]) -> list[Phrase]:
    rows: list[list[Phrase]] = []
    for phrase in sorted(phrases, key=lambda p: (p.baseline, p.box.left, p.light)):
        if not rows or phrase.baseline - rows[-1][0].baseline > phrase.size / 2:
            rows.append([])
        rows[-1].append(phrase)
    return [phrase for row in rows for phrase in sorted(row, key=lambda p: p.box.left)]


def _within(budget: float, phrases: list[Phrase]) -> set[Phrase]:
    chosen = set()
    for phrase in phrases:
        if phrase.length <= budget:
            chosen.add(phrase)
            budget -= phrase.length
    return chosen


def _looks_written(grey: Pixels, phrase: Phrase) -> bool:
    """Whether it has the many strokes and clear margins of a word, unlike an edge or a texture."""
    box = phrase.box
    if phrase.length < _SHORTEST_WORD:
        return False
    rows = [round(phrase.baseline - share * phrase.size) for share in _CROSSINGS]
    rows += [box.bottom + 1, box.top - 2]
    samples = grey[np.clip(rows, 0, len(grey) - 1), box.left : box.right].astype(np.int16)
    darkness = samples if phrase.light else -samples
    through, margins = np.split(darkness, [len(_CROSSINGS)])
    paper = np.median(margins, axis=1).min()
    contrast = through.max() - paper
    inked = through > paper + _INK_LEVEL * contrast
    strokes = np.median((inked[:, 1:] > inked[:, :-1]).sum(axis=1) + inked[:, 0])
    clutter = (np.abs(margins - paper) > _INK_LEVEL * contrast).mean(axis=1).min()
    enough = max(_FEWEST_STROKES, _STROKES_PER_LETTER * phrase.length)
    return bool(strokes >= enough and clutter < _MOST_CLUTTER)
