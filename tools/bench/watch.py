"""Measures `adb --watch` on a generated game, through the real adb client and a fake phone.

Run it with `python -m tools.bench.watch`.
"""

import io
import os
import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from unittest import mock

from balda_vision.advice import advise_board
from balda_vision.cli.hint_files import save_hint
from balda_vision.cli.terminal.console import Console
from balda_vision.settings import Settings
from balda_vision.sources.android.device import Device
from balda_vision.watch.events import Event, Hint
from balda_vision.watch.watcher import PAUSE, Watcher
from samples.generator.apps.screens import draw_screen
from solver.board import Board
from tests.sources.fake_adb import FakeAdb, Phone
from tools.bench.memory import peak_megabytes

SKIN = 1
MOVES = 10
IDLE_FRAMES = 200
LONG_RUN_FRAMES = 1000


@dataclass
class _Stopwatch:
    """Notes when a screen is first sent to adb."""

    screen: bytes
    sent_at: float | None = None

    def __call__(self) -> bytes:
        self.sent_at = self.sent_at or time.perf_counter()
        return self.screen


def main() -> None:
    """Print the time from frame to hint, the cost of an unchanged frame, and the memory."""
    screens = list(_game_screens())
    first, *delays = _frame_to_hint(screens)
    print(
        f"watch, frame to hint and its picture: median {statistics.median(delays):.2f} s, "
        f"worst {max(delays):.2f} s over {len(delays)} moves; first frame {first:.2f} s"
    )
    own, client = _unchanged_frame_cost(screens[0])
    print(f"watch, unchanged frame: {own * 1000:.1f} ms of CPU, and {client * 1000:.1f} ms in adb")
    early, late = _peak_memory(screens)
    print(
        f"watch, peak memory: {early:.0f} MB after {LONG_RUN_FRAMES // 4} frames, "
        f"{late:.0f} MB after {LONG_RUN_FRAMES}"
    )


def _game_screens() -> Iterator[bytes]:
    board, words = Board.parse("БАЛДА"), tuple[str, ...]()
    for _ in range(MOVES + 1):
        file = io.BytesIO()
        draw_screen(board, SKIN, words, screen=(1080, 2400)).image.save(file, "PNG")
        yield file.getvalue()
        move = advise_board(board, Settings(depth=1, used=words)).moves[0]
        board, words = board.with_letter(move.cell, move.letter), (*words, move.word)


@contextmanager
def _watching(phone: Phone, pause: float) -> Iterator[tuple[Watcher, Iterator[Hint]]]:
    with (
        FakeAdb(phone) as fake,
        mock.patch.dict(os.environ, ADB_SERVER_SOCKET=fake.address),
        tempfile.TemporaryDirectory() as folder,
    ):
        watcher = Watcher(Device(phone.serial), Settings(), pause=pause)
        with closing(watcher.events()) as events:
            yield watcher, _saved_hints(events, Path(folder, "hint.png"))


def _saved_hints(events: Iterator[Event], target: Path) -> Iterator[Hint]:
    for event in events:
        if not isinstance(event, Hint):
            raise SystemExit(f"The benchmark's game was not followed: {event}")
        save_hint(event.advice, event.shot.picture, Console(), target)
        yield event


def _frame_to_hint(screens: list[bytes]) -> Iterator[float]:
    phone = Phone()
    with _watching(phone, PAUSE) as (_, hints):
        for screen in screens:
            phone.screen = stopwatch = _Stopwatch(screen)
            next(hints)
            assert stopwatch.sent_at
            yield time.perf_counter() - stopwatch.sent_at


def _unchanged_frame_cost(screen: bytes) -> tuple[float, float]:
    """Return CPU seconds a frame: in this process, the fake server included, and in adb."""
    phone = Phone(screen)
    with _watching(phone, pause=0) as (watcher, hints):
        next(hints)
        before = os.times()
        phone.screen = _script(lambda _: screen, IDLE_FRAMES, watcher)
        list(hints)
        user, system, child_user, child_system, _ = (
            (late - early) / IDLE_FRAMES for early, late in zip(before, os.times(), strict=True)
        )
    return user + system, child_user + child_system


def _peak_memory(screens: list[bytes]) -> tuple[float, float]:
    """Play the game over and over, 20 frames a move. Return the early and the final peak."""
    peaks = []

    def screen_at(frame: int) -> bytes:
        peaks.append(peak_megabytes())
        return screens[frame // 20 % len(screens)]

    phone = Phone()
    with _watching(phone, pause=0) as (watcher, hints):
        phone.screen = _script(screen_at, LONG_RUN_FRAMES, watcher)
        for _ in hints:
            pass
    return peaks[LONG_RUN_FRAMES // 4], peaks[-1]


def _script(
    screen_at: Callable[[int], bytes], frames: int, watcher: Watcher
) -> Callable[[], bytes]:
    """Return a phone's screen that stops the watcher after so many captures."""
    numbers = count()

    def capture() -> bytes:
        number = next(numbers)
        if number == frames:
            watcher.stop()
        return screen_at(number)

    return capture


if __name__ == "__main__":
    main()
