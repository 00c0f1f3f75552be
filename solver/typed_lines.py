"""Cuts the lines of a typed board into rows of cells, whatever separates them."""

import re
from dataclasses import dataclass

from solver.alphabet import ALPHABET, EMPTY
from solver.errors import InputError
from solver.text import excerpt, fold

_EMPTY_MARKS = str.maketrans(dict.fromkeys("_-*·•‐–—−", EMPTY))
_DELIMITERS = ";,|\t"
_PADDING = " \t\"'"


@dataclass(frozen=True)
class Row:
    """The cells of one row, the line where they stood, and what stood between them.

    A row is `closed` when it ends with its delimiter, so that its last cell may be none at all.
    """

    cells: str
    line: int
    delimiter: str
    closed: bool


def parse_rows(text: str, line: int) -> list[Row]:
    """The rows in one line, where `/` parts them. Raises InputError if it holds anything else."""
    folded = fold(text).translate(_EMPTY_MARKS)
    if _is_whole_board(parts := re.findall(r"[^\s,;|/\"']+", folded)):
        return [_parse_row(part, line) for part in parts]
    return [_parse_row(part, line) for part in folded.split("/") if _is_row(part)]


def _is_whole_board(parts: list[str]) -> bool:
    """Whether the line is like `... КОТ ...`: as many runs of cells as each run is long."""
    return len(parts) > 2 and all(len(part) == len(parts) for part in parts)


def _is_row(text: str) -> bool:
    """Tabs alone are a spreadsheet's row of empty cells, if there are enough for a board."""
    return bool(text.strip()) or text.count("\t") >= 2


def _parse_row(text: str, line: int) -> Row:
    delimiter = next((mark for mark in _DELIMITERS if mark in text), " ")
    fields = [field.strip(_PADDING) for field in text.split(delimiter)]
    filled = [field for field in fields if field]
    if len(filled) == 1 and len(filled[0]) > 1:
        if " " in filled[0]:  # The whole row is one field of a table.
            return _parse_row(filled[0], line)
        fields, delimiter = list(filled[0]), ""
    elif delimiter == " ":
        fields = filled or [text.strip()]
    for field in fields:
        _check_cell(field, line)
    return Row("".join(field or EMPTY for field in fields), line, delimiter, not fields[-1])


def _check_cell(field: str, line: int) -> None:
    if stranger := next((mark for mark in field if mark not in ALPHABET + EMPTY + " "), None):
        raise InputError(
            "Line {line}: “{character}” is not a Russian letter. Write a dot for an empty cell.",
            line=line,
            character=excerpt(stranger),
        )
    if len(field) > 1:
        raise InputError(
            "Line {line}: “{cell}” is more than one cell. Separate all cells alike, or none.",
            line=line,
            cell=excerpt(field),
        )
