"""Reads the end of a game whose board is under the app's dialog with the result.

The board so far is known from earlier pictures, and the word lists beside it name the last moves.
"""

from dataclasses import replace
from itertools import product

import numpy as np

from balda_vision.errors import ToolError
from balda_vision.picture import Picture
from balda_vision.reading import Doubt, Reading, Reason, WarningCode
from balda_vision.settings import Settings
from balda_vision.vision.geometry import as_corners
from balda_vision.vision.grid.search import OVERVIEWS, overview, survey
from balda_vision.vision.patches import Canvas
from balda_vision.vision.played.entries import Matcher
from balda_vision.vision.played.scan import scan_text
from balda_vision.vision.played.screen import with_lists
from solver.alphabet import EMPTY, fold_yo
from solver.board import Board
from solver.lexicon.dictionary import Dictionary
from solver.rules import trace

_HARMLESS = (WarningCode.MIRRORED, WarningCode.SEVERAL_BOARDS)


def read_ending(
    picture: Picture, plain: Reading | None, dictionary: Dictionary, settings: Settings
) -> Reading | None:
    """The board `settings.known`, if the picture's lists have a new word for each empty cell of it.

    `plain` is how the picture reads by itself, or None if no board could be read in it.
    """
    known = settings.known
    if not (known and settings.read_used) or (plain and not _may_hide(plain, known)):
        return None
    if not (placed := plain or _find_remnant(picture, dictionary, known)):
        return None
    corners, size = np.array(placed.corners) / picture.scale, placed.board.size
    try:
        scan = scan_text(picture.pixels, corners, size, letters=size**2)
    except ToolError:
        return None
    empty = [cell for cell in known.cells() if known[cell] == EMPTY]
    doubts = tuple(Doubt(cell, EMPTY, (), Reason.COVERED) for cell in empty)
    ended = replace(placed, board=known, doubtful=doubts, warnings=())
    ended = with_lists(ended, scan, Matcher(known, dictionary, settings.diagonal, empty))
    folded = known.spelled(False)
    new = [word for word in ended.used if not trace(folded, fold_yo(word), settings.diagonal)]
    return ended if len(empty) == len(new) < len(ended.used) else None


def _may_hide(reading: Reading, known: Board) -> bool:
    """Whether the picture may be of the `known` board under a dialog."""
    empty = [cell for cell in known.cells() if known[cell] == EMPTY]
    covered = {doubt.cell for doubt in reading.doubtful if doubt.reason is Reason.COVERED}
    is_hidden = bool(covered) and covered.issuperset(empty)
    # The rows that the dialog leaves may pass for the middle of another board.
    is_shifted = any(
        EMPTY not in row and row in known.rows and known.rows.index(row) != place
        for place, row in enumerate(reading.board.rows)
    )
    is_odd = any(warning.code not in _HARMLESS for warning in reading.warnings)
    return is_hidden or is_shifted or is_odd


def _find_remnant(picture: Picture, dictionary: Dictionary, known: Board) -> Reading | None:
    """The `known` board in its place, if the dialog has left at least part of one of its rows."""
    canvas = Canvas(picture.pixels)
    views = (overview(canvas, *each) for each in OVERVIEWS[:2])
    for cells in (each.cells for view in views for each in survey(canvas, view, dictionary)):
        for (y, part), (row, whole) in product(enumerate(cells.board.rows), enumerate(known.rows)):
            if EMPTY not in part and part in whole:
                lattice = cells.lattice.shifted(-whole.index(part), y - row)
                return Reading(known, as_corners(lattice.corners(known.size) * picture.scale))
    return None
