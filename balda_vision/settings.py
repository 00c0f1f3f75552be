"""The one record of choices that every front end hands to the pipeline."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from dictionaries.loader import Progress
from dictionaries.saved_words import SavedWords
from solver.board import MAX_SIZE, MIN_SIZE, Board, Cell
from solver.errors import InputError
from solver.lexicon.dictionary import Vocabulary
from solver.notation.text import parse_word

DEFAULT_TOP = 10


class Ocr(StrEnum):
    """Which reader reads the letters."""

    BOTH = "both"
    TESSERACT = "tesseract"
    BUILTIN = "builtin"


@dataclass(frozen=True)
class Correction:
    """What the user says that a cell holds: a letter, or "." for nothing."""

    cell: Cell
    letter: str


@dataclass(frozen=True)
class Settings:
    """How to read a board and look for moves. Words are folded to capitals already."""

    top: int = DEFAULT_TOP
    used: tuple[str, ...] = ()
    corrections: tuple[Correction, ...] = ()
    size: int | None = None
    words: Vocabulary = Vocabulary.STANDARD
    dictionary: Path | None = None
    add: tuple[str, ...] = ()
    ban: tuple[str, ...] = ()
    diagonal: bool = False
    depth: int | None = None
    think: float | None = None
    ocr: Ocr = Ocr.BOTH
    read_used: bool = True
    known: Board | None = None  # The game so far, in case a dialog hides the board as it ends.
    debug: Path | None = None
    yo: bool | None = None  # Whether Ё is a letter of its own. With None, the game tells.
    saved: SavedWords | None = None  # in place of those in this user's config folder
    progress: Progress | None = None  # shows the first use of a long word list

    def __post_init__(self) -> None:
        if self.top < 0:
            raise InputError("--top cannot be negative. Give a count, or 0 for every move.")
        if self.size is not None and not MIN_SIZE <= self.size <= MAX_SIZE:
            raise InputError(
                "--size must be from {least} to {most}.", least=MIN_SIZE, most=MAX_SIZE
            )
        if self.depth is not None and self.depth < 1:
            raise InputError("--depth must be 1 or more.")
        if self.think is not None and not 0 < self.think < math.inf:
            raise InputError("--think must be a number of seconds above 0.")


def corrected(board: Board, corrections: Iterable[Correction]) -> Board:
    """The board with the user's corrections made; a later one overrules an earlier."""
    for correction in corrections:
        row, column = correction.cell
        if not (0 <= row < board.size and 0 <= column < board.size):
            raise InputError(
                "Cell {row},{column} is off the board. Rows and columns run from 1 to {size}.",
                row=row + 1,
                column=column + 1,
                size=board.size,
            )
        board = board.with_letter(correction.cell, correction.letter)
    return board


def listed_words(values: Iterable[str], yo: bool | None = None) -> tuple[str, ...]:
    """The words in values such as `каска, факс`, folded, each once."""
    parts = re.findall(r"[^\s,;]+", " ".join(values))
    return tuple(dict.fromkeys(parse_word(part, yo) for part in parts))
