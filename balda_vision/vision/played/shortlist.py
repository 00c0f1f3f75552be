"""Choose the phrases worth reading. Tesseract's time grows with the length of the text."""

import numpy as np

from balda_vision.vision.geometry import Pixels
from balda_vision.vision.played.phrases import Phrase

# Lengths are in letter heights, about one to a character.
_SHORTEST_WORD = 1.4
_LONGEST_ENTRY = 16
_BUDGET_FOR_LISTS = 600  # enough for the longest game, on a 9×9 board
_BUDGET_FOR_GUESSES = 40
_MOST_PHRASES = 200


def shortlist(grey: Pixels, phrases: list[Phrase]) -> list[Phrase]:
    """What looks like part of a list, and a little other text, in reading order."""
    words = [p for p in phrases if _looks_written(grey, p)][:_MOST_PHRASES]
    words.sort(key=lambda p: p.length)
    entries = [p for p in words if p.length <= _LONGEST_ENTRY]
    in_series = [p for p in words if p.commas >= 2 and p.length <= 9 * (p.commas + 1)]
    listed = in_series + _adjoining(entries, entries) + _adjoining(words, in_series)
    chosen = _within(_BUDGET_FOR_LISTS, listed)
    others = [p for p in words if p not in chosen]
    others.sort(key=lambda p: not any(p.is_beside(q) for q in chosen))  # the other player's word
    chosen |= _within(_BUDGET_FOR_GUESSES, others)
    return sorted(chosen, key=lambda p: (p.box.top, p.box.left, p.light))


def _adjoining(phrases: list[Phrase], partners: list[Phrase]) -> list[Phrase]:
    return [p for p in phrases if any(p.adjoins(q) for q in partners)]


def _within(budget: float, phrases: list[Phrase]) -> set[Phrase]:
    chosen = set()
    for phrase in phrases:
        if phrase not in chosen and phrase.length <= budget:
            chosen.add(phrase)
            budget -= phrase.length
    return chosen


def _looks_written(grey: Pixels, phrase: Phrase) -> bool:
    """Whether it has the many strokes and clear margins of a word, unlike an edge or a texture."""
    box = phrase.box
    if phrase.length < _SHORTEST_WORD or box.height > 2.6 * phrase.size:
        return False
    rows = [round(phrase.baseline - share * phrase.size) for share in (0.25, 0.5, 0.75)]
    rows += [box.bottom + 1, box.top - 2, box.top - round(0.7 * phrase.size)]  # the last clears Й
    samples = grey[np.clip(rows, 0, len(grey) - 1), box.left : box.right].astype(np.int16)
    darkness = samples if phrase.light else -samples
    through, margins = darkness[:3], darkness[3:]
    paper = np.median(margins, axis=1).min()
    contrast = through.max() - paper
    # Faint strokes show at a low level, and blurred ones part only at a high one.
    inked = through > paper + contrast * np.array([0.3, 0.5, 0.7]).reshape(3, 1, 1)
    crossings = (inked[..., 1:] > inked[..., :-1]).sum(axis=-1) + inked[..., 0]
    strokes = np.sort(crossings.max(axis=0))[1]
    clutter = (np.abs(margins - paper) > 0.3 * contrast).mean(axis=1).min()
    return bool(strokes >= max(3, 0.8 * phrase.length) and clutter < 0.05)
