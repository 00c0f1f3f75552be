"""The start word, maybe-played words, and moves that keep off doubtful cells."""

from itertools import product

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.board import Board
from solver.errors import InputError
from solver.rules import choose_start, paths, possible_words, start_word, trace, words_on_board
from solver.search.analysis import analyse
from tests.solver import oracle
from tests.solver.oracle import dictionary_of, randoms

MASKA = Board.parse("...../.Ф.../МАСКА/.КС../.....")
WORDS = dictionary_of(["МАСКА", "КАСКА", "ФАКС", "МАК", "САМ", "МАКИ", "КОТ", "ЛИСА"])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("КОТ", "КОТ"),
        ("ЛИСА", "ЛИСА"),
        ("..../..../ЛИСА/....", "ЛИСА"),
        (".К./.О./.Т.", "КОТ"),
        ("..Л./..И./..С./..А.", "ЛИСА"),
        (".С./МАК/.М.", "МАК"),
        ("КОТ/.../...", None),
        ("ТОК", None),
    ],
)
def test_start_word(rows, expected):
    assert start_word(Board.parse(rows), WORDS.amended(ban=["КОТ"])) == expected


@given(randoms, st.integers(3, 6), st.booleans())
@settings(max_examples=40)
def test_words_on_the_board_are_those_of_brute_force(random, size, diagonal):
    words = oracle.random_words(random, 20, longest=5)
    board = oracle.random_board(random, size, random.randint(0, size * size))
    cell = (random.randrange(size), random.randrange(size))
    ways = {word: oracle.paths(board.rows, word, diagonal, blanks=0) for word in words}
    dictionary = dictionary_of(words[4:]).amended(add=words[:4], ban=words[3:6])

    assert words_on_board(board, dictionary, diagonal) == {word for word in words if ways[word]}
    assert words_on_board(board, dictionary, diagonal, through=cell) == {
        word for word in words if any(cell in path for path in ways[word])
    }
    for word in words:
        assert sorted(paths(board, word, diagonal)) == sorted(ways[word])
        assert trace(board, word, diagonal) in (ways[word] or [None])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("К../ЪАМ/...", None),
        (".К./ЪАМ/...", "ЪАМ"),
        (".КИ/ЪАМ/.С.", "ЪАМ"),
        (".КЫ/ЪАМ/.С.", None),
        (".../ЪАМ/...", None),
    ],
)
def test_a_start_word_that_we_lack_needs_a_word_for_every_other_letter(rows, expected):
    start = choose_start(Board.parse(rows), WORDS)
    assert (start and start.word) == expected


def test_a_wild_cell_stands_for_any_letter():
    assert list(paths(Board.parse("МАК"), "МИК")) == []
    assert list(paths(Board.parse("МАК"), "МИК", wild=[(1, 1)])) == [((1, 0), (1, 1), (1, 2))]


@given(randoms, st.booleans())
@settings(max_examples=30)
def test_possible_words_are_those_of_every_reading_within_the_budget(random, diagonal):
    words = oracle.random_words(random, 20, longest=4)
    letters = "".join(oracle.random_board(random, 3, 2).rows)
    costs = [{letter: 0} for letter in letters]
    for cell in random.sample(range(9), 3):
        costs[cell].setdefault(random.choice(oracle.LETTERS), 1)
    expected = {
        (word, tuple(row * 3 + column for row, column in path))
        for reading in map("".join, product(*costs))
        if sum(cost[letter] for cost, letter in zip(costs, reading, strict=True)) < 2
        for word in words
        for path in oracle.paths((reading[:3], reading[3:6], reading[6:]), word, diagonal, blanks=0)
    }
    dictionary = dictionary_of(words[4:]).amended(add=words[:4])
    assert sorted(possible_words(costs, 2, dictionary, diagonal)) == sorted(expected)


ONE_LETTER = Board(("А" * 9,) * 8 + ("А" * 7 + ".Б",))


def test_tracing_ends_on_a_board_of_one_repeated_letter():
    walled_off = ONE_LETTER.with_letter((7, 8), ".")
    assert trace(walled_off, "А" * 60 + "Б") is None
    assert (8, 0) in trace(ONE_LETTER, "А" * 8, diagonal=True, through=(8, 0))
    assert list(possible_words([{"А": 0}] * 81, 1, dictionary_of(["А" * 60 + "Б"]), True)) == []


def test_a_word_with_countless_paths_is_refused(monkeypatch):
    monkeypatch.setattr("solver.bridge.LISTING_WORK", 50_000)
    with pytest.raises(InputError, match="too many paths"):
        analyse(ONE_LETTER, dictionary_of(["А" * 60]))


def test_the_headline_is_surely_unplayed_and_a_better_word_comes_next():
    analysis = analyse(MASKA, WORDS, depth=1)
    first, second = analysis.moves[:2]
    assert (first.word, first.maybe_played) == ("МАКИ", False)
    assert (second.word, second.maybe_played) == ("КАСКА", True)
    assert analysis.if_unplayed.word == "КАСКА"


@pytest.mark.parametrize(
    ("used", "in_doubt"),
    [
        (["ФАКС", "МАК"], True),
        (["ФАКС", "МАК", "МАК", "МАСКА"], True),
        (["ФАКС", "МАК", "САМ"], False),
    ],
)
def test_nothing_is_maybe_played_once_every_letter_has_its_word(used, in_doubt):
    moves = {move.word: move for move in analyse(MASKA, WORDS, used=used, depth=1).moves}
    assert moves["КАСКА"].maybe_played is in_doubt


def test_a_start_word_outside_the_dictionary_explains_no_letter():
    analysis = analyse(MASKA, dictionary_of(["КАСКА"]), used=["МАСКА", "ФАКС", "МАК"], depth=1)
    assert analysis.moves[0].maybe_played


def test_only_suspects_can_be_maybe_played():
    analysis = analyse(MASKA, WORDS, suspects={"ФАКС", "МАКИ"}, depth=1)
    assert [move.word for move in analysis.moves if move.maybe_played] == ["ФАКС"]
    assert (analysis.moves[0].word, analysis.if_unplayed) == ("КАСКА", None)


@given(randoms, st.sampled_from([1, 2]))
@settings(max_examples=30)
def test_the_safe_move_is_the_best_that_keeps_off_doubtful_cells(random, depth):
    words = oracle.random_words(random, 20, longest=5)
    board = oracle.random_board(random, 4, 6)
    avoid = random.sample(list(board.cells()), 3)
    analysis = analyse(board, dictionary_of(words), suspects=(), depth=depth, avoid=avoid)

    walled = board.rows
    for cell in avoid:
        walled = oracle.after(walled, cell, "#")
    minimax = oracle.Minimax(words)
    safe = oracle.legal_moves(walled, set(words) - set(analysis.used))
    margins = [minimax.margin(board.rows, analysis.used, move, depth) for move in safe]
    if safe:
        assert not set(analysis.safe.path) & set(avoid)
        assert (analysis.safe.score if depth == 1 else analysis.safe.margin) == max(margins)
    else:
        assert analysis.safe is None
