"""When not to give a hint, and what to tell the player instead."""

from collections.abc import Sequence

from balda_vision.errors import NoBoardError
from balda_vision.reading import Doubt, Reason
from balda_vision.vision.grid.candidate import LIKELY, Candidate
from solver.alphabet import EMPTY
from solver.board import MIN_SIZE, Board
from solver.errors import Remedy
from solver.rules import filled_cells

_LEAST_VISIBLE = 0.6  # of a cell: with less, a letter could hide outside the frame
_MOST_FOREIGN = 0.3  # of the letters
_MOST_DOUBTFUL = 0.5  # of the letters, and of all cells
_EMPTY_DOUBT = 0.25  # of a letter's: a busy ground blurs empty cells, and leaves the letters plain


def require_board(candidate: Candidate | None) -> Candidate:
    """Return the candidate if it is a whole, square, Russian board; raise NoBoardError if not."""
    if candidate is None or candidate.confidence < LIKELY:
        raise NoBoardError(
            "No Balda board was found. {remedy}",
            remedy=Remedy(
                "Show the whole board, sharp and uncovered, or type it: balda-vision solve BOARD"
            ),
        )
    cells, square = candidate.cells, candidate.square
    in_frame = candidate.cell_map.edges(square).in_frame
    is_cut = not candidate.is_square and in_frame.min() < _LEAST_VISIBLE
    if is_cut or candidate.cell_map.visible[square.index].min() < _LEAST_VISIBLE:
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
    if not candidate.is_square:
        raise NoBoardError(
            "The grid is not square, and only square boards from 3×3 to 9×9 can be read. "
            "If the board is square, show all of it, uncovered, and little else.",
            code="not-square",
        )
    return candidate


def require_legible(board: Board, doubts: Sequence[Doubt]) -> None:
    """Raise NoBoardError if so much is in doubt that a hint would be a guess."""
    unread = [doubt for doubt in doubts if doubt.reason is not Reason.NO_WORD]
    shown = (doubt for doubt in unread if doubt.reason is not Reason.COVERED)
    inked = [doubt.read != EMPTY or doubt.reason is Reason.STRUCK_OUT for doubt in shown]
    doubtful = sum(1 if is_inked else _EMPTY_DOUBT for is_inked in inked)
    most = max(MIN_SIZE, _MOST_DOUBTFUL * len(filled_cells(board)))
    if doubtful > most or len(unread) > _MOST_DOUBTFUL * board.size**2:
        raise NoBoardError(
            "The letters are too blurred or too ornate to read. Hold the camera still, closer and "
            "in better light. {remedy}",
            code="illegible",
            remedy=Remedy("Or type the board: balda-vision solve BOARD"),
        )
