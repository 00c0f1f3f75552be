"""A position that a game led to is worth more than one that no game could."""

from random import Random

import numpy as np
import pytest

from balda_vision.vision.letters.legality import rescore_by_legality
from balda_vision.vision.letters.side_words import SideWords
from balda_vision.vision.letters.symbols import board_of
from samples.generator.games import Games
from solver.board import Board
from tests.vision.helpers import dictionary


def settled(seen, other, listed=(), chance=0.4):
    """The reading, where the model gives `other`'s letters this chance against those `seen`."""
    seen, other = (SideWords.printed(["".join(board.rows)]).words[0] for board in (seen, other))
    scores = np.log((1 - chance) * seen + chance * other + 1e-6)
    scores = rescore_by_legality(scores, dictionary(), SideWords.printed(listed), diagonal=False)
    return board_of(scores.argmax(axis=1), 5)


def above_maska(row):
    return Board.parse(f"...../{row}/МАСКА/...../.....")


@pytest.mark.parametrize("seed", range(20))
def test_a_hard_sign_in_place_of_any_letter_is_mended(seed):
    random = Random(seed)
    board, _ = Games(dictionary()).position(random, 5)
    cell = random.choice([cell for cell in board.cells() if board[cell] not in ".Ъ"])
    assert settled(board.with_letter(cell, "Ъ"), board) == board


def test_a_word_written_beside_the_board_speaks_for_its_letter():
    board, other = above_maska(".Ф..."), above_maska(".Л...")
    assert settled(other, board, ["ФАСКА"], chance=0.2) == board
    assert settled(board, other, ["ЛАСКА"], chance=0.2) == other


def test_two_misread_letters_of_one_word_are_mended_together():
    board = Board.parse("...../...../АУДИТ/БЛ.../.....")
    misread = Board.parse("...../...../АУДИТ/ПШ.../.....")
    assert settled(misread, board, ["ЛУДА", "БЛУД"], chance=0.03) == board


@pytest.mark.parametrize("written", ["КУКИШ", "КУКИИШ", "КУКШ", "КУНИШ"])
def test_a_written_word_is_known_though_one_letter_is_cut_badly(written):
    lines = SideWords.printed(["ЯМБ", written]).lines_of({"КУКИШ", "МАСКА", "АД"})
    assert {word: line for word, (line, _) in lines.items()} == {"КУКИШ": 1}
