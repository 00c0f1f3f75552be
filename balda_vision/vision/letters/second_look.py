"""Looks again at the cells of the chosen board, now that the board says where its letters stand.

An app draws every letter at one place in its cell and in one size. The start word shows which. So a
letter that the detector missed is found there, and a dot or a pointer is too small to be one.
"""

from dataclasses import replace

import numpy as np

from balda_vision.vision.geometry import Floats, cell_centres
from balda_vision.vision.letters.cells import WORTH_READING, Cells, Mask, name_glyphs
from balda_vision.vision.letters.symbols import middle_indices
from balda_vision.vision.networks import BLANK, CLASSES, Kind, softmax
from balda_vision.vision.patches import Canvas, glyph_planes

_PLAIN = 0.97  # the chance from which a cell needs no second look
_MOST_SCATTER = 0.02  # of a cell: handwriting strays further from its usual place
_TOO_SMALL = 0.7  # of the usual letter
# The chance of a letter at its usual place, before the reader has looked, is held within these.
_LEAST_INKED, _MOST_INKED = 0.01, 0.1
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


def look_again(canvas: Canvas, cells: Cells) -> Cells:
    """`cells`, with those that are empty, odd or unclear read once more."""
    usual = _usual_boxes(cells)
    if usual is not None:
        cells = _check_usual_places(canvas, cells, usual)
    inked = cells.kinds[:, Kind.GLYPH]
    unclear = (cells.chances.max(axis=1) < _PLAIN) & ((inked > WORTH_READING) | cells.written)
    places = [cells.boxes] if usual is None else [cells.boxes, usual]
    views = np.array([_read_nudged(canvas, cells, boxes, unclear) for boxes in places])
    trust = views.max(axis=2, keepdims=True) ** 4
    classes = cells.classes.copy()
    classes[unclear] = (views * trust).sum(axis=0) / trust.sum(axis=0)
    return replace(cells, classes=classes)


def _usual_boxes(cells: Cells) -> Floats | None:
    """Where each cell's letter would be, going by the start word. None if no place is usual."""
    lines = np.array(middle_indices(cells.size))
    line = max(lines, key=lambda indices: cells.classes[indices, :BLANK].max(axis=1).sum())
    boxes = cells.boxes[line[cells.written[line]]]
    if len(boxes) < 3:
        return None
    places = boxes[:, :2] % 1
    place = np.median(places, axis=0)
    if np.median(np.abs(places - place), axis=0).max() > _MOST_SCATTER:
        return None
    centres = cell_centres(cells.size, cells.size) - 0.5 + place
    return np.hstack([centres, np.broadcast_to(np.median(boxes[:, 2:], axis=0), centres.shape)])


def _check_usual_places(canvas: Canvas, cells: Cells, usual: Floats) -> Cells:
    """Let the reader decide where the detector saw no letter, or one that is too small."""
    small = (cells.boxes[:, 2:] < _TOO_SMALL * usual[:, 2:].max()).all(axis=1)
    asked = (small | ~cells.written) & (cells.kinds[:, Kind.NO_CELL] < 0.5)
    inked = cells.kinds[asked, Kind.GLYPH].clip(_LEAST_INKED, _MOST_INKED)
    kinds, boxes, classes = cells.kinds.copy(), cells.boxes.copy(), cells.classes.copy()
    kinds[asked, Kind.GLYPH], boxes[asked] = inked, usual[asked]
    planes = glyph_planes(canvas, cells.lattice, usual[asked])
    classes[asked] = name_glyphs(planes, usual[asked], inked, cells.contrast)[0]
    return replace(cells, kinds=kinds, boxes=boxes, classes=classes)


def _read_nudged(canvas: Canvas, cells: Cells, boxes: Floats, chosen: Mask) -> Floats:
    """Each chosen cell's classes, averaged over several boxes so that no one crop decides."""
    around = boxes[chosen, None]
    moved = (around + _NUDGES * around[..., 2:].max(axis=-1, keepdims=True)).reshape(-1, 4)
    inked = cells.kinds[chosen, Kind.GLYPH].repeat(len(_NUDGES))
    looks, _ = name_glyphs(glyph_planes(canvas, cells.lattice, moved), moved, inked, cells.contrast)
    return softmax(np.log(looks + 1e-9).reshape(-1, len(_NUDGES), CLASSES).mean(axis=1))
