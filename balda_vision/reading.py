"""What was read from a picture."""

from dataclasses import dataclass
from enum import StrEnum

from solver.board import Board, Cell
from solver.errors import Message

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]


class Reason(StrEnum):
    """Why a cell is in doubt."""

    UNCLEAR = "unclear"
    COVERED = "covered"
    STRUCK_OUT = "struck-out"
    NO_WORD = "no-word"  # No word passes through its letter: misread, or not yet confirmed.
    UNCONFIRMED = "unconfirmed"  # The app lists every move, and none of them needs this letter.


class WarningCode(StrEnum):
    """What may be odd about a whole board."""

    NO_START_WORD = "no-start-word"
    SEVERAL_BOARDS = "several-boards"
    MIRRORED = "mirrored"
    MAYBE_CUT_OFF = "maybe-cut-off"
    MAYBE_SHIFTED = "maybe-shifted"
    NOT_RUSSIAN = "not-russian"


@dataclass(frozen=True)
class Doubt:
    """An unsure cell, with its other readings, likeliest first. "." is an empty cell."""

    cell: Cell
    read: str
    alternatives: tuple[str, ...]
    reason: Reason = Reason.UNCLEAR


@dataclass(frozen=True)
class BoardWarning:
    """What is odd about the whole board. The `message` also says what to do about it."""

    code: WarningCode
    message: Message

    @property
    def text(self) -> str:
        """The message in English."""
        return str(self.message)


@dataclass(frozen=True)
class Reading:
    """A board as a picture shows it.

    `corners` run clockwise from the board's own top left, which in a picture lying sideways is
    not the picture's top left, and in a mirror image anticlockwise.
    They are in pixels of the input after its EXIF turn.

    `used` holds the played words that the picture lists, in the order shown. `lists` holds the
    same words, less the start word, grouped by column, label or player's name. The groups are in
    reading order, or in the order of `shown_score` if that stands beside their players' names.
    `names` is parallel to `lists`: the name that a log puts beside a group's words, or "".
    `shown_score` is the two scores that the picture shows, in reading order.
    `notes` are remarks for the user.
    """

    board: Board
    corners: Corners
    doubtful: tuple[Doubt, ...] = ()
    used: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
    warnings: tuple[BoardWarning, ...] = ()
    lists: tuple[tuple[str, ...], ...] = ()
    names: tuple[str, ...] = ()
    shown_score: tuple[int, int] | None = None

    def __post_init__(self) -> None:
        if not self.names:
            object.__setattr__(self, "names", ("",) * len(self.lists))
