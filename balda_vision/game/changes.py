"""Says what happened between two boards seen one after the other."""

from enum import Enum, auto

from balda_vision.reading import Reading
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.rules import filled_cells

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


def restricted(board: Board, cells: Cells) -> Board:
    """Return the board with only these cells filled."""
    indices = range(board.size)
    return Board(
        tuple(
            "".join(board[row, column] if (row, column) in cells else EMPTY for column in indices)
            for row in indices
        )
    )


def continues(old: Board, new: Board) -> bool:
    """Whether `new` has every letter of `old` in its place."""
    return new.size == old.size and restricted(new, filled_cells(old)) == old


def classify(old: Reading, new: Reading, stages: tuple[Cells, ...]) -> Change:
    """Compare two readings. `stages` are the filled cells at each moment of the game so far."""
    if continues(old.board, new.board):
        return Change.SAME if new.board == old.board else Change.GROWN
    if not _has_full_line(new.board):
        return Change.COVERED
    if new.board.size != old.board.size:
        return Change.NEW_GAME
    before, after = filled_cells(old.board), filled_cells(new.board)
    lost = before - after
    replaced = frozenset(cell for cell in before & after if old.board[cell] != new.board[cell])
    touched, written = lost | replaced, replaced | (after - before)
    if len(touched) > 1 and written and all(_is_doubtful(cell, new) for cell in written):
        return Change.COVERED  # By text, whose scraps pass for letters.
    is_opening = len(after) == new.board.size
    if len(replaced) > 1 or (is_opening and (replaced or len(lost) > 1)):
        return Change.NEW_GAME
    if after - before:
        return Change.AMENDED if len(touched) <= _UNDO_LETTERS else Change.NEW_GAME
    if after in stages and not replaced:
        return Change.AMENDED
    is_credible = len(touched) == 1 and _may_change(min(touched), old, new, stages)
    return Change.AMENDED if is_credible else Change.COVERED


def _may_change(cell: Cell, old: Reading, new: Reading, stages: tuple[Cells, ...]) -> bool:
    """Whether one letter can have gone or changed, with nothing drawn over it."""
    earlier = stages[-2] if len(stages) > 1 else frozenset()
    if stages[-1] - earlier == {cell} or _is_doubtful(cell, old):
        return True
    return not _is_doubtful(cell, new) and (cell not in earlier or new.board[cell] != EMPTY)


def _is_doubtful(cell: Cell, reading: Reading) -> bool:
    return any(doubt.cell == cell for doubt in reading.doubtful)


def _has_full_line(board: Board) -> bool:
    """Whether there is room for a start word, which every position has."""
    lines = (*board.rows, *zip(*board.rows, strict=True))
    return any(EMPTY not in line for line in lines)
