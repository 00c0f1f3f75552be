"""Which letters a word can have been played through.

A move's word runs through its new letter on the board as it then stood. So of the letters on a
path, only those that came last can have made the word, each after the others.
"""

from collections.abc import Collection, Mapping
from functools import lru_cache
from itertools import islice

from balda_vision.game.rules import Cells
from solver.alphabet import fold_yo
from solver.board import Board, Cell
from solver.rules import Path, filled_cells, paths

# For one word. Real boards stay far below both, but one full of one letter has countless paths.
_MOST_PATHS = 16
_MOST_STEPS = 600

Origins = dict[Cell, set[Cells]]
"""For each letter that can have made a word: for each path, the letters that came with it."""


@lru_cache(maxsize=4096)
def paths_of(
    board: Board, word: str, diagonal: bool, wild: Cells = frozenset()
) -> tuple[Path, ...]:
    """The first few paths of `word`. Е and Ё count as one letter."""
    found = paths(
        board.spelled(False), fold_yo(word, False), diagonal, wild=wild, most_steps=_MOST_STEPS
    )
    return tuple(islice(found, _MOST_PATHS + 1))


def cells_on_paths(board: Board, word: str, diagonal: bool) -> Cells:
    """The cells that `word` can run through."""
    found = paths_of(board, word, diagonal)
    return filled_cells(board) if len(found) > _MOST_PATHS else frozenset[Cell]().union(*found)


def as_it_lies(board: Board, word: str, diagonal: bool) -> str:
    """`word` with Е and Ё as the board has them: lists and people often leave the dots out."""
    found = paths_of(board, word, diagonal)
    spellings = ["".join(board[cell] for cell in path) for path in found]
    return spellings[0] if spellings and word not in spellings else word


def origins(
    board: Board, word: str, groups: Mapping[Cell, int], diagonal: bool, wild: Collection[Cell] = ()
) -> Origins:
    """Where `word` can have been made. A `wild` cell stands for any letter.

    `groups` numbers the added letters by when they came; letters that came together share one.
    """
    found = paths_of(board, word, diagonal, frozenset(wild))
    if len(found) > _MOST_PATHS:  # There are too many to rule any letter out.
        return {cell: {frozenset()} for cell in groups}
    result: Origins = {}
    for path in found:
        last = max(groups.get(cell, -1) for cell in path)
        latest = frozenset(cell for cell in path if groups.get(cell) == last)
        for cell in latest:
            result.setdefault(cell, set()).add(latest - {cell})
    return result
