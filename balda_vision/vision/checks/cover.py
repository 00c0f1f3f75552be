"""Finds the cells that look like neither this board's empty cells nor its lettered ones."""

from dataclasses import replace

import numpy as np

from balda_vision.vision.geometry import cell_centres
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.networks import Kind
from balda_vision.vision.patches import Canvas
from solver.board import neighbours

_MISSING = 0.8  # the detector's chance that a place is no cell
_SAME_LOOK = 10  # levels: a cell this like the usual empty one is empty, whatever is at its rim
_LEAST_EXAMPLES = 3  # empty cells, to know the usual one by
_NEARER = 2  # times as near in colour to a covered neighbour as to the board's usual cell
_SIDE, _MIDDLE = 8, 0.7  # a cell's colour is that of so many pixels across this share of it


def with_hidden_cells(canvas: Canvas, cells: Cells) -> Cells:
    """`cells`, with those marked as covered that lie wholly under something.

    The detector sees the edge of a finger or a pop-up, but its middle is as plain as the ground.
    There a cell is missing among others that show, or has the colour of a covered neighbour.
    """
    covered, missing = cells.covered > 0.5, cells.kinds[:, Kind.NO_CELL]
    if cells.kinds[:, Kind.EMPTY].sum() > missing.sum():
        covered |= missing > _MISSING
    if not covered.any() or covered.all():
        return cells
    centres = cell_centres(cells.size, cells.size)
    patches = canvas.cut(cells.lattice, centres, np.full_like(centres, _MIDDLE), _SIDE)
    colours = np.median(patches, axis=(1, 2))
    if (empty := ~covered & ~cells.written).sum() >= _LEAST_EXAMPLES:
        unlike = np.abs(patches - np.median(patches[empty], axis=0)).max(axis=(1, 2, 3))
        covered &= unlike > _SAME_LOOK
    oddness = np.linalg.norm(colours - np.median(colours[~covered], axis=0), axis=1)
    todo = np.flatnonzero(covered).tolist()
    for index in todo:
        for row, column in neighbours(divmod(index, cells.size), cells.size):
            other = row * cells.size + column
            is_alike = _NEARER * np.linalg.norm(colours[other] - colours[index]) < oddness[other]
            if is_alike and missing[other] > 0.5 and not covered[other]:
                covered[other] = True
                todo.append(other)
    return replace(cells, covered=covered.astype(np.float64))
