"""When not to give a hint, and what to tell the player instead."""

from collections.abc import Sequence

import numpy as np

from balda_vision.errors import NoBoardError
from balda_vision.reading import Doubt
from balda_vision.vision.checks.plausibility import has_full_middle, stray_cells
from balda_vision.vision.grid.search import Candidate
from balda_vision.vision.networks import Kind
from solver.alphabet import EMPTY
from solver.board import Board
from solver.rules import filled_cells

_LEAST_VISIBLE = 0.6  # of a cell: with less, a letter could hide outside the frame
_MOST_FOREIGN = 0.3
_MOST_DOUBTFUL = 0.5  # of the letters


def require_board(candidate: Candidate | None) -> Candidate:
    """Return the candidate if it is a whole, square, Russian board; raise NoBoardError if not."""
    if candidate is None or not _is_grid(candidate):
        raise NoBoardError(
            "No Balda board was found. Show the whole board, sharp and uncovered, "
            "or type it: balda-vision solve BOARD"
        )
    cells, fringe = candidate.cells, candidate.fringe
    if candidate.least_visible < _LEAST_VISIBLE or fringe.is_cut_off:
        raise NoBoardError(
            "Part of the board is out of the frame. Step back or scroll until every cell shows."
        )
    if cells.written.sum() < 3:
        raise NoBoardError("The grid has no letters. Take the picture once the start word is in.")
    if cells.foreign_share > _MOST_FOREIGN:
        raise NoBoardError(
            "The grid holds digits or letters that are not Russian. "
            "Only Russian Balda can be read; if it is that, take a sharper picture."
        )
    most_beyond = 0.75 if candidate.has_start_word else 0.5  # else it may be part of a board
    if fringe.going_on(candidate.has_start_word) > most_beyond or _lacks_a_side(candidate):
        raise NoBoardError(
            "The grid is not square, and only square boards from 3×3 to 9×9 can be read. "
            "If the board is square, show all of it, uncovered, and little else."
        )
    return candidate


def require_legible(board: Board, doubts: Sequence[Doubt]) -> None:
    """Raise NoBoardError if so much is in doubt that a hint would be a guess."""
    # Empty cells fall into doubt over a busy background, where the letters may still be plain.
    doubtful = sum(0.25 if doubt.read == EMPTY else 1 for doubt in doubts)
    if doubtful > max(3, _MOST_DOUBTFUL * len(filled_cells(board))):
        raise NoBoardError(
            "The letters are too blurred or too ornate to read. Hold the camera still, closer and "
            "in better light, or type the board: balda-vision solve BOARD"
        )


def _lacks_a_side(candidate: Candidate) -> bool:
    """Whether an outer row or column is missing from a square whose other cells are clear."""
    if candidate.is_cropped:
        return False
    cells = candidate.cells
    missing = cells.kinds[:, Kind.NO_CELL].reshape(cells.size, cells.size)
    turns = (np.rot90(missing, quarters) for quarters in range(4))
    return any(turn[0].min() > 0.8 and turn[1:].mean() < 0.1 for turn in turns)


def _is_grid(candidate: Candidate) -> bool:
    """The less a square looks like a game, the more clearly its cells must show."""
    cells = candidate.cells
    if candidate.has_start_word and cells.size >= 5:
        return cells.cell_share > 0.7 or candidate.fringe.going_on(has_start_word=True) < 0.5
    if has_full_middle(cells.board) and not stray_cells(cells.board, diagonal=True):
        if candidate.is_cropped:
            return cells.cell_share > 0.6
        return cells.cell_share > (0.7 if cells.size >= 5 else 0.8)
    return cells.size >= 4 and cells.cell_share > 0.7
