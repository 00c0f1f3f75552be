"""Advice as a record, and in words."""

from dataclasses import replace

import pytest

from balda_vision.advice import Advice
from balda_vision.hint import explanation
from balda_vision.i18n import Language, translate
from balda_vision.reading import BoardWarning, Doubt, Reading, Reason, WarningCode
from solver.board import Board
from solver.errors import Message
from solver.move import Analysis, Move

BOARD = Board.opening("БАЛДА")


def move(word, margin, letter="Я"):
    return Move(word, letter, (1, 1), ((1, 1),), len(word), margin=margin)


BEST = move("ФАЛДА", 3, "Ф")


@pytest.mark.parametrize(
    ("margins", "expected"),
    [
        ((3, 3, 2), ["АФ", "БАЛЛ"]),
        ((3, 3, 1), ["БАЛЛ", "САД"]),
        ((3, 3, None), ["БАЛЛ", "САД"]),
        ((None, None, None), ["БАЛЛ", "САД"]),
    ],
)
def test_a_fallback_in_the_same_cell_comes_first_only_between_near_equals(margins, expected):
    others = map(move, ["БАЛЛ", "САД", "АФ"], margins, "ЛСФ")
    advice = Advice(BOARD, Analysis((BEST, *others)))
    assert [each.word for each in advice.fallbacks(BEST)] == expected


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
