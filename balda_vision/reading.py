"""What was read from a picture."""

from dataclasses import dataclass

from solver.board import Board, Cell
from solver.errors import Message

Point = tuple[float, float]
Corners = tuple[Point, Point, Point, Point]


@dataclass(frozen=True)
class Doubt:
    """An unsure cell, with its other readings, likeliest first. "." is an empty cell."""

    cell: Cell
    read: str
    alternatives: tuple[str, ...]


@dataclass(frozen=True)
class Reading:
    """A board as a picture shows it.

    `corners` run clockwise from the board's own top left, which in a picture lying sideways is
    not the picture's top left. They are in pixels of the input after its EXIF turn.
    `used` holds the played words that the picture lists; `notes` are remarks for the user.
    """

    board: Board
    corners: Corners
    doubtful: tuple[Doubt, ...] = ()
    used: tuple[str, ...] = ()
    notes: tuple[Message, ...] = ()
