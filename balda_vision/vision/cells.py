"""A close look at one candidate board: upright, with every letter boxed and named by the model."""

from collections.abc import Callable
from dataclasses import dataclass, replace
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
    softmax,
    spot_cells,
)
from balda_vision.vision.patches import Canvas
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board

Spotter = Callable[[Canvas, Lattice, Floats], Sightings]

SYMBOLS = ALPHABET + EMPTY  # what a cell may hold, in the order of the reader's classes

_WORTH_READING = 0.03  # the spotter's chance of a letter from which the reader is asked too
_UPRIGHT_BONUS = 2.0  # in log odds: most pictures are the right way up
_CLEAR = 0.97
# Changes to a box's x, y, width and height, in letter sizes.
_NUDGES = np.array(
    [
        [0, 0, 0, 0],
        [0, 0, 0.2, 0.2],
        [0.04, 0.04, -0.07, -0.07],
        [-0.04, -0.04, -0.07, -0.07],
        [0.04, -0.04, 0.08, 0.08],
        [-0.04, 0.04, 0.08, 0.08],
    ]
)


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
        return float(self.classes[:, FOREIGN].sum() / max(1, self.written.sum()))

    @property
    def cell_share(self) -> float:
        """The share of places that look like cells."""
        return float(1 - self.kinds[:, Kind.NO_CELL].mean())


def board_of(symbols: NDArray[np.intp], size: int) -> Board:
    """The board of these indices into SYMBOLS."""
    return Board(tuple("".join(SYMBOLS[i] for i in row) for row in symbols.reshape(size, size)))


def examine_board(canvas: Canvas, lattice: Lattice, size: int, spot: Spotter = spot_cells) -> Cells:
    """Fit the lattice to this square alone, turn it so that its letters stand up, and read them."""
    centres = cell_centres(size, size)
    sightings = spot(canvas, lattice, centres)
    kinds, boxes = sightings.kinds, sightings.boxes
    seen = (kinds[:, Kind.NO_CELL] < 0.5) & (canvas.visible_shares(lattice, centres) > 0.7)
    classes, turns = _read(canvas, lattice, kinds, boxes)
    fitted = lattice
    if seen.sum() >= 3:
        fitted = lattice.refitted(centres[seen], lattice.to_pixels(sightings.centres[seen]))
    quarters = int((turns + np.eye(TURNS)[0] * _UPRIGHT_BONUS).argmax())
    if quarters:
        return read_cells(canvas, fitted.turned(quarters, size), size, spot)
    boxes[:, :2] = fitted.from_pixels(lattice.to_pixels(boxes[:, :2]))
    return Cells(fitted, size, kinds, boxes, classes, spot)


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


def _read(canvas: Canvas, lattice: Lattice, kinds: Floats, boxes: Floats) -> tuple[Floats, Floats]:
    """Each cell's classes by both networks together, and the letters' votes for each turn."""
    inked = kinds[:, Kind.GLYPH]
    asked = (inked > _WORTH_READING) | (kinds[:, Kind.NO_CELL] > 0.5)  # it may be covered
    glyphs = read_glyphs(canvas, lattice, boxes[asked])
    classes = np.full((len(kinds), CLASSES), 1 / CLASSES)
    classes[asked] = glyphs.classes
    classes[asked, BLANK] *= 1 - inked[asked]
    classes[~asked, BLANK] = 1 - inked[~asked]
    classes[:, np.arange(CLASSES) != BLANK] *= inked[:, None]
    classes /= classes.sum(axis=1, keepdims=True)
    votes = (np.log(glyphs.turns + 0.02) * inked[asked, None]).sum(axis=0)
    return classes, votes


def look_again(canvas: Canvas, cells: Cells) -> Cells:
    """Read each unclear letter under several boxes and average, so no one crop decides it."""
    unclear = (cells.classes.max(axis=1) < _CLEAR) & (cells.kinds[:, Kind.GLYPH] > _WORTH_READING)
    boxes = cells.boxes[unclear, None]
    moved = boxes + _NUDGES * boxes[..., 2:].max(axis=-1, keepdims=True)
    kinds = cells.kinds[unclear].repeat(len(_NUDGES), axis=0)
    looks, _ = _read(canvas, cells.lattice, kinds, moved.reshape(-1, 4))
    classes = cells.classes.copy()
    classes[unclear] = softmax(np.log(looks + 1e-9).reshape(-1, len(_NUDGES), CLASSES).mean(axis=1))
    return replace(cells, classes=classes)
