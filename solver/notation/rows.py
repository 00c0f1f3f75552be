"""Splits a line of a typed board into rows of cells, whatever separates them."""

import re
from dataclasses import dataclass

from solver.alphabet import EMPTY, LETTERS
from solver.errors import InputError
from solver.notation.text import excerpt, fold

BLANK = " "
"""An empty field of a table: an empty cell, or perhaps only a margin around the board."""

_EMPTY_MARKS = str.maketrans(dict.fromkeys("_-*·•‐–—−", EMPTY))
_DELIMITERS = ";,|\t"
_PADDING = " \t\"'"
_RUN_OF_CELLS = re.compile(r"[^\s,;|/\"']+")


@dataclass(frozen=True)
class Row:
    """The cells of a row (letters, `EMPTY` or `BLANK`), its line, and the cells' delimiter."""

    cells: str
    line: int
    delimiter: str


def parse_rows(text: str, line: int) -> list[Row]:
    """The rows in one line, separated by `/`. Raises InputError if it holds anything else."""
    folded = fold(text, yo=True).translate(_EMPTY_MARKS)
    runs = _RUN_OF_CELLS.findall(folded)
    if len(runs) > 2 and all(len(run) == len(runs) for run in runs):  # Such as `... КОТ ...`
        return [_parse_row(run, line) for run in runs]
    parts = [part for part in folded.split("/") if part.strip(_PADDING) or "\t" in part]
    return [_parse_row(part, line) for part in parts]


def _parse_row(text: str, line: int) -> Row:
    delimiter = next((mark for mark in _DELIMITERS if mark in text), " ")
    fields = [field.strip(_PADDING) for field in text.split(delimiter)]
    filled = [field for field in fields if field]
    if len(filled) == 1 and len(filled[0]) > 1:  # The whole row is one field.
        if " " in filled[0]:
            return _parse_row(filled[0], line)
        fields, delimiter = list(filled[0]), ""
    elif delimiter == " ":
        fields = filled
    for field in fields:
        _check_cell(field, line)
    return Row("".join(field or BLANK for field in fields), line, delimiter)


def _check_cell(field: str, line: int) -> None:
    if invalid := next((mark for mark in field if mark not in LETTERS + EMPTY + " "), None):
        raise InputError(
            "Line {line}: “{character}” is not a Russian letter. Write a dot for an empty cell. "
            "If the text looks garbled, its encoding is wrong: save it in UTF-8.",
            line=line,
            character=excerpt(invalid),
        )
    if len(field) > 1:
        raise InputError(
            "Line {line}: “{cell}” is more than one cell. Separate all cells alike, or none.",
            line=line,
            cell=excerpt(field),
        )
