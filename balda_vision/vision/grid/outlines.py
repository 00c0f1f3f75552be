"""Guesses lattices from a drawn grid's outline, for when broken lines leave no whole cells."""

from collections.abc import Iterator

import cv2
import numpy as np

from balda_vision.vision.geometry import Floats, Lattice, Pixels, cell_centres
from balda_vision.vision.grid.cues import working_level
from balda_vision.vision.grid.proposals import MIN_CELL_PIXELS, Proposal
from balda_vision.vision.patches import Canvas

_SIZES = (5, 6, 7, 4, 3, 8, 9)  # the likeliest first
_MOST_OUTLINES = 2


def propose_outlined(canvas: Canvas) -> Iterator[Proposal]:
    """A lattice of each size in each of the largest four-sided tangles of ink."""
    level = working_level(canvas)
    contours, _ = cv2.findContours(
        _ink(canvas.level(level)), cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE
    )
    hulls = sorted(map(cv2.convexHull, contours), key=cv2.contourArea, reverse=True)
    for hull in hulls[:_MOST_OUTLINES]:
        if len(hull) < 4 or cv2.contourArea(hull) < (5 * MIN_CELL_PIXELS) ** 2:
            continue
        corners = _clockwise(np.asarray(cv2.approxPolyN(hull, 4), np.float64).reshape(-1, 2))
        if len(corners) == 4:
            for size in _SIZES:
                lattice = Lattice.from_corners(corners * 2**level, size)
                yield Proposal(lattice, cell_centres(size, size))


def _ink(pixels: Pixels) -> Pixels:
    """The darkest strokes, thickened to close small breaks. The paper's own lines are paler."""
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (0, 0), 1.2)
    depth = cv2.morphologyEx(grey, cv2.MORPH_BLACKHAT, np.ones((17, 17), np.uint8))
    ink = depth > 0.5 * np.percentile(np.asarray(depth[::3, ::3], np.uint8), 99.5)
    return np.asarray(cv2.dilate(ink.astype(np.uint8), np.ones((7, 7), np.uint8)), np.uint8)


def _clockwise(corners: Floats) -> Floats:
    """In order from the top left."""
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x))]
