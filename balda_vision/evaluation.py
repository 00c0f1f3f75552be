"""Compares the readings of pictures with their labels."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from balda_vision import advice
from balda_vision.errors import NoBoardError
from balda_vision.picture import load_picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from dictionaries import load_dictionary
from dictionaries.files import read_typed
from solver.alphabet import EMPTY, fold_yo
from solver.board import Board, Cell, parse_position
from solver.errors import InputError, Message

NO_BOARD = "no board"


@dataclass(frozen=True)
class Case:
    """A picture and its label. `board` is None where the label says "no board"."""

    path: Path
    board: Board | None
    used: tuple[str, ...] = ()


@dataclass(frozen=True)
class Outcome:
    """What came of a case: a reading, or the `failure` that stood in its place."""

    case: Case
    reading: Reading | None
    seconds: float = 0.0
    failure: Message | None = None
    unreadable: bool = False

    @property
    def board(self) -> Board | None:
        """The board as read."""
        return self.reading.board if self.reading else None

    @property
    def exact(self) -> bool:
        """Whether the reader saw just what the label says, be that a board or none."""
        return self.board == self.case.board and not self.unreadable

    @property
    def doubtful(self) -> set[Cell]:
        """The cells that the reader was unsure of."""
        return {doubt.cell for doubt in self.reading.doubtful} if self.reading else set()

    @property
    def wrong_cells(self) -> set[Cell]:
        """The cells, of either board, that differ in the other or are missing from it."""
        differences = _cells(self.case.board).items() ^ _cells(self.board).items()
        return {cell for cell, _ in differences}

    @property
    def silently_wrong(self) -> bool:
        """Whether a board was misread with no warning, and none of its wrong cells in doubt."""
        is_flagged = self.is_warned or self.wrong_cells & self.doubtful
        return self.reading is not None and not self.exact and not is_flagged

    @property
    def is_warned(self) -> bool:
        """Whether the reading has a warning about the whole board."""
        return bool(self.reading and self.reading.warnings)

    @property
    def letters(self) -> set[Cell]:
        """The cells that hold a letter, by the label."""
        return {cell for cell, letter in _cells(self.case.board).items() if letter != EMPTY}

    @property
    def taken_as_played(self) -> set[str]:
        """The played words that were read, if the label has a list to compare them with."""
        return set(self.reading.used) if self.reading and self.case.used else set()


@dataclass(frozen=True)
class Summary:
    """Counts over a batch. The field names are the keys of `check --json`."""

    total: int
    exact: int
    silently_wrong: int
    exact_with_doubt: int
    letters: int
    letters_right: int
    letters_doubtful: int
    used_labelled: int
    used_found: int
    used_unlabelled: int


def label_of(picture: Path) -> Path:
    """Where a picture's label is, if it has one."""
    return picture.with_suffix(".txt")


def load_case(picture: Path, yo: bool = False) -> Case:
    """Read the label beside `picture`."""
    text = read_typed(label_of(picture))
    if text.lower().split() == NO_BOARD.split():
        return Case(picture, None)
    position = parse_position(text, yo)
    return Case(picture, position.board, position.used)


def evaluate(case: Case, settings: Settings) -> Outcome:
    """Read the case's picture. The user's saved words play no part, so that figures compare."""
    dictionary = load_dictionary(settings.dictionary, yo=settings.yo)
    start = time.perf_counter()
    try:
        reading = advice.read(load_picture(case.path), settings, dictionary)
    except (NoBoardError, InputError) as error:
        unreadable = isinstance(error, InputError)
        return Outcome(case, None, time.perf_counter() - start, error.message, unreadable)
    if not settings.yo:  # Labels may be written without Ё.
        used = tuple(map(fold_yo, reading.used))
        reading = replace(reading, board=reading.board.spelled(yo=False), used=used)
    return Outcome(case, reading, time.perf_counter() - start)


def summarise(outcomes: Sequence[Outcome]) -> Summary:
    """Add the outcomes up."""
    return Summary(
        total=len(outcomes),
        exact=sum(each.exact for each in outcomes),
        silently_wrong=sum(each.silently_wrong for each in outcomes),
        exact_with_doubt=sum(
            each.exact and bool(each.doubtful or each.is_warned) for each in outcomes
        ),
        letters=sum(len(each.letters) for each in outcomes),
        letters_right=sum(len(each.letters - each.wrong_cells) for each in outcomes),
        letters_doubtful=sum(len(each.doubtful) for each in outcomes),
        used_labelled=sum(len(set(each.case.used)) for each in outcomes),
        used_found=sum(len(each.taken_as_played & set(each.case.used)) for each in outcomes),
        used_unlabelled=sum(len(each.taken_as_played - set(each.case.used)) for each in outcomes),
    )


def _cells(board: Board | None) -> dict[Cell, str]:
    rows = board.rows if board else ()
    return {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
