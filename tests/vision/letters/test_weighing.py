"""Fusion, history and doubt, on made-up evidence."""

import numpy as np

from balda_vision.vision.checks.doubt import decide
from balda_vision.vision.geometry import Lattice
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.letters.fusion import fuse
from balda_vision.vision.letters.legality import rescore_by_legality
from balda_vision.vision.letters.ocr_sheet import Guess
from balda_vision.vision.letters.side_words import SideWords
from balda_vision.vision.letters.symbols import SYMBOLS
from balda_vision.vision.networks import CLASSES
from solver.board import Board
from tests.vision.helpers import BOARD, dictionary


def cells_of(board, cell=None, **chances):
    """The model is sure of every cell but one."""
    symbols = [SYMBOLS.index(symbol) for symbol in "".join(board.rows)]
    classes = np.eye(CLASSES)[symbols] + 1e-6
    if cell:
        classes[cell[0] * 5 + cell[1], : len(SYMBOLS)] = [
            chances.get(symbol, 1e-6) for symbol in SYMBOLS
        ]
    return Cells(Lattice(np.eye(3)), 5, dictionary(), np.zeros((25, 4)), np.zeros(25), classes)


def conclude(cells, listed=()):
    seen = fuse(cells, {})
    settled = rescore_by_legality(seen, dictionary(), SideWords.printed(listed), diagonal=False)
    board, doubts = decide(cells, seen, settled, (), diagonal=False)
    return board, {doubt.cell: doubt.alternatives for doubt in doubts}


def guesses_of(board):
    return {i: Guess(x, 0.95) for i, x in enumerate("".join(board.rows)) if x != "."}


def test_a_clear_board_has_no_doubt():
    assert conclude(cells_of(BOARD)) == (BOARD, {})


def test_the_commoner_letter_wins_a_tie():
    assert SYMBOLS[fuse(cells_of(BOARD, (1, 4), Ф=0.55, Р=0.45), {})[9].argmax()] == "Р"


def test_the_start_word_settles_a_tie():
    assert conclude(cells_of(BOARD, (2, 3), Ж=0.6, К=0.4))[0] == BOARD


def test_a_legal_move_settles_a_tie_but_the_cell_stays_doubtful():
    board, doubts = conclude(cells_of(BOARD, (1, 1), Х=0.7, Ф=0.3))
    assert board == BOARD
    assert doubts == {(1, 1): ("Х",)}


def test_a_letter_that_was_barely_seen_stays_doubtful_however_well_it_fits():
    cells = cells_of(BOARD, (2, 3), Ж=0.995, К=0.005)
    assert conclude(cells, ["МАСКА", "ФАСКА"]) == (BOARD, {(2, 3): ("Ж",)})


def test_the_game_settles_a_letter_of_a_start_word_that_the_dictionary_lacks():
    board = Board.parse("...../.Б.../ЛИТВА/...../.....")
    assert conclude(cells_of(board, (2, 3), В=0.88, Е=0.12), ["БИТВА"]) == (board, {})


def test_a_faint_letter_that_touches_no_other_is_taken_for_nothing():
    assert conclude(cells_of(BOARD, (4, 4), **{"И": 0.93, ".": 0.07}))[0] == BOARD


def test_the_game_never_overrules_a_clear_letter():
    assert conclude(cells_of(BOARD, (2, 3), Ж=0.9995, К=0.0005))[0].rows[2] == "МАСЖА"


def test_a_clear_letter_that_spoils_the_start_word_is_in_doubt():
    assert conclude(cells_of(BOARD, (2, 3), Ж=0.9995, К=0.0005))[1] == {(2, 3): ("К",)}


def test_an_unclear_letter_is_in_doubt_if_any_other_would_make_a_start_word():
    board = Board.parse("...../...../БИЛОН/...../.....")
    assert set(conclude(cells_of(board, (2, 2), Л=0.99, М=0.01))[1]) == {(2, 2)}
    assert conclude(cells_of(board)) == (board, {})


def test_tesseract_breaks_a_tie_where_it_has_read_the_rest_well():
    cells = cells_of(BOARD, (1, 4), Л=0.6, Д=0.4)
    assert SYMBOLS[fuse(cells, guesses_of(BOARD))[9].argmax()] == "Д"


def test_tesseract_is_ignored_where_it_reads_badly():
    cells = cells_of(BOARD, (1, 4), Д=0.6, Л=0.4)
    guesses = {index: Guess("Л", 0.95) for index in guesses_of(BOARD)}
    assert SYMBOLS[fuse(cells, guesses)[9].argmax()] == "Д"
    assert (fuse(cells, guesses) == fuse(cells, guesses | {9: Guess("Я", 0.9)})).all()


def test_what_no_game_can_bring_about_is_in_doubt():
    assert set(conclude(cells_of(Board.parse("Я..../...../МАСКА/...../.....")))[1]) == {(0, 0)}
    assert set(conclude(cells_of(Board.parse("...../.ААА./МА.КА/...../.....")))[1]) == {(2, 2)}
