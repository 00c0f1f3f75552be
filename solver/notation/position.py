"""Reads a typed board or a label: rows, perhaps a title above them, perhaps a `used:` line.

What could be read in two ways is refused, with the line and the cause, and never guessed.
"""

import re
from dataclasses import dataclass

from solver.alphabet import fold_yo
from solver.board import Board
from solver.errors import InputError
from solver.notation.rows import Row, parse_rows
from solver.notation.square import assemble
from solver.notation.text import parse_word

MAX_CHARACTERS = 20_000

_USED = re.compile(r"[\"']?\b(?:used|сыграно)\s*:", re.IGNORECASE)
_LISTED_WORD = re.compile(r"[^\s,;|/.\"']+")
_REMARK = re.compile(r"[ \ufeff\"]*(#|```|sep=)")  # Excel may name its delimiter in a first line.
_PROSE = re.compile(r"[^\W_]{2}")
_END_OF_ROW = re.compile(r"[._]/|/[._]")


@dataclass(frozen=True)
class Position:
    """A board, and the words listed as played on it."""

    board: Board
    used: tuple[str, ...] = ()


def parse_position(text: str, yo: bool = False) -> Position:
    """The position typed in `text`. Raises InputError, naming the line and the cause, if none."""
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
    board = Board(tuple(fold_yo(row, yo) for row in _parse_board(lines).rows))
    return Position(board, tuple(dict.fromkeys(fold_yo(word, yo) for word in used)))


def _parse_used(text: str, line: int) -> list[str]:
    try:
        return [parse_word(word, yo=True) for word in _LISTED_WORD.findall(text)]
    except InputError as error:
        raise InputError("Line {line}: {cause}", line=line, cause=error.message) from None


def _parse_board(lines: dict[int, str]) -> Board:
    rows, title_fault = _rows_below_title(lines)
    if not rows:
        raise title_fault or InputError(
            "There is no board here. Type its rows, like ...../...../БАЛДА/...../....., or a word."
        )
    # A first row with a typo looks like a title, and then the typo is what to report.
    if title_fault and len(rows) == len(rows[0].cells) - 1:
        raise title_fault
    return assemble(rows)


def _rows_below_title(lines: dict[int, str]) -> tuple[list[Row], InputError | None]:
    """The rows and, if prose stands above them, why its last line is not a row."""
    rows: list[Row] = []
    title_fault = None
    for number, line in lines.items():
        try:
            rows += parse_rows(line, number)
        except InputError as fault:
            if rows or not _PROSE.search(line) or _END_OF_ROW.search(line):
                raise
            title_fault = fault
    return rows, title_fault
