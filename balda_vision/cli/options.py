"""The groups of options that commands share; see `groups.takes`."""

import os
import re
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Option

from balda_vision.cli.groups import takes
from balda_vision.cli.hint_files import HintFiles, refuse_foreign_file
from balda_vision.cli.terminal.console import Console
from balda_vision.i18n import Language, system_language
from balda_vision.settings import DEFAULT_TOP, Correction, Ocr, Settings, listed_words
from dictionaries.wordlist import read_words
from solver.alphabet import EMPTY, LETTERS
from solver.errors import InputError
from solver.lexicon.dictionary import Vocabulary
from solver.notation.text import fold

_CORRECTION = re.compile(r"\s*([0-9]{1,4})\s*[,;:]\s*([0-9]{1,4})\s*=\s*(.*?)\s*")
_EMPTY_MARKS = (EMPTY, "_", "-", "*")
# Only known extensions count, as a board typed in Latin look-alikes may end in something like .KOT
_EXTENSION = re.compile(
    r"\.(txt|csv|tsv|dic|lst|list|json|png|jpe?g|webp|avif|bmp|heic)$", re.IGNORECASE
)

OcrOption = Annotated[Ocr, Option(help="Who reads the letters.")]
DiagonalOption = Annotated[bool, Option("--diagonal", help="Paths may step diagonally.")]
YoOption = Annotated[
    bool | None,
    Option(
        "--yo/--no-yo",
        help="Ё is a letter of its own, or counts as Е (default: the game tells).",
        show_default=False,
    ),
]
NoReadUsedOption = Annotated[
    bool, Option("--no-read-used", help="Do not take played words from the picture.")
]


def text_console_options(
    lang: Annotated[
        Language | None, Option(help="The language of messages (default: the locale's).")
    ] = None,
) -> Console:
    """`--lang`, for a command that has no JSON form."""
    return Console(lang or system_language())


@takes(console=text_console_options)
def console_options(
    console: Console,
    json: Annotated[bool, Option("--json", help="Print JSON, one object a line.")] = False,
) -> Console:
    """`--json` and `--lang`."""
    return replace(console, json=json)


def rule_options(
    top: Annotated[
        int, Option(metavar="N", help="How many moves to show; 0 is every legal move.")
    ] = DEFAULT_TOP,
    words: Annotated[Vocabulary, Option(help="How rare a word may be.")] = Vocabulary.STANDARD,
    dictionary: Annotated[
        Path | None, Option(metavar="FILE", help="Use this word list instead of the built-in one.")
    ] = None,
    add: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Words that your app also accepts: WORD,WORD or a file."),
    ] = None,
    ban: Annotated[
        list[str] | None,
        Option(metavar="WORDS", help="Words that your app refuses: WORD,WORD or a file."),
    ] = None,
    diagonal: DiagonalOption = False,
    yo: YoOption = None,
    depth: Annotated[
        int | None, Option(metavar="N", help="Look N moves ahead; 1 is simply the longest word.")
    ] = None,
    think: Annotated[
        float | None, Option(metavar="SECONDS", help="Look as far ahead as this time allows.")
    ] = None,
) -> Settings:
    """The options that hold for any position: the words, the rules and the search."""
    return Settings(
        top=top,
        words=words,
        dictionary=dictionary,
        add=words_or_files(add or (), yo),
        ban=words_or_files(ban or (), yo),
        diagonal=diagonal,
        yo=yo,
        depth=depth,
        think=think,
    )


@takes(settings=rule_options)
def board_options(
    settings: Settings,
    used: Annotated[
        list[str] | None, Option(metavar="WORD,WORD", help="Words already played; repeatable.")
    ] = None,
    corrections: Annotated[
        list[str] | None,
        Option(
            "--set",
            metavar="ROW,COL=LETTER",
            help="Correct a cell, counted from 1; a dot empties it; repeatable.",
        ),
    ] = None,
    size: Annotated[int | None, Option(metavar="N", help="The board is N×N (3 to 9).")] = None,
) -> Settings:
    """`rule_options`, and what the user knows of this position."""
    return replace(
        settings,
        used=listed_words(used or (), settings.yo),
        corrections=tuple(parse_correction(text, settings.yo) for text in corrections or ()),
        size=size,
    )


@takes(settings=board_options)
def picture_options(
    settings: Settings,
    ocr: OcrOption = Ocr.BOTH,
    no_read_used: NoReadUsedOption = False,
    debug: Annotated[
        Path | None, Option(metavar="FOLDER", help="Save each stage's picture, for a bug report.")
    ] = None,
) -> Settings:
    """`board_options`, and how to read a picture."""
    return replace(settings, ocr=ocr, read_used=not no_read_used, debug=debug)


def hint_options(
    output: Annotated[
        str | None,
        Option(
            "-o",
            "--output",
            metavar="PATH",
            help="Where the hint picture goes; a folder for several pictures.",
        ),
    ] = None,
    no_image: Annotated[bool, Option("--no-image", help="Write no hint picture.")] = False,
    show: Annotated[bool, Option("--open", help="Show the hint in the system's viewer.")] = False,
) -> HintFiles:
    """`--output`, `--no-image` and `--open`."""
    if no_image and show:
        raise InputError("--open needs a hint picture. Leave out --no-image.")
    if output == "-":
        raise InputError("The hint cannot go to standard output. Give -o a file or a folder.")
    if output and not no_image:
        refuse_foreign_file(Path(output))
    return HintFiles(
        output=Path(output) if output else None,
        is_folder=bool(output and output.endswith(("/", os.sep))),
        enabled=not no_image,
        show=show,
    )


def parse_correction(text: str, yo: bool | None = None) -> Correction:
    """`ROW,COL=LETTER`, counted from 1."""
    match = _CORRECTION.fullmatch(text)
    letter = match and (EMPTY if match[3] in _EMPTY_MARKS else fold(match[3], yo))
    if not match or letter not in (*LETTERS, EMPTY) or 0 in (int(match[1]), int(match[2])):
        raise InputError(
            "Cannot understand the correction “{text}”. "
            "Write ROW,COL=LETTER counted from 1, such as 4,2=К, or 4,2=. to empty the cell.",
            text=text,
        )
    return Correction((int(match[1]) - 1, int(match[2]) - 1), str(letter))


def names_a_file(value: str) -> bool:
    """Whether `value` is a file, or was surely meant as one, rather than text to parse."""
    if os.path.isdir(value):  # A folder may well be called `..` or `балда`, and not be meant.
        return bool(re.search("[A-Za-z]", value))
    return os.path.exists(value) or bool(_EXTENSION.search(value))


def words_or_files(values: Iterable[str], yo: bool | None = None) -> tuple[str, ...]:
    """The words in values that are each `WORD,WORD` or the path of a word list."""
    words: list[str] = []
    for value in values:
        is_file = names_a_file(value) or "/" in value
        words += read_words(Path(value), yo) if is_file else listed_words([value], yo)
    return tuple(dict.fromkeys(words))
