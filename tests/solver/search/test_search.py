"""The look-ahead, held to plain minimax."""

import signal
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from solver.board import Board
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.lexicon.odds import Odds
from solver.search import plan
from solver.search.analysis import RANKED_WORDS, SearchInterrupted, analyse
from tests.solver import oracle
from tests.solver.oracle import EVERYDAY, RARE, dictionary_of, randoms, unsure_dictionary

RICH = dictionary_of(oracle.random_words(Random(1), 400, longest=8))
OPEN_BOARD = Board.parse("...../..Ё../КАКОА/...О./.....")


def key(move):
    return move.word, move.cell, move.letter


def check_against_minimax(analysis, board, minimax, unknown=frozenset(), not_offered=()):
    """Every margin and reply is right, and no better word is left out of the ranking."""
    played = {*analysis.used, *unknown}
    margins = {
        move: minimax.margin(board.rows, played, move, analysis.depth)
        for move in minimax.moves(board.rows, {*analysis.used, *not_offered})
    }
    ranked = [move for move in analysis.moves if move.margin is not None]
    assert list(analysis.moves[: len(ranked)]) == ranked
    assert len(ranked) >= min(RANKED_WORDS, len({word for word, _, _ in margins}))
    for move in ranked:
        assert move.margin == margins[key(move)]
        assert move.margin == max(m for other, m in margins.items() if other[0] == move.word)
        rows, now_played = oracle.after(board.rows, move.cell, move.letter), {*played, move.word}
        best_replies = {
            reply[0]
            for reply in minimax.moves(rows, now_played)
            if minimax.margin(rows, now_played, reply, analysis.depth - 1, ours=False)
            == move.score - move.margin
        }
        assert move.reply in (best_replies or {None})
    rest = [move.margin for move in ranked[1:]]
    assert rest == sorted(rest, reverse=True)
    left_out = [m for move, m in margins.items() if move[0] not in {r.word for r in ranked}]
    assert all(margin <= ranked[-1].margin for margin in left_out)
    sure = [margin for move, margin in margins.items() if move[0] not in unknown]
    assert not ranked or ranked[0].margin == max(sure or margins.values())


@given(randoms, st.integers(3, 4), st.integers(1, 4), st.booleans())
@settings(max_examples=30)
def test_the_endgame_is_solved_exactly(random, size, empty_count, diagonal):
    words = oracle.random_words(random, 16 if empty_count < 4 else 6 if diagonal else 9)
    board = oracle.random_board(random, size, empty_count)
    dictionary = dictionary_of(words[:-2]).amended(add=words[-2:], ban=words[:1])
    analysis = analyse(board, dictionary, suspects=(), diagonal=diagonal, top=0)
    if analysis.moves:
        assert (analysis.exact, analysis.depth) == (True, empty_count)
    check_against_minimax(analysis, board, oracle.Minimax(words[1:], diagonal))


@pytest.mark.parametrize("seed", range(4))
def test_six_empty_cells_are_solved_exactly(seed):
    random = Random(seed)
    words = oracle.random_words(random, 7, longest=5)
    board = oracle.random_board(random, 3, 6)
    analysis = analyse(board, dictionary_of(words), suspects=())
    assert analysis.exact
    check_against_minimax(analysis, board, oracle.Minimax(words))


@given(randoms, st.sampled_from([(2, 40), (3, 14), (4, 7)]))
@settings(max_examples=20)
def test_a_small_depth_is_searched_in_full(random, case):
    depth, word_count = case
    words = oracle.random_words(random, word_count)
    board = oracle.random_board(random, 4, 7)
    analysis = analyse(board, dictionary_of(words), suspects=(), depth=depth, top=0)
    if analysis.moves:
        assert (analysis.exact, analysis.depth) == (False, depth)
    check_against_minimax(analysis, board, oracle.Minimax(words))


@given(randoms)
@settings(max_examples=25)
def test_neither_side_counts_on_a_maybe_played_word(random):
    words = oracle.random_words(random, 24)
    board = oracle.random_board(random, 4, 3)
    on_board = {word for word in words if oracle.paths(board.rows, word, False, blanks=0)}
    analysis = analyse(board, dictionary_of(words), top=0)
    check_against_minimax(analysis, board, oracle.Minimax(words), on_board)
    assert all(move.maybe_played == (move.word in on_board) for move in analysis.moves)
    better = [
        m for m in analysis.moves if m.margin is not None and m.margin > analysis.moves[0].margin
    ]
    assert analysis.if_unplayed == next(iter(better), None)


@given(randoms, st.integers(1, 4), st.sampled_from([Vocabulary.COMMON, Vocabulary.STANDARD]))
@settings(max_examples=24)
def test_the_opponent_knows_the_rare_words_and_bolder_moves_gain_by_them(random, cells, words):
    known = oracle.random_words(random, 12)
    board, rare = oracle.random_board(random, 4, cells), known[::2]
    dictionary = unsure_dictionary({EVERYDAY: known[1::2], RARE: rare})
    analysis = analyse(board, dictionary, suspects=(), words=words, depth=max(cells, 2), top=0)
    minimax = oracle.Minimax(known, rare=rare)
    check_against_minimax(analysis, board, minimax, not_offered=rare)
    for move in analysis.bolder:
        assert move.word in rare
        assert move.margin == minimax.margin(board.rows, analysis.used, key(move), cells)
        assert move.margin > analysis.moves[0].margin


def test_between_exact_equals_the_reply_that_the_app_may_not_know_is_preferred():
    likely = Tier.RARE, Odds(1, 0)
    words = unsure_dictionary({EVERYDAY: ["КОТ", "КОМ", "КОТЫ"], likely: ["КОМА"]})
    analysis = analyse(Board.parse("ЪЪЪЪ/КО../ЪЪЪЪ/ЪЪЪЪ"), words, suspects=())
    assert analysis.exact
    assert [(move.word, move.margin) for move in analysis.moves] == [("КОМ", -1), ("КОТ", -1)]


def test_the_default_search_is_short_where_the_words_are_unsure_and_an_asked_one_is_not():
    words = list(RICH)
    unsure = unsure_dictionary({EVERYDAY: words[::2], RARE: words[1::2]})
    depths = [analyse(OPEN_BOARD, unsure, suspects=(), depth=each).depth for each in (None, 5)]
    assert depths == [4, 5]


def test_the_longest_word_is_passed_over_when_it_opens_a_longer_one():
    board = Board.parse(".РЕ/КОТ/Ъ.Ъ")
    dictionary = dictionary_of(["СКОТ", "ТЕРСКОЙ", "ТОН"])
    analysis = analyse(board, dictionary, suspects=(), depth=2, top=1)
    (best,), longest = analysis.moves, analysis.longest
    assert (best.word, best.cell, best.margin, best.reply) == ("ТОН", (2, 1), -1, "СКОТ")
    assert (longest.word, longest.margin, longest.reply) == ("СКОТ", -3, "ТЕРСКОЙ")


@pytest.mark.parametrize(("commoner", "rarer"), [("ТОН", "ТОМ"), ("ТОМ", "ТОН")])
@pytest.mark.parametrize("tier", [Tier.COMMON, Tier.STANDARD])
def test_equal_margins_go_to_the_commoner_word(commoner, rarer, tier):
    dictionary = Dictionary.from_words([(commoner, Tier.COMMON), (rarer, tier)])
    moves = analyse(Board.parse("ЪЪЪ/КОТ/Ъ.Ъ"), dictionary).moves
    assert [(move.word, move.margin) for move in moves] == [(commoner, 3), (rarer, 3)]


@pytest.mark.parametrize("depth", [1, None])
def test_between_equals_a_word_that_needs_no_yo_comes_first(depth):
    words = [("ОТЁК", Tier.COMMON), ("ОТЕЦ", Tier.STANDARD)]
    board = Board.parse("ЪЪЪ/ОТЕ/ЪЪ.")
    moves = analyse(board, Dictionary.from_words(words, yo=False), depth=depth).moves
    assert [(move.word, move.spelling) for move in moves] == [("ОТЕЦ", "ОТЕЦ"), ("ОТЕК", "ОТЁК")]
    (only,) = analyse(board, Dictionary.from_words(words, yo=True), depth=depth).moves
    assert only.word == "ОТЕЦ"


@pytest.fixture
def small_budget(monkeypatch):
    monkeypatch.setattr(plan, "DEFAULT_WORK", 300_000)
    monkeypatch.setattr(plan, "INTERPRETED_SLOWDOWN", 1)


@pytest.mark.usefixtures("small_budget")
def test_the_hint_is_reproducible_whatever_top_is_and_on_any_thread():
    with ThreadPoolExecutor(3) as pool:
        one, ten, everything = pool.map(
            lambda top: analyse(OPEN_BOARD, RICH, suspects=(), top=top), [1, 10, 0]
        )
    assert one.moves == ten.moves[:1]
    assert ten.moves == everything.moves[:10]
    assert all(move.margin is not None and move.reply for move in ten.moves)
    assert 2 <= ten.depth < OPEN_BOARD.empty_count
    assert not ten.exact
    rest = everything.moves[10:]
    assert all(move.margin is None for move in rest)
    assert [move.score for move in rest] == sorted((move.score for move in rest), reverse=True)


@pytest.fixture
def ticking_clock(monkeypatch):
    """A clock that gains a second each time it is read."""
    monkeypatch.setattr(plan, "clock", count().__next__)


@pytest.mark.usefixtures("ticking_clock")
def test_more_time_looks_further_until_the_depth_is_reached():
    def depth(**limits):
        return analyse(OPEN_BOARD, RICH, suspects=(), **limits).depth

    assert depth(think=10) < depth(think=100)
    assert depth(think=100, depth=3) == 3
    assert depth(think=10, depth=18) == depth(think=10)


def test_without_any_budget_the_longest_word_is_still_given(monkeypatch):
    monkeypatch.setattr(plan, "DEFAULT_WORK", 0)
    assert analyse(OPEN_BOARD, RICH) == analyse(OPEN_BOARD, RICH, depth=1)


@pytest.mark.skipif(not hasattr(signal, "setitimer"), reason="needs interval timers")
def test_ctrl_c_stops_an_endless_search_with_the_best_move_so_far():
    previous = signal.signal(signal.SIGVTALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_VIRTUAL, 0.3)
    try:
        with pytest.raises(SearchInterrupted) as interrupt:
            analyse(Board.parse("КАКОАЁОКА"), RICH, depth=60)
    finally:
        signal.setitimer(signal.ITIMER_VIRTUAL, 0)
        signal.signal(signal.SIGVTALRM, previous)
    assert isinstance(interrupt.value, KeyboardInterrupt)
    assert len(interrupt.value.analysis.moves) == 10
