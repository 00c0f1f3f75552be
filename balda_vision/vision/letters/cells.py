"""A close look at one candidate board: upright, with every letter boxed and named by the model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice, cell_centres
from balda_vision.vision.letters.symbols import (
    board_of,
    middle_indices,
    start_readings,
    symbol_chances,
)
from balda_vision.vision.networks import (
    BLANK,
    CLASSES,
    FOREIGN,
    STRUCK,
    TURNS,
    Detections,
    Kind,
    detect_cells,
    read_glyphs,
)
from balda_vision.vision.patches import Canvas, contrasts, glyph_planes
from solver.board import MIN_SIZE, Board
from solver.lexicon.dictionary import Dictionary

Detector = Callable[[Canvas, Lattice, Floats], Detections]
Mask = NDArray[np.bool_]

WORTH_READING = 0.03  # the detector's chance of a letter from which the reader is asked too

# In log odds. Most pictures are the right way up, and few are mirror images.
_POSE_PRIORS = np.array([0, -2, -2, -2, -5, -7, -7, -7])
_CLOSE_VOTE = 6.0  # a pose this near the likeliest is read too
_LEAST_POSE_CHANCE = 0.02  # so that no one letter has a veto
_LETTER_SIZED = 0.55  # of the largest letter: a dash looks like I, turned
_SURELY_EMPTY = 0.9  # the chance from which a cell is a hole in the start word
_MOST_FITS, _SETTLED = 4, 0.06  # a fit is repeated until no centre moves by this share of a cell
_STRUCK_RARITY = 0.15  # how common a struck-out letter is in games, against in training
_FIT_VISIBLE = 0.7  # of a cell, for its centre to be known


@dataclass(frozen=True)
class Cells:
    """One entry a cell, row by row."""

    lattice: Lattice
    size: int
    dictionary: Dictionary
    kinds: Floats  # the chance of each Kind
    boxes: Floats  # where the letter is, if there is one
    covered: Floats  # the chance that something lies over it
    classes: Floats  # the chance of each of the reader's classes
    detect: Detector = detect_cells  # how the letters were found
    contrast: float = 0  # of the usual letter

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
    def has_full_middle(self) -> bool:
        """Whether a middle line has no cell that is seen to be empty."""
        filled = (self.chances[:, BLANK] < _SURELY_EMPTY) | (self.covered > 0.5)
        return bool(filled[middle_indices(self.size)].all(axis=1).any())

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
    def cell_share(self) -> float:
        """The share of places that look like cells."""
        return float(1 - self.kinds[:, Kind.NO_CELL].mean())

    @property
    def is_mirrored(self) -> bool:
        return bool(np.linalg.det(self.lattice.steps([self.size / 2] * 2)) < 0)


def examine_board(
    canvas: Canvas,
    lattice: Lattice,
    size: int,
    dictionary: Dictionary,
    detect: Detector = detect_cells,
) -> Cells:
    """Fit the lattice to this square alone, pose it so that its letters stand up, and read them."""
    centres = cell_centres(size, size)
    fitted = lattice
    for _ in range(_MOST_FITS):
        lattice = fitted
        found = detect(canvas, lattice, centres)
        seen = found.kinds[:, Kind.NO_CELL] < 0.5
        seen &= canvas.visible_shares(lattice, centres) > _FIT_VISIBLE
        if seen.sum() >= MIN_SIZE:
            fitted = lattice.refitted(centres[seen], lattice.to_pixels(found.centres[seen]))
        if np.abs(fitted.from_pixels(lattice.to_pixels(centres)) - centres).max() < _SETTLED:
            break
    kinds, boxes, covered = found.kinds, found.boxes, found.covered
    classes, votes, contrast = _read(canvas, lattice, found)
    boxes[:, :2] = fitted.from_pixels(lattice.to_pixels(boxes[:, :2]))
    votes += _POSE_PRIORS
    lags = (votes.max() - votes).clip(0, _CLOSE_VOTE)
    readings = {
        0: Cells(fitted, size, dictionary, kinds, boxes, covered, classes, detect, contrast)
    }
    for pose in np.argsort(lags, kind="stable")[:2].tolist():
        if pose and lags[pose] < _CLOSE_VOTE:
            posed = fitted.turned(pose % TURNS, size)
            posed = posed.mirrored(size) if pose >= TURNS else posed
            readings[pose] = read_cells(canvas, posed, size, dictionary, detect)

    def merit(pose: int) -> float:
        cells = readings[pose]
        vouched = 2 * len(cells.start_word) if cells.start_word else _POSE_PRIORS[pose]
        return float(2 * cells.clarity + vouched - lags[pose])

    return readings[max(readings, key=merit)]


def read_cells(
    canvas: Canvas,
    lattice: Lattice,
    size: int,
    dictionary: Dictionary,
    detect: Detector,
) -> Cells:
    """Read a board whose place and pose are known."""
    seen = detect(canvas, lattice, cell_centres(size, size))
    classes, _, contrast = _read(canvas, lattice, seen)
    return Cells(
        lattice, size, dictionary, seen.kinds, seen.boxes, seen.covered, classes, detect, contrast
    )


def name_glyphs(
    planes: NDArray[np.float32], boxes: Floats, inked: Floats, contrast: float
) -> tuple[Floats, Floats]:
    """Each box's classes, given the detector's chance that it is `inked`, and the poses' votes."""
    glyphs = read_glyphs(planes, contrast)
    prior = np.where(np.arange(CLASSES) == BLANK, 1 - inked[:, None], inked[:, None])
    prior[:, STRUCK] *= _STRUCK_RARITY
    classes = glyphs.classes * prior + 1e-12
    sizes = boxes[:, 2:].max(axis=1)
    is_letter_sized = sizes > _LETTER_SIZED * (sizes * inked).max(initial=0)
    votes = (inked * is_letter_sized) @ np.log(glyphs.poses + _LEAST_POSE_CHANCE)
    return classes / classes.sum(axis=1, keepdims=True), votes


def _read(canvas: Canvas, lattice: Lattice, seen: Detections) -> tuple[Floats, Floats, float]:
    """Like `name_glyphs`, but takes the detector's word for the cells that are plainly empty."""
    inked = seen.kinds[:, Kind.GLYPH]
    asked = inked > WORTH_READING
    classes = np.repeat(inked[:, None] / CLASSES, CLASSES, axis=1)
    classes[:, BLANK] += 1 - inked
    planes = glyph_planes(canvas, lattice, seen.boxes[asked])
    letters = contrasts(planes)[inked[asked] > 0.5]
    contrast = float(np.median(letters)) if len(letters) else 0
    classes[asked], votes = name_glyphs(planes, seen.boxes[asked], inked[asked], contrast)
    return classes, votes, contrast
