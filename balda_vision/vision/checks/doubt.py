"""Decides each cell's letter, and which cells the player should check."""

import numpy as np

from balda_vision.reading import Doubt
from balda_vision.vision.checks.plausibility import stray_cells
from balda_vision.vision.geometry import Floats
from balda_vision.vision.letters.cells import SYMBOLS, Cells, board_of
from balda_vision.vision.networks import FOREIGN, Kind, softmax
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import middle_lines, start_word

SURE = 0.97
SURE_IF_OVERRULED = 0.99  # for a cell that the game's rules changed
MOST_ALTERNATIVES = 3

_CONCEIVABLE = 3e-4  # the model gives less than this to letters that it sees nothing of


def decide(
    cells: Cells, seen: Floats, settled: Floats, dictionary: Dictionary, *, diagonal: bool
) -> tuple[Board, tuple[Doubt, ...]]:
    """The board and its doubts, from log odds as `seen` and as `settled` by the game's rules."""
    chances = softmax(settled)
    chosen = chances.argmax(axis=1)
    board = board_of(chosen, cells.size)
    needed = np.where(chosen == seen.argmax(axis=1), SURE, SURE_IF_OVERRULED)
    unsure = chances.max(axis=1) < needed
    unsure |= cells.classes[:, FOREIGN] > 0.5
    if cells.cell_share > 0.7:  # where cells show clearly, one that does not is covered
        unsure |= cells.kinds[:, Kind.NO_CELL] > 0.8
    doubted = {divmod(int(index), cells.size) for index in np.flatnonzero(unsure)}
    doubted |= stray_cells(board, diagonal=diagonal) | _holes_in_start_word(board)
    doubted |= _slips_in_start_word(board, chances, dictionary)
    return board, tuple(
        Doubt(cell, board[cell], _alternatives(chances[cell[0] * cells.size + cell[1]]))
        for cell in sorted(doubted)
    )


def _holes_in_start_word(board: Board) -> set[Cell]:
    """The empty cells of the fullest middle line. On a board in play there are none."""
    holes = ({cell for cell in line if board[cell] == EMPTY} for line in middle_lines(board.size))
    return min(holes, key=len)


def _slips_in_start_word(board: Board, chances: Floats, dictionary: Dictionary) -> set[Cell]:
    """On a board with no start word, the cells where another reading would make one."""
    if start_word(board, dictionary):
        return set()
    return {
        (row, column)
        for line in middle_lines(board.size)
        for row, column in line
        for other in np.flatnonzero(chances[row * board.size + column] > _CONCEIVABLE)
        if start_word(board.with_letter((row, column), SYMBOLS[other]), dictionary)
    }


def _alternatives(chances: Floats) -> tuple[str, ...]:
    """The runner-up, and the readings that come close to it."""
    others = np.argsort(-chances, kind="stable")[1 : 1 + MOST_ALTERNATIVES]
    return tuple(SYMBOLS[other] for other in others if chances[other] >= chances[others[0]] / 8)
