"""The app is learnt from the words that it took and refused."""

import pytest

from solver.board import Board
from solver.lexicon.dictionary import Dictionary, Grade, Vocabulary
from solver.search.analysis import analyse

BOARD = Board.parse("ЪАС/КОТ/ЪЪ.")
EVERYDAY = [f"Ч{letter}" for letter in "АБВГДЕЖЗИК"]
STANDARD = [f"Щ{letter}" for letter in "АБВГДЕЖЗИК"]
RARE = [f"Ш{letter}" for letter in "АБВГДЕЖЗИК"]
WORDS = Dictionary.from_grades(
    {
        Grade.EVERYDAY: ["КОТ", "СТО", *EVERYDAY],
        Grade.STANDARD: ["КОТА", *STANDARD],
        Grade.RARE: ["ОАСТЫ", *RARE],
        Grade.FRINGE: ["КОАСТИ"],
    }
)


def offers(add=(), ban=(), **options):
    analysis = analyse(BOARD, WORDS.amended(add, ban), suspects=(), **options)
    return [move.word for move in (*analysis.bolder, analysis.moves[0])]


def test_with_no_evidence_a_rare_word_is_tried_first_but_never_one_from_the_fringe():
    assert offers() == ["ОАСТЫ", "КОТА"]


def test_everyday_words_show_a_narrow_app_only_beside_a_refusal():
    assert offers(used=EVERYDAY) == offers(ban=RARE[:1]) == ["ОАСТЫ", "КОТА"]
    assert offers(used=EVERYDAY, ban=RARE[:1]) == ["СТО"]


@pytest.mark.parametrize("refused", [STANDARD[:2], RARE[:4], STANDARD + RARE])
def test_refusals_show_a_narrow_app(refused):
    assert offers(ban=refused) == ["СТО"]


@pytest.mark.parametrize(
    "evidence", [{"used": RARE[:3]}, {"used": ["ЫЫ", "ЭЭ"]}, {"add": RARE[:3]}]
)
def test_rare_words_that_the_app_took_outweigh_many_old_refusals(evidence):
    assert offers(ban=RARE[3:] + STANDARD[:2], **evidence) == ["ОАСТЫ", "КОТА"]


@pytest.mark.parametrize(
    ("options", "headline"),
    [
        ({"words": Vocabulary.COMMON}, "СТО"),
        ({"words": Vocabulary.ALL, "ban": STANDARD}, "КОАСТИ"),
        ({"depth": 1, "ban": STANDARD}, "КОТА"),
    ],
)
def test_what_the_user_asks_for_leaves_no_bolder_move(options, headline):
    assert offers(**options) == [headline]


def test_a_recent_loan_is_offered_and_tried_first_but_is_no_headline():
    words = Dictionary.from_grades({Grade.EVERYDAY: ["СТО"], Grade.UNLISTED: ["ОАСТЫ"]})
    analysis = analyse(BOARD, words, suspects=())
    assert [move.word for move in (*analysis.bolder, *analysis.moves)] == ["ОАСТЫ", "СТО", "ОАСТЫ"]
    assert analyse(BOARD, words, depth=1).moves[0].word == "ОАСТЫ"
