"""`adb` and `--watch` from end to end: the real adb client and reader, and a fake phone."""

import json
import os
import signal
import subprocess
import sys
import threading
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path

import pytest
from PIL import Image, ImageDraw

from balda_vision.cli.app import run
from balda_vision.settings import Settings
from balda_vision.sources.android.device import Device
from balda_vision.watch.watcher import Watcher
from dictionaries import load_dictionary
from samples.generator.apps.screens import draw_screen
from solver.board import parse_position
from tests.picture.pictures import encode, patches
from tests.sources.fake_adb import Phone
from tests.watch.games import AFTER_FAKS, AFTER_KASKA, random_game

ROOT = Path(__file__).parents[2]
SHARED_GAMES = ROOT.parent / "shared/pictures/games"
PROGRAM = (sys.executable, "-m", "balda_vision")
SKIN = 4  # A phone that lists the played words.


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@cache
def screen(board, used=(), file_format="PNG"):
    return encode(draw_screen(board, SKIN, used).image, file_format)


def run_json(capsys, *arguments):
    code = run(["adb", "--json", "--depth", "1", *arguments])
    return code, json.loads(capsys.readouterr().out)


def test_shot_and_hint_are_kept_and_never_overwritten(connect, capsys, folder):
    connect(Phone(serial="A1"), Phone(screen(AFTER_FAKS), serial="B2"))
    for _ in range(2):
        code, record = run_json(capsys, "-s", "B2")
        assert (code, record["board"]) == (0, list(AFTER_FAKS.rows))
        assert Path(record["source"]).read_bytes() == screen(AFTER_FAKS)
        assert record["image"] == record["source"].replace(".png", ".hint.png")
    assert len(list(folder.iterdir())) == 4


def test_latest_keeps_its_format(connect, capsys, folder):
    saved = folder / "sdcard/DCIM/Screenshots/Screenshot 1.jpg"
    saved.parent.mkdir(parents=True)
    saved.write_bytes(screen(AFTER_FAKS, file_format="JPEG"))
    connect(Phone(sdcard=folder / "sdcard"))
    code, record = run_json(capsys, "--latest")
    assert (code, record["board"]) == (0, list(AFTER_FAKS.rows))
    assert Image.open(record["image"]).format == "JPEG"


def test_screen_without_a_board_is_exit_3_and_is_kept(connect, capsys):
    connect(Phone(encode(patches())))
    code, record = run_json(capsys)
    assert code == record["exit"] == 3
    assert Path(record["source"]).exists()


def test_the_display_with_the_board_is_taken_and_kept(connect, capsys, folder):
    connect(Phone(displays={"1": encode(patches()), "2": screen(AFTER_FAKS)}))
    code, record = run_json(capsys, "--no-image")
    assert (code, record["board"]) == (0, list(AFTER_FAKS.rows))
    assert [path.read_bytes() for path in folder.iterdir()] == [screen(AFTER_FAKS)]


@pytest.mark.parametrize("arguments", [[], ["--latest"], ["--watch"]])
def test_device_failure_is_exit_4(connect, capsys, folder, arguments):
    connect(Phone(serial="A1"), Phone(serial="B2"))
    code, record = run_json(capsys, *arguments)
    assert code == record["exit"] == 4
    assert "--serial" in record["error"]
    assert not list(folder.iterdir())


def test_a_device_failure_does_not_read_as_adb_s_own_output(connect, capsys):
    connect(Phone(error="device offline"))
    assert run(["adb"]) == 4
    assert capsys.readouterr().err.startswith("The phone is offline.")


def test_watch_and_latest_do_not_go_together(capsys):
    assert run_json(capsys, "--watch", "--latest")[0] == 2


def test_screencap_can_be_piped_in_with_a_foldables_warning(connect):
    connect(Phone(displays={"1": screen(AFTER_FAKS)}))
    shot = subprocess.run(["adb", "exec-out", "screencap", "-p"], capture_output=True).stdout
    command = [*PROGRAM, "-", "--json", "--depth", "1"]
    output = subprocess.check_output(command, input=shot, cwd=ROOT)
    assert json.loads(output)["board"] == list(AFTER_FAKS.rows)


@contextmanager
def watching(*arguments):
    """Run the real command, and at the end press Ctrl-C. Yields its lines of output."""
    with subprocess.Popen(
        [*PROGRAM, *arguments, "--watch"],
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        guard = threading.Timer(180, process.kill)
        guard.start()
        try:
            assert "Watching" in process.stderr.readline()
            yield process.stdout
            process.send_signal(signal.SIGINT)
            assert process.stdout.read() == ""
            assert "Traceback" not in process.stderr.read()
            assert process.wait() == 130
        finally:
            guard.cancel()
            process.kill()


def replay(connect, screens):
    """Show each screen for a few captures, whatever the command does, and return its hints."""
    frames = [frame for frame in screens for _ in range(3)]
    connect(Phone(lambda: frames.pop(0) if len(frames) > 1 else frames[0]))
    with watching("adb", "--json") as lines:
        return [json.loads(next(lines)) for _ in screens]


def assert_no_played_word_is_offered(hints, words):
    for count, hint in enumerate(hints, start=1):
        sure = {move["word"] for move in hint["moves"] if not move["maybe_played"]}
        assert hint["moves"][0]["word"] in sure
        assert not sure & set(words[:count])


def test_generated_game_gives_one_hint_a_move(connect, folder):
    boards, words = random_game(load_dictionary(yo=False), seed=1, length=4)
    hints = replay(connect, [screen(*frame) for frame in zip(boards[1:], zip(words), strict=True)])
    assert [hint["board"] for hint in hints] == [list(board.rows) for board in boards[1:]]
    assert_no_played_word_is_offered(hints, words)
    assert [path.name for path in folder.iterdir()] == ["balda-watch.hint.png"]


def test_folder_gives_one_hint_a_picture_and_none_for_its_own(folder):
    boards, words = random_game(load_dictionary(yo=False), seed=1, length=4)
    Path("old.png").write_bytes(screen(AFTER_FAKS))
    with watching(".", "--json", "-o", "latest.png") as lines:
        for count in (1, 2):
            Path(f"{count}.part").write_bytes(screen(boards[count], tuple(words[:count])))
            Path(f"{count}.part").rename(f"{count}.png")
            hint = json.loads(next(lines))
            assert (hint["source"], hint["board"]) == (f"{count}.png", list(boards[count].rows))
            with Image.open(hint["image"]) as drawn, Image.open(hint["source"]) as taken:
                assert drawn.height > taken.height
    assert (hint["score"], hint["over"]) == ([len(words[0]), len(words[1])], False)


@pytest.mark.parametrize("arguments", [[], ["a.png"], [".", "."], ["-"], ["missing"]])
def test_watch_needs_one_folder(capsys, arguments):
    assert run([*arguments, "--watch"]) == 2
    assert "folder" in capsys.readouterr().err


def test_a_pop_up_over_empty_cells_is_waited_out(connect):
    scene = draw_screen(AFTER_KASKA, SKIN, ())
    covered = scene.image.copy()
    (left, top), _, (right, _), _ = scene.corners
    side = (right - left) / 5
    box = (left + 2.2 * side, top - 0.3 * side, right + 0.1 * side, top + 1.8 * side)
    ImageDraw.Draw(covered).rounded_rectangle(box, side / 3, "orchid")
    phone = connect(Phone(encode(scene.image))).phone
    with closing(Watcher(Device(), Settings(depth=1)).events()) as events:
        assert next(events).advice.board == AFTER_KASKA
        phone.screen = encode(covered)
        assert next(events).picture
        phone.screen = screen(AFTER_FAKS)
        hint = next(events)
    assert (hint.advice.board, hint.advice.doubtful, hint.change) == (AFTER_FAKS, (), "grown")


@pytest.mark.skipif(not SHARED_GAMES.is_dir(), reason="needs ../shared")
@pytest.mark.parametrize("game", ["with-word-list", "without-word-list"])
def test_recorded_game_gives_exactly_eight_hints(connect, game):
    shots = sorted((SHARED_GAMES / game).glob("*.png"))
    labels = [parse_position(shot.with_suffix(".txt").read_text("utf-8")) for shot in shots]
    moves = json.loads((SHARED_GAMES / game / "moves.json").read_text("utf-8"))["moves"]
    hints = replay(connect, [shot.read_bytes() for shot in shots])
    assert len(hints) == 8
    assert [hint["board"] for hint in hints] == [list(label.board.rows) for label in labels]
    assert_no_played_word_is_offered(hints, [move["word"] for move in moves])
