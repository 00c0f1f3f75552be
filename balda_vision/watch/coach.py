"""Decides what to tell the player after each settled frame and each command."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace

from balda_vision.advice import advise_board
from balda_vision.game.account import Account
from balda_vision.game.events import Marked, Remark, Withdrawn
from balda_vision.game.state import MoveError
from balda_vision.reading import Reading, Reason
from balda_vision.settings import Settings
from balda_vision.sources.shot import Shot
from balda_vision.watch.events import Event, Hint, Objection, Resumed, Sighting, Waiting
from balda_vision.watch.follower import UNDO_LIMIT, Follower
from balda_vision.watch.standing import result
from dictionaries import saved_words
from solver.board import Board
from solver.errors import InputError, Message
from solver.move import Move


class Coach:
    """Gives each position of the follower's game one hint, and revises it when told more."""

    def __init__(self, follower: Follower, settings: Settings) -> None:
        self._follower = follower
        self._settings = replace(settings, used=(), corrections=())  # The game has those.
        self._sighting: Sighting | None = None
        self._hint: Hint | None = None
        self._confirmed: Hint | None = None
        self._entered: tuple[Board, Move] | None = None
        self._refused: list[str] = []
        self._undo: deque[str | None] = deque(maxlen=UNDO_LIMIT)
        """For each command of this game, the word that it refused."""

    def see(self, reading: Reading, shot: Shot) -> Event | None:
        """Take a settled reading. Returns a hint if the position is not the one last hinted."""
        return self._answer(self._follower.see(reading, shot))

    def bear_cover(self) -> Event | None:
        """Give a hint for the covered board after all."""
        return self._answer(self._follower.bear_cover())

    def tell(self, *remarks: Remark, refused: str | None = None) -> Event | None:
        """Take the player's word about this game."""
        if self._sighting is None:
            return None
        try:
            game, account = self._follower.tell(*remarks)
        except MoveError as error:
            return Objection(error.message)
        self._undo.append(refused)
        note = None
        if refused:
            self._refused.append(refused)
            note = _saved(saved_words.ban, refused)
        return self._advise(replace(self._sighting, game=game, account=account), note, revised=True)

    def refuse(self, word: str) -> Event | None:
        """Never offer the word again: in this run for certain, and later if it can be saved."""
        return None if word in self._refused else self.tell(*self._withdrawal(word), refused=word)

    def mark_played(self, word: str) -> Event | None:
        """Count the word as played in this game."""
        return self.tell(*self._withdrawal(word), Marked(word))

    def undo(self) -> Event | None:
        """Take back the last command of this game."""
        if self._sighting is None or not self._undo:
            return None
        note = None
        if refused := self._undo.pop():
            self._refused.remove(refused)
            note = _saved(saved_words.unban, refused)
        game, account = self._follower.undo()
        return self._advise(replace(self._sighting, game=game, account=account), note, revised=True)

    def _answer(self, news: Sighting | Waiting | Resumed | None) -> Event | None:
        if not isinstance(news, Sighting):
            return news
        self._sighting, last = news, self._hint
        if news.new_game:
            self._undo.clear()
        if last is None or last.advice.board != news.game.board:
            self._entered = self._find_entered(news)
            return self._advise(news)
        # Some apps list a word well after its letter.
        offered = {move.word for move in (*last.advice.bolder, *last.advice.moves[:1])}
        if offered & set(news.used) or news.account.over:
            self._entered = None
            return self._advise(news, revised=True)
        return Resumed() if news.is_resumed else None

    def _find_entered(self, sighting: Sighting) -> tuple[Board, Move] | None:
        """Return the new board and the last hint's move, if the player seems to be making it."""
        last, board = self._confirmed, sighting.game.board
        if last is None or last.account.my_turn is False or last.entered:
            return None
        before = last.advice
        if not set(sighting.reading.used) <= set(before.analysis.used):
            return None  # The app has listed a word, so the move is over.
        # Until turns are known, a match lower in the table is as likely the opponent's move.
        for move in (*before.bolder, *before.moves[: None if last.account.my_turn else 1]):
            if before.board.with_letter(move.cell, move.letter) == board:
                return board, move
        return None

    def _withdrawal(self, word: str) -> list[Remark]:
        """Take off the letter that was entered for this word, if there is one."""
        entered = self._hint.entered if self._hint else None
        return [Withdrawn(entered.cell)] if entered and entered.word == word else []

    def _advise(
        self, sighting: Sighting, note: Message | None = None, *, revised: bool = False
    ) -> Hint:
        game, account = sighting.game, sighting.account
        notes = (*sighting.reading.notes, *filter(None, [note]))
        reading = replace(
            sighting.reading,
            board=game.board,
            doubtful=game.doubtful,
            used=account.used + account.barred,
            notes=notes,
        )
        settings = replace(self._settings, ban=(*self._settings.ban, *self._refused))
        advice = advise_board(game.board, settings, reading, account.suspects)
        board, move = self._entered or (None, None)
        entered = move if board == game.board and not account.my_turn else None
        in_no_word = {doubt.cell for doubt in game.doubtful if doubt.reason is Reason.NO_WORD}
        is_unconfirmed = bool(in_no_word & game.steps[-1].cells)
        self._sighting = sighting
        self._hint = Hint(
            replace(advice, banner=_banner(account, entered, is_unconfirmed)),
            sighting.shot,
            account,
            new_game=sighting.new_game and not revised,
            revised=revised,
            entered=entered,
            is_unconfirmed=is_unconfirmed,
        )
        if not is_unconfirmed:
            self._confirmed = self._hint
        return self._hint


def _banner(account: Account, entered: Move | None, is_unconfirmed: bool) -> Message | None:
    if is_unconfirmed:
        return Message("The last letter makes no word: its move may not be over")
    if account.over:
        return result(account)
    if entered:
        return Message("After {word}, the other side's move", word=entered.word)
    return Message("Opponent's turn: this move is theirs") if account.my_turn is False else None


def _saved(edit: Callable[[list[str]], None], word: str) -> Message | None:
    """Edit the saved words. Returns what went wrong, which must not cost the player the hint."""
    try:
        edit([word])
    except InputError as error:
        return error.message
    return None
