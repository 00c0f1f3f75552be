"""Finds the border that a pen drew round a board, and guesses lattices inside it.

On squared paper the ruling runs on past the board, and often no other line is drawn.
"""

from collections.abc import Iterator

import cv2
import numpy as np

from balda_vision.vision.geometry import Floats, Lattice, Pixels, cell_centres
from balda_vision.vision.grid.blobs import working_level
from balda_vision.vision.grid.proposals import MIN_CELL_PIXELS, Proposal
from balda_vision.vision.letters.symbols import middle_indices
from balda_vision.vision.networks import Kind, detect_cells
from balda_vision.vision.patches import Canvas, stroke_depth

_SIZES = (5, 6, 7, 4, 3, 8, 9)  # the likeliest first
# In pixels of the working picture.
_SHORTEST_LINE = 4 * MIN_CELL_PIXELS  # longer than any letter's stroke
_LINE_WIDTH = 5
# Ways of looking: the share of the darkest strokes' depth that is ink, as the paper's own lines are
# paler, and the widest break in a line.
_LOOKS = ((0.5, 5), (0.7, 5), (0.35, 25), (0.6, 12), (0.42, 5))

_CORNER_SLACK = 0.04  # of the perimeter: lines overshoot, or stop short
_LEAST_DRAWN = 0.7  # of each side
_LEAST_LETTERED = 0.75  # of a middle line
_MOST_BORDERS = 2  # in each way of looking


def propose_bordered(canvas: Canvas) -> Iterator[Proposal]:
    """A lattice of each likely size inside each of the largest four-sided figures of ink."""
    level = working_level(canvas)
    depth = stroke_depth(canvas.level(level))
    darkest = np.percentile(depth[::3, ::3], 99.7)
    for share, widest_break in _LOOKS:
        for corners in _borders((depth > share * darkest).astype(np.uint8), widest_break):
            for size in _SIZES:
                lattice = Lattice.from_corners(corners * 2**level, size)
                if _has_lettered_middle(canvas, lattice, size):
                    yield Proposal(lattice, cell_centres(size, size), border=lattice.corners(size))


def _has_lettered_middle(canvas: Canvas, lattice: Lattice, size: int) -> bool:
    """Whether a middle line has a letter in most of its cells, as it has at the right size."""
    lines = cell_centres(size, size)[middle_indices(size)]
    glyphs = detect_cells(canvas, lattice, lines.reshape(-1, 2)).kinds[:, Kind.GLYPH]
    return bool(glyphs.reshape(-1, size).mean(axis=1).max() > _LEAST_LETTERED)


def _borders(ink: Pixels, widest_break: int) -> Iterator[Floats]:
    """Only long straight strokes count, so that words which touch a border are no part of it."""
    found = cv2.HoughLinesP(
        ink, 1, np.pi / 90, _SHORTEST_LINE, minLineLength=_SHORTEST_LINE, maxLineGap=widest_break
    )
    lines = np.zeros_like(ink)
    if found is not None:
        cv2.polylines(lines, list(found.reshape(-1, 2, 2)), False, (1,), _LINE_WIDTH)
    contours, _ = cv2.findContours(lines, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    hulls = sorted(map(cv2.convexHull, contours), key=cv2.contourArea, reverse=True)
    for hull in hulls[:_MOST_BORDERS]:
        if cv2.contourArea(hull) > _SHORTEST_LINE**2:
            outline = cv2.approxPolyDP(hull, _CORNER_SLACK * cv2.arcLength(hull, True), True)
            corners = _clockwise(np.asarray(outline, np.float64).reshape(-1, 2))
            if len(corners) == 4 and (drawn := _drawn_sides(lines, corners)) is not None:
                yield drawn


def _drawn_sides(lines: Pixels, corners: Floats) -> Floats | None:
    """The corners with each side moved onto its line, as lines overshoot. None if one has none."""
    side = 100  # the figure as a square of pixels
    reach = 12  # how far in a line may lie
    lattice = Lattice.from_corners(corners, side)
    flat = cv2.warpPerspective(lines, lattice.matrix, (side, side), flags=cv2.WARP_INVERSE_MAP)
    insets = []
    for quarters in range(4):
        rim = np.rot90(flat, quarters)[:reach, reach:-reach]
        if rim.any(axis=0).mean() < _LEAST_DRAWN:
            return None
        insets.append(np.median(np.nonzero(rim)[0]))
    top, right, bottom, left = insets
    right, bottom = side - right, side - bottom
    return lattice.to_pixels([[left, top], [right, top], [right, bottom], [left, bottom]])


def _clockwise(corners: Floats) -> Floats:
    """In order from the top left."""
    x, y = (corners - corners.mean(axis=0)).T
    return corners[np.argsort(np.arctan2(y, x), kind="stable")]
