"""Knows this tool's own work in a picture: the page's board, and a hint's new letter.

Both are told by colours that `hint.drawing.palette` and the page's style sheet set.
"""

from dataclasses import replace

import numpy as np

from balda_vision.vision.geometry import Pixels, cell_centres
from balda_vision.vision.letters.cells import Cells, Mask
from balda_vision.vision.networks import BLANK, CLASSES
from balda_vision.vision.patches import Canvas

NEW_LETTER_INKS = ((12, 166, 84), (240, 20, 170))  # The second is for boards that are green.
PATH_INKS = ((166, 58, 242), (47, 104, 255), (226, 24, 108), (250, 98, 20))
PAGE_FRAME = ((155, 92, 246), (18, 184, 214))  # above the board, and below it

_TOLERANCE = 22  # levels in each channel, which a messenger's JPEG keeps within
_MEDIAN_TOLERANCE = 9  # for the usual colour of an area, which JPEG hardly changes
_THIN_TOLERANCE = 60  # for a line of a few pixels, whose colour JPEG smears
_SIDE = 28  # pixels to a cell, at which a frame is still a line
_LEAST_FILL = 0.25  # of the new letter's cell: the rest is its letter, rim and arrows
_LEAST_INK = 0.002  # of the 3×3 cells around it: a neighbour's frame and arrow have 0.02
_FRAME_GAP, _FRAME_REACH = 0.08, 0.4  # cells: from the board's edge, and the band looked at


def without_own_letter(canvas: Canvas, cells: Cells) -> Cells:
    """`cells`, with the cell that one of our hints filled in as empty and covered."""
    centres = cell_centres(cells.size, cells.size)
    patches = canvas.cut(cells.lattice, centres, np.ones_like(centres), _SIDE // 2)
    is_filled = [any(_is_filled(patch, ink) for ink in NEW_LETTER_INKS) for patch in patches]
    for index in np.flatnonzero(cells.written & is_filled):
        around = canvas.cut(cells.lattice, centres[[index]], np.full((1, 2), 3.0), 3 * _SIDE)
        if sum(_has(around, ink, _THIN_TOLERANCE).mean() for ink in PATH_INKS) > _LEAST_INK:
            classes, covered = cells.classes.copy(), cells.covered.copy()
            classes[index], covered[index] = np.eye(CLASSES)[BLANK], 1
            return replace(cells, classes=classes, covered=covered)
    return cells


def is_own_page(canvas: Canvas, cells: Cells) -> bool:
    """Whether the board has the frame that our page draws."""
    middles = np.array([[cells.size / 2, -_FRAME_GAP], [cells.size / 2, cells.size + _FRAME_GAP]])
    spans = np.array([[cells.size / 2, _FRAME_REACH]] * 2)
    edges = canvas.cut(cells.lattice, middles, spans, _SIDE)
    return all(
        _has(edge, colour, _THIN_TOLERANCE).any(axis=0).mean() > 0.5
        for edge, colour in zip(edges, PAGE_FRAME, strict=True)
    )


def _is_filled(patch: Pixels, colour: tuple[int, int, int]) -> bool:
    """Whether much of the patch has just this colour, and not an app's that is near it."""
    near = _has(patch, colour, _TOLERANCE)
    if near.mean() < _LEAST_FILL:
        return False
    return bool(np.abs(np.median(patch[near], axis=0) - colour).max() <= _MEDIAN_TOLERANCE)


def _has(pixels: Pixels, colour: tuple[int, int, int], tolerance: int) -> Mask:
    """Which of the pixels have the colour."""
    return np.asarray(np.abs(pixels - np.array(colour, np.int16)).max(axis=-1) <= tolerance, bool)
