"""Reads a typed board or a label: rows, perhaps a title above them, perhaps a `used:` line.

What could be read in two ways is refused, with the line and the cause, and never guessed.
"""

import re
from collections import Counter
from dataclasses import dataclass, replace

from solver.alphabet import EMPTY
from solver.board import MAX_SIZE, MIN_SIZE, Board
from solver.errors import InputError
from solver.text import parse_word
from solver.typed_lines import Row, parse_rows

_USED = re.compile(r"[\"']?\b(?:used|сыграно)\s*:", re.IGNORECASE)
_LISTED_WORD = re.compile(r"[^\s,;|/.\"']+")
_COMMENT = re.compile(r"[\s\ufeff\"]*(#|sep=)")  # Excel may name its delimiter in a first line.

_Lines = dict[int, str]


@dataclass(frozen=True)
class Position:
    """A board, and the words listed as played on it."""

    board: Board
    used: tuple[str, ...] = ()


def parse_position(text: str) -> Position:
    """The position typed in `text`. Raises InputError, naming the line and the cause, if none."""
    lines: _Lines = {}
    used: list[str] = []
    for number, line in enumerate(text.splitlines(), start=1):
        if not _COMMENT.match(line):
            lines[number], *lists = _USED.split(line)
            used += _parse_used(" ".join(lists), number)
            if lists and not _LISTED_WORD.search(lines[number].replace(EMPTY, "_")):
                del lines[number]
    return Position(_parse_board(lines), tuple(dict.fromkeys(used)))


def _parse_used(text: str, line: int) -> list[str]:
    try:
        return [parse_word(word) for word in _LISTED_WORD.findall(text)]
    except InputError as error:
        raise InputError("Line {line}: {cause}", line=line, cause=error.message) from None


def _parse_board(lines: _Lines) -> Board:
    """The rows as they stand, if they make a board; otherwise those below the title."""
    rows, title_error = _rows_below_prose(lines)
    try:
        return _assemble(rows)
    except InputError as error:
        if len(rows) > MIN_SIZE and _is_title(rows[0], rows[1]):
            below = _without_margins(rows[1:])
            if len(below) == len(below[0].cells):
                return _assemble(below)
        # A first row with a typo looks like a title, and then the typo is the real cause.
        one_short = not rows or len(rows) == len(rows[0].cells) - 1
        raise (title_error if title_error and one_short else error) from None


def _rows_below_prose(lines: _Lines) -> tuple[list[Row], InputError | None]:
    """The rows, and why the line just above them, if there is one, is not a row."""
    rows: list[Row] = []
    title_error = None
    for number, line in lines.items():
        try:
            rows += parse_rows(line, number)
        except InputError as error:
            if _looks_like_cells(line) or any(row.cells.strip(EMPTY) for row in rows):
                raise
            if any(row.delimiter in ("", " ") for row in rows):
                raise
            rows, title_error = [], error
    return rows, title_error


def _looks_like_cells(line: str) -> bool:
    """Whether a faulty line is more likely a row, like `..Z..`, than a title."""
    return bool(re.search(r"(?<!\w)\w?[._] ?[._]|/.*/.*/|^\W*(\w\W+){2,}\w?$", line)) and not (
        re.search(r"\d\d|\w{2} \w{2}", line)
    )


def _is_title(first: Row, second: Row) -> bool:
    """Whether a line that reads as a row, like `Балда`, cannot belong with the row below it."""
    if EMPTY in first.cells or first.line == second.line:
        return False
    return (
        len(first.cells) != len(second.cells)
        or first.delimiter != second.delimiter
        or first.line + 1 < second.line
        or not second.cells.strip(EMPTY)
    )


def _assemble(rows: list[Row]) -> Board:
    if not rows:
        raise InputError(
            "There is no board here. Type its rows, like ...../...../БАЛДА/...../....."
        )
    rows = _without_margins(rows)
    if len(rows) == 1:
        return _opening(rows[0])
    width = Counter(len(row.cells) for row in rows).most_common(1)[0][0]
    for number, row in enumerate(rows, start=1):
        if len(row.cells) != width:
            raise InputError(
                "Line {line}: row {row} has length {length}, but the others {width}. "
                "Write a dot for each empty cell.",
                line=row.line,
                row=number,
                length=len(row.cells),
                width=width,
            )
    if len(rows) != width or not MIN_SIZE <= width <= MAX_SIZE:
        raise InputError(
            "Line {line}: the board that starts here is {height}×{width}, "
            "but must be a square of 3×3 to 9×9. Check for a missing or an extra row.",
            line=rows[0].line,
            height=len(rows),
            width=width,
        )
    return Board(tuple(row.cells for row in rows))


def _without_margins(rows: list[Row]) -> list[Row]:
    """Drop the empty fields that come of ending each row with a delimiter, or framing it in `|`."""
    if any(row.delimiter in ("", " ") for row in rows):
        return [row for row in rows if row.delimiter != "\t" or row.cells.strip(EMPTY)]
    size = len(rows)
    for before, after in ((0, 1), (1, 1)):
        shape = re.compile(rf"\.{{{before}}}(.{{{size}}})\.{{{after}}}")
        matches = [shape.fullmatch(row.cells) for row in rows]
        if all(matches) and all(row.closed for row in rows):
            return [replace(row, cells=row.cells[before : before + size]) for row in rows]
    return rows


def _opening(row: Row) -> Board:
    if EMPTY in row.cells or not MIN_SIZE <= len(row.cells) <= MAX_SIZE:
        raise InputError(
            "Line {line}: this is neither a board nor a start word of 3 to 9 letters. "
            "Part the rows with / or new lines.",
            line=row.line,
        )
    return Board.opening(row.cells)
