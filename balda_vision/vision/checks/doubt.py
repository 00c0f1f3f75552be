"""Decides each cell's letter, and which cells the player should check.

Two questions serve. Does the cell look like this board's empty cells or its lettered ones?
And could a game have put that there?
"""

from collections.abc import Sequence

import numpy as np

from balda_vision.reading import Doubt, Reason
from balda_vision.settings import Correction, corrected
from balda_vision.vision.geometry import Floats
from balda_vision.vision.letters.cells import Cells, Mask
from balda_vision.vision.letters.legality import wordless_cells
from balda_vision.vision.letters.symbols import CLEAR, CLOSE, SYMBOLS, board_of, middle_indices
from balda_vision.vision.networks import BLANK, FOREIGN, STRUCK, softmax
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import middle_lines, start_word

# Chances. `tools.training.calibrate` shows what each bound costs and gains.
SURE = 0.96
SURE_IF_OVERRULED = 0.98  # for a cell that Tesseract or the game's rules changed
_BARELY_SEEN = 0.01  # A letter to which the letter reader gave less is always in doubt.

MOST_ALTERNATIVES = 3
_NEAR_RUNNER_UP = 1 / 8  # of its chance


def decide(
    cells: Cells,
    seen: Floats,
    settled: Floats,
    corrections: Sequence[Correction],
    *,
    diagonal: bool,
) -> tuple[Board, tuple[Doubt, ...]]:
    """The board and its doubts, from log odds as `seen` and as `settled` by the game's rules.

    The player's `corrections` are made here, so that every later step sees them.
    """
    chances, size = softmax(settled), cells.size
    chosen = chances.argmax(axis=1)
    board = corrected(board_of(chosen, size), corrections)
    is_overruled = (chosen != seen.argmax(axis=1)) | (chosen != cells.chances.argmax(axis=1))
    needed = np.where(is_overruled, SURE_IF_OVERRULED, SURE)
    barely_seen = cells.chances[np.arange(len(chosen)), chosen] < _BARELY_SEEN
    unclear = (chances.max(axis=1) < needed) | barely_seen | (cells.classes[:, FOREIGN] > 0.5)
    struck = (chosen == BLANK) & (cells.classes[:, STRUCK] > cells.classes[:, BLANK])

    def where(mask: Mask) -> set[Cell]:
        return {divmod(index, size) for index in np.flatnonzero(mask).tolist()}

    causes = {  # a later cause is the more telling
        Reason.NO_WORD: wordless_cells(board, cells.dictionary, diagonal=diagonal),
        Reason.UNCLEAR: where(unclear) | _slips_in_start_word(board, chances, cells.dictionary),
        Reason.STRUCK_OUT: where(struck),
        Reason.COVERED: where(cells.covered > 0.5),
    }
    reasons = {cell: reason for reason, doubted in causes.items() for cell in doubted}
    for correction in corrections:
        reasons.pop(correction.cell, None)
    return board, tuple(
        Doubt(cell, board[cell], _alternatives(chances[cell[0] * size + cell[1]]), reason)
        for cell, reason in sorted(reasons.items())
    )


def _slips_in_start_word(board: Board, chances: Floats, dictionary: Dictionary) -> set[Cell]:
    """With no start word: the holes in the fullest middle line, and cells that could make one.

    In a clearly read cell only its close readings are tried, and in any other cell every letter.
    """
    if start_word(board, dictionary):
        return set()
    lines = middle_lines(board.size)
    holes = min(({cell for cell in line if board[cell] == EMPTY} for line in lines), key=len)
    least_chances = np.where(chances.max(axis=1) > CLEAR, CLOSE, 0)
    return holes | {
        cell
        for line, indices in zip(lines, middle_indices(board.size), strict=True)
        for cell, index in zip(line, indices, strict=True)
        for other in np.flatnonzero(chances[index] > least_chances[index])
        if start_word(board.with_letter(cell, SYMBOLS[other]), dictionary)
    }


def _alternatives(chances: Floats) -> tuple[str, ...]:
    """The runner-up, and the readings that come close to it."""
    others = np.argsort(-chances, kind="stable")[1 : 1 + MOST_ALTERNATIVES]
    return tuple(SYMBOLS[i] for i in others if chances[i] >= chances[others[0]] * _NEAR_RUNNER_UP)
