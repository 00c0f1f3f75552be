"""Reads a request's JSON field by field: words, cells, rules and readings. Nothing is trusted."""

import json
from collections.abc import Callable
from dataclasses import replace
from typing import Any, Self, TypeVar

from balda_vision.reading import BoardWarning, Corners, Doubt, Oddity, Point, Reading, Reason
from balda_vision.settings import Settings
from balda_vision.web.exchange import RefusalError, TooLargeError
from dictionaries.saved_words import SavedWords
from solver.alphabet import EMPTY, LETTERS
from solver.board import MAX_SIZE, Board, Cell, parse_position
from solver.errors import Message
from solver.lexicon.dictionary import Vocabulary
from solver.notation.text import fold, parse_word

Value = TypeVar("Value")

MAX_ITEMS = 2000
"""In a list of a request. The longest are a visitor's own words, which take years to gather."""

WHOLE_PICTURE: Corners = ((0, 0), (1, 0), (1, 1), (0, 1))
_LEAST_AREA = 1e-4  # Of the picture's. A smaller board has no pixels to draw on.
_LONGEST_WARNING = 400  # Characters. It is drawn in a caption.


class Fields:
    """A JSON object whose faults are reported by the field's name. Words are spelt by `yo`."""

    def __init__(self, values: object, yo: bool = False) -> None:
        self._values = typed(values, dict)
        self.yo = self.get("yo", flag, yo)

    @classmethod
    def parse(cls, body: bytes, defaults: Settings) -> Self:
        """The object in a request's body."""
        try:
            return cls(json.loads(body), defaults.yo)
        except (ValueError, TypeError, RecursionError):
            raise RefusalError("The request is not a JSON object. Reload the page.") from None

    def get(self, name: str, parse: Callable[[Any], Value], default: Value) -> Value:
        """The field's value, or `default` if it is missing or null."""
        return default if self._values.get(name) is None else self.need(name, parse)

    def need(self, name: str, parse: Callable[[Any], Value]) -> Value:
        """The value of a field that must be there."""
        try:
            return parse(self._values[name])
        except (ValueError, TypeError, KeyError, OverflowError, RecursionError):
            raise RefusalError(
                "The request has a bad “{field}”. Reload the page.", field=name
            ) from None

    def settings(self, defaults: Settings) -> Settings:
        """`defaults` with this request's rules and, if it is a visitor's, with their words."""
        return replace(
            defaults,
            diagonal=self.get("diagonal", flag, defaults.diagonal),
            words=self.get("words", Vocabulary, defaults.words),
            size=self.get("size", lambda value: typed(value, int), defaults.size),
            yo=self.yo,
            saved=defaults.saved and self._visitors_words(),
        )

    def reading(self) -> Reading:
        """A board with what a picture told of it. Its corners are shares of the picture's sides."""
        position = parse_position(self.get("board", _board_text, ""), yo=self.yo)
        board = position.board
        also_used: tuple[str, ...] = self.get("used", self.words, ())
        return Reading(
            board,
            corners=self.get("corners", _corners, WHOLE_PICTURE),
            doubtful=self.get("doubtful", lambda value: self._doubts(value, board), ()),
            used=position.used + also_used,
            warnings=self.get("warnings", _warnings, ()),
            lists=self.get("lists", lambda value: tuple(map(self.words, items(value))), ()),
        )

    def word(self, value: object) -> str:
        return parse_word(text(value), yo=self.yo)

    def words(self, value: object) -> tuple[str, ...]:
        return tuple(map(self.word, items(value)))

    def letter(self, value: object) -> str:
        """One letter, or "." for none."""
        letter = fold(text(value), self.yo)
        if letter not in {*LETTERS, EMPTY}:
            raise ValueError(value)
        return letter

    def _visitors_words(self) -> SavedWords:
        def spelt(value: object) -> tuple[str, ...]:
            return tuple(parse_word(text(word), yo=True) for word in items(value))

        return SavedWords(self.get("added", spelt, ()), self.get("refused", spelt, ()))

    def _doubts(self, value: object, board: Board) -> tuple[Doubt, ...]:
        doubts = {cell(doubt["cell"], board.size): doubt for doubt in items(value)}
        return tuple(
            Doubt(
                place,
                board[place],
                tuple(map(self.letter, items(doubt["alternatives"]))),
                Reason(doubt.get("reason", Reason.UNCLEAR)),
            )
            for place, doubt in doubts.items()
        )


def typed(value: object, kind: type[Value]) -> Value:
    if not isinstance(value, kind):
        raise TypeError(value)
    return value


def flag(value: object) -> bool:
    return typed(value, bool)


def text(value: object) -> str:
    """JSON can spell half a surrogate pair, which no answer could quote."""
    return typed(value, str).encode().decode()


def items(value: object, most: int = MAX_ITEMS) -> list[Any]:
    listed = typed(value, list)
    if len(listed) > most:
        raise TooLargeError("The request has a list of over {most} items. Send fewer.", most=most)
    return listed


def cell(value: Any, size: int = MAX_SIZE) -> Cell:
    row, column = (int(typed(index, int)) for index in value)
    if not (0 <= row < size and 0 <= column < size):
        raise ValueError(value)
    return row, column


def _board_text(value: object) -> str:
    """A typed board, or the list of rows that the routes themselves give."""
    return text("/".join(value) if isinstance(value, list) else value)


def _warnings(value: object) -> tuple[BoardWarning, ...]:
    texts = {Oddity(each["code"]): text(each["text"])[:_LONGEST_WARNING] for each in items(value)}
    return tuple(BoardWarning(code, Message("{text}", text=said)) for code, said in texts.items())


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
