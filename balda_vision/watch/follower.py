"""Keeps the game that is being watched, and says when a reading brings news of it."""

from collections import deque

from balda_vision.advice import dictionary_for
from balda_vision.game.account import Account, account_of
from balda_vision.game.events import Corrected, GameEvent, Marked, Remark, Seen
from balda_vision.game.play import apply
from balda_vision.game.sequel import Change
from balda_vision.game.state import Game, Rules
from balda_vision.reading import Reading, Reason
from balda_vision.settings import Settings
from balda_vision.sources.shot import Shot
from balda_vision.watch.events import Resumed, Sighting, Waiting
from solver.board import Cell
from solver.errors import Message

UNDO_LIMIT = 100

_COVERED = Message("Something covers a part of the board. Close it to go on.")


class Follower:
    """Feeds the game with readings and remarks. It knows no device, no thread and no search."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._game: Game | None = None
        self._waiting_for: str | None = None
        self._under_cover: tuple[Reading, Shot] | None = None
        self._borne: set[Cell] = {correction.cell for correction in settings.corrections}
        """Cells whose cover is no reason to wait."""
        self._undo: deque[tuple[Game, list[Seen]]] = deque(maxlen=UNDO_LIMIT)
        """The game before each of the player's remarks, and what has been seen since."""

    def see(self, reading: Reading, shot: Shot) -> Sighting | Waiting | Resumed | None:
        """Take a settled reading. A covered board is waited out."""
        self._under_cover = reading, shot
        covered = _covered_cells(reading)
        if covered - self._borne:
            return self.wait(_COVERED, is_covered=True)
        return self._take(Seen(reading, live=not (shot.path or covered)), shot)

    def bear_cover(self) -> Sighting | Waiting | Resumed | None:
        """Take the covered board as it is, now and for as long as the same cells are covered."""
        if self._under_cover is None:
            return None
        reading, shot = self._under_cover
        news = self._take(Seen(reading), shot)
        self._borne |= _covered_cells(reading)
        return news

    def wait(self, reason: Message, *, is_covered: bool = False) -> Waiting | None:
        """Note that no board can be seen. Returns an event unless the player knows already."""
        if not is_covered:
            self._under_cover = None
        told, self._waiting_for = self._waiting_for, str(reason)
        return None if told == self._waiting_for else Waiting(reason, is_covered)

    def tell(self, *remarks: Remark) -> tuple[Game, Account]:
        """Apply what the player says as one step of `undo`. Raises `MoveError` if it cannot be."""
        assert self._game
        game = self._after(self._game, *remarks)
        self._undo.append((self._game, []))
        return self._keep(game)

    def undo(self) -> tuple[Game, Account]:
        """Take back the last `tell` of this game, and keep all that has been seen since."""
        game, seen = self._undo.pop()
        if self._undo:
            self._undo[-1][1].extend(seen)
        return self._keep(self._after(game, *seen))

    def _take(self, seen: Seen, shot: Shot) -> Sighting | Waiting | Resumed | None:
        before = self._game
        game, change = apply(before, seen, self._rules())
        if change is Change.COVERED:
            return self.wait(_COVERED, is_covered=True)
        is_new = before is not None and change is Change.NEW_GAME
        if before is None:  # --set and --used describe the first game only.
            fixes = (Corrected(each.cell, each.letter) for each in self._settings.corrections)
            game = self._after(game, *fixes, *map(Marked, self._settings.used))
        elif is_new:
            self._undo.clear()
            self._borne.clear()
        elif self._undo and game != before:
            self._undo[-1][1].append(seen)
        was_waiting, self._waiting_for, self._under_cover = self._waiting_for, None, None
        self._game = game
        is_resumed = bool(was_waiting or shot.path)
        if before and (before.board, before.words) == (game.board, game.words):
            return Resumed() if is_resumed else None
        return Sighting(seen.reading, shot, *self._keep(game), is_new, is_resumed)

    def _keep(self, game: Game) -> tuple[Game, Account]:
        self._game = game
        return game, account_of(game, self._rules())

    def _after(self, game: Game, *events: GameEvent) -> Game:
        rules = self._rules()
        for event in events:
            game, _ = apply(game, event, rules)
        return game

    def _rules(self) -> Rules:
        return Rules(dictionary_for(self._settings), self._settings.diagonal)


def _covered_cells(reading: Reading) -> set[Cell]:
    return {doubt.cell for doubt in reading.doubtful if doubt.reason is Reason.COVERED}
