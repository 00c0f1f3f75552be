"""Whether the app keeps Ё apart is inferred from the game."""

import pytest
from hypothesis import given, settings

from solver.alphabet import fold_yo
from solver.board import Board
from solver.lexicon.dictionary import Dictionary, Tier
from solver.rules import detect_yo, words_on_board
from solver.search.analysis import analyse, perft
from tests.solver import oracle
from tests.solver.oracle import EVERYDAY, randoms, unsure_dictionary


def dictionary_of(words):
    return Dictionary.from_words((word, Tier.COMMON) for word in words)


WORDS = dictionary_of(["КОТЁЛ", "ЁЖ", "ЁЛКА", "НЕБО", "НЁБО", "КОТ", "МЕЛ", "МЕЛЬ"])


@pytest.mark.parametrize(
    ("board", "played", "expected"),
    [
        ("МЕЛ", [], None),
        ("МЕЛ", ["НЕБО", "ЕЩЩ"], None),
        (".Ё./КОТ/...", [], True),
        ("МЕЛ", ["ЁЖ"], True),
        ("МЕЛ", ["ЕЖ"], False),
        ("КОТЕЛ", [], False),
        ("МЕЛ", ["ЕЖ", "ЁЛКА"], False),
        (".Ё./МЕЛ/...", ["ЕЖ"], True),
    ],
)
def test_what_a_game_tells_unless_the_user_has_said(board, played, expected):
    board = Board.parse(board)
    assert detect_yo(board, played, WORDS) is expected
    assert analyse(board, WORDS, used=played).yo is expected
    assert [detect_yo(board, played, WORDS.with_yo(yo)) for yo in (True, False)] == [True, False]


def test_a_rare_word_with_e_for_yo_tells_nothing():
    words = Dictionary.from_words([("КРЁЗ", Tier.RARE)])
    assert detect_yo(Board.parse("МЕЛ"), ["КРЕЗ"], words) is None


def test_words_on_a_board_are_spelled_as_they_lie():
    board = Board.parse("ЁЖ../ЕЛКА/..../....")
    found = [words_on_board(board, WORDS.with_yo(yo)) for yo in (None, True, False)]
    assert found == [{"ЁЖ", "ЕЛКА"}, {"ЁЖ"}, {"ЕЖ", "ЕЛКА"}]


@given(randoms)
@settings(max_examples=60)
def test_until_the_game_tells_the_headline_is_legal_in_both_kinds_of_app(random):
    words = [word.replace("А", "Е") for word in oracle.random_words(random, 14, longest=4)]
    rows = oracle.random_board(random, 4, 6).rows
    board = Board(tuple(row.replace("А", "Е").replace("Ё", "Е") for row in rows))
    dictionary = dictionary_of(words[3:]).amended(add=words[:3])
    analysis = analyse(board, dictionary, depth=random.choice([1, 2]), top=0)
    if analysis.yo is not None:
        return
    apart = oracle.legal_moves(board.rows, set(words) - set(analysis.used))
    folded = oracle.legal_moves(board.rows, set(map(fold_yo, words)) - set(analysis.used))
    listed = [(fold_yo(move.word), move.cell, fold_yo(move.letter)) for move in analysis.moves]
    assert sorted(listed) == sorted(folded)
    assert len(listed) == perft(board, 1, dictionary)
    for move in analysis.moves:
        assert move.e_for_yo or (move.word, move.cell, move.letter) in apart
        assert "".join(board.with_letter(move.cell, move.letter)[c] for c in move.path) == move.word
    assert all(move.e_for_yo for move in analysis.moves) or not analysis.moves[0].e_for_yo


@pytest.mark.parametrize(
    ("used", "expected"),
    [([], ("ЁЛКА", "Ё")), (["ЁЖ"], ("ЁЛКА", "Ё")), (["ЕЖ"], ("ЕЛКА", "Е"))],
)
def test_a_new_letter_keeps_its_dots_unless_the_app_has_none(used, expected):
    (move,) = analyse(Board.parse("ЪЪЪЪ/.ЛКА/ЪЪЪЪ/ЪЪЪЪ"), WORDS, used=used).moves
    assert (move.word, move.letter, move.e_for_yo) == (*expected, False)


def test_a_much_better_move_that_uses_e_for_yo_is_bolder_but_not_the_headline():
    words = unsure_dictionary({EVERYDAY: ["КОТЁЛОК", "ОН"]}).with_yo(None)
    board = Board.parse("ЪЪЪЪЪ/ЪЪЪЪЪ/КОТЕЛ/ЪЪЪЪО/ЪЪЪЪ.")
    analysis = analyse(board, words, suspects=())
    assert [move.word for move in (*analysis.bolder, *analysis.moves)] == [
        "КОТЕЛОК",
        "ОН",
        "КОТЕЛОК",
    ]


@pytest.mark.parametrize("yo", [None, True, False])
@pytest.mark.parametrize("ban", ["ЕЛКА", "ЁЛКА"])
def test_a_ban_holds_in_either_spelling(yo, ban):
    words = WORDS.amended(ban=[ban]).with_yo(yo)
    assert analyse(Board.parse("ЪЪЪЪ/.ЛКА/ЪЪЪЪ/ЪЪЪЪ"), words).moves == ()
