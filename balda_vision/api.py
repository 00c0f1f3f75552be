"""The functions of the Python API. They follow the command's defaults and rules."""

from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from balda_vision import advice
from balda_vision.reading import Reading
from balda_vision.settings import DEFAULT_TOP, Ocr, Settings, listed_words
from dictionaries import load_dictionary
from solver.board import Board
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary, Vocabulary
from solver.search import analysis
from solver.search.analysis import Move

if TYPE_CHECKING:
    from balda_vision.picture import PictureSource

WordList = Dictionary | str | Path | None
Choice = TypeVar("Choice", bound=StrEnum)


def read_board(
    picture: "PictureSource",
    *,
    size: int | None = None,
    ocr: str = Ocr.BOTH,
    diagonal: bool = False,
    read_used: bool = True,
    dictionary: WordList = None,
) -> Reading:
    """Read the board in a path, a file's bytes or a Pillow image.

    Raises `InputError` for a file that is no picture, `NoBoardError` for a picture with no
    readable board, and `ToolError` when `ocr="tesseract"` cannot be had.
    """
    from balda_vision.picture import load_picture  # Typed boards need no NumPy.

    settings = Settings(size=size, ocr=_choice(Ocr, ocr), diagonal=diagonal, read_used=read_used)
    return advice.read(load_picture(picture), settings, _dictionary(dictionary))


def suggest(
    board: Board | str,
    *,
    dictionary: WordList = None,
    used: Iterable[str] = (),
    words: str = Vocabulary.STANDARD,
    add: Iterable[str] = (),
    ban: Iterable[str] = (),
    diagonal: bool = False,
    depth: int | None = None,
    think: float | None = None,
    top: int = DEFAULT_TOP,
) -> list[Move]:
    """The best moves, best first, each word once; with `top=0`, every legal move.

    The start word and the `used` words are never offered. `depth=1` is simply longest first.
    """
    settings = Settings(
        top=top,
        used=_words(used),
        words=_choice(Vocabulary, words),
        diagonal=diagonal,
        depth=depth,
        think=think,
    )
    amended = _dictionary(dictionary).amended(add=_words(add), ban=_words(ban))
    return list(advice.advise_board(_board(board), settings, dictionary=amended).moves)


def perft(
    board: Board | str,
    depth: int,
    *,
    dictionary: WordList = None,
    used: Iterable[str] = (),
    words: str = Vocabulary.STANDARD,
    diagonal: bool = False,
) -> int:
    """The number of sequences of `depth` moves, with no word played twice."""
    return analysis.perft(
        _board(board),
        depth,
        _dictionary(dictionary),
        used=_words(used),
        words=_choice(Vocabulary, words),
        diagonal=diagonal,
    )


def _board(board: Board | str) -> Board:
    return Board.parse(board) if isinstance(board, str) else board


def _dictionary(source: WordList) -> Dictionary:
    return source if isinstance(source, Dictionary) else load_dictionary(source)


def _words(words: Iterable[str]) -> tuple[str, ...]:
    """A lone string is a list like `КАСКА, ФАКС`, not a sequence of letters."""
    return listed_words([words] if isinstance(words, str) else words)


def _choice(choices: type[Choice], value: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise InputError(
            "“{value}” is not one of: {choices}.", value=value, choices=", ".join(choices)
        ) from None
