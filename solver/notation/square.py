"""Finds the square in the rows of a typed board, or says why they hold none."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from solver.alphabet import EMPTY
from solver.board import MAX_SIZE, MIN_SIZE, Board
from solver.errors import InputError
from solver.notation.rows import BLANK, Row


def assemble(rows: list[Row]) -> Board:
    """The board in these rows, of which there is at least one. Raises InputError if none."""
    for reading in _readings(rows):
        if _is_square(reading):
            return Board(tuple(row.cells.replace(BLANK, EMPTY) for row in reading))
    rows = _without_spacers(rows)
    if len(rows) == 1:
        return _opening(rows[0])
    raise _fault(rows)


def _readings(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows as they stand, and then without what may be no part of the board."""
    for titled in (rows, _without_spacers(rows)):
        for body in (titled, _without_title(titled)):
            yield body
            yield _without_margins(body)


def _is_square(rows: list[Row]) -> bool:
    return MIN_SIZE <= len(rows) <= MAX_SIZE and all(len(row.cells) == len(rows) for row in rows)


def _without_spacers(rows: list[Row]) -> list[Row]:
    """Drop rows of empty fields, unless this board writes its empty cells that way."""
    written = [row for row in rows if row.cells.strip(BLANK)]
    uses_dots = any(EMPTY in row.cells for row in written)
    uses_blanks = any(BLANK in row.cells for row in written)
    return written if written and (uses_dots or not uses_blanks) else rows


def _without_title(rows: list[Row]) -> list[Row]:
    """Drop a first line that reads as a row, like `Балда`, but cannot belong with the next."""
    if len(rows) < 2 or EMPTY in rows[0].cells or rows[0].line == rows[1].line:
        return rows
    first, second = rows[:2]
    stands_apart = (
        len(first.cells) != len(second.cells)
        or first.line + 1 < second.line
        or not second.cells.strip(EMPTY + BLANK)
    )
    is_word = not first.delimiter
    return rows[1:] if is_word and (stands_apart or second.delimiter) else rows


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drop columns of empty fields at the sides, as when each row ends with a delimiter.

    A table that lacks a row can look the same, but then no start word spans what is left.
    """
    width = len(rows[0].cells)
    if any(len(row.cells) != width for row in rows):
        return rows
    left = min(width - len(row.cells.lstrip(BLANK)) for row in rows)
    right = max(len(row.cells.rstrip(BLANK)) for row in rows)
    inner = [replace(row, cells=row.cells[left:right]) for row in rows]
    has_full_row = any(row.cells.isalpha() for row in inner)
    return inner if has_full_row else rows


def _opening(row: Row) -> Board:
    word = row.cells.strip(BLANK)
    if not (word.isalpha() and MIN_SIZE <= len(word) <= MAX_SIZE):
        raise InputError(
            "Line {line}: this is neither a board nor a start word of 3 to 9 letters. "
            "Part the rows with / or new lines.",
            line=row.line,
        )
    return Board.opening(word)


def _fault(rows: list[Row]) -> InputError:
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for number, row in enumerate(rows, start=1):
        if len(row.cells) != width:
            return InputError(
                "Line {line}: row {row} has length {length}, but the others {width}. "
                "Write a dot for each empty cell.",
                line=row.line,
                row=number,
                length=len(row.cells),
                width=width,
            )
    return InputError(
        "Line {line}: the board that starts here is {height}×{width}, "
        "but must be a square of 3×3 to 9×9. Check for a missing or an extra row.",
        line=rows[0].line,
        height=len(rows),
        width=width,
    )
