import os
import pty
import sys
import termios
from dataclasses import replace
from queue import SimpleQueue
from unittest.mock import Mock, call

import pytest

from balda_vision.advice import advise_board
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.keyboard import listen_to_keys, read_windows_keys
from balda_vision.cli.terminal.watch_keys import WatchKeys
from balda_vision.game.events import Corrected, Marked, Passed, TurnClaimed
from balda_vision.settings import Settings
from balda_vision.watch.events import Hint
from tests.watch.games import AFTER_KASKA, OPENING


def commands_after(typed, board=OPENING, entered=None, bolder=(), **options):
    """What the keys ask of the coach, and the advice that they were pressed on."""
    coach = Mock()
    keys = WatchKeys(Mock(tell=lambda command: command(coach), stop=coach.stop), Console())
    advice = advise_board(board, Settings(depth=1, **options))
    advice = replace(advice, analysis=replace(advice.analysis, bolder=bolder))
    keys.offer(Hint(advice, shot=None, summary=None, entered=entered, passed_over=("АДОНИС",)))
    for key in typed:
        keys.press(key)
    return coach.mock_calls, advice


@pytest.mark.parametrize("typed", ["rpmshuq", "RPMSHUQ", "кзьыргй"])
def test_keys_work_in_either_layout(typed):
    commands, advice = commands_after(typed)
    word = advice.best.word
    assert commands == [
        call.refuse(word, over_yo=False),
        call.tell(Marked(word)),
        call.tell(TurnClaimed(True)),
        call.tell(Passed()),
        call.take_anyway(),
        call.undo(),
        call.stop(),
    ]


def test_key_answers_the_question_about_a_hint_that_was_passed_over(capsys):
    assert commands_after("b")[0] == [call.refuse("АДОНИС")]
    assert "Did your app refuse АДОНИС?" in capsys.readouterr().err


def test_refusal_means_the_word_to_try_first(capsys):
    bolder = advise_board(OPENING, Settings(depth=1)).moves[3:5]
    assert commands_after("r", bolder=bolder)[0] == [call.refuse(bolder[0].word, over_yo=False)]
    assert f"refused {bolder[0].word}" in capsys.readouterr().err


def test_played_means_the_word_offered_if_not_yet_played(tmp_path, capsys):
    words = tmp_path / "words.txt"
    words.write_text("маска\nкаска\nмат\n", encoding="utf-8")
    commands, _ = commands_after("p", AFTER_KASKA, dictionary=words)
    assert commands == [call.tell(Marked("КАСКА"))]
    assert "[p] КАСКА" in capsys.readouterr().err


def test_keys_mean_the_word_being_entered():
    move = advise_board(OPENING, Settings(depth=1)).best
    commands, _ = commands_after("rp", OPENING.with_letter(move.cell, move.letter), entered=move)
    assert commands == [call.refuse(move.word, over_yo=False), call.tell(Marked(move.word))]


@pytest.mark.parametrize("entry", ["42к\n", "4 2 К\r", "4,2=K\n", "45\x7f2к\n"])
def test_correction_as_people_type_it(entry):
    assert commands_after("c" + entry)[0] == [call.tell(Corrected((3, 1), "К"))]


@pytest.mark.parametrize(
    ("entry", "note"),
    [("42к\x1b", ""), ("\n", ""), ("rq\n", "Cannot understand")],
)
def test_abandoned_or_bad_correction_changes_nothing(entry, note, capsys):
    assert commands_after("c" + entry + "m")[0] == [call.tell(TurnClaimed(True))]
    assert note in capsys.readouterr().err


def test_unix_terminal_gives_keys_without_enter_and_is_restored(monkeypatch):
    keyboard, terminal = pty.openpty()
    before, pressed = termios.tcgetattr(terminal), SimpleQueue()
    with os.fdopen(terminal, encoding="utf-8") as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        with listen_to_keys(pressed.put):
            os.write(keyboard, "r\x1b[C\x1bOPж".encode())  # The arrow and F1 are not c and p.
            assert [pressed.get(timeout=30) for _ in range(2)] == ["r", "ж"]
        assert termios.tcgetattr(terminal) == before
    os.close(keyboard)


def test_windows_special_keys_are_dropped():
    waiting = list("r\xe0Mж\0R")
    assert read_windows_keys(lambda: bool(waiting), lambda: waiting.pop(0)) == "rж"
