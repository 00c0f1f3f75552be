"""A game as JSON, and back. What comes back is checked, as anyone may have written it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any, TypeVar

from balda_vision.game.account import PASSES_TO_END
from balda_vision.game.state import MOST_WORDS, Fix, Game, Step, begin
from balda_vision.reading import Doubt, Reason
from solver.alphabet import is_word
from solver.board import MAX_SIZE, Board, Cell
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells

Value = TypeVar("Value")
Record = dict[str, Any]

_MOST_STEPS = (1 + PASSES_TO_END) * MAX_SIZE**2
_PLAYERS_OF_VERSION_1 = {"me": True, "opponent": False, None: None}


def game_to_json(game: Game) -> Record:
    """`game` as plain lists and objects. `game_from_json` gives it back."""
    return {
        "board": list(game.board.rows),
        "steps": [
            {
                "cells": [list(cell) for cell in sorted(step.cells)],
                "words": sorted(step.words),
                "hidden": [list(cell) for cell in sorted(step.hidden)],
                "assumed": step.assumed,
            }
            for step in game.steps
        ],
        "start": [list(cell) for cell in game.start],
        "doubtful": [
            {
                "cell": list(doubt.cell),
                "read": doubt.read,
                "alternatives": list(doubt.alternatives),
                "reason": doubt.reason.value,
            }
            for doubt in game.doubtful
        ],
        "shown": list(game.shown.rows) if game.shown else None,
        "fixes": [{"cell": list(cell), **fix._asdict()} for cell, fix in game.fixes.items()],
        "named": [[list(cell), word] for cell, word in game.named.items()],
        "marked": sorted(game.marked),
        "dismissed": sorted(game.dismissed),
        "lists": [list(words) for words in game.lists],
        "columns": [[word, side] for word, side in game.columns.items()],
        "my_ply": game.my_ply,
        "turn_assumed": game.turn_assumed,
        "credits": [
            [move if isinstance(move, str) else list(move), mine]
            for move, mine in game.credits.items()
        ],
        "previous": game_to_json(game.previous) if game.previous else None,
    }


def game_from_json(record: object) -> Game:
    """The game that `game_to_json` wrote. Raises InputError for anything else."""
    with _checked():
        fields = _typed(record, dict)
        previous = fields["previous"]
        return _game(fields, None if previous is None else _game(previous, None))


def game_from_version_1(record: object, dictionary: Dictionary | None = None) -> Game:
    """The game that the page of the first release stored. Raises InputError if it is none.

    That format kept no order of the letters, so they become one step. `dictionary` tells the start
    word where both the middle row and the middle column are full; without one it is the row.
    """
    with _checked():
        fields = _typed(record, dict)
        parse = _Parser(_board(fields["board"]))
        board = parse.board
        named: dict[Cell, str] = {}
        words: set[str] = set()
        credits: dict[Cell | str, bool] = {}
        for entry in _each(fields["played"], dict) + _each(fields["unnamed"], dict):
            cell = entry["cell"] and parse.cell(entry["cell"])
            word = _word(entry["word"]) if "word" in entry else None
            if cell and board[cell] != entry.get("letter", board[cell]):
                continue  # The move of a letter that has been changed since.
            if cell and word:
                named[cell] = word
            elif word:
                words.add(word)
            if (mine := _PLAYERS_OF_VERSION_1[entry["by"]]) is not None:
                credits[cell or _word(word)] = mine
        fixes = dict(_each(fields["fixes"], parse.fix))
        shown = board
        for cell, fix in fixes.items():
            shown = shown.with_letter(cell, fix.read)
        game = begin(board, frozenset(words), dictionary or Dictionary.from_words([]))
        is_seen = fields["picture"] is not None
        return _consistent(
            Game(
                board,
                game.steps,
                game.start,
                doubtful=_each(fields["doubtful"], parse.doubt),
                shown=shown if is_seen else None,
                fixes=fixes if is_seen else {},
                named=named,
                dismissed=frozenset(_each(fields["dismissed"], _word)) - {*words, *named.values()},
                my_ply=game.plies() + ("me", "opponent").index(fields["turn"]),
                credits=credits,
            )
        )


@contextmanager
def _checked() -> Iterator[None]:
    try:
        yield
    except (InputError, KeyError, TypeError, ValueError):
        raise InputError("The stored game is damaged. Start a new one.") from None


def _game(fields: Record, previous: Game | None) -> Game:
    parse = _Parser(_board(fields["board"]))
    ply = fields["my_ply"]
    game = Game(
        board=parse.board,
        steps=_each(fields["steps"], parse.step, _MOST_STEPS),
        start=_each(fields["start"], parse.cell),
        doubtful=_each(fields["doubtful"], parse.doubt),
        shown=None if fields["shown"] is None else _board(fields["shown"]),
        fixes=dict(_each(fields["fixes"], parse.fix)),
        named={parse.cell(cell): _word(word) for cell, word in _each(fields["named"], list)},
        marked=frozenset(_each(fields["marked"], _word)),
        dismissed=frozenset(_each(fields["dismissed"], _word)),
        lists=_each(fields["lists"], lambda words: _each(words, _word)),
        columns={_word(word): _index(side, 2) for word, side in _each(fields["columns"], list)},
        my_ply=None if ply is None else _index(ply, 2 * _MOST_STEPS),
        turn_assumed=_typed(fields["turn_assumed"], bool),
        credits=dict(_each(fields["credits"], parse.credit)),
        previous=previous,
    )
    return _consistent(game)


def _consistent(game: Game) -> Game:
    """`game`, if its parts agree in all that the model takes for granted."""
    board, steps = game.board, game.steps
    filled = filled_cells(board)
    if not (
        steps
        and not steps[0].assumed
        and sorted(cell for step in steps for cell in step.cells) == sorted(filled)
        and len(set(game.start)) == len(game.start) in (0, board.size)
        and steps[0].cells.issuperset(game.start)
        and len(game.doubted) == len(game.doubtful)
        and (game.shown or board).size == board.size
        and filled.issuperset(game.named)
        and len(game.words) == sum(len(step.words) for step in steps) <= MOST_WORDS
        and sum(map(len, game.lists)) <= MOST_WORDS
    ):
        raise ValueError(game)
    return game


@dataclass(frozen=True)
class _Parser:
    """Parses the parts of a game that must suit its board."""

    board: Board

    def cell(self, value: Any) -> Cell:
        row, column = value
        return _index(row, self.board.size), _index(column, self.board.size)

    def letter(self, value: object) -> str:
        return self.board.with_letter((0, 0), _typed(value, str))[0, 0]

    def step(self, value: Record) -> Step:
        return Step(
            frozenset(_each(value["cells"], self.cell)),
            frozenset(_each(value["words"], _word)),
            frozenset(_each(value["hidden"], self.cell)),
            _typed(value["assumed"], bool),
        )

    def doubt(self, value: Record) -> Doubt:
        cell = self.cell(value["cell"])
        read = self.letter(value.get("read", self.board[cell]))
        reason = Reason(value.get("reason", Reason.UNCLEAR))
        return Doubt(cell, read, _each(value["alternatives"], self.letter), reason)

    def fix(self, value: Record) -> tuple[Cell, Fix]:
        fix = Fix(self.letter(value["read"]), self.letter(value["letter"]))
        return self.cell(value["cell"]), fix

    def credit(self, value: Any) -> tuple[Cell | str, bool]:
        move, mine = value
        return _word(move) if isinstance(move, str) else self.cell(move), _typed(mine, bool)


def _typed(value: object, kind: type[Value]) -> Value:
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _each(
    value: object, parse: Callable[[Any], Value], most: int = MOST_WORDS
) -> tuple[Value, ...]:
    items = _typed(value, list)
    if len(items) > most:
        raise ValueError(len(items))
    return tuple(map(parse, items))


def _index(value: object, count: int) -> int:
    return range(count).index(_typed(value, int))


def _word(value: object) -> str:
    word = _typed(value, str)
    if not is_word(word):
        raise ValueError(word)
    return word


def _board(value: object) -> Board:
    return Board(_each(value, lambda row: _typed(row, str)))
