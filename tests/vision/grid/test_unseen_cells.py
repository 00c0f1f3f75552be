"""Where empty cells do not show, the start word gives the size and the middle row."""

from dataclasses import replace

import pytest

from balda_vision.errors import NoBoardError
from solver.board import Board
from tests.vision.helpers import BOARD, FLAT, TILE, corner_error, draw, read, skin_of, warnings


@pytest.mark.parametrize(("start", "aspect"), [(FLAT, 1), (TILE, 1), (TILE, 3), (TILE, 5)])
def test_letters_on_a_plain_ground(start, aspect):
    scene = draw(skin=skin_of(FLAT, start=replace(start, radius=0), aspect=aspect), cell=60)
    reading = read(scene.image)
    assert (reading.board, reading.doubtful) == (BOARD, ())
    assert corner_error(reading, scene) < 0.2 + aspect / 20  # in heights of a cell


def test_a_lone_word_is_a_board_on_tiles_and_a_title_without():
    opening = Board.parse("балда")
    assert read(draw(opening.rows, skin_of(FLAT, start=TILE)).image).board == opening
    with pytest.raises(NoBoardError):
        read(draw(opening.rows, skin_of(FLAT)).image)


def test_an_even_board_that_could_lie_a_row_higher_says_so():
    board = Board.parse("....../....../СОБАКА/..Р.../....../......")
    assert warnings(read(draw(board.rows, skin_of(FLAT, start=TILE)).image)) == ["maybe-shifted"]
    assert warnings(read(draw(board.rows).image)) == []
