"""Simulated photos of a school exercise book, in the simulated pen's cursive."""

from dataclasses import replace
from random import Random

import pytest

from samples.generator.camera import photograph
from samples.generator.cursive import cursive_hand
from samples.generator.paper import Layout, draw_paper
from solver.board import Board
from tests.vision.helpers import corner_error, read, reasons

BOARD = Board.parse("...../.ТОРГ/БАЛДА/.ЛЬ../.....")
WORDS = ["БАЛЛ", "ДАЛЬ", "АЛЬТ", "ЛОТ", "ОРДА", "ТОРГ", "ГАД", "БАТОГ"]
BORDER_ONLY = Layout(squares=1, inner_lines=False, margins=(3, 3, 3, 3), line=1)


def snap(layout, seed, small=0.5):
    random = Random(seed)
    hands = [cursive_hand(random, small=small) for _ in range(2)]
    page = draw_paper(BOARD.rows, WORDS, random, hands, layout, 70 * layout.squares)
    frame = (2000, 1500) if layout.words_beside else (1500, 2000)
    return photograph(page, random, of_screen=False, frame=frame, tilt=25)


def assert_right_but_for_a_doubt(reading):
    """A random hand has a letter now and then that a person could not read either."""
    wrong = {cell for cell in BOARD.cells() if reading.board[cell] != BOARD[cell]}
    assert len(wrong) <= 1
    assert wrong <= set(reasons(reading))


@pytest.mark.parametrize("seed", range(2))
@pytest.mark.parametrize(
    "layout",
    [
        BORDER_ONLY,
        replace(BORDER_ONLY, words_beside=True),
        replace(BORDER_ONLY, inner_lines=True),
        replace(BORDER_ONLY, inner_lines=True, squares=2, line=0.5),
    ],
    ids=["border only", "words beside", "one square", "two squares"],
)
def test_the_board_is_found_on_the_ruling_and_read(layout, seed):
    scene = snap(layout, seed, small=seed)
    reading = read(scene.image)
    assert_right_but_for_a_doubt(reading)
    assert corner_error(reading, scene) < 0.3


@pytest.mark.parametrize("seed", range(3))
def test_a_struck_out_letter_is_an_empty_cell(seed):
    scene = snap(replace(BORDER_ONLY, inner_lines=True, struck=0.15), seed)
    reading = read(scene.image)
    assert_right_but_for_a_doubt(reading)
    assert {cell for cell, why in reasons(reading).items() if why == "struck-out"} == scene.struck
    assert scene.struck


def test_a_column_of_words_with_a_long_one_in_the_middle_is_no_second_board():
    reading = read(snap(replace(BORDER_ONLY, inner_lines=True), 2).image)
    assert_right_but_for_a_doubt(reading)
    assert not reading.warnings


def test_handwritten_words_are_taken_as_played():
    images = [snap(replace(BORDER_ONLY, inner_lines=True), seed).image for seed in range(4, 8)]
    found = [word for image in images for word in read(image, read_used=True).used]
    assert len(found) >= 2 * len(images)
    assert set(found) <= set(WORDS)
    assert not read(images[0], read_used=False).used
