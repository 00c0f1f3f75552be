"""A close look at one candidate board: upright, with every letter boxed and named by the model."""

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
    read_glyphs,
    spot_cells,
)
from balda_vision.vision.patches import Canvas
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board

SYMBOLS = ALPHABET + EMPTY  # what a cell may hold, in the order of the reader's classes

_WORTH_READING = 0.03  # the spotter's chance of a letter from which the reader is asked too
_UPRIGHT_BONUS = 2.0  # in log odds: most pictures are the right way up


@dataclass(frozen=True)
class Cells:
    """One entry a cell, row by row."""

    lattice: Lattice
    size: int
    kinds: Floats  # the chance of each Kind
    boxes: Floats  # where the letter is, if there is one
    classes: Floats  # the chance of each letter, of BLANK and of FOREIGN

    @cached_property
    def board(self) -> Board:
        return board_of(self.classes[:, :FOREIGN].argmax(axis=1), self.size)

    @property
    def written(self) -> NDArray[np.bool_]:
        return self.classes[:, BLANK] < 0.5

    @property
    def foreign_share(self) -> float:
        """The share of digits and Latin letters among what is written."""
        return float(self.classes[:, FOREIGN].sum() / max(1, self.written.sum()))

    @property
    def cell_share(self) -> float:
        """The share of places that look like cells."""
        return float(1 - self.kinds[:, Kind.NO_CELL].mean())


def board_of(symbols: NDArray[np.intp], size: int) -> Board:
    """The board of these indices into SYMBOLS."""
    return Board(tuple("".join(SYMBOLS[i] for i in row) for row in symbols.reshape(size, size)))


def examine_board(canvas: Canvas, lattice: Lattice, size: int) -> Cells:
    """Fit the lattice to this square alone, turn it so that its letters stand up, and read them."""
    centres = cell_centres(size, size)
    sightings = spot_cells(canvas, lattice, centres)
    kinds, boxes = sightings.kinds, sightings.boxes
    seen = (kinds[:, Kind.NO_CELL] < 0.5) & (canvas.visible_shares(lattice, centres) > 0.7)
    classes, turns = _read(canvas, lattice, kinds, boxes)
    fitted = lattice
    if seen.sum() >= 3:
        fitted = lattice.refitted(centres[seen], lattice.to_pixels(sightings.centres[seen]))
    quarters = int((turns + np.eye(TURNS)[0] * _UPRIGHT_BONUS).argmax())
    if quarters:
        return read_cells(canvas, fitted.turned(quarters, size), size)
    boxes[:, :2] = fitted.from_pixels(lattice.to_pixels(boxes[:, :2]))
    return Cells(fitted, size, kinds, boxes, classes)


def read_cells(
    canvas: Canvas, lattice: Lattice, size: int, chosen: NDArray[np.bool_] | slice = slice(None)
) -> Cells:
    """Read the `chosen` cells of a board whose place and turn are known."""
    sightings = spot_cells(canvas, lattice, cell_centres(size, size)[chosen])
    classes, _ = _read(canvas, lattice, sightings.kinds, sightings.boxes)
    return Cells(lattice, size, sightings.kinds, sightings.boxes, classes)


def _read(canvas: Canvas, lattice: Lattice, kinds: Floats, boxes: Floats) -> tuple[Floats, Floats]:
    """Each cell's classes by both networks together, and the letters' votes for each turn."""
    inked = kinds[:, Kind.GLYPH]
    asked = inked > _WORTH_READING
    glyphs = read_glyphs(canvas, lattice, boxes[asked])
    classes = np.full((len(kinds), CLASSES), 1 / CLASSES)
    classes[asked] = glyphs.classes
    classes[asked, BLANK] *= 1 - inked[asked]
    classes[~asked, BLANK] = 1 - inked[~asked]
    classes[:, np.arange(CLASSES) != BLANK] *= inked[:, None]
    classes /= classes.sum(axis=1, keepdims=True)
    votes = (np.log(glyphs.turns + 0.02) * inked[asked, None]).sum(axis=0)
    return classes, votes
