"""The program as a process: its help, language, encoding, signals and start-up."""

import os
import pty
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from unittest.mock import Mock

import pytest

from balda_vision import __version__
from balda_vision.cli import app
from balda_vision.cli.app import COMMANDS
from tests.cli.conftest import POSITION, PROGRAM, ROWS, spawn


def test_help_names_every_command(run):
    for arguments in ([], ["--help"], ["-h"], ["help"]):
        result = run(*arguments)
        assert result.code == 0
        assert all(f"  {name} " in result.out for name in COMMANDS)


@pytest.mark.parametrize(("typed", "meant"), [("docter", "doctor"), (POSITION, "solve")])
def test_a_misspelt_or_forgotten_command_is_suggested(run, typed, meant):
    result = run(typed)
    assert result.code == 2
    assert f"Did you mean `balda-vision {meant}`?" in result.err


def test_help_may_come_before_a_command(run):
    assert run("help", "solve") == run("-h", "solve") == run("solve", "--help")


def test_options_may_come_before_the_command(run):
    assert run("--top", 1, "--json", "--depth=1", "solve", POSITION).words == ["КАСКАД"]


@pytest.mark.parametrize("arguments", [["-o", "check", "a.png"], ["a.png", "check"]])
def test_a_value_or_a_later_file_named_like_a_command_is_not_one(run, arguments):
    assert run(*arguments).err.startswith("There is no file a.png.")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["doctor", "extra"], "Уберите: extra"),
        (["solve", POSITION, "--depth"], "После --depth нужно значение"),
        (["solve", POSITION, "--json=1"], "--json пишется без значения"),
        (["solve", POSITION, "--dept", 2], "Похожие: --depth"),
        (["solve", POSITION, "-z"], "Параметра -z нет"),
        (["solve"], "Не указан аргумент BOARD"),
        (["serve", "--port", 65536], "--port должен быть от 0 до 65535"),
        (["words", "list", "кот"], "слова не нужны"),
    ],
)
def test_a_usage_mistake_is_explained_in_russian(run, arguments, cause):
    result = run("--lang", "ru", *arguments)
    assert result.code == 2
    assert cause in result.err


def test_version(run):
    assert run("--version").out == f"balda-vision {__version__}\n"


def test_lang_translates_help_results_and_errors_but_not_json_keys(run):
    assert "Сколько ходов" in run("solve", "--help", "--lang=ru").out
    assert "Лучший ход: КАСКАД" in run("--lang", "ru", "solve", POSITION, "--depth", 1).out
    failure = run("--lang", "ru", "--json", "--top", "many").record
    assert (failure["exit"], failure["error"][:21]) == (2, "Для --top нужно число")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["solve", "missing.txt"], "нет такого файла или папки"),
        (["solve", POSITION, "--dictionary", "."], "это папка"),
        (["check", "file/folder"], "на месте нужной папки лежит файл"),
        (["x" * 5000], "слишком длинное имя"),
    ],
)
def test_the_system_s_reasons_are_translated(run, arguments, cause):
    Path("file").touch()
    assert cause in run("--lang", "ru", *arguments).err


def test_output_is_utf8_in_the_language_of_the_locale():
    result = spawn(
        "solve", POSITION, "--depth", "1", LC_ALL="ru_RU.CP1251", PYTHONIOENCODING="ascii"
    )
    assert "Лучший ход: КАСКАД" in result.out
    assert "\x1b" not in result.out


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_a_terminal_gets_colour_unless_it_is_turned_off(no_color, coloured):
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "xterm", "NO_COLOR": no_color}
    command = [*PROGRAM, "solve", POSITION, "--depth", "1", "--top", "1"]
    subprocess.run(command, stdout=theirs, env=environment, check=True)
    shown = os.read(ours, 4096)
    os.close(ours)
    os.close(theirs)
    assert (b"\x1b[" in shown) == coloured


def test_a_file_name_cannot_drive_the_terminal(run):
    result = run("\x1b[2Jshot.png", "--json")
    assert "\\x1b[2Jshot.png" in result.err
    assert result.record["source"] == "\x1b[2Jshot.png"


def test_a_closed_pipe_is_no_error():
    reading_end, writing_end = os.pipe()
    os.close(reading_end)
    command = [*PROGRAM, "solve", POSITION, "--depth", "1"]
    done = subprocess.run(command, stdout=writing_end, stderr=subprocess.PIPE)
    os.close(writing_end)
    assert (done.returncode, done.stderr) == (0, b"")


def test_ctrl_c_exits_130_without_a_traceback():
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    command = [*PROGRAM, "missing.png", "-"]
    with subprocess.Popen(command, **pipes) as process:
        assert b"missing.png" in process.stderr.readline()  # Now it waits for standard input.
        process.send_signal(signal.SIGINT)
        with suppress(subprocess.TimeoutExpired):
            process.wait(5)
        process.send_signal(signal.SIGINT)  # Python misses one that comes just as a read begins.
        assert process.wait(60) == 130
        assert process.stderr.read() == b""


def test_help_and_typed_boards_import_no_heavy_library():
    script = (
        "import sys; from balda_vision.cli.app import run\n"
        f"run(['--help']); run(['solve', '{'/'.join(ROWS)}', '--depth', '1'])\n"
        "sys.exit(str({'cv2', 'numpy', 'pydantic', 'rich', 'starlette'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True).stderr == b"set()\n"


def test_on_windows_the_home_folder_and_patterns_are_expanded(monkeypatch, tmp_path):
    (tmp_path / "a.png").touch()
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setattr(sys, "argv", ["balda-vision", "~/*.png", "-o", "~/out"])
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        arguments = app._arguments()
    assert arguments == [f"{tmp_path}/a.png", "-o", f"{tmp_path}/out"]


def test_a_windows_console_is_told_to_show_colour(monkeypatch):
    colorama = Mock()
    with monkeypatch.context() as patch:
        patch.setitem(sys.modules, "colorama", colorama)
        patch.setattr(sys, "platform", "win32")
        app._prepare_output()
    colorama.just_fix_windows_console.assert_called_once()
