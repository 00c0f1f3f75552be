"""The app is learnt from the words that it took and refused."""

import pytest

from solver.board import Board
from solver.lexicon.dictionary import Tier, Vocabulary
from solver.lexicon.odds import Odds
from solver.search.analysis import analyse
from tests.solver.oracle import EVERYDAY, RARE, STANDARD, unsure_dictionary

BOARD = Board.parse("ЪАС/КОТ/ЪЪ.")
EVERYDAY_WORDS = [f"Ч{letter}" for letter in "АБВГДЕЖЗИК"]
STANDARD_WORDS = [f"Щ{letter}" for letter in "АБВГДЕЖЗИК"]
RARE_WORDS = [f"Ш{letter}" for letter in "АБВГДЕЖЗИК"]
WORDS = unsure_dictionary(
    {
        EVERYDAY: ["КОТ", "СТО", *EVERYDAY_WORDS],
        STANDARD: ["КОТА", *STANDARD_WORDS],
        RARE: ["ОАСТЫ", *RARE_WORDS],
        (Tier.RARE, Odds(-6, -6)): ["КОАСТИ"],
    }
)
IN_A_WIDE_APP, IN_A_NARROW_APP = ["ОАСТЫ", "КОТА"], ["СТО"]


def offers(add=(), ban=(), **options):
    analysis = analyse(BOARD, WORDS.amended(add, ban), suspects=(), **options)
    return [move.word for move in (*analysis.bolder, analysis.moves[0])]


def test_with_no_evidence_a_rare_word_is_tried_first_but_never_a_hopeless_one():
    assert offers() == IN_A_WIDE_APP


def test_everyday_words_show_a_narrow_app_only_beside_a_refusal():
    assert "КОТА" in offers(used=EVERYDAY_WORDS)
    assert "КОТА" in offers(ban=RARE_WORDS[:1])
    assert offers(used=EVERYDAY_WORDS, ban=RARE_WORDS[:1]) == IN_A_NARROW_APP


@pytest.mark.parametrize(
    "refused", [STANDARD_WORDS[:2], RARE_WORDS[:3], STANDARD_WORDS + RARE_WORDS]
)
def test_refusals_show_a_narrow_app(refused):
    assert offers(ban=refused) == IN_A_NARROW_APP


@pytest.mark.parametrize(
    "evidence",
    [{"used": RARE_WORDS[:4]}, {"used": ["ЫЫ", "ЭЭ", "ЮЮ", "ЯЯ"]}, {"add": RARE_WORDS[:3]}],
)
def test_rare_words_that_the_app_took_outweigh_many_old_refusals(evidence):
    assert offers(ban=RARE_WORDS[4:] + STANDARD_WORDS[:1], **evidence)[0] == "ОАСТЫ"


def test_a_saved_word_is_sure_in_any_app():
    assert offers(add=["КОАСТИ"], ban=STANDARD_WORDS) == ["КОАСТИ"]


@pytest.mark.parametrize(
    ("options", "headline"),
    [
        ({"words": Vocabulary.COMMON}, "СТО"),
        ({"words": Vocabulary.ALL, "ban": STANDARD_WORDS}, "КОАСТИ"),
        ({"depth": 1, "ban": STANDARD_WORDS}, "КОТА"),
    ],
)
def test_what_the_user_asks_for_leaves_no_bolder_move(options, headline):
    assert offers(**options) == [headline]


def test_a_recent_loan_is_offered_and_tried_first_but_is_no_headline():
    words = unsure_dictionary({EVERYDAY: ["СТО"], (Tier.STANDARD, Odds(-1, -3)): ["ОАСТЫ"]})
    analysis = analyse(BOARD, words, suspects=())
    assert [move.word for move in (*analysis.bolder, *analysis.moves)] == ["ОАСТЫ", "СТО", "ОАСТЫ"]
    assert analyse(BOARD, words, depth=1).moves[0].word == "ОАСТЫ"
