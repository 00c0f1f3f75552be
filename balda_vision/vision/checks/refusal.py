"""When not to give a hint, and what to tell the player instead."""

from collections.abc import Sequence

import numpy as np

from balda_vision.errors import NoBoardError
from balda_vision.reading import Doubt, Reason
from balda_vision.vision.grid.search import Candidate
from balda_vision.vision.networks import Kind
from solver.alphabet import EMPTY
from solver.board import MIN_SIZE, USUAL_SIZE, Board
from solver.errors import Remedy
from solver.rules import filled_cells

_LEAST_VISIBLE = 0.6  # of a cell: with less, a letter could hide outside the frame
_MOST_FOREIGN = 0.3  # of the letters
_MOST_DOUBTFUL = 0.5  # of the letters, and of all cells
_EMPTY_DOUBT = 0.25  # of a letter's: a busy ground blurs empty cells, and leaves the letters plain

# Shares of a square's places that must look like cells, where no start word vouches for it.
_LEAST_CELLS, _LEAST_CELLS_IF_SMALL, _LEAST_CELLS_IF_CROPPED = 0.7, 0.8, 0.5
# Shares of the places beside a square that may look like cells.
_MOST_OVERFLOW, _MOST_OVERFLOW_WITH_START_WORD = 0.5, 0.75
# The chance of no cell: all along a side that is missing, and on average elsewhere.
_MISSING_SIDE, _CLEAR_REST = 0.8, 0.1


def require_board(candidate: Candidate | None) -> Candidate:
    """Return the candidate if it is a whole, square, Russian board; raise NoBoardError if not."""
    if candidate is None or not _is_grid(candidate):
        raise NoBoardError(
            "No Balda board was found. {remedy}",
            remedy=Remedy(
                "Show the whole board, sharp and uncovered, or type it: balda-vision solve BOARD"
            ),
        )
    cells = candidate.cells
    if candidate.least_visible < _LEAST_VISIBLE or candidate.surroundings.is_cut_off:
        raise NoBoardError(
            "Part of the board is out of the frame. Step back or scroll until every cell shows.",
            code="cut-off",
        )
    if cells.written.sum() < MIN_SIZE:
        raise NoBoardError(
            "The grid has no letters. Take the picture once the start word is in.",
            code="no-letters",
        )
    if cells.foreign_share > _MOST_FOREIGN:
        raise NoBoardError(
            "The grid holds digits or letters that are not Russian. "
            "Only Russian Balda can be read; if it is that, take a sharper picture.",
            code="not-russian",
        )
    most = _MOST_OVERFLOW_WITH_START_WORD if candidate.has_start_word else _MOST_OVERFLOW
    if candidate.overflow > most or _lacks_a_side(candidate):
        raise NoBoardError(
            "The grid is not square, and only square boards from 3×3 to 9×9 can be read. "
            "If the board is square, show all of it, uncovered, and little else.",
            code="not-square",
        )
    return candidate


def require_legible(board: Board, doubts: Sequence[Doubt]) -> None:
    """Raise NoBoardError if so much is in doubt that a hint would be a guess."""
    unread = [doubt for doubt in doubts if doubt.reason is not Reason.NO_WORD]
    inked = [doubt.read != EMPTY or doubt.reason is Reason.STRUCK_OUT for doubt in unread]
    doubtful = sum(1 if is_inked else _EMPTY_DOUBT for is_inked in inked)
    most = max(MIN_SIZE, _MOST_DOUBTFUL * len(filled_cells(board)))
    if doubtful > most or len(unread) > _MOST_DOUBTFUL * board.size**2:
        raise NoBoardError(
            "The letters are too blurred or too ornate to read. Hold the camera still, closer and "
            "in better light. {remedy}",
            code="illegible",
            remedy=Remedy("Or type the board: balda-vision solve BOARD"),
        )


def _lacks_a_side(candidate: Candidate) -> bool:
    """Whether an outer row or column is missing from a square whose empty cells are clear."""
    cells = candidate.cells
    if candidate.is_cropped or cells.kinds[:, Kind.EMPTY].sum() < 1:
        return False
    missing = (cells.kinds[:, Kind.NO_CELL] * (cells.covered < 0.5)).reshape(cells.size, -1)
    turns = (np.rot90(missing, quarters) for quarters in range(4))
    return any(turn[0].min() > _MISSING_SIDE and turn[1:].mean() < _CLEAR_REST for turn in turns)


def _is_grid(candidate: Candidate) -> bool:
    """The less a square looks like a game, the more clearly its cells must show."""
    cells, share = candidate.cells, candidate.cell_share
    if candidate.has_start_word and cells.size >= USUAL_SIZE:
        if share > _LEAST_CELLS or candidate.is_convincing:
            return True
        return candidate.overflow < _MOST_OVERFLOW and candidate.stands_out
    if not cells.has_full_middle:
        return cells.size > MIN_SIZE and share > _LEAST_CELLS
    if candidate.is_cropped:
        return share > _LEAST_CELLS_IF_CROPPED
    return share > (_LEAST_CELLS if cells.size >= USUAL_SIZE else _LEAST_CELLS_IF_SMALL)
