"""The look-ahead for an app whose words are unsure."""

from itertools import product
from random import Random
from statistics import mean

import pytest
from hypothesis import given, settings

from dictionaries import load_dictionary
from solver.board import Board
from solver.lexicon.dictionary import Tier
from solver.lexicon.odds import Odds
from solver.search import plan
from solver.search.analysis import analyse
from solver.search.risk import estimate_risk
from solver.search.root import Root
from tests.solver import oracle
from tests.solver.oracle import EVERYDAY, STANDARD, randoms, unsure_dictionary

LATER_REPLIES = 3  # As many as the forecast follows up in any position.
EVENS = Tier.STANDARD, Odds(0, 0)
MID_GAME = Board.parse("...../.Ф.../МАСКА/.КС../.....")


@given(randoms)
@settings(max_examples=30)
def test_two_moves_ahead_is_the_mean_over_every_list_that_the_app_may_have(random):
    words = oracle.random_words(random, 5)  # So few, that no chance is small enough to neglect.
    board, dictionary = oracle.random_board(random, 4, 7), unsure_dictionary({EVENS: words})
    root = Root(board, dictionary, Tier.STANDARD, risk=estimate_risk(dictionary, ()))
    forecast, judge = root.forecast(8), oracle.Minimax(words)
    for candidate in root.candidates:
        move = root.move(candidate)
        rows = oracle.after(board.rows, move.cell, move.letter)
        replies = {word for word, _, _ in judge.moves(rows, {move.word})}
        apps = list(product(*((word, "") for word in replies)))
        mean_reply = sum(max(map(len, app), default=0) for app in apps) / len(apps)
        assert forecast.margin(candidate.packed, 2) == pytest.approx(move.score - mean_reply)
        assert forecast.at_most(candidate.packed) >= move.score - mean_reply - 1e-9


def test_the_default_depth_is_a_plain_expectimax_but_for_its_pruning():
    """The forecast follows only the likeliest replies, so it is exact where there are few."""
    errors, exact = [], 0
    for seed in range(120):
        random = Random(seed)
        words = oracle.random_words(random, 5, longest=5)
        dictionary = unsure_dictionary({EVENS: words[::2], STANDARD: words[1::2]})
        board, risk = oracle.random_board(random, 4, 5), estimate_risk(dictionary, ())
        root = Root(board, dictionary, Tier.STANDARD, risk=risk)
        codes = {word: dictionary.odds(word).code for word in dictionary}
        judge = oracle.Expectimax(
            board.rows,
            {word: risk.chances[code] for word, code in codes.items()},
            {word: risk.bolder_costs[code] for word, code in codes.items()},
        )
        for move in analyse(board, dictionary, suspects=(), depth=1).moves[:2]:
            (candidate,) = (each for each in root.candidates if root.move(each) == move)
            found = root.forecast(8).margin(candidate.packed, plan.FORECAST_DEPTH + 1)
            plain = judge.margin(board.rows, set(), (move.word, move.cell, move.letter), 5)
            errors.append(abs(found - plain))
            if judge.most_replies <= LATER_REPLIES:
                assert found == pytest.approx(plain)
                exact += 1
    assert exact > 40
    assert mean(errors) < 0.1


def test_a_bolder_move_that_gains_less_than_a_point_has_the_headline_s_margin():
    """КОТ opens an unlikely reply, and the rarer КОМ opens none."""
    words = unsure_dictionary(
        {EVERYDAY: ["КОТ"], (Tier.RARE, Odds(2, 2)): ["КОМ"], (Tier.RARE, Odds(-3, -3)): ["КОТЫ"]}
    )
    analysis = analyse(Board.parse("ЪЪЪЪЪ/КО.../ЪЪЪЪЪ/...../....."), words, suspects=())
    moves = (*analysis.bolder, *analysis.moves)
    assert [(move.word, move.margin) for move in moves] == [("КОМ", 3), ("КОТ", 3)]


@pytest.mark.parametrize(
    ("odds", "best"), [(Odds(5, 5), "УЖ"), (Odds(-5, -5), "КОТ")], ids=["likely", "unlikely"]
)
def test_a_long_reply_is_feared_as_far_as_the_app_may_know_it(odds, best):
    words = unsure_dictionary({EVERYDAY: ["КОТ", "УЖ"], (Tier.RARE, odds): ["СКОТЫ"]})
    board = Board.parse("...../ЪЪЪЪЪ/СКО../ЪЪЪЪЪ/ЪЪЪУ.")
    assert analyse(board, words, suspects=()).moves[0].word == best


def test_a_move_counts_for_the_word_that_it_leaves_us():
    """КОТ opens two long words, of which the opponent can take but one."""
    words = unsure_dictionary({EVERYDAY: ["КОТ", "КОТЫЭ", "КОТИК", "УЖ", "УМ"]})
    board = Board.parse("...../ЪЪЪЪЭ/СКО../У.Ъ.Ъ/.ЪЪКЪ")
    assert analyse(board, words, suspects=(), depth=2).moves[0].word != "КОТ"
    assert analyse(board, words, suspects=()).moves[0].word == "КОТ"


def test_through_a_game_the_table_is_best_first_and_bolder_moves_beat_its_headline():
    board, used, tries = Board.opening("МАСКА"), [], 0
    while board.empty_count > plan.ENDGAME_CELLS:
        analysis = analyse(board, load_dictionary(), used=used)
        margins = [move.margin for move in analysis.moves]
        assert margins == sorted(margins, reverse=True)
        assert all(move.tier is not Tier.RARE and move.reply for move in analysis.moves)
        assert all(move.margin >= margins[0] for move in analysis.bolder)
        assert all(move.tier is not Tier.COMMON for move in analysis.bolder)
        move, tries = (*analysis.bolder, *analysis.moves)[0], tries + len(analysis.bolder)
        board, used = board.with_letter(move.cell, move.letter), [*used, move.word]
    assert tries


def test_a_pass_that_runs_out_of_work_leaves_the_one_before(monkeypatch):
    monkeypatch.setattr(plan, "INTERPRETED_SLOWDOWN", 1)
    monkeypatch.setattr(plan, "DEFAULT_WORK", 100_000)
    analysis = analyse(MID_GAME, load_dictionary(), suspects=())
    assert analysis.depth == 2
    assert len({move.word for move in analysis.moves if move.margin is not None}) == 10
