"""What a watcher tells its front end."""

from dataclasses import dataclass

from balda_vision.advice import Advice
from balda_vision.game.account import Account
from balda_vision.game.state import Game
from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.sources.shot import Shot
from solver.errors import Message
from solver.move import Move


@dataclass(frozen=True)
class Sighting:
    """A new board or a newly listed word: the `reading` as the reader gave it, and the game now.

    `is_resumed` says that the player is waiting to hear of it, even if it changes little.
    """

    reading: Reading
    shot: Shot
    game: Game
    account: Account
    new_game: bool = False
    is_resumed: bool = False

    @property
    def picture(self) -> Picture:
        """The pixels that were read."""
        return self.shot.picture

    @property
    def used(self) -> tuple[str, ...]:
        """The start word, and every word that the app has listed or the player has given."""
        words = (self.account.start, *sorted(self.game.words))
        return tuple(dict.fromkeys(filter(None, words)))

    @property
    def suspects(self) -> frozenset[str]:
        """The other words that may have been played."""
        return self.account.suspects.union(self.account.used).difference(self.used)


@dataclass(frozen=True)
class Hint:
    """Advice for the position now in play, with the `account` of the game so far.

    A `revised` hint is for the same position as the last: after a command, or because the app
    has listed a word that bears on it.

    `entered` is the move of the hint before, when its letter has appeared but its word has not:
    the app may yet refuse it. Refusing that word, or marking it played, goes back to that position.
    `is_unconfirmed` says that the newest letter makes no word, so its move may not be over.
    """

    advice: Advice
    shot: Shot
    account: Account
    new_game: bool = False
    revised: bool = False
    entered: Move | None = None
    is_unconfirmed: bool = False


@dataclass(frozen=True)
class Waiting:
    """There is no whole board to see for now. Sent once for each change of reason."""

    reason: Message
    is_covered: bool = False


@dataclass(frozen=True)
class Resumed:
    """The board is seen again as it was, so the last hint still holds."""


@dataclass(frozen=True)
class Objection:
    """What the player said cannot be so, and has changed nothing."""

    reason: Message


Event = Hint | Waiting | Resumed | Objection
