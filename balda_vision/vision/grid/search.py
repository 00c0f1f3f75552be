"""Finds the boards in a picture.

The detector first looks at the whole picture. Each region that it finds is then rectified and shown
to it again, close up. The search is bounded by the number of looks and never by the clock, so a
picture has one answer.
"""

from dataclasses import replace

import numpy as np

from balda_vision.vision.geometry import Floats
from balda_vision.vision.grid.candidate import LIKELY, Candidate
from balda_vision.vision.grid.cell_map import CellMap, Square, map_cells
from balda_vision.vision.grid.regions import Region, largest_region
from balda_vision.vision.letters.cells import Cells, read_cells
from balda_vision.vision.networks import (
    BOARD_RIM,
    BOARD_VIEW,
    STRIDE,
    VIEW_UNIT,
    Detections,
    detect,
)
from balda_vision.vision.patches import Canvas, View
from solver.lexicon.dictionary import Dictionary

# The pixels and the angle of each look at the whole picture, until one finds a board. The detector
# misses cells that are too small, and cannot tell rows from columns where both run diagonally.
OVERVIEWS = ((110_000, 0), (400_000, 0), (140_000, 30), (140_000, 60), (1_300_000, 0))

_MOST_REGIONS, _MOST_CLOSE_LOOKS = 3, 3  # of one overview, and of one region
_LEAST_WEIGHT = 3.0  # of a region, in cells
_SETTLED = 0.7  # cells by which a region's corners may move in a close look without another
_MOST_SPARE = 2  # times its pixels, that the view of a turned picture may take
_MOST_RIVALS = 4  # squares of one region that are read
_LEAST_FIT = 0.65  # true lattices have 0.77 or more, and false ones seldom 0.6
_MOST_SHEAR = 0.45  # more than a camera gives: such a lattice runs along the true one's diagonals
_SECOND_BOARD = 0.4  # of the first board's side; anything smaller is a thumbnail


def find_boards(canvas: Canvas, dictionary: Dictionary, size: int | None = None) -> list[Candidate]:
    """The likeliest board, which may still be unfit to read, and after it any other games."""
    found: list[Candidate] = []
    for pixels, degrees in OVERVIEWS:
        if any(each.is_convincing for each in found):
            break
        found += survey(canvas, overview(canvas, pixels, degrees), dictionary, size)
    found.sort(key=lambda each: (not each.is_game, each.confidence < LIKELY, -each.score))
    boards = found[:1]
    for game in (each for each in found if each.is_game and each.is_square):
        if not any(each.region.holds(game.region.corners.mean(axis=0)) for each in boards):
            boards.append(game)
    return boards


def survey(
    canvas: Canvas, view: View, dictionary: Dictionary, size: int | None = None
) -> list[Candidate]:
    """Examine the largest region of an overview, and then the largest in what is left of it."""
    seen = detect(canvas, view)
    found: list[Candidate] = []
    taken: list[Region] = []
    while len(taken) < _MOST_REGIONS:
        region = largest_region(_without(taken, seen))
        if region is None or region.weight < _LEAST_WEIGHT or _is_thumbnail(region, found):
            break
        candidate = _examine(canvas, region, taken, dictionary, size)
        taken.append(candidate.region if candidate else region)
        if candidate:
            found.append(candidate)
            if candidate.is_game:  # Beside it, the detector takes a second board for a keyboard.
                view = view.painted_out(candidate.region.corners)
                seen = detect(canvas, view)
    return found


def _examine(
    canvas: Canvas, region: Region, taken: list[Region], dictionary: Dictionary, size: int | None
) -> Candidate | None:
    """The best square of the region, unless a close look finds no board there."""
    for _ in range(_MOST_CLOSE_LOOKS):
        found = _without(taken, detect(canvas, board_view(canvas, region)))
        closer = largest_region(found)
        if closer is None or closer.weight < _LEAST_WEIGHT:
            return None
        cell_map = map_cells(canvas, closer, found)
        squares = cell_map.squares(size)[:_MOST_RIVALS]
        best = _best_square(canvas, cell_map, squares, dictionary)
        shown, region = region, cell_map.region(best.square if best else squares[0])
        before, after = (shown.lattice.from_pixels(each.corners) for each in (shown, region))
        if np.abs(after - before).max() < _SETTLED:
            break
    return best


def _without(regions: list[Region], found: Detections) -> Detections:
    """The detections, with those in or next to these regions left out of account."""
    outside = [~region.holds(found.points, margin=0.3) for region in regions]
    return replace(found, counted=np.logical_and.reduce([found.counted, *outside]))


def _best_square(
    canvas: Canvas, cell_map: CellMap, squares: list[Square], dictionary: Dictionary
) -> Candidate | None:
    """Read the most promising square, and each other that a start word could put ahead of it.

    Nothing is read on a false lattice: that is slow, and its letters may still spell a word.
    """
    if cell_map.fit(squares[0]) < _LEAST_FIT or cell_map.region(squares[0]).shear > _MOST_SHEAR:
        return None
    read: list[Candidate] = []
    for square in squares:
        if all(square.best_score > each.score for each in read):
            read.append(Candidate(_read(canvas, cell_map, square, dictionary), cell_map, square))
    return max(read, key=lambda each: each.score)


def overview(canvas: Canvas, pixels: int, degrees: float) -> View:
    """The whole picture in about so many pixels, turned about the middle of the view."""
    size, angle = np.array([canvas.width, canvas.height]), np.radians(degrees)
    turn = np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
    extent = np.abs(turn) @ size
    scale = max((size.prod() / pixels) ** 0.5, (extent.prod() / pixels / _MOST_SPARE) ** 0.5)
    scale = max(scale, size.max() / pixels * VIEW_UNIT * 4)  # for a picture that is a thin strip
    sides = np.ceil((extent / scale + STRIDE) / VIEW_UNIT).astype(int) * VIEW_UNIT
    origin = (size - turn @ sides * scale) / 2
    return canvas.view(np.vstack([np.column_stack([turn * scale, origin]), [0, 0, 1]]), *sides)


def board_view(canvas: Canvas, region: Region) -> View:
    """The region from straight above, with a rim around it."""
    span = region.side + 2 * BOARD_RIM
    lattice = region.lattice.shifted(*region.middle - span / 2)
    to_picture = lattice.matrix @ np.diag([span / BOARD_VIEW, span / BOARD_VIEW, 1])
    return canvas.view(to_picture, BOARD_VIEW, BOARD_VIEW)


def _read(canvas: Canvas, cell_map: CellMap, square: Square, dictionary: Dictionary) -> Cells:
    lattice = cell_map.lattice.shifted(square.left, square.top)
    boxes = cell_map.boxes[square.index] - (square.left, square.top, 0, 0)
    return read_cells(canvas, lattice, cell_map.log_odds[square.index], boxes, dictionary)


def _is_thumbnail(region: Region, found: list[Candidate]) -> bool:
    """Whether the region is too small to matter beside a game that was found."""
    sides = (_side(each.region.corners) for each in found if each.is_game)
    return _side(region.corners) < _SECOND_BOARD * max(sides, default=0)


def _side(corners: Floats) -> float:
    return float(np.linalg.norm(corners[2] - corners[0]))
