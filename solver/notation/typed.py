"""Reads a typed board or a label: rows, perhaps a title above them, perhaps a `used:` line.

If the layout of the cells could be read in two ways, the error names the line and the cause.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from solver.alphabet import EMPTY, MAX_SIZE, MIN_SIZE
from solver.errors import InputError
from solver.notation.rows import BLANK, Row, parse_rows
from solver.notation.text import parse_word, unstressed

MAX_CHARACTERS = 20_000

_USED = re.compile(r"[\"']?\b(?:used|сыграно)\s*:", re.IGNORECASE)
_LISTED_WORD = re.compile(r"[^\s,;|/.\"']+")
_REMARK = re.compile(r"[ \ufeff\"]*(#|```|sep=)")  # Excel may name its delimiter in a first line.
_PROSE = re.compile(r"[^\W_]{2}")
_END_OF_ROW = re.compile(r"[._]/|/[._]")


def parse_typed(text: str) -> tuple[list[str], list[str]]:
    """The rows and the played words in `text`, Ё kept. A start word alone is the only row."""
    if len(text) > MAX_CHARACTERS:
        raise InputError("This text is far too long for a board. Check that it is the right file.")
    lines: dict[int, str] = {}
    used: list[str] = []
    for number, line in enumerate(text.splitlines(), start=1):
        if _REMARK.match(line):
            continue
        cells, *lists = _USED.split(line)
        lines[number] = cells.rstrip(" \t,;|") if lists else cells
        used += _parse_used(" ".join(lists), number)
    return [row.cells.replace(BLANK, EMPTY) for row in _parse_board(lines)], used


def _parse_used(text: str, line: int) -> list[str]:
    try:
        return [parse_word(word, yo=True) for word in _LISTED_WORD.findall(unstressed(text))]
    except InputError as error:
        raise InputError("Line {line}: {cause}", line=line, cause=error.message) from None


def _parse_board(lines: dict[int, str]) -> list[Row]:
    rows, title_error = _rows_below_title(lines)
    if not rows:
        raise title_error or InputError(
            "There is no board here. Type its rows, like ...../...../БАЛДА/...../....., or a word."
        )
    # A first row with a typo looks like a title, and then the typo is what to report.
    if title_error and len(rows) == len(rows[0].cells) - 1:
        raise title_error
    if square := next(filter(_is_square, _layouts(rows)), None):
        _reject_x_and_o_as_empty(square, lines)
        return square
    rows = _without_spacers(rows)
    if len(rows) == 1:
        return [_start_word(rows[0])]
    raise _shape_error(rows)


def _reject_x_and_o_as_empty(rows: list[Row], lines: dict[int, str]) -> None:
    """People mark empty cells with x or o too, which look just like the letters Х and О."""
    if not all(row.cells.isalpha() for row in rows):
        return
    for row in rows:
        if "X" in lines[row.line].upper() or set(row.cells) in ({"Х"}, {"О"}):
            raise InputError(
                "Line {line}: “{mark}” may be a letter or an empty cell. "
                "Write a dot for each empty cell.",
                line=row.line,
                mark="o" if set(row.cells) == {"О"} else "x",
            )


def _rows_below_title(lines: dict[int, str]) -> tuple[list[Row], InputError | None]:
    """The rows and, if a title stands above them, why its last line is not a row."""
    rows: list[Row] = []
    title_error = None
    for number, line in lines.items():
        try:
            rows += parse_rows(line, number)
        except InputError as error:
            if rows or not _PROSE.search(line) or _END_OF_ROW.search(line):
                raise
            title_error = error
    return rows, title_error


def _layouts(rows: list[Row]) -> Iterator[list[Row]]:
    """The rows as typed, and then without spacer rows, a title or margins."""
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

    A table that lacks a row can look the same, but then no full row remains for a start word.
    """
    width = len(rows[0].cells)
    if any(len(row.cells) != width for row in rows):
        return rows
    left = min(width - len(row.cells.lstrip(BLANK)) for row in rows)
    right = max(len(row.cells.rstrip(BLANK)) for row in rows)
    inner = [replace(row, cells=row.cells[left:right]) for row in rows]
    has_full_row = any(row.cells.isalpha() for row in inner)
    return inner if has_full_row else rows


def _start_word(row: Row) -> Row:
    word = row.cells.strip(BLANK)
    if not (word.isalpha() and MIN_SIZE <= len(word) <= MAX_SIZE):
        raise InputError(
            "Line {line}: this is neither a board nor a start word of 3 to 9 letters. "
            "Part the rows with / or new lines.",
            line=row.line,
        )
    return replace(row, cells=word)


def _shape_error(rows: list[Row]) -> InputError:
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
