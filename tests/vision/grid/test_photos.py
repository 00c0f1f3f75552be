"""Simulated photos, of screens and of paper."""

from random import Random

import pytest
from PIL import Image

from samples.generator.camera import photograph
from samples.generator.fonts import SYSTEM_FAMILIES
from samples.generator.handwriting import font_hand
from samples.generator.paper import draw_paper, loose_sheet
from solver.board import Board
from tests.vision.helpers import BOARD, corner_error, draw, read, warnings

HANDS = [font_hand(SYSTEM_FAMILIES[0][0])]


@pytest.mark.parametrize("seed", range(5))
def test_a_screen_at_any_angle(seed):
    scene = photograph(draw(), Random(seed), of_screen=True, frame=(900, 1200), turn=180)
    reading = read(scene.image)
    assert reading.board == BOARD
    assert corner_error(reading, scene) < 0.2


@pytest.mark.parametrize("seed", range(8))
def test_a_game_on_paper(seed):
    random = Random(seed)
    sheet = draw_paper(BOARD.rows, ["КАСКА", "ФАКС"], random, HANDS, loose_sheet(random))
    scene = photograph(sheet, random, of_screen=False, frame=(900, 1200))
    reading = read(scene.image)
    assert reading.board == BOARD
    assert corner_error(reading, scene) < 0.3


@pytest.mark.parametrize("seed", [0, 2, 3, 5, 7, 11])
def test_a_clean_scan_with_a_word_list_on_the_papers_own_squares(seed):
    board = Board.parse("К..Т/БЮРО/.К../....")
    words = ["РОТ", "ТОРТ", "КРЮК", "ТРЮК", "РИТОР", "РОК", "ТОР", "БЮРО"]
    random = Random(seed)
    sheet = draw_paper(board.rows, words, random, HANDS, loose_sheet(random))
    assert read(sheet.image).board == board


@pytest.mark.parametrize(
    ("rows", "is_list"),
    [("ПАВА./САПА./АСТРА/ЛАВА./СЛАВА", True), ("...../ЛАК../МАСКА/.КСА./.....", False)],
)
def test_words_written_a_letter_to_a_square_are_no_second_board(rows, is_list):
    both = Image.new("RGB", (1500, 750))
    both.paste(draw().image)
    both.paste(draw(rows.split("/")).image, (750, 0))
    reading = read(both)
    assert (reading.board == BOARD) == is_list
    assert warnings(reading) == ([] if is_list else ["several-boards"])
