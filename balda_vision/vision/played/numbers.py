"""Finds and reads the short numbers around a board, two of which may be the score.

Tesseract often misreads a number that stands alone, so a very small network reads the digits.
`tools/training/digits.py` trains it.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Pixels
from balda_vision.vision.played.flat import Box
from balda_vision.vision.played.phrases import Phrase

WEIGHTS = Path(__file__).with_name("digits.npz")
NO_DIGIT = 10  # The network's class for anything else.

_SIDE = 16  # Of the network's square input, in pixels.
_SMALLEST = 7  # A digit's height in pixels.
_MOST_DIGITS = 3
_SURE = 0.8  # The network's probability.
_LIKE_LETTERS = ("0", "3", "6")  # О, З and б,
_MOST_SINGLES = 4  # which they are in a row of more single characters: a keyboard.
# In heights of a digit:
_LEVEL = 0.13  # How far the tops and bottoms of one number's digits may differ.
_DIGIT_GAP, _LETTER_GAP, _CLOCK_GAP = 0.45, 0.25, 1.1
_WIDEST_DIGIT, _USUAL_DIGIT = 1.05, 0.7


@dataclass(frozen=True, eq=False)
class Number:
    """A number, and the phrase that it is part of."""

    value: int
    box: Box
    phrase: Phrase
    is_sure: bool
    may_be_time: bool  # It has a leading zero, or another number close by, as in 12:05 or 3/10.


def read_numbers(grey: Pixels, phrases: Sequence[Phrase]) -> list[Number]:
    """The numbers of up to three digits that stand as words of their own in these phrases."""
    runs = [(phrase, run) for phrase in phrases for run in _level_runs(phrase.blots)]
    singles = [run[0] for _, run in runs if len(run) == 1]
    numbers = []
    for phrase, run in runs:
        if len(run) > _MOST_DIGITS or run[0].height < _SMALLEST:
            continue
        box, digits = Box.around(run), [part for blot in run for part in _cut_apart(blot)]
        if len(digits) > _MOST_DIGITS or _is_in_word(box, phrase):
            continue
        chances = classify(np.array([features(grey, each, phrase.light) for each in digits]))
        if NO_DIGIT in (classes := chances.argmax(axis=1).tolist()):
            continue
        text = "".join(map(str, classes))
        is_key = text in _LIKE_LETTERS and sum(_are_level(box, b) for b in singles) > _MOST_SINGLES
        is_sure = bool(chances.max(axis=1).min() >= _SURE) and not is_key
        numbers.append(Number(int(text), box, phrase, is_sure, text != str(int(text))))
    return [
        replace(a, may_be_time=True) if any(are_close(a, b) for b in numbers) else a
        for a in numbers
    ]


def features(grey: Pixels, box: Box, light: bool) -> NDArray[np.float32]:
    """The network's input: the ink in `box`, from 0 to 1, scaled to fill a square's height."""
    top, left = max(0, box.top - 1), max(0, box.left - 1)
    crop = grey[top : box.bottom + 1, left : box.right + 1].astype(np.float32)
    ink = crop if light else -crop
    ink = (ink - ink.min()) / max(1, np.ptp(ink))
    ink = np.ascontiguousarray(ink[box.top - top :, box.left - left :][: box.height, : box.width])
    width = min(max(round(_SIDE * box.width / box.height), 1), _SIDE)
    square, margin = np.zeros((_SIDE, _SIDE), np.float32), (_SIDE - width) // 2
    method = cv2.INTER_AREA if box.height > _SIDE else cv2.INTER_LINEAR
    square[:, margin : margin + width] = cv2.resize(ink, (width, _SIDE), interpolation=method)
    return square.ravel()


def classify(inputs: NDArray[np.float32]) -> NDArray[np.float32]:
    """For each input, the probabilities of the ten digits and of `NO_DIGIT`."""
    *hidden, last = _layers()
    for layer in hidden:
        inputs = np.maximum(inputs @ layer[:-1] + layer[-1], 0)
    logits = inputs @ last[:-1] + last[-1]
    odds = np.exp(logits - logits.max(axis=1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


@cache
def _layers() -> list[NDArray[np.float32]]:
    """Each layer's weights, with its biases as the last row."""
    with np.load(WEIGHTS) as file:
        return [layer.astype(np.float32) for layer in file.values()]


def _characters(blots: Sequence[Box]) -> list[Box]:
    """The blots from left to right, with those that are mostly above one another made one."""
    characters: list[Box] = []
    for blot in sorted(blots, key=lambda blot: blot.left):
        if characters and -2 * characters[-1].gap_to(blot) > min(blot.width, characters[-1].width):
            blot = Box.around([characters.pop(), blot])
        characters.append(blot)
    return characters


def _level_runs(blots: Sequence[Box]) -> Iterator[list[Box]]:
    """The runs of close blots that share their top and their bottom, as digits do."""
    run: list[Box] = []
    for blot in _characters(blots):
        if run and not (
            _are_level(run[-1], blot) and run[-1].gap_to(blot) <= _DIGIT_GAP * blot.height
        ):
            yield run
            run = []
        run.append(blot)
    yield run


def _are_level(a: Box, b: Box) -> bool:
    return max(abs(a.top - b.top), abs(a.bottom - b.bottom)) <= max(1, _LEVEL * a.height)


def _cut_apart(blot: Box) -> list[Box]:
    """The blot, or its equal parts if it is wide enough to be digits that touch."""
    shape = blot.width / blot.height
    count = 1 if shape <= _WIDEST_DIGIT else round(shape / _USUAL_DIGIT)
    edges = [blot.left + round(blot.width * index / count) for index in range(count + 1)]
    return [blot._replace(left=edges[i], right=edges[i + 1]) for i in range(count)]


def _is_in_word(box: Box, phrase: Phrase) -> bool:
    """Whether a letter stands right beside `box`, which is then a letter too, such as О or З."""
    gap = _LETTER_GAP * box.height
    return any(
        (-1 <= blot.left - box.right < gap or -1 <= box.left - blot.right < gap)
        and 0.55 * box.height < blot.height < 1.5 * box.height
        for blot in phrase.blots
    )


def are_close(a: Number, b: Number) -> bool:
    """Whether there is room between the two for a colon, but not for spaces around it."""
    is_near = a.box.gap_to(b.box) < _CLOCK_GAP * a.box.height
    return a is not b and is_near and _are_level(a.box, b.box)
