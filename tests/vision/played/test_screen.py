"""Logs with players' names, the score, and a letter that is typed but not yet played."""

from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image

from balda_vision.reading import Doubt, Reading, Reason
from balda_vision.settings import Correction, Settings
from balda_vision.vision.played import scan_text, with_screen_text
from balda_vision.vision.played.scan import lines_of
from dictionaries import load_dictionary
from samples.generator.apps import widgets
from samples.generator.apps.lists import named_log
from samples.generator.apps.painter import Painter
from samples.generator.apps.skin import random_skin
from samples.generator.fonts import SYSTEM_FAMILIES
from solver.board import Board
from tests.vision.played.helpers import CORNERS, column, reading_of, row, screen

# We lack the start word and УЛИТ, and the name «Бот» can be traced on the board.
BOARD = Board.parse("...../УБО../ЛИТВА/КАЭ../.....")
WORDS = ("БИТВА", "УЛИТ", "КЛУБ", "ЭТИЛ", "БУЛКА", "БОТВА")
SCORE = (14, 13)
LISTS = column(60, 760, *WORDS[::2]) + column(420, 760, *WORDS[1::2])
TYPED = BOARD.with_letter((4, 0), "Ш")


def read(pixels, board=BOARD, **options):
    return reading_of(scan_text(pixels, CORNERS, board.size), board, **options)


def log(names, words=WORDS):
    return column(60, 760, *words) + column(400, 760, *names)


def painter_for(seed):
    random = Random(seed)
    skin = random_skin(random, SYSTEM_FAMILIES)
    return Painter(Image.new("RGB", (720, 1280), skin.ground), skin, random)


def unconfirmed(reading):
    return [doubt.cell for doubt in reading.doubtful if doubt.reason is Reason.UNCONFIRMED]


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rows", [6, 5])
def test_a_generated_log_and_score(seed, rows):
    painter = painter_for(seed)
    widgets.scoreboard(painter, (0, 0, 720, 200), 75, SCORE)
    named_log(painter, (0, 720, 720, 1280), 100, WORDS, rows=rows)
    reading = read(np.asarray(painter.image))
    shown = WORDS[-rows:]
    assert (reading.used, reading.shown_score) == (shown, SCORE)
    assert set(reading.lists) == {shown[::2], shown[1::2]}
    assert all(reading.names)
    assert unconfirmed(reading) == []


def test_a_game_of_three_has_three_names_and_no_score():
    painter = painter_for(1)
    widgets.scoreboard(painter, (0, 0, 720, 200), 75, SCORE)
    named_log(painter, (0, 720, 720, 1280), 100, WORDS, players=3)
    reading = read(np.asarray(painter.image))
    assert reading.lists == (WORDS[::3], WORDS[1::3], WORDS[2::3])
    assert (len(set(reading.names)), reading.shown_score) == (3, None)


@pytest.mark.parametrize("fourth", ["Бот", "Боп", "Щщщ", ""])
def test_a_name_is_no_played_word_and_a_misread_one_no_third_player(fourth):
    reading = read(screen(log(["Игрок", "Бот", "Игрок", fourth, "Игрок", "Бот"])))
    assert (reading.names, reading.lists) == (("ИГРОК", "БОТ"), (WORDS[::2], WORDS[1::2]))


def test_a_short_log_with_a_misread_name_is_a_game_of_two():
    reading = read(screen(log(["Марина", "Щщщ", "Марина", "Олег"], WORDS[:4])))
    assert reading.names == ("МАРИНА", "ОЛЕГ")


def test_a_name_may_run_into_its_word():
    rows = ["Марина битва", "Олег улит", "Марина клуб", "Олегэтил", "Маринабулка", "Олегботва"]
    assert read(screen(column(60, 760, *rows))).lists == (WORDS[::2], WORDS[1::2])


def test_a_log_shows_a_pass_and_its_start_word_is_nobodys():
    names = ["-", "Анна", "Олег", "Олег", "Анна", "Олег", "Анна"]
    reading = read(screen(log(names, ("ЛИТВА", *WORDS))))
    assert reading.used == WORDS
    assert reading.lists == (("БИТВА", "ЭТИЛ", "БОТВА"), ("УЛИТ", "КЛУБ", "БУЛКА"))


def test_a_scrolled_logs_players_come_in_the_order_of_the_score():
    table = column(60, 60, "Анна", "Олег") + column(260, 60, "14", "13")
    reading = read(screen(table + log(["Олег", "Анна"] * 2 + ["Олег"], WORDS[1:])))
    assert (reading.names, reading.shown_score) == (("АННА", "ОЛЕГ"), SCORE)


@pytest.mark.parametrize(
    ("texts", "score"),
    [
        (LISTS + row("14", "0:37", "13"), SCORE),
        (LISTS + row("14:13"), SCORE),
        (LISTS + row("15", "", "13"), (15, 13)),
        (LISTS + row("45", "", "52"), None),
        (row("Счёт 14 - 13"), SCORE),
        (row("14", "", "13") + column(60, 140, "250") + column(560, 140, "310"), SCORE),
        (row("14:13"), None),
        (LISTS[:4] + row("14", "", "13") + [(600, 760, "4", 30)], SCORE),
        (LISTS + row("14:52", "", "13"), None),
        (row("10:15", "", "09:12"), None),
        (row("1400", "", "1401"), None),
        (row("14", "13", "12"), None),
        (row("Игрок 1", "", "Игрок 2"), None),
    ],
)
def test_the_score_is_the_pair_of_numbers_that_agrees_with_the_game(texts, score):
    assert read(screen(texts)).shown_score == score


def test_the_letters_of_a_keyboard_are_no_score():
    keys = [(40 + 70 * place, 900, letter, 30) for place, letter in enumerate("ЖЗИЙКЛМНО")]
    assert read(screen(keys), Board.parse("...../.Б.../ЛИТВА/...../.....")).shown_score is None


def test_the_score_is_found_when_the_finished_board_is_tilted():
    board = Board.parse("КОРДЯ/УБСЫН/ЛИТВА/КАЭЧБ/ЗНАИЖ")
    turn = cv2.getRotationMatrix2D((360, 450), 9, 0.8)
    corners = np.c_[CORNERS, np.ones(4)] @ turn.T
    scan = scan_text(screen(row("48", "", "46")), corners, 5, letters=25)
    assert reading_of(scan, board).shown_score == (48, 46)


@pytest.mark.parametrize("texts", [LISTS, LISTS + row("14", "", "13")], ids=["lists", "score too"])
def test_a_letter_that_no_listed_word_needs_is_unconfirmed(texts):
    (doubt,) = read(screen(texts), TYPED).doubtful
    assert (doubt.cell, doubt.reason, doubt.alternatives) == ((4, 0), "unconfirmed", (".",))
    assert read(screen(texts)).doubtful == ()


def test_a_listed_word_that_we_lack_explains_its_letters_but_settles_no_other_doubt():
    in_ulit, in_no_word = (
        Doubt(cell, TYPED[cell], (), Reason.NO_WORD) for cell in [(1, 0), (4, 0)]
    )
    unclear = Doubt((2, 2), "Т", ("Г",))
    bare = Reading(TYPED, CORNERS, (in_ulit, unclear, in_no_word))
    scan = scan_text(screen(column(60, 760, *WORDS[:3])), CORNERS, 5)
    reading = with_screen_text(bare, scan, load_dictionary(), Settings())
    assert reading.doubtful == (unclear, in_no_word)


def test_no_letter_is_unconfirmed_if_the_score_is_ahead_of_the_lists_or_the_user_set_it():
    assert unconfirmed(read(screen(LISTS + row("18", "", "13")), TYPED)) == []
    assert unconfirmed(read(screen(LISTS), TYPED, corrections=(Correction((4, 0), "Ш"),))) == []


def test_lists_with_a_garbled_line_are_not_whole():
    *lines, last = lines_of(scan_text(screen([*LISTS, (60, 880, "шакал")]), CORNERS, 5))
    garbled = replace(last, text="ЖЯГ", confidence=10, strip=np.full_like(last.strip, 255))
    assert unconfirmed(reading_of((*lines, garbled), TYPED)) == []


def test_one_list_beside_an_unread_one_is_not_whole():
    board = Board.parse("...../УБ.../ЛИТВА/...../.....")
    first, second = lines_of(
        scan_text(screen([(60, 760, "улит"), (420, 760, "битва 5")]), CORNERS, 5)
    )
    garbled = replace(first, text="ЖЯГ", confidence=10, strip=np.full_like(first.strip, 255))
    reading = reading_of((garbled, second), board)
    assert (reading.used, unconfirmed(reading)) == (("БИТВА",), [])


def test_a_clock_in_a_font_of_fixed_width_is_no_score():
    assert read(screen(row("14:13"), font="DejaVuSansMono")).shown_score is None


def test_a_first_letter_is_unconfirmed_while_nobody_has_scored():
    board = Board.parse("...../.Б.../ЛИТВА/...../.....")
    assert unconfirmed(read(screen(row("0", "", "0")), board)) == [(1, 1)]
    assert unconfirmed(read(screen(row("5", "", "0")), board)) == []
