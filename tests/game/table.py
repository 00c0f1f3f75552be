"""A table to play at: a game with its rules, and whole random games to compare with."""

from dataclasses import dataclass
from functools import cache
from random import Random

from balda_vision.game.events import Seen
from balda_vision.game.hints import advise
from balda_vision.game.log import Game
from balda_vision.game.play import apply
from balda_vision.game.rules import Rules
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from dictionaries import load_dictionary
from solver.board import Board
from solver.move import Move
from solver.search.analysis import analyse

CORNERS = ((0.0, 0.0), (5.0, 0.0), (5.0, 5.0), (0.0, 5.0))


@cache
def rules(diagonal=False, yo=None):
    return Rules(load_dictionary(yo=yo), diagonal)


def picture(board, *lists, doubtful=(), **options):
    """A picture of a board, given as rows, with lists, each given as words with spaces between."""
    board = Board(tuple(board.split("/"))) if isinstance(board, str) else board
    lists = tuple(tuple(words.split()) for words in lists if words)
    used = tuple(word for words in lists for word in words)
    return Seen(board, tuple(doubtful), used, lists, **options)


def frame(*arguments, **options):
    return picture(*arguments, live=True, **options)


def log_picture(board, lines, **options):
    """A picture of an app with one log, whose lines are each a word and its player's name."""
    names = tuple(dict.fromkeys(name for _, name in lines))
    lists = tuple(tuple(word for word, by in lines if by == name) for name in names)
    return Seen(board, (), tuple(word for word, _ in lines), lists, names, **options)


class Table:
    def __init__(self, *events, **choices):
        self.game, self.change = Game(rules(**choices)), None
        self.then(*events)

    def then(self, *events):
        for event in events:
            self.game, self.change = apply(self.game, event)
        return self

    def hint(self, depth=1):
        reading = Reading(self.summary.board, CORNERS)
        self.game, advice = advise(self.game, Settings(depth=depth), reading)
        return advice

    @property
    def summary(self):
        return self.game.summary

    @property
    def rows(self):
        return "/".join(self.summary.board.rows)

    def told(self, *names):
        """These fields of each ply."""
        plies = [tuple(getattr(ply, name) for name in names) for ply in self.summary.plies]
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
    random, dictionary = Random(seed), rules(yo=False).dictionary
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


def score_of(made):
    return tuple(sum(m.move.score for m in made if m.player == player) for player in (0, 1))
