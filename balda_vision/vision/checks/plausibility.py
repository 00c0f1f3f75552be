"""What letters say about a grid: whether it looks like a game, or like a keyboard."""

from itertools import pairwise

from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board, Cell
from solver.rules import filled_cells, middle_lines

_KEY_ORDERS = (ALPHABET, "ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ", "ЕЕ")
_KEY_PAIRS = {pair for order in _KEY_ORDERS for pair in pairwise(order)}
_KEY_RUNS = {order[start : start + 4] for order in _KEY_ORDERS for start in range(len(order) - 3)}


def has_full_middle(board: Board) -> bool:
    return any(all(board[cell] != EMPTY for cell in line) for line in middle_lines(board.size))


def is_keyboard(board: Board) -> bool:
    """Whether most letters follow their left neighbour as in the alphabet or on ЙЦУКЕН."""
    pairs = [pair for row in board.rows for pair in pairwise(row) if EMPTY not in pair]
    in_order = sum(pair in _KEY_PAIRS for pair in pairs)
    return in_order >= 4 and in_order > 0.55 * len(pairs)


def key_cells(board: Board) -> set[Cell]:
    """The cells of the rows in which four letters stand as in the alphabet or on ЙЦУКЕН."""
    return {cell for cell in board.cells() if any(run in board.rows[cell[0]] for run in _KEY_RUNS)}


def stray_cells(board: Board, *, diagonal: bool) -> set[Cell]:
    """The letters that are not joined to the largest group, which no game can bring about."""
    reach = 2 if diagonal else 1
    left, groups = set(filled_cells(board)), []
    while left:
        group = [min(left)]
        left.remove(group[0])
        for row, column in group:
            touching = {(r, c) for r, c in left if (r - row) ** 2 + (c - column) ** 2 <= reach}
            left -= touching
            group += touching
        groups.append(group)
    return {cell for group in sorted(groups, key=len)[:-1] for cell in group}
