"""What a watcher tells its front end."""

from dataclasses import dataclass

from balda_vision.advice import Advice
from balda_vision.game.log import Game
from balda_vision.game.pictures import Change
from balda_vision.game.summary import Summary
from balda_vision.reading import Reading
from balda_vision.sources.shot import Shot
from solver.errors import Message
from solver.move import Move


@dataclass(frozen=True)
class Sighting:
    """A picture that the game has taken, and the game after it.

    `is_awaited` says that the player is waiting to hear of it, even if it changes little.
    """

    reading: Reading
    shot: Shot
    game: Game
    change: Change
    is_awaited: bool = False


@dataclass(frozen=True)
class Hint:
    """Advice for the position in play.

    Attributes:
        shot: The picture to draw it on.
        change: What the picture or the command did to the game.
        revised: The screen's board is the same as for the last hint.
        entered: The last hint's move, if its letter has just come. The app may yet refuse it.
        passed_over: Hinted words that the player has not played. The app may have refused them.
    """

    advice: Advice
    shot: Shot
    summary: Summary
    change: Change = Change.SAME
    revised: bool = False
    entered: Move | None = None
    passed_over: tuple[str, ...] = ()


@dataclass(frozen=True)
class Waiting:
    """There is no whole board of this game to see. It is sent once for each change of reason.

    `picture` is the reading that was not taken, with its shot, if there is one.
    """

    reason: Message
    picture: tuple[Reading, Shot] | None = None


@dataclass(frozen=True)
class Resumed:
    """The board is seen again as it was, so the last hint still holds."""


@dataclass(frozen=True)
class Notice:
    """Something that the player should know, but that calls for no new hint."""

    reason: Message


Event = Hint | Waiting | Resumed | Notice
