"""Move generation, held to the brute-force oracle."""

from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.board import Board
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.search.analysis import analyse, perft
from tests.solver import oracle
from tests.solver.oracle import dictionary_of, randoms

MASKA = Board.parse("...../.Ф.../МАСКА/.КС../.....")


def every_move(board, dictionary, **options):
    return analyse(board, dictionary, depth=1, top=0, **options)


def words_of(analysis):
    return [move.word for move in analysis.moves]


@given(randoms, st.integers(3, 9), st.booleans())
@settings(max_examples=60)
def test_the_moves_are_those_of_brute_force(random, size, diagonal):
    words = oracle.random_words(random, 24, longest=5)
    board = oracle.random_board(random, size, random.randint(0, size * size))
    dictionary = dictionary_of(words[:-5]).amended(add=words[-6:], ban=words[:1])
    analysis = every_move(board, dictionary, used=words[1:3], diagonal=diagonal)

    found = [(move.word, move.cell, move.letter) for move in analysis.moves]
    open_words = set(words[3:]) - set(analysis.used)
    assert sorted(found) == sorted(oracle.legal_moves(board.rows, open_words, diagonal))
    for move in analysis.moves:
        rows = oracle.after(board.rows, move.cell, move.letter)
        assert "".join(rows[row][column] for row, column in move.path) == move.word
        assert move.cell in move.path
        assert len(set(move.path)) == move.score == len(move.word)
        assert all(oracle.touch(*step, diagonal) for step in pairwise(move.path))


@given(randoms, st.booleans())
@settings(max_examples=20)
def test_perft_counts_as_brute_force_does(random, diagonal):
    words = oracle.random_words(random, 9, longest=4)
    board = oracle.random_board(random, 3, random.randint(2, 8))
    dictionary = dictionary_of(words[:6]).amended(add=words[6:])
    played = set(every_move(board, dictionary).used)
    for depth in range(4):
        expected = oracle.Minimax(words, diagonal).perft(board.rows, played, depth)
        assert perft(board, depth, dictionary, diagonal=diagonal) == expected


def test_perft_refuses_a_negative_depth():
    with pytest.raises(InputError, match="negative"):
        perft(MASKA, -1, dictionary_of(["КАССА"]))


def test_kaskad_beats_kassa():
    dictionary = dictionary_of(["МАСКА", "КАСКА", "КАССА", "ФАКС", "КАСКАД"])
    analysis = analyse(MASKA, dictionary, used=["КАСКА", "ФАКС"], depth=1)
    assert words_of(analysis) == ["КАСКАД", "КАССА"]
    assert analysis.used == ("МАСКА", "КАСКА", "ФАКС")
    assert (analysis.depth, analysis.exact, analysis.moves[0].margin) == (1, False, None)


def test_the_new_letter_may_stand_anywhere_in_the_word():
    board = Board.parse("К.Т/.../...")
    words = ["КОТ", "ОК", "ТЫ"]
    assert words_of(analyse(board, dictionary_of(words), depth=1)) == words


def test_a_word_may_fill_the_largest_board():
    word = "".join(Random(1).choices("БВГДЕЖЗИЛМНПРСТУ", k=81))
    rows = [word[9 * row : 9 * row + 9][:: -1 if row % 2 else 1] for row in range(9)]
    board = Board(tuple(rows)).with_letter((8, 8), ".")
    (move,) = analyse(board, dictionary_of([word])).moves
    assert (move.cell, move.score, move.margin) == ((8, 8), 81, 81)


TIERED = Dictionary.from_words(
    [
        ("РОТ", Tier.RARE),
        ("ТОМ", Tier.COMMON),
        ("ТОЛ", Tier.STANDARD),
        ("ТОН", Tier.COMMON),
        ("СКОТ", Tier.RARE),
    ]
)


@pytest.mark.parametrize(
    ("vocabulary", "expected"),
    [
        (Vocabulary.COMMON, ["ТОМ", "ТОН"]),
        (Vocabulary.STANDARD, ["ТОМ", "ТОН", "ТОЛ"]),
        (Vocabulary.ALL, ["СКОТ", "ТОМ", "ТОН", "ТОЛ", "РОТ"]),
    ],
)
def test_longest_come_first_and_then_commonest(vocabulary, expected):
    assert words_of(analyse(Board.parse("КОТ"), TIERED, words=vocabulary, depth=1)) == expected


def test_an_added_word_is_common_and_a_ban_wins():
    dictionary = TIERED.amended(add=["РОТ", "БОТ", "ЛОТ"], ban=["ЛОТ", "ТОМ"])
    analysis = analyse(Board.parse("КОТ"), dictionary, depth=1)
    assert words_of(analysis) == ["ТОН", "РОТ", "БОТ", "ТОЛ"]
    assert [move.tier for move in analysis.moves[:3]] == [Tier.COMMON] * 3


def test_top_lists_each_word_once_and_zero_lists_every_place():
    assert words_of(analyse(Board.parse("КОТ"), TIERED, depth=1, top=2)) == ["ТОМ", "ТОН"]
    assert words_of(every_move(Board.parse("КОТ"), TIERED)).count("ТОМ") == 2


@pytest.mark.parametrize("rows", ["КОТ/КОТ/КОТ", ".../.../...", "ЪЪЪ"])
def test_a_board_may_have_no_move(rows):
    analysis = analyse(Board.parse(rows), TIERED)
    assert (analysis.moves, analysis.safe, analysis.if_unplayed) == ((), None, None)
