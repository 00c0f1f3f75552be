"""Feeds a game with the readings of a watched screen or folder."""

from dataclasses import replace
from itertools import count

from balda_vision.advice import dictionary_for
from balda_vision.game.events import Corrected, Ended, Event, Marked, Seen
from balda_vision.game.log import Game
from balda_vision.game.pictures import NOT_TAKEN, Change
from balda_vision.game.play import apply
from balda_vision.game.rereading import corrections_of, read_again
from balda_vision.game.rules import Rules
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.sources.shot import Shot
from balda_vision.watch.events import Resumed, Sighting, Waiting
from solver.errors import Message

_COVERED = Message("Something covers a part of the board. Close it to go on.")


class Follower:
    """Keeps the game, and remembers what the player has been told to wait for.

    The rules of following a game are all in `game/`, which the page uses too.
    """

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._names = map(str, count())
        self._waiting_for: str | None = None
        self._last: tuple[Reading, Shot, str] | None = None
        """The last picture that was taken: its plain reading, its shot and its name."""
        self._held: tuple[Reading, Shot, Change] | None = None
        """The picture that is being waited out."""
        self.game = Game(self._rules())

    def ending_in(self, shot: Shot, plain: Reading | None) -> Reading | None:
        """The game's last position, if the shot has its board under the app's result."""
        from balda_vision.vision.ending import read_ending  # Brings in OpenCV.

        if not self.game.record:
            return None
        settings = replace(self._settings, known=self.game.record.letters.board)
        return read_ending(shot.picture, plain, self.game.rules.dictionary, settings)

    def see(self, reading: Reading, shot: Shot) -> Sighting | Waiting | Resumed | None:
        """Take a settled reading. Frames are live, and a folder's pictures are the player's own."""
        return self._take(reading, shot, live=not shot.path)

    def take_anyway(self) -> Sighting | Waiting | Resumed | None:
        """Take the picture that is being waited out: as it is, or else as a new game."""
        if self._held is None:
            return None
        reading, shot, change = self._held
        return self._take(reading, shot, *[Ended()] * (change is Change.SUSPECT), live=False)

    def wait(self, reason: Message, picture: tuple[Reading, Shot] | None = None) -> Waiting | None:
        """Note that no board can be seen. Returns an event unless the player knows already."""
        self._held = self._held if picture else None
        told, self._waiting_for = self._waiting_for, str(reason)
        return None if told == self._waiting_for else Waiting(reason, picture)

    def tell(self, *events: Event) -> Change:
        """Apply events as one step of Undo. Raises `MoveError` if one of them cannot be."""
        game = replace(self.game, rules=self._rules())  # The saved words may have changed.
        self.game, change = apply(game, *events)
        return change

    def correct(self, correction: Corrected) -> Reading | None:
        """Correct a cell, and read the last picture again with that. Returns the new reading."""
        if self._last is None or self.game.present.pictures[-1].picture != self._last[2]:
            self.tell(correction)
            return None
        plain, shot, name = self._last
        reading = self._improved(plain, shot, apply(self.game, correction)[0])
        self.tell(correction, Seen.of(reading, picture=name))
        return reading

    def _take(
        self, plain: Reading, shot: Shot, *first: Event, live: bool
    ) -> Sighting | Waiting | Resumed | None:
        before, name = self.game, next(self._names)
        reading = self._improved(plain, shot, before)
        change = self.tell(*first, Seen.of(reading, live=live, picture=name))
        if change in NOT_TAKEN:
            self._held = plain, shot, change
            reason = _COVERED if change is Change.COVERED else reading.warnings[0].message
            return self.wait(reason, (reading, shot))
        is_awaited = bool(self._waiting_for or shot.path)
        self._waiting_for = self._held = None
        if self.game.entries == before.entries:
            return Resumed() if is_awaited else None
        self._last = plain, shot, name
        if not before.entries:  # --set and --used describe the first game only.
            for fix in self._settings.corrections:
                reading = self.correct(Corrected(fix.cell, fix.letter)) or reading
            self.tell(*map(Marked, self._settings.used))
            self.game = self.game.without_undo()
            change = Change.SAME
        return Sighting(reading, shot, self.game, change, is_awaited)

    def _improved(self, plain: Reading, shot: Shot, game: Game) -> Reading:
        settings = replace(self._settings, corrections=corrections_of(game))
        return read_again(plain, shot.picture, settings, game.rules.dictionary)

    def _rules(self) -> Rules:
        return Rules(dictionary_for(self._settings), self._settings.diagonal)
