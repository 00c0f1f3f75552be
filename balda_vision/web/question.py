"""What the page asks about: a position, its rules and its picture, checked field by field."""

import json
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, TypeVar

from balda_vision.reading import Corners, Doubt, Point, Reading
from balda_vision.settings import Settings
from balda_vision.web.exchange import RefusalError
from solver.board import Board, Cell
from solver.lexicon.dictionary import Vocabulary
from solver.notation.position import parse_position
from solver.notation.text import parse_word

Value = TypeVar("Value")

_WHOLE_PICTURE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))
_LEAST_AREA = 1e-4  # Of the picture's. A smaller board has no pixels to draw on.


@dataclass(frozen=True)
class Question:
    """A position to advise on.

    `reading.corners` are shares of the picture's width and height, so that they hold for a copy
    of any size. `through` asks which words could have been played through that cell.
    `move` is the word and the cell of the move to draw, when it is not the best.
    """

    reading: Reading
    settings: Settings
    suspects: tuple[str, ...] | None = None
    through: Cell | None = None
    move: tuple[str, Cell] | None = None


def parse_question(body: bytes, defaults: Settings) -> Question:
    """The question in a JSON body. Only `board` is required."""
    fields = _Fields(body)
    position = parse_position(fields.get("board", _text, ""))
    board = position.board
    also_used: tuple[str, ...] = fields.get("used", _words, ())
    reading = Reading(
        board,
        corners=fields.get("corners", _corners, _WHOLE_PICTURE),
        doubtful=fields.get("doubtful", lambda value: _doubts(value, board), ()),
        used=position.used + also_used,
    )
    return Question(
        reading,
        _with_rules(defaults, fields),
        suspects=fields.get("suspects", _words, None),
        through=fields.get("through", lambda value: _cell(value, board), None),
        move=fields.get("move", lambda value: _move(value, board), None),
    )


def parse_rules(body: bytes, defaults: Settings) -> Settings:
    """`defaults` with the `diagonal` and `words` of a JSON body, where it has them."""
    return _with_rules(defaults, _Fields(body or b"{}"))


class _Fields:
    """A JSON object whose faults are reported by the field's name."""

    def __init__(self, body: bytes) -> None:
        try:
            self._values = _typed(json.loads(body), dict)
        except (ValueError, TypeError, RecursionError):
            raise RefusalError("The request is not a JSON object. Reload the page.") from None

    def get(self, name: str, parse: Callable[[Any], Value], default: Value) -> Value:
        if self._values.get(name) is None:
            return default
        try:
            return parse(self._values[name])
        except (ValueError, TypeError, KeyError, OverflowError):
            raise RefusalError(
                "The request has a bad “{field}”. Reload the page.", field=name
            ) from None


def _with_rules(settings: Settings, fields: _Fields) -> Settings:
    return replace(
        settings,
        diagonal=fields.get("diagonal", lambda value: _typed(value, bool), settings.diagonal),
        words=fields.get("words", Vocabulary, settings.words),
    )


def _typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def _text(value: object) -> str:
    """JSON can spell half a surrogate pair, which no answer could quote."""
    return _typed(value, str).encode().decode()


def _words(value: object) -> tuple[str, ...]:
    return tuple(parse_word(_text(word)) for word in _typed(value, list))


def _cell(value: Any, board: Board) -> Cell:
    row, column = (_typed(index, int) for index in value)
    if not (0 <= row < board.size and 0 <= column < board.size):
        raise ValueError(value)
    return row, column


def _move(value: Any, board: Board) -> tuple[str, Cell]:
    return _text(value["word"]), _cell(value["cell"], board)


def _doubts(value: object, board: Board) -> tuple[Doubt, ...]:
    cells = {_cell(doubt["cell"], board): doubt for doubt in _typed(value, list)}
    return tuple(
        Doubt(cell, board[cell], tuple(map(_text, doubt["alternatives"])))
        for cell, doubt in cells.items()
    )


def _corners(value: Any) -> Corners:
    """A convex quadrilateral, run round either way: nothing else is a view of a square."""
    first, second, third, fourth = map(_point, value)
    ring = [complex(*point) for point in (first, second, third, fourth)]
    turns = [
        ((ring[i - 1] - ring[i - 2]).conjugate() * (ring[i] - ring[i - 1])).imag for i in range(4)
    ]
    if min(turns) < _LEAST_AREA and max(turns) > -_LEAST_AREA:
        raise ValueError(value)
    return first, second, third, fourth


def _point(value: Any) -> Point:
    x, y = map(float, value)
    if not (-1 <= x <= 2 and -1 <= y <= 2):  # A board may overhang the picture, but not far.
        raise ValueError(value)
    return x, y
