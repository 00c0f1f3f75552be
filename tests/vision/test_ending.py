"""The end of a game, when the app's dialog with the result hides the board."""

from dataclasses import replace
from itertools import islice

import numpy as np
import pytest
from PIL import Image

from balda_vision.errors import NoBoardError
from balda_vision.picture import load_picture
from balda_vision.reading import BoardWarning, Reading, WarningCode
from balda_vision.settings import Settings
from balda_vision.sources.shot import Shot
from balda_vision.vision.ending import read_ending
from balda_vision.vision.geometry import as_corners
from balda_vision.vision.pipeline import read_picture
from balda_vision.watch.watcher import Watcher
from dictionaries import load_dictionary
from solver.board import Board
from solver.errors import Message
from tests.vision.helpers import draw
from tests.vision.played.helpers import CORNERS, column, row, screen

NEARLY_FULL = Board.parse("КОРДЯ/УБСЫН/ЛИТВА/КАЭЧБ/.Н.ИЖ")
LAST_WORDS = ("ДЫНЯ", "БАНЯ", "ЖБАН", "ЧИЖ", "ЛИАНА", "ЗНАК")


def final_screen():
    log = column(60, 760, *LAST_WORDS) + column(400, 760, *["Игрок", "Бот"] * 3)
    return screen(log + row("48", "", "46"))


def under_a_dialog():
    image = Image.fromarray(final_screen())
    image.paste(draw(NEARLY_FULL.rows, cell=100, margin=5).image, (105, 195))
    image.paste("white", (0, 500, 720, 720))
    return image


def test_the_lists_finish_a_known_game_whose_board_is_under_a_dialog():
    known = NEARLY_FULL
    plain = Reading(Board.parse("...../УБО../ЛИТВА/КАЭ../....."), as_corners(CORNERS))
    odd = replace(plain, warnings=(BoardWarning(WarningCode.NO_START_WORD, Message("")),))
    pixels = final_screen()

    def ending(pixels, reading, known):
        picture = load_picture(Image.fromarray(pixels))
        return read_ending(picture, reading, load_dictionary(), Settings(known=known))

    ended = ending(pixels, odd, known)
    assert (ended.board, ended.used, ended.shown_score) == (known, LAST_WORDS, (48, 46))
    assert [(doubt.cell, doubt.reason) for doubt in ended.doubtful] == [
        ((4, 0), "covered"),
        ((4, 2), "covered"),
    ]
    assert ended.warnings == ()
    assert ending(pixels, plain, known) is None
    shifted = replace(plain, board=Board.parse("...../...../КОРДА/УБСЫН/ЛИТВА"))
    assert ending(pixels, shifted, known).board == known
    assert (
        ending(
            screen(column(60, 760, "БИТВА", "КЛУБ")), odd, known.without([(4, 3), (4, 4), (0, 0)])
        )
        is None
    )


def test_a_board_that_a_dialog_leaves_unreadable_is_found_by_one_of_its_rows():
    picture = load_picture(under_a_dialog())
    with pytest.raises(NoBoardError):
        read_picture(picture, load_dictionary(), Settings())
    ended = read_picture(picture, load_dictionary(), Settings(known=NEARLY_FULL))
    assert (ended.board, ended.used, ended.shown_score) == (NEARLY_FULL, LAST_WORDS, (48, 46))
    assert np.allclose(ended.corners, CORNERS, atol=15)


def test_a_watched_game_gets_its_ending(tmp_path):
    class Folder:
        images = iter([draw(NEARLY_FULL.rows).image, under_a_dialog()])

        def next_shot(self):
            return Shot(b"", load_picture(next(self.images)), path=tmp_path)

        def report(self, shot, has_board):
            pass

        def close(self):
            pass

    _, last = islice(Watcher(Folder(), Settings(depth=1)).events(), 2)
    assert last.summary.over
    assert (last.summary.used[-2:], last.summary.shown_score) == (LAST_WORDS[-2:], (48, 46))
