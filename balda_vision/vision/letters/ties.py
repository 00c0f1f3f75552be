"""Uses the rules of the game to choose among close readings."""

from itertools import product

import numpy as np

from balda_vision.vision.checks.plausibility import stray_cells
from balda_vision.vision.geometry import Floats
from balda_vision.vision.letters.cells import SYMBOLS, board_of
from balda_vision.vision.networks import softmax
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import middle_lines, start_word, words_on_board

CLEAR = 0.97  # a letter this likely is never overruled
CLOSE = 0.01  # nor is one chosen that is less likely than this
MOST_TIES, MOST_RIVALS = 12, 4

# In log odds: a start word that is a word, and the longest word that runs through a letter.
_START_WORD = 4.0
_STRAY = -2.0  # a letter that touches no other
_WORD_THROUGH = {0: 0.0, 2: 0.5, 3: 1.6, 4: 2.5, 5: 3.0}


def settle_ties(scores: Floats, size: int, dictionary: Dictionary, *, diagonal: bool) -> Floats:
    """`scores`, with each unclear cell's close readings raised by how well they fit a game."""
    chances = softmax(scores)
    settled = scores.copy()
    unclear = [i for i in np.argsort(-chances.max(axis=1)) if chances[i].max() < CLEAR]
    for _, index in product(range(2), unclear[-MOST_TIES:]):  # twice, as ties lean on each other
        board, cell = board_of(settled.argmax(axis=1), size), divmod(int(index), size)
        rivals = [s for s in np.argsort(-chances[index])[:MOST_RIVALS] if chances[index, s] > CLOSE]
        for symbol in rivals:
            fit = _fit(board.with_letter(cell, SYMBOLS[symbol]), cell, dictionary, diagonal)
            settled[index, symbol] = scores[index, symbol] + fit
    return settled


def _fit(board: Board, cell: Cell, dictionary: Dictionary, diagonal: bool) -> float:
    """How well the letter in `cell` could have come from the start word or from a legal move."""
    start = start_word(board, dictionary)
    spelled = (
        line for line in middle_lines(board.size) if "".join(board[c] for c in line) == start
    )
    if cell in next(spelled, ()):
        return _START_WORD + _WORD_THROUGH[5]
    fit = _START_WORD if start else 0.0
    if board[cell] == EMPTY:
        return fit + _WORD_THROUGH[4]
    if start and cell in stray_cells(board, diagonal=diagonal):
        return fit + _STRAY
    words = words_on_board(board, dictionary, diagonal, through=cell) - {start}
    return fit + _WORD_THROUGH[min(5, max(map(len, words), default=0))]
