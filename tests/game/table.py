"""A table to play at: a game with its rules, and whole random games to compare with."""

from dataclasses import dataclass
from functools import cache
from random import Random

from balda_vision.game.account import account_of
from balda_vision.game.events import Seen
from balda_vision.game.play import apply
from balda_vision.game.state import Rules
from balda_vision.reading import Reading
from dictionaries import load_dictionary
from solver.board import Board
from solver.move import Move
from solver.search.analysis import analyse

CORNERS = ((0.0, 0.0), (5.0, 0.0), (5.0, 5.0), (0.0, 5.0))


@cache
def rules(diagonal=False):
    return Rules(load_dictionary(yo=False), diagonal)


def picture(board, *lists, doubtful=(), **options):
    """A picture of a board, given as rows, with lists, each given as words with spaces between."""
    board = Board(tuple(board.split("/"))) if isinstance(board, str) else board
    lists = tuple(tuple(words.split()) for words in lists if words)
    used = tuple(word for words in lists for word in words)
    return Seen(Reading(board, CORNERS, tuple(doubtful), used, lists=lists), **options)


class Table:
    def __init__(self, *events, diagonal=False):
        self.game, self.change, self.rules = None, None, rules(diagonal)
        self.then(*events)

    def then(self, *events):
        for event in events:
            self.game, self.change = apply(self.game, event, self.rules)
        return self

    @property
    def account(self):
        return account_of(self.game, self.rules)

    @property
    def rows(self):
        return "/".join(self.game.board.rows)

    def told(self, *names):
        """These fields of each ply."""
        plies = [tuple(getattr(ply, name) for name in names) for ply in self.account.plies]
        return plies if len(names) > 1 else [ply[0] for ply in plies]


@dataclass(frozen=True)
class Made:
    move: Move
    player: int
    before: Board
    after: Board


@cache
def random_game(seed, diagonal=False, passes=0.0):
    """The opening board and every move of a game between two who play any of the longer words."""
    random, dictionary = Random(seed), rules().dictionary
    start = random.choice(["БАЛДА", "МАСКА", "ИСХОД", "СЕТКА", "ОТЛОВ", "РОСТ", "КАРТОН"])
    board, player, made = Board.opening(start), 0, []
    options = {"suspects": (), "diagonal": diagonal, "depth": 1, "top": 12}
    while moves := analyse(board, dictionary, used=[m.move.word for m in made], **options).moves:
        move = random.choice(moves)
        made.append(Made(move, player, board, board.with_letter(move.cell, move.letter)))
        board, player = made[-1].after, player ^ (random.random() >= passes)
    return Board.opening(start), made


def lists_of(made):
    """The two players' words."""
    return [" ".join(m.move.word for m in made if m.player == player) for player in (0, 1)]
