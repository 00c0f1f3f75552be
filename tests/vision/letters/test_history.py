"""A position that a game led to is worth more than one that no game could."""

from random import Random

import pytest

from balda_vision.vision.letters.history import Historian
from balda_vision.vision.letters.margins import Margins
from samples.generator.games import Games
from solver.board import Board
from tests.vision.helpers import dictionary


def worth(board, listed=()):
    return Historian(dictionary(), False, Margins.printed(listed)).worth(board)


@pytest.mark.parametrize("seed", range(20))
def test_a_hard_sign_in_place_of_any_letter_spoils_a_played_game(seed):
    random = Random(seed)
    board, _ = Games(dictionary()).position(random, 5)
    cell = random.choice([cell for cell in board.cells() if board[cell] not in ".Ъ"])
    assert worth(board.with_letter(cell, "Ъ")) < worth(board)


def test_letters_that_make_a_word_only_together_have_no_history():
    one_by_one = Board.parse("...../...../МАСКА/..ОТ./.....")  # СОК, then СОТКА
    at_once = Board.parse("...../...../МАСКА/ЪЕД../.....")
    assert worth(at_once) < worth(Board.parse("маска")) < worth(one_by_one) + 3


def test_a_word_written_beside_the_board_speaks_for_its_letter():
    board, other = (Board.parse(f"...../.{letter}.../МАСКА/...../.....") for letter in "ФЛ")
    assert worth(board, listed={"ФАСКА"}) > worth(other, listed={"ФАСКА"}) + 2
    assert worth(other, listed={"ЛАСКА"}) > worth(board, listed={"ЛАСКА"}) + 2
