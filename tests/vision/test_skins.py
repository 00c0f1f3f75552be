"""Each kind of skin is read exactly, by the real models and the real Tesseract."""

from dataclasses import replace
from random import Random

import pytest
from PIL import Image

from balda_vision.picture import load_picture
from balda_vision.settings import Ocr, Settings
from balda_vision.vision.pipeline import read_picture
from dictionaries import load_dictionary
from samples.generator.apps import widgets
from samples.generator.apps.painter import Painter
from solver.alphabet import ALPHABET
from solver.board import Board
from tests.vision.helpers import (
    BOARD,
    FLAT,
    HAIRLINES,
    PLAIN,
    TILE,
    corner_error,
    draw,
    read,
    skin_of,
)

SKINS = {
    "gapped tiles": PLAIN,
    "round tiles": skin_of(replace(TILE, radius=0.5), letter_height=0.4),
    "hairlines and no border": skin_of(FLAT, lines=HAIRLINES),
    "dashed lines": skin_of(FLAT, lines=replace(HAIRLINES, colour=(0, 0, 0), dashed=True)),
    "dark": skin_of(replace(TILE, fill=(30, 32, 38), ink=(240, 240, 240)), ground=(22, 22, 26)),
    "oblong": skin_of(aspect=1.8),
    "translucent": skin_of(replace(TILE, opacity=0.4), ground=(90, 140, 200)),
    "hue alone": skin_of(
        replace(TILE, fill=(60, 150, 60), ink=(235, 62, 60)), ground=(70, 115, 220)
    ),
    "lower case": skin_of(lower_case=True),
    "small letters in a corner": skin_of(
        FLAT, lines=HAIRLINES, letter_height=0.2, letter_anchor=(0.05, 0.05)
    ),
    "badges": skin_of(badges=True, letter_height=0.42),
    "arrows": skin_of(path_mark="arrows"),
    "input boxes": skin_of(empty_mark="box"),
    "dots in empty cells": skin_of(empty_mark="dot"),
    "plus signs in empty cells": skin_of(empty_mark="+", lower_case=True),
    "dashes in empty cells": skin_of(empty_mark="-", lower_case=True),
    "tiny letters": skin_of(letter_height=0.12),
    "empty cells not drawn": skin_of(empty=FLAT),
}


@pytest.mark.parametrize("name", SKINS)
def test_skin(name):
    scene = draw(skin=SKINS[name])
    reading = read(scene.image)
    assert reading.board == BOARD
    assert corner_error(reading, scene) < 0.2


@pytest.mark.parametrize("word", ["КОТ", "РЕКА", "СОБАКА", "КОРАБЛЬ", "КАРАНДАШ", "ВЕЛОСИПЕД"])
def test_the_size_is_found(word):
    board = Board.parse(word)
    assert read(draw(board.rows, cell=60).image).board == board


@pytest.mark.parametrize(("cell", "margin"), [(20, 500), (200, 0)])
def test_a_tiny_board_and_one_cropped_to_its_edge(cell, margin):
    assert read(draw(cell=cell, margin=margin).image).board == BOARD


@pytest.mark.parametrize("ocr", Ocr)
def test_every_letter_of_the_alphabet(ocr):
    letters = "".join(Random(1).sample(ALPHABET, 32)) + "ЁАОН"
    rows = [letters[start : start + 6] for start in range(0, 36, 6)]
    got = "".join(read(draw(rows).image, ocr=ocr).board.rows)
    wrong = sum(a != b for a, b in zip(got, letters, strict=True))
    assert wrong <= (2 if ocr is Ocr.TESSERACT else 0)


@pytest.mark.parametrize("ocr", Ocr)
def test_yo_is_a_letter_of_its_own_only_if_the_rules_say_so(ocr):
    picture = load_picture(draw([".....", ".Е...", "ПОЛЁТ", ".....", "....."]).image)
    for yo, rows in ((True, (".Е...", "ПОЛЁТ")), (False, (".Е...", "ПОЛЕТ"))):
        reading = read_picture(picture, load_dictionary(yo=yo), Settings(ocr=ocr, read_used=False))
        assert reading.board.rows[1:3] == rows


@pytest.mark.parametrize("seed", range(4))
def test_a_keyboard_is_not_the_board(seed):
    image = Image.new("RGB", (750, 1500), "white")
    image.paste(draw().image)
    widgets.keyboard(Painter(image, PLAIN, Random(seed)), (0, 640, 750, 1500), 90)
    assert read(image).board == BOARD


def test_a_game_whose_letters_happen_to_be_in_order_is_no_keyboard():
    board = Board.parse("СТЫВ./ВОП.Й/КЛЯЧА/..К../.....")
    assert read(draw(board.rows).image).board == board


def test_a_keyboard_in_step_with_the_board_is_not_part_of_it():
    keys = [ALPHABET[start : start + 6] for start in range(0, 30, 6)] + ["ЮЯ...."]
    image = Image.new("RGB", (840, 1300), "white")
    image.paste(draw(keys).image, (0, 450))
    image.paste(draw().image.crop((0, 0, 750, 600)))
    assert read(image).board == BOARD


@pytest.mark.parametrize("quarters", [1, 2, 3])
def test_a_picture_lying_on_its_side(quarters):
    reading = read(draw().image.rotate(90 * quarters))
    assert reading.board == BOARD
    top_left = [(150, 600), (600, 600), (600, 150)][quarters - 1]
    assert reading.corners[0] == pytest.approx(top_left, abs=10)
