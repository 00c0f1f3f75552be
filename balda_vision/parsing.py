"""Turns JSON that nobody vouches for into dataclasses, with one cattrs converter.

A field's type says how it is checked. `Word` and `Letter` are made capitals and keep their Ё.
"""

import json
from collections.abc import Callable, Iterator
from functools import partial
from operator import eq
from typing import Annotated, Any, TypeVar

from cattrs import AttributeValidationNote, Converter

from balda_vision.errors import RequestError, TooLargeError
from solver.alphabet import EMPTY, LETTERS
from solver.board import MAX_SIZE
from solver.errors import BaldaError
from solver.notation.text import fold, parse_word

Record = TypeVar("Record")

Word = Annotated[str, "word"]
Letter = Annotated[str, "a letter, or a dot for none"]
Index = Annotated[int, "a row or a column"]
BoardCell = tuple[Index, Index]

MAX_ITEMS = 2000
"""The limit on any list. The longest are a visitor's own words, which take years to gather."""

converter = Converter()


def load_object(text: bytes | str) -> dict[str, Any]:
    """The JSON object in `text`. Raises `RequestError` if it is none, or has too long a list."""
    try:
        data = _exactly(dict, json.loads(text))
        longest = max(_list_lengths(data), default=0)
    except (ValueError, TypeError, RecursionError):
        raise RequestError("The request is not a JSON object. Reload the page.") from None
    check_count(longest, MAX_ITEMS)
    return data


def parse(kind: type[Record], data: dict[str, Any]) -> Record:
    """`data` as a `kind`. A null counts as a missing field, and unknown fields are ignored."""
    try:
        return converter.structure({k: v for k, v in data.items() if v is not None}, kind)
    except Exception as error:
        cause, path = error, list[str]()
        while isinstance(cause, ExceptionGroup):
            cause = cause.exceptions[0]
            notes = getattr(cause, "__notes__", ())
            path += [note.name for note in notes if isinstance(note, AttributeValidationNote)]
        raise cause if isinstance(cause, BaldaError) else bad_field(".".join(path)) from None


def bad_field(name: str) -> RequestError:
    return RequestError("The request has a bad “{field}”. Reload the page.", field=name)


def check_count(count: int, most: int) -> None:
    if count > most:
        raise TooLargeError("The request has a list of over {most} items. Send fewer.", most=most)


def _list_lengths(value: object) -> Iterator[int]:
    if isinstance(value, list):
        yield len(value)
    if isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _list_lengths(item)


def _exactly(kind: type[Record], value: object, _: object = None) -> Record:
    """Left to itself, cattrs would take "no" for True and 1.5 for 1."""
    if type(value) is not kind:
        raise TypeError(value)
    return value


def _text(value: object, _: object = None) -> str:
    """JSON can spell half a surrogate pair, which no answer could quote."""
    return _exactly(str, value).encode().decode()


def _letter(value: object, _: object) -> str:
    if (letter := fold(_text(value), yo=True)) not in {*LETTERS, EMPTY}:
        raise ValueError(value)
    return letter


def _index(value: object, _: object) -> int:
    return range(MAX_SIZE).index(_exactly(int, value))


_HOOKS: dict[Any, Callable[[Any, Any], object]] = {
    bool: partial(_exactly, bool),
    int: partial(_exactly, int),
    str: _text,
    Word: lambda value, _: parse_word(_text(value), yo=True),
    Letter: _letter,
    Index: _index,
}
for _kind, _hook in _HOOKS.items():
    converter.register_structure_hook_func(partial(eq, _kind), _hook)
