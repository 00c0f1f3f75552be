"""A close look at one candidate board: upright, with every letter boxed and named by the model."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice, cell_centres
from balda_vision.vision.networks import (
    BLANK,
    CLASSES,
    FOREIGN,
    TURNS,
    Kind,
    Sightings,
    read_glyphs,
    spot_cells,
)
from balda_vision.vision.patches import Canvas
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board
from solver.lexicon.dictionary import Dictionary
from solver.rules import start_word

Spotter = Callable[[Canvas, Lattice, Floats], Sightings]

SYMBOLS = ALPHABET + EMPTY  # what a cell may hold, in the order of the reader's classes
WORTH_READING = 0.03  # the spotter's chance of a letter from which the reader is asked too

_UPRIGHT_BONUS = 2.0  # in log odds: most pictures are the right way up
_CLOSE_VOTE = 6.0  # a turn this near the likeliest is read too


@dataclass(frozen=True)
class Cells:
    """One entry a cell, row by row."""

    lattice: Lattice
    size: int
    kinds: Floats  # the chance of each Kind
    boxes: Floats  # where the letter is, if there is one
    classes: Floats  # the chance of each letter, of BLANK and of FOREIGN
    spot: Spotter = spot_cells  # how the letters were found

    @cached_property
    def board(self) -> Board:
        return board_of(self.classes[:, :FOREIGN].argmax(axis=1), self.size)

    @property
    def written(self) -> NDArray[np.bool_]:
        return self.classes[:, BLANK] < 0.5

    @property
    def foreign_share(self) -> float:
        """The share of digits and Latin letters among what is written."""
        return float(self.classes[self.written, FOREIGN].sum() / max(1, self.written.sum()))

    @property
    def clarity(self) -> float:
        """The log chance that every cell is what it seems to be."""
        return float(np.log(self.classes.max(axis=1)).sum())

    @property
    def cell_share(self) -> float:
        """The share of places that look like cells."""
        return float(1 - self.kinds[:, Kind.NO_CELL].mean())


def board_of(symbols: NDArray[np.intp], size: int) -> Board:
    """The board of these indices into SYMBOLS."""
    return Board(tuple("".join(SYMBOLS[i] for i in row) for row in symbols.reshape(size, size)))


def examine_board(
    canvas: Canvas, lattice: Lattice, size: int, dictionary: Dictionary, spot: Spotter = spot_cells
) -> Cells:
    """Fit the lattice to this square alone, turn it so that its letters stand up, and read them."""
    centres = cell_centres(size, size)
    sightings = spot(canvas, lattice, centres)
    kinds, boxes = sightings.kinds, sightings.boxes
    seen = (kinds[:, Kind.NO_CELL] < 0.5) & (canvas.visible_shares(lattice, centres) > 0.7)
    classes, turns = _read(canvas, lattice, kinds, boxes)
    fitted = lattice
    if seen.sum() >= 3:
        fitted = lattice.refitted(centres[seen], lattice.to_pixels(sightings.centres[seen]))
    boxes[:, :2] = fitted.from_pixels(lattice.to_pixels(boxes[:, :2]))
    votes = turns + np.eye(TURNS)[0] * _UPRIGHT_BONUS
    lags = (votes.max() - votes).clip(0, _CLOSE_VOTE)
    readings = {0: Cells(fitted, size, kinds, boxes, classes, spot)}
    for quarters in np.argsort(lags)[:2].tolist():
        if quarters and lags[quarters] < _CLOSE_VOTE:
            readings[quarters] = read_cells(canvas, fitted.turned(quarters, size), size, spot)

    def merit(turn: int) -> float:
        spelled = start_word(readings[turn].board, dictionary) or ""
        return float(2 * (readings[turn].clarity + len(spelled)) - lags[turn])

    return readings[max(readings, key=merit)]


def read_cells(
    canvas: Canvas,
    lattice: Lattice,
    size: int,
    spot: Spotter,
    chosen: NDArray[np.bool_] | slice = slice(None),
) -> Cells:
    """Read the `chosen` cells of a board whose place and turn are known."""
    sightings = spot(canvas, lattice, cell_centres(size, size)[chosen])
    classes, _ = _read(canvas, lattice, sightings.kinds, sightings.boxes)
    return Cells(lattice, size, sightings.kinds, sightings.boxes, classes, spot)


def name_glyphs(
    canvas: Canvas, lattice: Lattice, boxes: Floats, inked: Floats
) -> tuple[Floats, Floats]:
    """Each box's classes, given the spotter's chance that it is `inked`, and the turns' votes."""
    glyphs = read_glyphs(canvas, lattice, boxes)
    prior = np.where(np.arange(CLASSES) == BLANK, 1 - inked[:, None], inked[:, None])
    classes = glyphs.classes * prior + 1e-12
    sizes = boxes[:, 2:].max(axis=1)
    is_letter_sized = sizes > 0.55 * (sizes * inked).max(initial=0)  # a dash looks like I, turned
    votes = (inked * is_letter_sized) @ np.log(glyphs.turns + 0.02)
    return classes / classes.sum(axis=1, keepdims=True), votes


def _read(canvas: Canvas, lattice: Lattice, kinds: Floats, boxes: Floats) -> tuple[Floats, Floats]:
    """Like `name_glyphs`, but takes the spotter's word for the cells that are plainly empty."""
    inked = kinds[:, Kind.GLYPH]
    asked = (inked > WORTH_READING) | (kinds[:, Kind.NO_CELL] > 0.5)  # it may be covered
    classes = np.repeat(inked[:, None] / CLASSES, CLASSES, axis=1)
    classes[:, BLANK] += 1 - inked
    classes[asked], votes = name_glyphs(canvas, lattice, boxes[asked], inked[asked])
    return classes, votes
