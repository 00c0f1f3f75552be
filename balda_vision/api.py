"""The functions of the Python API. They follow the command's defaults and rules.

`yo` says whether Ё is a letter of its own. Left out, it is as the `dictionary` was loaded, and by
default the game tells.
"""

from collections.abc import Iterable
from enum import StrEnum
from numbers import Integral, Real
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from balda_vision import advice
from balda_vision.reading import Reading
from balda_vision.settings import DEFAULT_TOP, Ocr, Settings, listed_words
from dictionaries import load_dictionary
from solver.board import Board
from solver.errors import InputError, expect, expect_strings
from solver.lexicon.dictionary import Dictionary, Vocabulary
from solver.move import Move
from solver.search import analysis

if TYPE_CHECKING:
    from PIL.Image import Image

WordList = Dictionary | str | Path | None
Choice = TypeVar("Choice", bound=StrEnum)


def read_board(
    picture: "str | Path | bytes | Image",
    *,
    size: int | None = None,
    ocr: str = Ocr.BOTH,
    diagonal: bool = False,
    read_used: bool = True,
    dictionary: WordList = None,
    yo: bool | None = None,
) -> Reading:
    """Read the board in a path, a file's bytes or a Pillow image.

    Raises `InputError` for a file that is no picture, `NoBoardError` for a picture with no
    readable board, and `ToolError` when `ocr="tesseract"` cannot be had.
    """
    from PIL.Image import Image  # Typed boards need neither Pillow nor NumPy.

    from balda_vision.picture import load_picture

    expect(str | PathLike | bytes | bytearray | memoryview | Image, picture=picture)
    expect(Integral | None, size=size)
    expect(bool, diagonal=diagonal, read_used=read_used)
    words = _dictionary(dictionary, yo)
    settings = Settings(
        yo=words.yo, size=size, ocr=_choice("ocr", Ocr, ocr), diagonal=diagonal, read_used=read_used
    )
    return advice.read(load_picture(picture), settings, words)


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
    yo: bool | None = None,
) -> list[Move]:
    """The best moves, best first, each word once; with `top=0`, every legal move.

    The start word and the `used` words are never offered. `depth=1` is simply longest first.
    """
    expect(Integral, top=top)
    expect(Integral | None, depth=depth)
    expect(Real | None, think=think)
    expect(bool, diagonal=diagonal)
    chosen = _dictionary(dictionary, yo)
    settings = Settings(
        yo=chosen.yo,
        top=top,
        used=_words("used", used),
        words=_choice("words", Vocabulary, words),
        diagonal=diagonal,
        depth=depth,
        think=think,
    )
    amended = chosen.amended(add=_words("add", add), ban=_words("ban", ban))
    return list(advice.advise_board(_board(board), settings, dictionary=amended).moves)


def perft(
    board: Board | str,
    depth: int,
    *,
    dictionary: WordList = None,
    used: Iterable[str] = (),
    words: str = Vocabulary.STANDARD,
    diagonal: bool = False,
    yo: bool | None = None,
) -> int:
    """The number of sequences of `depth` moves, with no word played twice."""
    expect(Integral, depth=depth)
    expect(bool, diagonal=diagonal)
    return analysis.perft(
        _board(board),
        depth,
        _dictionary(dictionary, yo),
        used=_words("used", used),
        words=_choice("words", Vocabulary, words),
        diagonal=diagonal,
    )


def _board(board: Board | str) -> Board:
    expect(Board | str, board=board)
    return Board.parse(board) if isinstance(board, str) else board


def _dictionary(source: WordList, yo: bool | None) -> Dictionary:
    expect(Dictionary | str | PathLike | None, dictionary=source)
    expect(bool | None, yo=yo)
    dictionary = source if isinstance(source, Dictionary) else load_dictionary(source)
    return dictionary if yo is None else dictionary.with_yo(yo)


def _words(name: str, words: Iterable[str]) -> tuple[str, ...]:
    """A lone string is a list like `КАСКА, ФАКС`, not a sequence of letters."""
    return listed_words([words] if isinstance(words, str) else expect_strings(name, words))


def _choice(name: str, choices: type[Choice], value: str) -> Choice:
    expect(str, **{name: value})
    try:
        return choices(value)
    except ValueError:
        raise InputError(
            "“{value}” is not one of: {choices}.", value=value, choices=", ".join(choices)
        ) from None
