"""`balda-vision solve`: advice for a typed board."""

import re
import sys
from dataclasses import replace
from pathlib import Path
from typing import Annotated

from typer import Argument

from balda_vision.advice import Interrupted, advise_board
from balda_vision.cli.groups import takes
from balda_vision.cli.options import board_options, console_options, names_a_file
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.report import answer
from balda_vision.settings import Settings, corrected
from balda_vision.sources.files import PICTURE_SUFFIXES, STANDARD_INPUT
from dictionaries.files import read_typed
from solver.board import parse_position
from solver.errors import BaldaError, InputError

# Latin letters that look like no Russian ones, and not a Russian letter among them.
_NO_RUSSIAN = re.compile(r"(?=.*[dfgijlnqrsvwz])[\x00-\x7f]+", re.IGNORECASE)


@takes(settings=board_options, console=console_options)
def command(
    settings: Settings,
    console: Console,
    board: Annotated[
        list[str],
        Argument(
            metavar="BOARD",
            help="Rows joined by /, with a dot for an empty cell; a start word; a file; or -.",
        ),
    ],
) -> int:
    """Print the best moves for a typed board, such as ...../...../БАЛДА/...../....."""
    source = "/".join(board)  # Rows may come as separate arguments.
    is_file = source != STANDARD_INPUT and names_a_file(source)
    try:
        position = parse_position(_text(source, is_file), settings.yo)
        if settings.size not in (None, position.board.size):
            raise InputError(
                "The board is {size}×{size}, but --size says {wanted}. Mend one of them.",
                size=position.board.size,
                wanted=settings.size,
            )
        typed = corrected(position.board, settings.corrections)
        used = position.used + settings.used
        advice = advise_board(typed, replace(settings, used=used, progress=console.progress))
    except BaldaError as error:
        return console.fail(error, source, named=is_file)
    except Interrupted as interrupt:
        answer(interrupt.advice, console, source)
        raise
    answer(advice, console, source)
    return 0


def _text(source: str, is_file: bool) -> str:
    if source == STANDARD_INPUT:
        return read_typed(sys.stdin.buffer) if sys.stdin else ""
    if not is_file:
        if _NO_RUSSIAN.fullmatch(source):
            raise InputError(
                "There is no file {path}. Check the name, or type the board in Russian letters.",
                path=source,
            )
        return source
    if Path(source).suffix.lower() in PICTURE_SUFFIXES:
        raise InputError("That is a picture. Leave out `solve`: balda-vision {path}", path=source)
    return read_typed(Path(source))
