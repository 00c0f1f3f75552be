import gc
import threading
import tracemalloc
from contextlib import ExitStack, closing
from itertools import chain, count, repeat

import pytest

from balda_vision.errors import ToolError
from balda_vision.game.events import Corrected, TurnClaimed
from balda_vision.settings import Correction, Ocr, Settings
from balda_vision.sources.android.device import Device
from balda_vision.watch.events import Resumed
from balda_vision.watch.watcher import Watcher
from tests.plain_screen import plain_screen
from tests.sources.fake_adb import Phone
from tests.watch.games import (
    AFTER_FAKS,
    AFTER_KASKA,
    OPENING,
    OTHER_GAME,
    TYPED,
    read_sketch,
    shot_of,
    sketch,
)

PATIENCE = 60


@pytest.fixture
def watch():
    """Return a function that starts a watcher. One that falls silent is stopped, not waited for."""
    with ExitStack() as stack:

        def start(device=None):
            watcher = Watcher(device or Device(), Settings(depth=1), read=read_sketch, pause=0)
            guard = threading.Timer(PATIENCE, watcher.stop)
            guard.start()
            stack.callback(guard.cancel)
            return watcher, stack.enter_context(closing(watcher.events()))

        yield start


def showing(*boards):
    """A phone that shows one board for each capture, and then stays on the last."""
    return Phone(map(sketch, chain(boards, repeat(boards[-1]))).__next__)


def test_one_hint_for_each_position_through_all_that_happens(connect, watch, monkeypatch):
    # After a capture that a busy machine has held up, one frame would be enough.
    monkeypatch.setattr("balda_vision.watch.frames.SLOW_CAPTURE", PATIENCE)
    script = [OPENING] * 3 + [TYPED, None] + [AFTER_KASKA] * 2  # An animation.
    script += [TYPED] * 2 + [AFTER_KASKA] * 2  # A letter typed and taken back.
    script += [None] * 2 + [AFTER_KASKA] * 2  # A menu.
    script += [AFTER_FAKS] * 2 + [OTHER_GAME]  # A missed move, and a new game.
    connect(showing(*script))
    _, events = watch()
    *hints, waiting, resumed, leap, new = (next(events) for _ in range(8))
    assert [hint.advice.board for hint in hints] == [OPENING, AFTER_KASKA, TYPED, AFTER_KASKA]
    assert "No board" in str(waiting.reason)
    assert resumed == Resumed()
    assert (leap.advice.board, new.advice.board) == (AFTER_FAKS, OTHER_GAME)
    assert [hint.change == "new-game" for hint in (*hints, leap, new)] == [False] * 5 + [True]


@pytest.mark.parametrize("error", ["no devices/emulators found", "more than one device/emulator"])
def test_game_outlives_a_pulled_cable_or_a_second_phone(connect, watch, error):
    phone = connect(Phone(sketch(OPENING))).phone
    watcher, events = watch()
    next(events)
    watcher.tell(lambda coach: coach.tell(TurnClaimed(True)))
    assert next(events).summary.my_turn
    phone.error = error
    assert "connected" in str(next(events).reason)
    phone.screen, phone.error = sketch(AFTER_KASKA), None
    hint = next(events)
    assert (hint.advice.board, hint.summary.my_turn, hint.change == "new-game") == (
        AFTER_KASKA,
        False,
        False,
    )
    assert "Opponent" in str(hint.advice.banner)


def test_phone_may_be_plugged_in_after_the_start(connect, watch):
    fake = connect()
    _, events = watch()
    assert "USB debugging" in str(next(events).reason)
    fake.phones.append(Phone(sketch(OPENING)))
    assert next(events).advice.board == OPENING


def test_several_phones_at_the_start_need_a_serial(connect, watch):
    connect(Phone(serial="A1"), Phone(serial="B2"))
    with pytest.raises(ToolError, match="--serial"):
        next(watch()[1])


def test_commands_and_stop_work_while_adb_hangs(connect, watch):
    fake = connect(Phone(sketch(OPENING)))
    watcher, events = watch(Device(timeout=600))
    next(events)
    fake.phone.hangs = True
    watcher.tell(lambda coach: coach.tell(Corrected((2, 0), "К")))
    assert next(events).advice.board.rows[2] == "КАСКА"
    threading.Thread(target=lambda: fake.hanging.wait(PATIENCE) and watcher.stop()).start()
    assert list(events) == []
    assert fake.hanging.is_set()


def test_game_is_followed_from_one_display_to_another(connect, watch):
    phone = connect(Phone(displays={"1": sketch(None)})).phone
    _, events = watch()
    assert "No board" in str(next(events).reason)
    phone.displays = {"1": sketch(None), "2": sketch(None, clock=1), "3": sketch(OPENING)}
    assert next(events).shot.display == "3"
    phone.displays["3"] = sketch(AFTER_KASKA)
    assert next(events).advice.board == AFTER_KASKA
    phone.displays = {"1": sketch(None)}  # The app is closed, and its display goes with it.
    assert "No board" in str(next(events).reason)
    phone.displays = {"1": sketch(None), "4": sketch(AFTER_FAKS)}
    hint = next(events)
    assert (hint.advice.board, hint.change == "new-game") == (AFTER_FAKS, False)


def test_sightings_come_with_no_search(connect, monkeypatch):
    monkeypatch.delattr("balda_vision.watch.coach.advise")
    connect(showing(OPENING, OPENING, AFTER_KASKA))
    with closing(Watcher(Device(), Settings(), read=read_sketch, pause=0).sightings()) as sightings:
        assert next(sightings).reading.board == OPENING
        second = next(sightings)
    assert "КАСКА" in second.game.summary.suspects


class RestlessDevice:
    """Stands in for adb, to be quick: each frame is new, and every 30th brings another board."""

    def __init__(self):
        self.frames = count()
        self.boards = [OPENING, AFTER_KASKA, TYPED, None, AFTER_FAKS, OTHER_GAME]

    def next_shot(self):
        self.frame = next(self.frames)
        board = self.boards[self.frame // 30 % len(self.boards)]
        return shot_of(board, clock=self.frame, size=(100, 100))

    def report(self, shot, has_board):
        pass

    def close(self):
        pass


def test_memory_is_flat_over_hundreds_of_frames(watch):
    device = RestlessDevice()
    _, events = watch(device)

    def memory_at(frame):
        while next(events) and device.frame < frame:
            pass
        gc.collect()
        return tracemalloc.get_traced_memory()[0]

    memory_at(60)
    tracemalloc.start()
    try:
        early, late = memory_at(180), memory_at(720)
    finally:
        tracemalloc.stop()
    assert late - early < 200_000  # One frame takes 30,000 bytes.


def test_set_under_debug_stays_out_of_the_next_game(connect, tmp_path):
    phone = connect(Phone(plain_screen(OPENING.rows))).phone
    options = {"ocr": Ocr.BUILTIN, "read_used": False, "depth": 1, "debug": tmp_path}
    settings = Settings(corrections=(Correction((2, 0), "К"),), **options)
    with closing(Watcher(Device(), settings).events()) as events:
        assert next(events).advice.board.rows[2] == "КАСКА"
        phone.screen = plain_screen(OTHER_GAME.rows)
        assert next(events).advice.board == OTHER_GAME
