"""`balda-vision check`, and the judging behind it."""

from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from balda_vision.cli.terminal.check_report import report_check
from balda_vision.cli.terminal.console import Console
from balda_vision.evaluation import Case, Outcome, summarise
from balda_vision.reading import BoardWarning, Doubt, Reading, WarningCode
from solver.board import Board
from solver.errors import Message
from tests.cli.conftest import POSITION, ROWS

QUICK = ("--ocr", "builtin", "--no-read-used", "--jobs", 1)
CORNERS = ((0, 0), (1, 0), (1, 1), (0, 1))


@pytest.fixture
def folder(screen):
    """One board labelled rightly, one wrongly, one picture with no board and one with no label."""
    for name, label in (("right", POSITION), ("wrong", POSITION.replace("Ф", "Л")), ("bare", None)):
        Path(f"{name}.png").write_bytes(screen)
        if label:
            Path(f"{name}.txt").write_text(label, encoding="utf-8")
    Image.new("RGB", (300, 300), "white").save("blank.png")
    Path("blank.txt").write_text("No board\r\n")
    return "."


def test_a_miss_is_shown_expected_beside_read(run, folder):
    result = run("check", folder, *QUICK)
    lines = [" ".join(line.split()) for line in result.out.splitlines()]
    assert result.code == 1
    assert lines[0] == "wrong.png: SILENTLY WRONG"
    assert ". Л . . . . Ф . . . 2,2: Л→Ф" in lines
    assert {"Boards exact 2 of 3 (66.7%)", "Letters right 15 of 16 (93.8%)"} <= set(lines)
    assert result.err == "Skipped bare.png: it has no label.\n"


def test_parallel_json_keeps_the_order_and_min_sets_the_bar(run, folder):
    result = run("check", folder, *QUICK, "--jobs", 2, "--min", 0.6, "--json")
    record = result.record
    assert (result.code, record["total"], record["exact"], record["silently_wrong"]) == (0, 3, 2, 1)
    assert [(each["source"], each["board"]) for each in record["pictures"]] == [
        ("blank.png", None),
        ("right.png", ROWS),
        ("wrong.png", ROWS),
    ]


def test_a_broken_file_does_not_pass_for_no_board(run):
    Path("empty.png").touch()
    Path("empty.txt").write_text("no board")
    assert run("check", ".", *QUICK, "--json").record["exact"] == 0


def test_no_label_a_bad_label_or_a_bad_option_is_exit_2(run, shot):
    assert run("check", ".").code == 2
    assert run("check", "missing").code == 2
    assert "from 0 to 1" in run("check", ".", "--min", 95).err
    Path("shot.txt").write_text("../...")
    assert "Bad label shot.txt: Line 1" in run("check", ".").err


def outcome(label, read, doubtful=(), listed=(), used=()):
    doubts = tuple(Doubt(cell, "?", ()) for cell in doubtful)
    reading = read and Reading(Board.parse(read), CORNERS, doubts, used)
    return Outcome(Case(Path("x.png"), label and Board.parse(label), listed), reading)


@pytest.mark.parametrize(
    ("label", "read", "doubtful", "silent"),
    [
        ("КОТ", "КОТ", [], False),
        ("КОТ", "КИТ", [], True),
        ("КОТ", "КИТ", [(1, 0)], True),
        ("КОТ", "КИЛ", [(1, 1)], False),
        ("КОТ", "А../КОТ/...", [], True),
        ("КОТ", "КОТЫ", [], True),
        ("КОТ", None, [], False),
        (None, "КОТ", [], True),
    ],
)
def test_silently_wrong_means_no_wrong_cell_is_in_doubt(label, read, doubtful, silent):
    assert outcome(label, read, doubtful).silently_wrong == silent


def test_played_words_and_doubt_are_counted_beside_board_accuracy():
    summary = summarise(
        [
            outcome("КОТ", "КОТ", [(1, 1)], listed=("ТОК", "КОМ"), used=("ТОК", "ТОМ")),
            outcome("КОТ", None, listed=("ТОК",)),
        ]
    )
    assert (summary.exact, summary.exact_with_doubt, summary.letters_doubtful) == (1, 1, 1)
    assert (summary.letters_right, summary.letters) == (3, 6)
    assert (summary.used_found, summary.used_labelled, summary.used_unlabelled) == (1, 3, 1)


def test_a_warning_is_shown_even_for_a_right_board(capsys):
    right = outcome("КОТ", "КОТ")
    warnings = (BoardWarning(WarningCode.MIRRORED, Message("It is mirrored.")),)
    warned = replace(right, reading=replace(right.reading, warnings=warnings))
    report_check([warned], 0, Console())
    assert capsys.readouterr().out.startswith("x.png: Warning: It is mirrored.")
    report_check([warned], 0, Console(json=True))
    assert '"warnings": [{"code": "mirrored"' in capsys.readouterr().out
