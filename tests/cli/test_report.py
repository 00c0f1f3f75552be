"""What the terminal shows for a piece of advice."""

import re
from dataclasses import replace
from urllib.parse import quote

import pytest

from balda_vision.advice import Advice, advise_board
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.diagram import diagram
from balda_vision.cli.terminal.report import answer, report
from balda_vision.i18n import Language
from balda_vision.reading import BoardWarning, Doubt, Reading, Reason, WarningCode
from balda_vision.settings import Settings
from solver.board import Board
from solver.errors import Message
from solver.lexicon.dictionary import Dictionary, Tier
from solver.move import Analysis, Move
from tests.cli.conftest import POSITION

BOARD = Board.parse(POSITION)
CORNERS = ((0, 0), (500, 0), (500, 500), (0, 500))
WORDS = Dictionary.from_words(
    (word, Tier.COMMON) for word in ("МАСКА", "КАСКА", "КАСКАД", "МАССА", "ФА")
)
DOUBT = Doubt((3, 1), "К", ("Ж", "."))
CASCADE = Move("КАСКАД", "Д", (1, 4), ((3, 1), (2, 1), (2, 2), (2, 3), (2, 4), (1, 4)), 6)
MASS = Move("МАССА", "А", (3, 3), ((2, 0), (2, 1), (2, 2), (3, 2), (3, 3)), 5)


@pytest.fixture
def shown(capsys):
    def shown(advice):
        report(advice, Console())
        return capsys.readouterr().out

    return shown


def test_the_diagram_shows_the_path_the_new_letter_and_doubt():
    assert diagram(BOARD, CASCADE, [(1, 1)])[:8] == [
        "      1   2   3   4   5",
        "  1   ·   ·   ·   ·   ·",
        "",
        "  2   ·   Ф?  ·   ·  [Д]",
        "                      ↑",
        "  3   М   А → С → К → А",
        "          ↑",
        "  4   ·  (К)  С   ·   ·",
    ]


def test_crossing_diagonals_share_a_mark():
    move = Move("АГБВ", "В", (1, 0), ((0, 0), (1, 1), (0, 1), (1, 0)), 4)
    assert diagram(Board(("АБ.", ".Г.", "...")), move)[1:4] == [
        "  1  (А)  Б   ·",
        "        ╳ ↑",
        "  2  [В]  Г   ·",
    ]


def test_doubt_comes_with_its_remedies_and_a_move_that_avoids_it(shown):
    reading = Reading(BOARD, CORNERS, (DOUBT,))
    advice = advise_board(BOARD, Settings(depth=1), reading, dictionary=WORDS)
    text = shown(advice)
    assert "Doubtful cell 4,2: read as К, may be Ж (--set 4,2=Ж), empty (--set 4,2=.)" in text
    assert "crosses a doubtful cell. The best that does not: МАССА (+5)" in text
    assert advice.to_json()["safe"]["word"] == "МАССА"
    assert advice.to_json()["doubtful"] == [
        {"cell": [3, 1], "read": "К", "alternatives": ["Ж", "."], "reason": "unclear"}
    ]


def test_each_reason_for_doubt_is_given_once_after_its_cells(shown):
    covered = [Doubt((0, column), ".", (), Reason.COVERED) for column in (0, 1)]
    reading = Reading(BOARD, CORNERS, (covered[0], DOUBT, covered[1]))
    text = shown(Advice(BOARD, Analysis((MASS,)), reading=reading))
    assert [line[:18] for line in text.split("\n\n")[-2].splitlines()] == [
        "Doubtful cell 1,1:",
        "Doubtful cell 1,2:",
        "  Something covers",
        "Doubtful cell 4,2:",
        "  It is hard to re",
    ]


def test_a_letter_in_no_word_can_be_taken_off(shown):
    reading = Reading(BOARD, CORNERS, (Doubt((1, 1), "Ф", (), Reason.NO_WORD),))
    assert "may be empty (--set 2,2=.)" in shown(Advice(BOARD, Analysis(()), reading=reading))


def test_a_warning_stands_above_the_move_in_the_users_language(capsys):
    warning = BoardWarning(WarningCode.MIRRORED, Message("Revised"))
    advice = Advice(BOARD, Analysis((MASS,)), reading=Reading(BOARD, CORNERS, warnings=(warning,)))
    report(advice, Console(Language.RU))
    assert "Внимание: Уточнено\n\nЛучший ход: МАССА" in capsys.readouterr().out
    answer(advice, Console(Language.RU, json=True), "shot.png")
    assert '"warnings": [{"code": "mirrored", "text": "Уточнено"}]' in capsys.readouterr().out


def test_a_bolder_move_comes_first_with_its_letter_and_path(shown):
    assert (
        "Try КАСКАД first; if it is refused, МАССА.\n"
        "  КАСКАД (+6), Д in row 2, column 5; path 4,2 → 3,2 → 3,3 → 3,4 → 3,5 → 2,5\n\n"
        "Best move: МАССА"
    ) in shown(Advice(BOARD, Analysis((MASS,), bolder=(CASCADE,))))


def test_the_terminal_names_the_tries_in_order_and_draws_the_first(shown):
    others = (replace(MASS, word=word) for word in ("КАССА", "РАССА", "ТАССА"))
    advice = Advice(BOARD, Analysis((MASS, *others), bolder=(CASCADE,)))
    text = shown(advice)
    assert re.findall(r"(\w+) \(\+\d\).*; path", text) == [move.word for move in advice.tries]
    assert f"[{advice.bolder[0].letter}]" in text


def test_a_terminal_gets_links_that_move_no_text(shown, monkeypatch):
    advice = Advice(BOARD, Analysis((MASS, CASCADE)))
    plain = shown(advice)
    monkeypatch.setattr(Console, "colour", True)
    linked = shown(advice)
    assert f"\x1b]8;;https://ru.wiktionary.org/wiki/{quote('масса')}\x1b\\МАССА" in linked
    assert re.sub(r"\x1b(\[[0-9;]*m|\]8;;.*?\x1b\\)", "", linked).endswith(
        plain[plain.index("Best") :]
    )


def test_a_better_word_that_may_be_played_is_set_apart(shown):
    words = WORDS.amended(ban=["КАСКАД", "МАССА"], add=["ФАСА"])
    text = shown(advise_board(BOARD, Settings(depth=1), dictionary=words))
    assert "Best move: ФАСА" in text
    assert "If not yet played: КАСКА (+5)" in text
    assert "Taken as played: МАСКА" in text
    assert text.count("maybe played") == 2


@pytest.mark.parametrize(
    ("exact", "horizon"), [(True, "exact to the end"), (False, "4 moves ahead")]
)
def test_look_ahead_is_explained(shown, exact, horizon):
    best, longest = (
        replace(MASS, margin=1, reply="ФАКС"),
        replace(CASCADE, margin=-2, reply="ЭСТАКАДА"),
    )
    text = shown(Advice(BOARD, Analysis((best, longest), depth=4, exact=exact, longest=longest)))
    assert (
        "КАСКАД is longer than МАССА, but after the reply ЭСТАКАДА its margin is -2 against +1."
        in text
    )
    assert "1  МАССА        5  А       4,4   ФАКС          +1\n" in text
    assert horizon in text
