import numpy as np
import pytest

from balda_vision.game.events import Played, Started
from balda_vision.game.review import review
from balda_vision.hint.drawing.palette import MINT
from balda_vision.hint.lead import draw_lead
from balda_vision.i18n import Language
from balda_vision.settings import Settings
from solver.board import Board
from tests.game.table import Table, picture

MASKA = Started(Board.opening("МАСКА"))


def drawn(*events):
    return np.asarray(draw_lead(review(Table(*events).game, Settings(depth=1)), Language.RU))


@pytest.mark.parametrize(
    ("first", "second", "is_ahead"), [("КАСКА", "ЛАК", True), ("МАК", "ЛАСКА", False)]
)
def test_line_has_the_colour_of_whoever_leads(first, second, is_ahead):
    pixels = drawn(MASKA, Played((3, 1), "К", first), Played((1, 1), "Л", second))
    chart_start = pixels[330:760, 200:400]
    assert (chart_start == MINT).all(axis=-1).any() == is_ahead


def test_games_with_no_move_or_no_known_word_are_drawn_too():
    empty, unknown = drawn(MASKA), drawn(picture("...../.Л.../МАСКА/.К.../....."))
    assert empty.shape == unknown.shape
    assert (empty != unknown).any()
