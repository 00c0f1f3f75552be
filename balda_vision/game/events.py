"""All that can happen to a game. Words and letters are folded; cells count from 0."""

from dataclasses import dataclass

from balda_vision.reading import Reading
from solver.board import Board, Cell


@dataclass(frozen=True)
class Seen:
    """A picture: of this game, or of a new one.

    `live` is a frame of a watched screen, where menus come and go. `asking` says that the user
    sent it for a hint, so it is taken to be their turn unless that is known.
    """

    reading: Reading
    live: bool = False
    asking: bool = False


@dataclass(frozen=True)
class Started:
    """A new game from a typed board, with the user to move."""

    board: Board
    used: tuple[str, ...] = ()


@dataclass(frozen=True)
class Played:
    """A whole move by whoever's turn it is. The next picture confirms or replaces it."""

    cell: Cell
    letter: str
    word: str


@dataclass(frozen=True)
class Entered:
    """A typed letter or dot: a move in a cell that is surely empty, else a correction."""

    cell: Cell
    letter: str


@dataclass(frozen=True)
class Corrected:
    """What a misread cell holds. It lasts for as long as pictures misread the cell."""

    cell: Cell
    letter: str


@dataclass(frozen=True)
class Withdrawn:
    """A letter that the app did not accept. It stays off until the watched board changes."""

    cell: Cell


@dataclass(frozen=True)
class Named:
    """The word of the letter in `cell`, or of some letter. It need not be in the dictionary."""

    word: str
    cell: Cell | None = None


@dataclass(frozen=True)
class Marked:
    """A word that the app calls played already, whether or not the board can show it."""

    word: str


@dataclass(frozen=True)
class Unnamed:
    """A word that was not played after all. No picture brings it back."""

    word: str


@dataclass(frozen=True)
class Credited:
    """Whether a letter, given by its cell, or a word was the user's."""

    move: Cell | str
    mine: bool


@dataclass(frozen=True)
class TurnClaimed:
    """Whether it is the user's turn now, which tells the two players apart."""

    mine: bool = True


@dataclass(frozen=True)
class Passed:
    """Whoever's turn it is passes."""


Remark = (
    Played
    | Entered
    | Corrected
    | Withdrawn
    | Named
    | Marked
    | Unnamed
    | Credited
    | TurnClaimed
    | Passed
)
"""What the user says about a game that has begun."""

GameEvent = Seen | Started | Remark
