"""Decides what to tell the player after each settled frame and each command."""

from collections import deque
from dataclasses import replace

from balda_vision.advice import advise_board, corrected, dictionary_for
from balda_vision.game.changes import Change
from balda_vision.game.memory import Game, Remarks, Turn
from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.watch.events import Event, Hint, Resumed, Waiting
from dictionaries import saved_words
from solver.board import Board, Cell
from solver.errors import InputError, Message
from solver.search.analysis import Move

_UNDO_LIMIT = 100


class Coach:
    """Keeps the game and the last hint. It knows no device and no thread."""

    def __init__(self, settings: Settings) -> None:
        # --used and --set describe the first game only, so they become remarks on that game.
        self._given = settings
        self._settings = replace(settings, used=(), corrections=())
        self._game: Game | None = None
        self._picture: Picture | None = None
        self._hint: Hint | None = None
        self._entered: tuple[Board, Move] | None = None
        self._waiting_for: str | None = None
        self._refused: list[str] = []
        self._undo: deque[tuple[Remarks, str | None]] = deque(maxlen=_UNDO_LIMIT)

    def see(self, reading: Reading, picture: Picture) -> Event | None:
        """Take a settled reading. Returns a hint if the position is not the one last hinted."""
        if self._game is None:
            game, change = self._first_game(reading), Change.GROWN
        else:
            game, change = self._game.observe(reading)
        if change is Change.COVERED:
            return self.wait(Message("Something covers a part of the board. Close it to go on."))
        if change is Change.NEW_GAME:
            self._undo.clear()
        self._game, self._picture = game, picture
        was_waiting, self._waiting_for = self._waiting_for is not None, None
        if self._hint is None or self._hint.advice.board != game.board:
            self._entered = self._find_entered(game)
            return self._advise(game, picture, new_game=change is Change.NEW_GAME)
        best = self._hint.advice.best
        if best and best.word in reading.used:  # Some apps list a word well after its letter.
            return self._advise(game, picture, revised=True)
        return Resumed() if was_waiting else None

    def wait(self, reason: Message) -> Waiting | None:
        """Note that no board can be seen. Returns an event unless the player knows already."""
        if str(reason) == self._waiting_for:
            return None
        self._waiting_for = str(reason)
        return Waiting(reason)

    def refuse(self, word: str) -> Hint | None:
        """Never offer the word again: in this run for certain, and later if it can be saved."""
        if self._game is None or word in self._refused:
            return None
        self._refused.append(word)
        hint = self._amend(self._before(word, self._game), refused=word)
        try:
            saved_words.ban([word])
        except InputError as error:
            return _with_note(hint, error.message)
        return hint

    def mark_played(self, word: str) -> Hint | None:
        """Count the word as played in this game."""
        if self._game is None:
            return None
        return self._amend(self._before(word, self._game).with_played(word))

    def correct(self, cell: Cell, letter: str) -> Hint | None:
        """Overrule the reading of a cell for this game. A cell off the board is ignored."""
        if self._game is None or not all(0 <= index < self._game.board.size for index in cell):
            return None
        return self._amend(self._game.corrected(cell, letter))

    def claim_turn(self) -> Hint | None:
        """Take the present position as the player's turn, and label all later ones from it."""
        return self._amend(self._game.with_my_turn()) if self._game else None

    def undo(self) -> Hint | None:
        """Take back the last command of this game."""
        if self._game is None or not self._undo:
            return None
        remarks, refused = self._undo.pop()
        note = None
        if refused:
            self._refused.remove(refused)
            try:
                saved_words.unban([refused])
            except InputError as error:
                note = error.message
        return _with_note(self._revise(replace(self._game, remarks=remarks)), note)

    def _first_game(self, reading: Reading) -> Game:
        corrected(reading.board, self._given.corrections)  # Refuses a cell that is off the board.
        game = Game.begin(reading)
        for correction in self._given.corrections:
            game = game.corrected(correction.cell, correction.letter)
        for word in self._given.used:
            game = game.with_played(word)
        return game

    def _find_entered(self, game: Game) -> tuple[Board, Move] | None:
        """Return the new board and the last hint's move, if the player seems to be making it."""
        last = self._hint
        if last is None or last.turn is Turn.THEIRS or last.entered:
            return None
        before, diagonal = last.advice, self._settings.diagonal
        if not set(game.reading(diagonal).used) <= set(before.analysis.used):
            return None  # The app has listed a word, so the move is over.
        # Until turns are known, a match lower in the table is as likely the opponent's move.
        for move in before.moves if last.turn else before.moves[:1]:
            if before.board.with_letter(move.cell, move.letter) == game.board:
                return game.board, move
        return None

    def _before(self, word: str, game: Game) -> Game:
        """Return the game without the letter that was entered for this word, if there is one."""
        entered = self._hint.entered if self._hint else None
        return game.without_letter(entered.cell) if entered and entered.word == word else game

    def _amend(self, game: Game, refused: str | None = None) -> Hint:
        assert self._game
        self._undo.append((self._game.remarks, refused))
        return self._revise(game)

    def _revise(self, game: Game) -> Hint:
        assert self._picture
        self._game = game
        return self._advise(game, self._picture, revised=True)

    def _advise(
        self, game: Game, picture: Picture, *, new_game: bool = False, revised: bool = False
    ) -> Hint:
        reading = game.reading(self._settings.diagonal)
        # A word called played is out even if the board cannot show it, but explains no letter.
        unseen = (word for word in game.remarks.played if word not in reading.used)
        settings = replace(self._settings, ban=(*self._settings.ban, *self._refused, *unseen))
        dictionary = dictionary_for(settings)
        suspects = game.suspects(dictionary, settings.diagonal)
        advice = advise_board(reading.board, settings, reading, suspects, dictionary=dictionary)
        board, move = self._entered or (None, None)
        entered = move if board == game.board and game.turn is not Turn.MINE else None
        advice = replace(advice, banner=_banner(game.turn, entered))
        self._hint = Hint(advice, picture, suspects, game.turn, new_game, revised, entered)
        return self._hint


def _banner(turn: Turn | None, entered: Move | None) -> Message | None:
    if entered:
        return Message("After {word}, the other side's move", word=entered.word)
    return Message("Opponent's turn: this move is theirs") if turn is Turn.THEIRS else None


def _with_note(hint: Hint, note: Message | None) -> Hint:
    if note is None:
        return hint
    return replace(hint, advice=replace(hint.advice, notes=(*hint.advice.notes, note)))
