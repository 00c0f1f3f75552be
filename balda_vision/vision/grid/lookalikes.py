"""Tells a board from what looks like one, by its letters: a keyboard, or a list of words."""

from itertools import pairwise

from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary

_RUN = 4  # letters in order that a game hardly ever has in a row
_MOST_IN_ORDER = 0.55  # of a game's pairs of neighbours
_MOST_WORD_ROWS = 2  # of a game: the start word, and one by chance

_KEY_ORDERS = (ALPHABET, "ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ", "ЕЕ")
_KEY_PAIRS = {pair for order in _KEY_ORDERS for pair in pairwise(order)}
_KEY_RUNS = {order[i : i + _RUN] for order in _KEY_ORDERS for i in range(len(order) - _RUN + 1)}


def is_word_list(board: Board, dictionary: Dictionary) -> bool:
    """Whether most rows with letters are words that begin in the first column."""
    rows = [row.rstrip(EMPTY) for row in board.rows if row.strip(EMPTY)]
    return sum(row in dictionary for row in rows) > max(_MOST_WORD_ROWS, len(rows) / 2)


def key_cells(board: Board, *, has_start_word: bool) -> list[Cell]:
    """The cells that belong to a keyboard. In a game one row may be in order by chance."""
    is_keys = [any(run in row for run in _KEY_RUNS) for row in board.rows]
    keys = [cell for cell in board.cells() if is_keys[cell[0]]]
    if has_start_word and len(keys) <= board.size:
        return []
    pairs = [pair for row in board.rows for pair in pairwise(row) if EMPTY not in pair]
    in_order = sum(pair in _KEY_PAIRS for pair in pairs)
    is_keyboard = in_order >= _RUN and in_order > _MOST_IN_ORDER * len(pairs)
    return keys or (list(board.cells()) if is_keyboard else [])
