"""Advice as a record, and in words."""

from dataclasses import replace
from random import Random

import pytest

from balda_vision.advice import Advice, advise_board
from balda_vision.game.opponent import choose_move, random_start_word
from balda_vision.hint import explanation
from balda_vision.i18n import Language, translate
from balda_vision.reading import BoardWarning, Doubt, Reading, Reason, WarningCode
from balda_vision.settings import Settings
from dictionaries import load_dictionary
from solver.board import Board
from solver.errors import Message
from solver.move import Analysis, Move

BOARD = Board.opening("БАЛДА")


def move(word, margin, letter="Я"):
    return Move(word, letter, (1, 1), ((1, 1),), len(word), margin=margin)


BEST = move("ФАЛДА", 3, "Ф")


def test_the_tries_are_the_bolder_moves_the_headline_and_the_two_surest_after_it():
    bold, maybe = move("ХАЛДА", 4), replace(move("БАЛ", 3), maybe_played=True)
    others = map(move, ["БАЛЛ", "САД", "АФ"], [2, 1, 0])
    advice = Advice(BOARD, Analysis((BEST, maybe, bold, *others), bolder=(bold,)))
    assert [each.word for each in advice.tries] == ["ХАЛДА", "ФАЛДА", "БАЛЛ", "САД"]
    assert advice.fallbacks(BEST) == advice.tries[2:]
    assert advice.fallbacks(maybe) == advice.tries


@pytest.mark.parametrize("seed", range(3))
def test_a_refusal_is_followed_by_the_words_that_were_promised(seed):
    random, words = Random(seed), load_dictionary()
    used = [random_start_word(words, 5, seed)]
    board = Board.opening(used[0])
    for _ in range(5 * seed):
        played = choose_move(board, words, 3, used=used, seed=seed)
        board, used = board.with_letter(played.cell, played.letter), [*used, played.word]
    settings = Settings(used=tuple(used[: random.choice([2, 20])]))
    refused, advice = [], advise_board(board, settings, dictionary=words)
    for _ in range(4):
        first, *promised = [(each.word, each.cell) for each in advice.tries]
        refused.append(first[0])
        advice = advise_board(
            board, settings, refused=refused, dictionary=words.amended(ban=refused)
        )
        assert [(each.word, each.cell) for each in advice.tries][: len(promised)] == promised
        assert advice.tries[len(advice.bolder)] == advice.best
        assert not {name for each in advice.moves for name in (each.word, each.reply)} & {*refused}


def test_when_every_promised_word_is_refused_the_next_ones_come():
    settings = Settings(depth=1)
    shown = [each.word for each in advise_board(BOARD, settings).moves]
    later = advise_board(BOARD, settings, refused=shown).moves
    assert len({each.word for each in later} - set(shown)) == len(shown)


def test_an_unconfirmed_letter_is_left_out_of_the_position_but_stays_on_the_board():
    typed = BOARD.with_letter((1, 1), "Щ")
    reading = Reading(typed, ((0, 0),) * 4, (Doubt((1, 1), "Щ", (".",), Reason.UNCONFIRMED),))
    settings = Settings(depth=1, top=0)
    advice, plain = advise_board(typed, settings, reading), advise_board(BOARD, settings)
    assert advice.board == typed
    assert {(m.word, m.cell) for m in advice.moves} == {(m.word, m.cell) for m in plain.moves}


@pytest.mark.parametrize("depth", [1, 2, None])
@pytest.mark.parametrize("row", [1, 3])
def test_between_mirror_images_the_headline_takes_the_cells_that_are_not_in_doubt(depth, row):
    doubts = tuple(Doubt((row, column), ".", (), Reason.COVERED) for column in range(5))
    advice = advise_board(BOARD, Settings(depth=depth), Reading(BOARD, ((0, 0),) * 4, doubts))
    assert advice.best.cell[0] == 4 - row
    assert "safe" not in advice.to_json()


def test_bolder_moves_are_told_in_order_and_depth_1_has_no_key_for_them():
    analysis = Analysis((BEST,), depth=2, bolder=(move("ХАЛДА", 4),))
    advice = Advice(BOARD, analysis)
    assert str(explanation.try_first(advice)) == "Try ХАЛДА first; if it is refused, ФАЛДА."
    assert [each["word"] for each in advice.to_json()["bolder"]] == ["ХАЛДА"]
    plain = Advice(BOARD, replace(analysis, depth=1, bolder=()))
    assert (explanation.try_first(plain), "bolder" in plain.to_json()) == (None, False)


def test_the_text_of_a_warning_follows_the_language_and_codes_do_not():
    warning = BoardWarning(WarningCode.MIRRORED, Message("empty"))
    doubt = Doubt((0, 0), ".", (), Reason.STRUCK_OUT)
    reading = Reading(BOARD, ((0, 0),) * 4, (doubt,), warnings=(warning,))
    record = Advice(BOARD, Analysis(()), reading=reading).to_json(language=Language.RU)
    assert record["warnings"] == [{"code": "mirrored", "text": "пусто"}]
    assert record["doubtful"][0]["reason"] == "struck-out"


def test_each_reason_for_doubt_has_its_own_remedy():
    reasons = (explanation.doubt_reason(Doubt((0, 0), ".", (), reason)) for reason in Reason)
    assert len({translate(reason, Language.RU) for reason in reasons}) == len(Reason)


def test_a_word_links_to_its_entry_in_small_letters():
    assert explanation.wiktionary_url("ЁЖ") == "https://ru.wiktionary.org/wiki/%D1%91%D0%B6"
