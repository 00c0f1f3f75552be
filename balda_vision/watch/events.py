"""What a watcher tells its front end."""

from dataclasses import dataclass

from balda_vision.advice import Advice
from balda_vision.game.memory import Turn
from balda_vision.picture import Picture
from solver.errors import Message
from solver.search.analysis import Move


@dataclass(frozen=True)
class Hint:
    """Advice for the position that is on the phone now.

    `suspects` are the words that may have been played unseen. A `revised` hint is for the same
    position as the last, after a command or because its word turned out to be played.

    `entered` is the move of the hint before, when its letter has appeared but its word has not:
    the app may yet refuse it. Refusing that word, or marking it played, goes back to that position.
    """

    advice: Advice
    picture: Picture
    suspects: frozenset[str] = frozenset()
    turn: Turn | None = None
    new_game: bool = False
    revised: bool = False
    entered: Move | None = None


@dataclass(frozen=True)
class Waiting:
    """There is no board to see for now. Sent once for each change of reason."""

    reason: Message


@dataclass(frozen=True)
class Resumed:
    """The board is back as it was, so the last hint holds again."""


Event = Hint | Waiting | Resumed
