"""A game as the log of its events. Nothing else is stored, so Undo drops the last of them."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property

from balda_vision.game.events import LoggedEvent, Seen, Started
from balda_vision.game.record import Record
from balda_vision.game.rules import MoveError, Rules
from balda_vision.game.summary import Summary, summarise

UNDO_LIMIT = 100
MOST_PICTURES = 400
"""They take most of a stored game's bytes. A followed 9×9 game has about 150."""
MOST_ENTRIES = 5000


@dataclass(frozen=True)
class Entry:
    """An event in the log.

    Attributes:
        back: How many entries back the one that it follows stands. 0 begins a new game, and more
            than 1 returns to a game that was left.
        begins_step: It is the first of the entries that one Undo takes back.
        leaves: It is a picture that left the game as it was: for a new game, or an earlier moment.
    """

    event: LoggedEvent
    back: int = 1
    begins_step: bool = False
    leaves: bool = False


@dataclass(frozen=True)
class Game:
    """The present game, and as much of earlier ones as Undo can reach. It may be empty."""

    rules: Rules
    entries: tuple[Entry, ...] = ()

    @cached_property
    def record(self) -> Record | None:
        """What the sources say of the present game; None if no game is on."""
        events = [self.entries[index].event for index in self.line()][::-1]
        if not events or not isinstance(first := events[0], Seen | Started):
            return None
        return Record(first, events[1:], self.rules)

    @property
    def present(self) -> Record:
        """`record`, for callers that need a game to be on."""
        if self.record is None:
            raise MoveError("There is no game yet. Give a picture or a start word first.")
        return self.record

    @cached_property
    def summary(self) -> Summary:
        return summarise(self.present)

    @property
    def last_step(self) -> tuple[Entry, ...]:
        """What Undo would take back, followed by the frames and hints that have come since."""
        starts = [index for index, entry in enumerate(self.entries) if entry.begins_step]
        return self.entries[starts[-1] :] if starts else ()

    def line(self) -> Iterator[int]:
        """The indexes of the present game's entries, the latest first."""
        index = len(self.entries) - 1
        while index >= 0:
            yield index
            index = index - back if (back := self.entries[index].back) else -1

    def first(self, count: int) -> "Game":
        """The game as it was after so many entries."""
        return Game(self.rules, self.entries[:count])

    def without_undo(self) -> "Game":
        """The same game, of which nothing so far can be taken back."""
        return Game(self.rules, tuple(replace(each, begins_step=False) for each in self.entries))

    def then(self, entry: Entry) -> "Game":
        """The game with one more entry. Games that Undo can no longer reach are forgotten."""
        entries = (*self.entries, entry)
        steps = [index for index, each in enumerate(entries) if each.begins_step]
        oldest_step = steps[-UNDO_LIMIT] - 1 if len(steps) >= UNDO_LIMIT else 0
        cuts = sorted(_cuts(entries))
        cut = max((each for each in cuts if each <= oldest_step), default=0)
        roomy = (each for each in cuts if each >= cut and fits(entries[each:]))
        if (kept_from := next(roomy, None)) is None:
            raise MoveError("This game has too many steps to keep. Start a new one.")
        game = Game(self.rules, entries[kept_from:])
        # Without this, each of many pictures would have the whole log replayed.
        known = vars(self).get("record") if entry.back == 1 else None
        if record := known and known.after(entry.event):
            vars(game)["record"] = record
        return game


def fits(entries: tuple[Entry, ...]) -> bool:
    """Whether a log is short enough to be stored, and sent with each request."""
    pictures = sum(isinstance(entry.event, Seen) for entry in entries)
    return len(entries) <= MOST_ENTRIES and pictures <= MOST_PICTURES


def _cuts(entries: tuple[Entry, ...]) -> Iterator[int]:
    """The indexes at which the log can begin, because no later entry follows an earlier one."""
    earliest = len(entries)
    for index in reversed(range(len(entries))):
        earliest = min(earliest, index - entries[index].back)
        if earliest == index:
            yield index
