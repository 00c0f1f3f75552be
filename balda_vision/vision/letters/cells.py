"""Reads the letters of one square of cells, turned and mirrored so that they stand upright."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice
from balda_vision.vision.letters.symbols import (
    board_of,
    start_readings,
    symbol_chances,
)
from balda_vision.vision.networks import (
    BLANK,
    CLASSES,
    COVERED,
    FOREIGN,
    LETTERED,
    POSES,
    TURNS,
    read_letters,
    sigmoid,
    softmax,
)
from balda_vision.vision.patches import (
    Canvas,
    contrasts,
    letter_features,
    letter_planes,
    letter_spans,
)
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board
from solver.lexicon.dictionary import Dictionary

Mask = NDArray[np.bool_]

# In log odds.
_WORTH_READING = -4.0  # A cell that the detector scores lower is empty, and is not read.
# The letter reader corrects the detector's score for "this cell has a letter", within these limits.
_MOST_DECREASE = 7.0
_MOST_INCREASE, _MOST_INCREASE_IF_EMPTY = 5.0, 1.5  # The second is for a score below zero.
_COVER_BIAS = 1.0  # A cover that is overlooked makes a wrong board, so lean towards seeing one.
_POSE_PRIORS = np.array([0, -2, -2, -2, -5, -7, -7, -7])  # few pictures are turned or mirrored
_CLOSE_VOTE = 6.0  # a pose this near the likeliest is read too

# A letter is read again, in its refined box, unless it was this likely and the box nearly right.
_PLAIN, _SMALL_ERROR = 0.99, 0.1
_ZOOMS = (0.95, 1.05, 1.25)

_PALE_AND_FULL = (0.5, 0.85)  # of the contrast of the board's usual letter
_LEAST_POSE_CHANCE = 0.02  # so that no one letter has a veto

_KEY_ORDERS = f"{ALPHABET} ЕЁЖ ЙЦУКЕНГШЩЗХЪ ФЫВАПРОЛДЖЭ ЯЧСМИТЬБЮ"
_MOST_WORD_ROWS = 2  # of a game: the start word, and one by chance
_LEAST_IN_ORDER = 0.7  # of a keyboard's pairs of neighbours


@dataclass(frozen=True)
class Cells:
    """A board as the networks see it. Each table has one entry a cell, row by row."""

    lattice: Lattice
    size: int
    dictionary: Dictionary
    boxes: Floats  # where the letter is, if there is one
    covered: Floats  # the chance that something lies over the cell
    classes: Floats  # the chance of each of the letter reader's classes
    contrast: float = 0  # of the board's usual letter

    @cached_property
    def chances(self) -> Floats:
        """The chance of each of SYMBOLS."""
        return symbol_chances(self.classes, yo=self.dictionary.yo)

    @cached_property
    def board(self) -> Board:
        return board_of(self.chances.argmax(axis=1), self.size)

    @cached_property
    def start_word(self) -> str | None:
        """The likeliest word that a middle line may spell, if not by its likeliest letters."""
        readings = start_readings(self.chances, self.size, self.dictionary)
        return readings[0][1] if readings else None

    @property
    def written(self) -> Mask:
        return self.chances[:, BLANK] < 0.5

    @property
    def is_keyboard(self) -> bool:
        """Whether most letters follow each other as keys do, which the detector cannot read."""
        pairs = [a + b for row in self.board.rows for a, b in pairwise(row) if EMPTY not in a + b]
        in_order = sum(pair in _KEY_ORDERS for pair in pairs)
        return not self.start_word and in_order > _LEAST_IN_ORDER * len(pairs)

    @property
    def is_word_list(self) -> bool:
        """Whether most rows are words that begin in the first column, as on squared paper."""
        rows = [row.rstrip(EMPTY) for row in self.board.rows if row.strip(EMPTY)]
        return sum(row in self.dictionary for row in rows) > max(_MOST_WORD_ROWS, len(rows) / 2)

    @property
    def foreign_share(self) -> float:
        """The share of digits and foreign letters among what is written."""
        seen = self.written & (self.covered < 0.5)
        return float(self.classes[seen, FOREIGN].sum() / max(1, seen.sum()))

    @property
    def clarity(self) -> float:
        """The log chance that every cell is what it seems to be."""
        return float(np.log(np.maximum(self.chances.max(axis=1), self.classes[:, FOREIGN])).sum())

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.lattice.steps([self.size / 2] * 2)) < 0)


def read_cells(
    canvas: Canvas, lattice: Lattice, log_odds: Floats, boxes: Floats, dictionary: Dictionary
) -> Cells:
    """Read a square of the cell map in the pose that its letters vote for.

    Many letters look the same in several poses. So where the vote is close, both poses are read,
    and the clearer one or the one with a start word is taken.
    """
    upright, votes = _read(canvas, lattice, log_odds, boxes, dictionary)
    votes += _POSE_PRIORS
    lags = (votes.max() - votes).clip(0, _CLOSE_VOTE)
    readings = {0: upright}
    for pose in np.argsort(lags, kind="stable")[:2].tolist():
        if pose and lags[pose] < _CLOSE_VOTE:
            readings[pose], _ = _read(canvas, *_posed(lattice, log_odds, boxes, pose), dictionary)

    def merit(pose: int) -> float:
        cells = readings[pose]
        start = 2 * len(cells.start_word) if cells.start_word else _POSE_PRIORS[pose]
        return float(2 * cells.clarity + start - lags[pose])

    return readings[max(readings, key=merit)]


def _posed(
    lattice: Lattice, log_odds: Floats, boxes: Floats, pose: int
) -> tuple[Lattice, Floats, Floats]:
    """The same square, counted so that letters in this pose stand upright."""
    posed = lattice.turned(pose % TURNS, len(boxes))
    log_odds, boxes = (np.rot90(table, pose % TURNS) for table in (log_odds, boxes))
    if pose >= TURNS:
        posed, log_odds, boxes = posed.mirrored(len(boxes)), log_odds[:, ::-1], boxes[:, ::-1]
    centres = posed.from_pixels(lattice.to_pixels(boxes[..., :2]))
    return posed, log_odds, np.dstack([centres, boxes[..., [3, 2] if pose % 2 else [2, 3]]])


def _read(
    canvas: Canvas, lattice: Lattice, log_odds: Floats, boxes: Floats, dictionary: Dictionary
) -> tuple[Cells, Floats]:
    """The cells as the lattice has them, and their letters' votes for each pose."""
    size, boxes = len(boxes), boxes.reshape(-1, 4).copy()
    lettered, covered = (log_odds[..., which].flatten() for which in (LETTERED, COVERED))
    asked = lettered > _WORTH_READING
    scores, poses = np.zeros((size * size, CLASSES)), np.zeros((size * size, POSES))
    planes = letter_planes(canvas, lattice, boxes[asked])
    likely = contrasts(planes)[lettered[asked] > 0]
    contrast = float(np.median(likely)) if len(likely) else 0
    scores[asked], poses[asked], errors = read_letters(letter_features(planes, contrast))
    boxes[asked, :2] += errors[:, :2] * letter_spans(lattice, boxes[asked])
    boxes[asked, 2:] *= np.exp(errors[:, 2:])
    is_unclear = softmax(scores[asked]).max(axis=1) < _PLAIN
    again = np.flatnonzero(asked)[is_unclear | (np.abs(errors).max(axis=1) > _SMALL_ERROR)]
    scores[again] = read_closely(canvas, lattice, boxes[again], contrast)

    # Only the detector sees that a mark is too pale for this board, and only the letter reader
    # sees that a bold one is a pointer or a dot. So either may call a cell empty.
    inked = np.delete(scores, BLANK, axis=1)
    correction = np.where(asked, np.logaddexp.reduce(inked, axis=1) - scores[:, BLANK], -np.inf)
    most_increase = np.where(lettered > 0, _MOST_INCREASE, _MOST_INCREASE_IF_EMPTY)
    most_increase[asked] *= np.interp(contrasts(planes) / max(contrast, 1), _PALE_AND_FULL, (0, 1))
    chances = sigmoid(lettered + correction.clip(-_MOST_DECREASE, most_increase))
    classes = np.insert(softmax(inked) * chances[:, None], BLANK, 1 - chances, axis=1)
    votes = chances @ np.log(softmax(poses) + _LEAST_POSE_CHANCE)
    covered = sigmoid(covered + _COVER_BIAS)
    return Cells(lattice, size, dictionary, boxes, covered, classes, contrast), votes


def read_closely(canvas: Canvas, lattice: Lattice, boxes: Floats, contrast: float) -> Floats:
    """The mean log odds of each class over several close-ups of these boxes."""
    zoomed = np.vstack([boxes * (1, 1, zoom, zoom) for zoom in _ZOOMS])
    planes = letter_planes(canvas, lattice, zoomed)
    scores, _, _ = read_letters(letter_features(planes, contrast))
    return np.asarray(scores.reshape(len(_ZOOMS), -1, CLASSES).mean(axis=0))
