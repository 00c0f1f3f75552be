"""The board: a square of letters and empty cells."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import product

from solver.alphabet import EMPTY, LETTERS
from solver.errors import InputError
from solver.notation.text import excerpt

Cell = tuple[int, int]
"""A row and a column, counted from 0."""

MIN_SIZE = 3
MAX_SIZE = 9

_CONTENTS = frozenset(LETTERS + EMPTY)


@dataclass(frozen=True)
class Board:
    """Rows of capitals, with `.` for an empty cell. `str(board)` parses back."""

    rows: tuple[str, ...]

    def __post_init__(self) -> None:
        object.__setattr__(self, "rows", tuple(self.rows))
        if not MIN_SIZE <= self.size <= MAX_SIZE or any(len(r) != self.size for r in self.rows):
            raise InputError("A board is a square of 3×3 to 9×9 cells.")
        if strangers := set("".join(self.rows)) - _CONTENTS:
            raise InputError(
                "A cell holds a Russian capital or a dot, not “{character}”.",
                character=excerpt(min(strangers)),
            )

    @staticmethod
    def parse(text: str, *, yo: bool = False) -> "Board":
        """The board typed in `text`, such as `.../КОТ/...`. Raises InputError if there is none."""
        from solver.notation.position import parse_position  # The parser builds on this module.

        return parse_position(text, yo).board

    @staticmethod
    def opening(word: str) -> "Board":
        """The position before the first move: `word` in the middle row, or the upper of two."""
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

    def __getitem__(self, cell: Cell) -> str:
        return self.rows[cell[0]][cell[1]]

    def __str__(self) -> str:
        return "\n".join(self.rows)


@cache
def neighbours(cell: Cell, size: int, diagonal: bool = False) -> tuple[Cell, ...]:
    """The cells that a path may step to from `cell`: straight steps first."""
    steps = [(0, 1), (1, 0), (0, -1), (-1, 0)]
    if diagonal:
        steps += [(1, 1), (1, -1), (-1, -1), (-1, 1)]
    around = ((cell[0] + down, cell[1] + right) for down, right in steps)
    return tuple((row, column) for row, column in around if 0 <= row < size and 0 <= column < size)
