"""Reads a picture of a game in the light of the user's corrections."""

from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from balda_vision.advice import read
from balda_vision.errors import NoBoardError
from balda_vision.game.log import Game
from balda_vision.reading import Reading
from balda_vision.settings import Correction, Settings
from solver.lexicon.dictionary import Dictionary

if TYPE_CHECKING:
    from balda_vision.picture import Picture


def corrections_of(game: Game) -> tuple[Correction, ...]:
    """The corrections that stand in the present game."""
    standing = game.record.letters.corrections if game.record else {}
    return tuple(Correction(cell, fix.letter) for cell, fix in standing.items())


def read_again(
    plain: Reading, picture: "Picture", settings: Settings, dictionary: Dictionary
) -> Reading:
    """Improve on a `plain` reading with `settings.corrections`, where it disagrees with them.

    A misread letter also loses the listed words that run through it, and can raise a warning. So
    the picture is read again with the corrections, and that reading is taken if it is better. The
    corrected cells keep their letters as read: the game decides between those and the user's.
    """
    size = plain.board.size
    fixes = [
        f for f in settings.corrections if max(f.cell) < size and plain.board[f.cell] != f.letter
    ]
    if not fixes:
        return plain
    with suppress(NoBoardError):
        again = read(picture, replace(settings, corrections=tuple(fixes), size=size), dictionary)
        if (len(again.used), -len(again.warnings)) > (len(plain.used), -len(plain.warnings)):
            board = again.board
            for fix in fixes:
                board = board.with_letter(fix.cell, plain.board[fix.cell])
            doubts = (each for each in plain.doubtful if any(each.cell == f.cell for f in fixes))
            return replace(again, board=board, doubtful=(*again.doubtful, *doubts))
    return plain
