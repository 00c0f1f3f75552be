"""Finds letters too small for the spotter, which sees a whole cell in a few dozen pixels."""

import cv2
import numpy as np

from balda_vision.vision.geometry import Floats, Lattice, Pixels
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.networks import Kind, Sightings, spot_cells
from balda_vision.vision.patches import Canvas

_SIDE = 128
_SMALL = 0.17  # of a cell
_LEAST_CONTRAST = 40


def may_have_specks(cells: Cells) -> bool:
    """Whether these are clear cells whose letters are tiny, or were not seen at all."""
    sizes = cells.boxes[cells.written, 2:].max(axis=1)
    return cells.cell_share > 0.9 and bool(len(sizes) < cells.size or np.median(sizes) < _SMALL)


def spot_specks(canvas: Canvas, lattice: Lattice, centres: Floats) -> Sightings:
    """Like `spot_cells`, but whatever small patch of ink a cell holds is taken for its letter."""
    sightings = spot_cells(canvas, lattice, centres)
    kinds, boxes = sightings.kinds.copy(), sightings.boxes.copy()
    for index, patch in enumerate(canvas.cut(lattice, centres, np.ones_like(centres), _SIDE)):
        box = _ink_box(patch)
        inked = 0.0 if box is None else 0.9
        kinds[index, Kind.EMPTY :] = kinds[index, Kind.EMPTY :].sum() * np.array([1 - inked, inked])
        if box is not None:
            boxes[index] = box + np.append(centres[index] - 0.5, (0, 0))
    return Sightings(kinds, sightings.centres, boxes)


def _ink_box(patch: Pixels) -> Floats | None:
    """The box around all that stands out from the cell, its ruled lines aside."""
    change = np.abs(patch - np.median(patch[::4, ::4], axis=(0, 1))).max(axis=2)
    faint = change > _LEAST_CONTRAST / 2
    change[faint.mean(axis=1) > 0.4] = change[:, faint.mean(axis=0) > 0.4] = 0
    ink = change > max(_LEAST_CONTRAST, 0.35 * change.max())
    left, top, width, height = cv2.boundingRect(ink.astype(np.uint8))
    if not 3 <= max(width, height) <= 2 * _SMALL * _SIDE:
        return None
    return np.divide([left + width / 2, top + height / 2, width, height], _SIDE, dtype=np.float64)
