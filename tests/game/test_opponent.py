"""The opponent for practice."""

from statistics import mean

import pytest

from balda_vision.game.opponent import LEVELS, choose_move, random_start_word
from dictionaries import load_dictionary
from solver.board import Board
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary, Tier
from solver.rules import trace
from solver.search.analysis import analyse


def own_list(*words):
    return Dictionary.from_words((word, Tier.COMMON) for word in words)


def self_play(level, seed):
    words = load_dictionary()
    used = [random_start_word(words, 5, seed)]
    board = Board.opening(used[0])
    while move := choose_move(board, words, level, used=used, seed=seed):
        assert board[move.cell] == "."
        board = board.with_letter(move.cell, move.letter)
        assert trace(board, move.word, through=move.cell)
        assert move.word not in used
        assert words.tier(move.word) is not Tier.RARE
        used.append(move.word)
    return used[1:]


def test_lower_levels_play_whole_legal_games_of_shorter_and_commoner_words():
    games = [[word for seed in range(4) for word in self_play(level, seed)] for level in LEVELS[:3]]
    for measure in len, load_dictionary().number:
        first, second, third = (mean(map(measure, words)) for words in games)
        assert first < second < third
    assert all(len(words) > 4 * 18 for words in games)


def test_a_seed_repeats_a_game_and_another_gives_another():
    assert self_play(2, seed=1) == self_play(2, seed=1)
    opening = Board.opening("БАЛДА")
    assert len({choose_move(opening, load_dictionary(), 2, seed=seed) for seed in range(9)}) > 1


def test_the_top_level_plays_the_hint():
    opening, words = Board.opening("БАЛДА"), load_dictionary()
    assert choose_move(opening, words, LEVELS[-1]) == analyse(opening, words).moves[0]


@pytest.mark.parametrize("level", LEVELS)
def test_it_finds_a_user_s_only_word_and_then_none(level):
    opening, words = Board.opening("КОТ"), own_list("КОТ", "КОТЫ")
    assert choose_move(opening, words, level).word == "КОТЫ"
    assert choose_move(opening, words.amended(ban=["КОТЫ"]), level) is None


@pytest.mark.parametrize("length", range(3, 10))
def test_a_start_word_is_common_and_suits_any_rule_for_yo(length):
    words = load_dictionary(yo=False)
    for word in (random_start_word(words, length, seed) for seed in range(3)):
        assert (len(word), words.tier(word), words.spelling(word)) == (length, Tier.COMMON, word)


def test_a_start_word_comes_from_the_user_s_list_and_is_not_banned():
    words = own_list("ЫЫЫЫЫ", "МАСКА", "ЁЖИКИ")
    assert random_start_word(words, 5) == "МАСКА"
    assert random_start_word(words.amended(ban=["МАСКА"]), 5) == "ЫЫЫЫЫ"
    with pytest.raises(InputError, match="no word of 4 letters"):
        random_start_word(words, 4)
