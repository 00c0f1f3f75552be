"""The board: a square of letters and empty cells."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from solver.alphabet import EMPTY, LETTERS, fold_yo
from solver.alphabet import MAX_SIZE as MAX_SIZE
from solver.alphabet import MIN_SIZE as MIN_SIZE
from solver.errors import InputError, expect, expect_strings
from solver.notation.text import excerpt
from solver.notation.typed import parse_typed

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

USUAL_SIZE = 5

_CONTENTS = frozenset(LETTERS + EMPTY)


@dataclass(frozen=True)
class Board:
    """Rows of capitals, with `.` for an empty cell. `str(board)` parses back."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", expect_strings("rows", self.rows))
        if not MIN_SIZE <= self.size <= MAX_SIZE or any(len(r) != self.size for r in self.rows):
            raise InputError("A board is a square of 3×3 to 9×9 cells.")
        if invalid := set("".join(self.rows)) - _CONTENTS:
            raise InputError(
                "A cell holds a Russian capital or a dot, not “{character}”.",
                character=excerpt(min(invalid)),
            )

    @staticmethod
    def parse(text: str, *, yo: bool | None = None) -> "Board":
        """The board typed in `text`, such as `.../КОТ/...`. Raises InputError if there is none."""
        expect(str, text=text)
        return parse_position(text, yo).board

    @staticmethod
    def opening(word: str) -> "Board":
        """The position before the first move: `word` in the middle row, or the upper of two."""
        expect(str, word=word)
        size = len(word)
        return Board(tuple(word if row == (size - 1) // 2 else EMPTY * size for row in range(size)))

    @property
    def size(self) -> int:
        """The number of rows, and of columns."""
        return len(self.rows)

    @property
    def empty_count(self) -> int:
        """The number of empty cells, and so the most moves that are left."""
        return sum(row.count(EMPTY) for row in self.rows)

    def cells(self) -> Iterator[Cell]:
        """Every cell, in reading order."""
        return product(range(self.size), range(self.size))

    def with_letter(self, cell: Cell, letter: str) -> "Board":
        """This board with `letter`, or `EMPTY`, in `cell`."""
        row, column = cell
        rows = list(self.rows)
        rows[row] = rows[row][:column] + letter + rows[row][column + 1 :]
        return Board(tuple(rows))

    def without(self, cells: Iterable[Cell]) -> "Board":
        """This board with these cells emptied."""
        rows = [list(row) for row in self.rows]
        for row, column in cells:
            rows[row][column] = EMPTY
        return Board(tuple(map("".join, rows)))

    def spelled(self, yo: bool | None) -> "Board":
        """This board with Е for each Ё, if `yo` is False."""
        return Board(tuple(fold_yo(row, yo) for row in self.rows))

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def __str__(self) -> str:
        return "\n".join(self.rows)


@dataclass(frozen=True)
class Position:
    """A board, and the words listed as played on it."""

    board: Board
    used: tuple[str, ...] = ()


def parse_position(text: str, yo: bool | None = None) -> Position:
    """The position typed in `text`. Raises InputError, naming the line and the cause, if none."""
    rows, used = ([fold_yo(each, yo) for each in part] for part in parse_typed(text))
    board = Board.opening(rows[0]) if len(rows) == 1 else Board(tuple(rows))
    return Position(board, tuple(dict.fromkeys(used)))


@cache
def neighbours(cell: Cell, size: int, diagonal: bool = False) -> tuple[Cell, ...]:
    """The cells that a path may step to from `cell`: straight steps first."""
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if diagonal:
        steps += [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    around = ((cell[0] + down, cell[1] + right) for down, right in steps)
    return tuple((row, column) for row, column in around if 0 <= row < size and 0 <= column < size)
