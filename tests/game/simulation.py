"""A simulated app, and a user who follows its game by pictures and slips in every known way."""

from contextlib import suppress
from dataclasses import replace
from random import Random

from balda_vision.game import events
from balda_vision.game.rules import MoveError
from balda_vision.reading import Doubt, Reason, WarningCode
from solver.board import Board
from solver.rules import words_on_board
from solver.search.analysis import analyse
from tests.game.table import Table, lists_of, log_picture, picture, random_game, rules, score_of


class App:
    """Plays one random game. The user moves first, and now and then somebody passes."""

    def __init__(self, seed):
        self.random = random = Random(seed)
        self.opening, self.moves = random_game(seed, passes=0.08 * (seed % 3 == 0))
        self.has_log, self.has_score = random.random() < 0.3, random.random() < 0.5
        self.order = random.choice([1, -1])
        self.count = 0

    @property
    def made(self):
        return self.moves[: self.count]

    def board(self, count):
        return self.moves[count - 1].after if count else self.opening

    def screenshot(self, count=None, **options):
        """A whole picture, named by the number of moves that it shows."""
        count = self.count if count is None else count
        made, board = self.moves[:count], self.board(count)
        options |= {"picture": f"{count} {self.random.random():.6f}"}
        if self.has_score:
            options |= {"shown_score": score_of(made)[:: self.order]}
        if self.has_log:
            return log_picture(board, [(m.move.word, "АБ"[m.player]) for m in made], **options)
        return picture(board, *lists_of(made)[:: self.order], **options)

    def with_typed_letter(self, **options):
        """A picture in which the next move's letter is typed but not yet played."""
        move, seen = self.moves[self.count].move, self.screenshot(**options)
        doubt = Doubt(move.cell, move.letter, (".",), Reason.UNCONFIRMED)
        board = seen.board.with_letter(move.cell, move.letter)
        return replace(seen, board=board, doubtful=(doubt,))

    def with_covered_cell(self, **options):
        seen = self.screenshot(**options)
        cell = self.random.choice(list(seen.board.cells()))
        doubt = Doubt(cell, ".", (), Reason.COVERED)
        return replace(seen, board=seen.board.with_letter(cell, "."), doubtful=(doubt,))

    def cut_off(self, **options):
        rows = tuple(row[:-1] for row in self.board(self.count).rows[:-1])
        return picture(Board(rows), warnings=(WarningCode.NO_START_WORD,), **options)


class User:
    """Each method whose name begins with `slip` is one kind of slip."""

    def __init__(self, seed):
        self.app, self.random = App(seed), Random(-seed)
        self.table = Table(self.app.screenshot(asking=True))
        self.slips = [getattr(self, name) for name in sorted(dir(self)) if name.startswith("slip_")]

    def do(self, *happened):
        with suppress(MoveError):
            self.table.then(*happened)

    def _some_move(self):
        return self.random.choice(self.app.made).move

    def _offered(self):
        summary, dictionary = self.table.summary, rules(yo=False).dictionary
        return analyse(summary.board, dictionary, used=summary.used, depth=1, top=0).moves

    def slip_play_it_and_then_play_elsewhere(self):
        for move in self._offered()[:1]:
            self.do(events.Played(move.cell, move.letter, move.word))

    def slip_play_it_on_another_word_of_the_same_letter(self):
        true = self.app.moves[self.app.count].move
        for move in self._offered():
            if (move.cell, move.letter) == (true.cell, true.letter) and move.word != true.word:
                return self.do(events.Played(move.cell, move.letter, move.word))
        return None

    def slip_correct_a_right_letter(self):
        self.do(events.Corrected(self._some_move().cell, self.random.choice("Щ.")))

    def slip_empty_a_typed_letter_that_is_then_played(self):
        seen = self.app.with_typed_letter(asking=True)
        self.do(replace(seen, doubtful=()), events.Corrected(seen.doubtful[0].cell, "."))

    def slip_send_a_typed_letter(self):
        self.do(self.app.with_typed_letter(asking=True))

    def slip_tap_the_other_side_of_the_score(self):
        self.do(events.TurnClaimed(not self.table.summary.my_turn))

    def slip_give_a_word_to_the_other_player(self):
        made = self.random.choice(self.app.made)
        self.do(events.Credited(made.player == 1, made.move.cell, alone=True))

    def slip_name_a_wrong_word(self):
        cell, dictionary = self._some_move().cell, rules(yo=False).dictionary
        words = words_on_board(self.table.summary.board, dictionary, through=cell)
        self.do(*(events.Named(word, cell) for word in sorted(words)[:1]))

    def slip_call_a_word_played(self):
        self.do(*(events.Marked(move.word) for move in self._offered()[:1]))

    def slip_dismiss_a_played_word(self):
        self.do(events.Unnamed(self._some_move().word))

    def slip_send_an_older_picture(self):
        self.do(replace(self.random.choice(self.table.game.record.pictures), picture=None))

    def slip_send_a_cut_picture(self):
        self.do(self.app.cut_off(asking=True))

    def slip_send_a_covered_picture(self):
        self.do(self.app.with_covered_cell(asking=True))

    def slip_undo(self):
        if sum(entry.begins_step for entry in self.table.game.entries) > 3:
            self.do(events.Undone())
