"""Everything that can happen to a game. Words and letters keep their Ё, and cells count from 0."""

from dataclasses import dataclass
from enum import StrEnum

from balda_vision.parsing import BoardCell, Letter, Word
from balda_vision.reading import Doubt, Reading, Reason, WarningCode
from solver.board import Board, Cell


@dataclass(frozen=True)
class Seen:
    """A picture, as it was read. The first seven fields are those of a `Reading`.

    Attributes:
        live: It is a frame of a followed screen, where menus come and go.
        asking: The user sent it for a hint, so it is probably their turn.
        picture: The front end's name for it. A second reading with the same name replaces it.
    """

    board: Board
    doubtful: tuple[Doubt, ...] = ()
    used: tuple[Word, ...] = ()
    lists: tuple[tuple[Word, ...], ...] = ()
    names: tuple[str, ...] = ()
    shown_score: tuple[int, int] | None = None
    warnings: tuple[WarningCode, ...] = ()
    live: bool = False
    asking: bool = False
    picture: str | None = None

    @staticmethod
    def of(
        reading: Reading, *, live: bool = False, asking: bool = False, picture: str | None = None
    ) -> "Seen":
        """The event for a reading. Nobody asks for a hint on a full board."""
        return Seen(
            reading.board,
            reading.doubtful,
            reading.used,
            reading.lists,
            reading.names if any(reading.names) else (),
            reading.shown_score,
            tuple(warning.code for warning in reading.warnings),
            live,
            asking and reading.board.empty_count > 0,
            picture,
        )

    def doubted(self, *reasons: Reason) -> set[Cell]:
        """The cells that are in doubt for one of these reasons."""
        return {doubt.cell for doubt in self.doubtful if doubt.reason in reasons}


@dataclass(frozen=True)
class Started:
    """A new game from a typed board. With a `level`, the opponent is the engine."""

    board: Board
    used: tuple[Word, ...] = ()
    level: int | None = None


@dataclass(frozen=True)
class Ended:
    """The user leaves the game. The next picture starts a new one, whatever it shows."""


@dataclass(frozen=True)
class Played:
    """A move by whoever's turn it is, with its word if that is known."""

    cell: BoardCell
    letter: Letter
    word: Word | None = None


@dataclass(frozen=True)
class Corrected:
    """What a misread or mistyped cell really holds: a letter, or a dot for nothing."""

    cell: BoardCell
    letter: Letter


@dataclass(frozen=True)
class Named:
    """The word of the letter in `cell`, or of some letter. It need not be in the dictionary."""

    word: Word
    cell: BoardCell | None = None


@dataclass(frozen=True)
class Marked:
    """A word that the app calls played already, whether or not the board can show it."""

    word: Word


@dataclass(frozen=True)
class Unnamed:
    """A word that was not played after all."""

    word: Word


@dataclass(frozen=True)
class Credited:
    """Whether the move in `cell`, or else the move of `word`, was the user's.

    Unless `alone` is set, it may also show that we have had the two players the wrong way round.
    """

    mine: bool
    cell: BoardCell | None = None
    word: Word | None = None
    alone: bool = False


@dataclass(frozen=True)
class TurnClaimed:
    """Whether it is the user's turn now. If that is only `assumed`, a later claim replaces it."""

    mine: bool
    assumed: bool = False


@dataclass(frozen=True)
class Passed:
    """Whoever's turn it is passes."""


@dataclass(frozen=True)
class Swapped:
    """The user is the other player, and has been all along."""


@dataclass(frozen=True)
class YoKept:
    """The app has refused a word that took an Е on the board for Ё, so it keeps the two apart."""


class WordList(StrEnum):
    """The user's two lists of saved words."""

    ADDED = "added"
    REFUSED = "refused"


@dataclass(frozen=True)
class Listed:
    """A word goes `on` one of the user's lists, or off it. The front end saves the lists."""

    word: Word
    list: WordList
    on: bool = True


@dataclass(frozen=True)
class Hinted:
    """The hint that was given for a board. Unlike the other events, it comes from the game.

    Attributes:
        tries: The bolder moves and the headline, in the order in which to try them.
        others: Further moves that the user was shown.
        mine: Whether it was the user's turn, if that was known.
    """

    board: Board
    tries: tuple[Played, ...]
    others: tuple[Played, ...] = ()
    mine: bool | None = None


@dataclass(frozen=True)
class Entered:
    """A typed letter or dot. It is logged as a move if the cell is free, else as a correction."""

    cell: BoardCell
    letter: Letter


@dataclass(frozen=True)
class Replied:
    """The engine moves for whoever's turn it is. It is logged as its move, or as a pass."""

    level: int


@dataclass(frozen=True)
class Undone:
    """The user takes their last step back. It removes that step from the log."""


Remark = (
    Played
    | Corrected
    | Named
    | Marked
    | Unnamed
    | Credited
    | TurnClaimed
    | Passed
    | Swapped
    | YoKept
)
"""What the user says about a game that has begun."""

LoggedEvent = Seen | Started | Ended | Remark | Listed | Hinted
Event = LoggedEvent | Entered | Replied | Undone
