"""Says what happened between two boards seen one after the other."""

from enum import Enum, auto

from solver.alphabet import EMPTY
from solver.board import Board, Cell

Cells = frozenset[Cell]

_UNDO_LETTERS = 2
"""An app's undo takes back the player's move and the computer's answer."""


class Change(Enum):
    """How a board relates to the one before it."""

    SAME = auto()
    GROWN = auto()
    """Letters were added: one move, or several if some were missed."""
    AMENDED = auto()
    """The same game, with a letter or two taken back or replaced."""
    COVERED = auto()
    """Letters have vanished in a way that no game allows: a menu or a message hides them."""
    NEW_GAME = auto()


def filled_cells(board: Board) -> Cells:
    """Return the cells that hold a letter."""
    return frozenset(
        (row, column)
        for row, letters in enumerate(board.rows)
        for column, letter in enumerate(letters)
        if letter != EMPTY
    )


def restricted(board: Board, cells: Cells) -> Board:
    """Return the board with only these cells filled."""
    indices = range(board.size)
    return Board(
        tuple(
            "".join(board[row, column] if (row, column) in cells else EMPTY for column in indices)
            for row in indices
        )
    )


def classify(old: Board, new: Board, stages: tuple[Cells, ...]) -> Change:
    """Compare two boards. `stages` are the filled cells at each moment of the game so far."""
    if new == old:
        return Change.SAME
    if new.size != old.size:
        return Change.NEW_GAME if _has_full_line(new) else Change.COVERED
    before, after = filled_cells(old), filled_cells(new)
    lost = before - after
    replaced = {cell for cell in before & after if old[cell] != new[cell]}
    if not lost and not replaced:
        return Change.GROWN
    if not _has_full_line(new):
        return Change.COVERED
    if len(after) == new.size and (replaced or len(lost) > 1):
        return Change.NEW_GAME
    if after < before and not replaced:
        return Change.AMENDED if _can_be_taken_back(lost, after, stages) else Change.COVERED
    is_slight = len(replaced) <= 1 and len(replaced) + len(lost) <= _UNDO_LETTERS
    return Change.AMENDED if is_slight else Change.NEW_GAME


def _can_be_taken_back(lost: Cells, left: Cells, stages: tuple[Cells, ...]) -> bool:
    """Whether the lost letters can have been the last ones played.

    A single letter always can: if it was a misreading, it must be allowed to go.
    """
    if len(lost) == 1 or left in stages:
        return True
    return len(lost) <= _UNDO_LETTERS and all(stage <= left or left < stage for stage in stages)


def _has_full_line(board: Board) -> bool:
    """Whether there is room for a start word, which every position has."""
    lines = (*board.rows, *zip(*board.rows, strict=True))
    return any(EMPTY not in line for line in lines)
