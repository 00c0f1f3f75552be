"""Finds letters too small for the detector, which sees a whole cell in a few dozen pixels."""

from dataclasses import replace

import cv2
import numpy as np

from balda_vision.vision.geometry import Floats, Lattice, Pixels
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.networks import Detections, Kind, detect_cells
from balda_vision.vision.patches import Canvas

_SIDE = 128  # pixels
_SMALL, _LARGEST = (
    0.22,
    0.34,
)  # of a cell: the usual letter as the detector boxes it, and a tiny one at most
_LEAST_CONTRAST = 40  # levels between ink and its cell
_INK_SHARE = 0.35  # of the strongest contrast in the cell
_RULED = 0.4  # of a line of pixels: more is a ruled line, and no letter
_CLEAR_CELLS = 0.6  # the share of places that look like cells
_INKED = 0.9  # the chance that a patch of ink is a letter, before the reader has looked


def may_have_tiny_letters(cells: Cells) -> bool:
    """Whether these are clear cells whose letters are tiny, or were not seen at all."""
    sizes = cells.boxes[cells.written, 2:].max(axis=1)
    return cells.cell_share > _CLEAR_CELLS and bool(
        len(sizes) < cells.size or np.median(sizes) < _SMALL
    )


def detect_tiny_letters(canvas: Canvas, lattice: Lattice, centres: Floats) -> Detections:
    """Like `detect_cells`, but whatever small patch of ink a cell holds is taken for its letter."""
    found = detect_cells(canvas, lattice, centres)
    kinds, boxes = found.kinds.copy(), found.boxes.copy()
    for index, patch in enumerate(canvas.cut(lattice, centres, np.ones_like(centres), _SIDE)):
        if (box := _ink_box(patch)) is None:
            kinds[index, Kind.EMPTY :] = kinds[index, Kind.EMPTY :].sum(), 0
        else:
            kinds[index] = 0, 1 - _INKED, _INKED
            boxes[index] = box + np.append(centres[index] - 0.5, (0, 0))
    return replace(found, kinds=kinds, boxes=boxes)


def _ink_box(patch: Pixels) -> Floats | None:
    """The box around all that stands out from the cell, its ruled lines aside."""
    change = np.abs(patch - np.median(patch[::4, ::4], axis=(0, 1))).max(axis=2)
    faint = change > _LEAST_CONTRAST / 2
    change[faint.mean(axis=1) > _RULED] = change[:, faint.mean(axis=0) > _RULED] = 0
    ink = change > max(_LEAST_CONTRAST, _INK_SHARE * change.max())
    left, top, width, height = cv2.boundingRect(ink.astype(np.uint8))
    if not 3 <= max(width, height) <= _LARGEST * _SIDE:
        return None
    return np.divide([left + width / 2, top + height / 2, width, height], _SIDE, dtype=np.float64)
