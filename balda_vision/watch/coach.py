"""Decides what to tell the player after each settled frame and each command."""

from collections.abc import Callable
from dataclasses import replace

from balda_vision.game import events
from balda_vision.game.events import Listed, WordList
from balda_vision.game.hints import advise, overruled, passed_over
from balda_vision.game.pictures import Change
from balda_vision.game.rules import MoveError
from balda_vision.game.summary import Summary
from balda_vision.hint.standing import objection, result
from balda_vision.reading import Reading, Reason
from balda_vision.settings import Settings
from balda_vision.sources.shot import Shot
from balda_vision.watch.events import Event, Hint, Notice, Resumed, Sighting, Waiting
from balda_vision.watch.follower import Follower
from dictionaries import saved_words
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
        """The last hint for a board whose newest letter makes a word."""

    def see(self, reading: Reading, shot: Shot) -> Event | None:
        """Take a settled reading. Returns a hint if the position is not the one last hinted."""
        return self._answer(self._follower.see(reading, shot))

    def take_anyway(self) -> Event | None:
        """Give a hint for the picture that is being waited out."""
        return self._answer(self._follower.take_anyway())

    def tell(self, event: events.Remark | Listed) -> Event | None:
        """Take the player's word about this game."""
        if self._sighting is None:
            return None
        try:
            if isinstance(event, events.Corrected):
                reading = self._follower.correct(event) or self._sighting.reading
                self._sighting = replace(self._sighting, reading=reading)
            else:
                self._follower.tell(event)
        except MoveError as error:
            return Notice(error.message)
        if remark := overruled(self._follower.game):
            return self._revise(objection(remark))
        return self._revise(
            _saved(saved_words.ban, event.word) if isinstance(event, Listed) else None
        )

    def refuse(self, word: str, *, over_yo: bool = False) -> Event | None:
        """Offer the word no more. One that was refused for taking Е for Ё is not banned."""
        game = self._follower.game
        if game.record is None or word in game.record.lists:
            return None
        return self.tell(events.YoKept() if over_yo else Listed(word, WordList.REFUSED))

    def undo(self) -> Event | None:
        """Take back the player's last command, or the last picture that they put in the folder."""
        before = self._follower.game
        if not before.last_step:
            return None
        event = before.last_step[0].event
        note = _saved(saved_words.unban, event.word) if isinstance(event, Listed) else None
        self._follower.tell(events.Undone())
        return self._revise(note)

    def _answer(self, news: Sighting | Waiting | Resumed | None) -> Event | None:
        if not isinstance(news, Sighting):
            return news
        self._sighting, last, summary = news, self._hint, news.game.summary
        if last is None or last.summary.board != summary.board or news.change is Change.NEW_GAME:
            return self._advise(news)
        # Some apps list a word well after its letter.
        offered = {move.word for move in (*last.advice.bolder, *last.advice.moves[:1])}
        if offered & {*summary.used, *summary.barred} or (summary.over and summary != last.summary):
            return self._advise(news, revised=True)
        if move := news.game.present.entering:
            return Notice(Message("The letter is in. Now trace {word}.", word=move.word))
        if any(doubt.reason is Reason.UNCONFIRMED for doubt in summary.doubtful):
            return Notice(Message("A letter is typed but not played yet, so the last hint holds."))
        return Resumed() if news.is_awaited else None

    def _revise(self, note: Message | None) -> Hint:
        assert self._sighting
        return self._advise(replace(self._sighting, change=Change.SAME), note, revised=True)

    def _advise(
        self, seen: Sighting, note: Message | None = None, *, revised: bool = False
    ) -> Hint:
        reading = replace(seen.reading, notes=(*seen.reading.notes, *filter(None, [note])))
        self._follower.game, advice = advise(self._follower.game, self._settings, reading)
        game = self._follower.game
        summary = game.summary
        in_no_word = {doubt.cell for doubt in summary.doubtful if doubt.reason is Reason.NO_WORD}
        is_doubtful = bool(in_no_word & game.present.letters.newest())
        entered = self._entered(summary)
        self._hint = Hint(
            replace(advice, banner=_banner(summary, entered, is_doubtful)),
            seen.shot,
            summary,
            seen.change,
            revised,
            entered,
            passed_over(game),
        )
        if not is_doubtful:
            self._confirmed = self._hint
        return self._hint

    def _entered(self, summary: Summary) -> Move | None:
        """The last hint's move, if its letter is the only news and may be the player's."""
        last = self._confirmed
        if last is None or summary.my_turn is not None:
            return None
        listed = self._follower.game.present.words.listed.keys()
        if not listed <= {*last.summary.used, *last.summary.barred}:
            return None
        if last.summary.board == summary.board:
            return last.entered
        moves = () if last.entered else (*last.advice.bolder, *last.advice.moves[:1])
        before = last.summary.board
        return next(
            (m for m in moves if before.with_letter(m.cell, m.letter) == summary.board), None
        )


def _banner(summary: Summary, entered: Move | None, is_doubtful: bool) -> Message | None:
    if is_doubtful:
        return Message("The last letter makes no word: its move may not be over")
    if summary.over:
        return Message("Game over. {result}", result=result(summary))
    if entered:
        return Message("After {word}, the other side's move", word=entered.word)
    return Message("Opponent's turn: this move is theirs") if summary.my_turn is False else None


def _saved(edit: Callable[[list[str]], None], word: str) -> Message | None:
    """Edit the saved words. Returns what went wrong, which must not cost the player the hint."""
    try:
        edit([word])
    except InputError as error:
        return error.message
    return None
