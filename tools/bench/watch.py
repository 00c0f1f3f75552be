"""Measures `--watch` on a generated game: in a folder, and by the real adb client on a fake phone.

Run it with `python -m tools.bench.watch`.
"""

import io
import os
import statistics
import tempfile
import threading
import time
from collections.abc import Callable, Iterator, Sequence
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
from balda_vision.sources.folder import FolderFeed
from balda_vision.watch.events import Event, Hint
from balda_vision.watch.watcher import PAUSE, Watcher
from samples.generator.apps.screens import draw_screen
from solver.board import Board
from tests.sources.fake_adb import FakeAdb, Phone, raw_frame
from tools.bench.memory import peak_megabytes

SKIN = 4  # A phone that lists the played words.
MOVES = 10
IDLE_FRAMES = 200
LONG_RUN_FRAMES = 1000
SLOW_PHONES = {"cable": (2.1, 0.7), "slow Wi-Fi": (2.3, 4.0)}
"""Seconds for a PNG capture and for a raw one. The cable's are public timings of real phones."""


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
    first, *moves = _frame_to_hint(screens)
    texts, pictures = zip(*moves, strict=True)
    print(f"watch, frame to text: {_spread(texts)}; first frame {first[0]:.2f} s")
    print(f"watch, frame to text and picture: {_spread(pictures)}")
    for name, (png, raw) in SLOW_PHONES.items():
        delays = list(_move_to_hint(screens, Phone(png_seconds=png, raw_seconds=raw)))[1:]
        print(f"watch, move to hint by {name} (PNG {png} s, raw {raw} s): {_spread(delays)}")
    print(f"watch, file to hint in a folder: {_spread(list(_file_to_hint(screens))[1:])}")
    own, client = _unchanged_frame_cost(screens[0])
    print(f"watch, unchanged frame: {own * 1000:.1f} ms of CPU, and {client * 1000:.1f} ms in adb")
    early, late = _peak_memory(screens)
    print(
        f"watch, peak memory: {early:.0f} MB after {LONG_RUN_FRAMES // 4} frames, "
        f"{late:.0f} MB after {LONG_RUN_FRAMES}"
    )


def _spread(seconds: Sequence[float]) -> str:
    median, worst = statistics.median(seconds), max(seconds)
    return f"median {median:.2f} s, worst {worst:.2f} s over {len(seconds)} moves"


def _game_screens() -> Iterator[bytes]:
    board, words = Board.parse("БАЛДА"), tuple[str, ...]()
    for _ in range(MOVES + 1):
        file = io.BytesIO()
        draw_screen(board, SKIN, words, screen=(1080, 2400)).image.save(file, "PNG")
        yield file.getvalue()
        move = advise_board(board, Settings(depth=1, used=words)).moves[0]
        board, words = board.with_letter(move.cell, move.letter), (*words, move.word)


@contextmanager
def _watching(phone: Phone, pause: float = PAUSE) -> Iterator[tuple[Watcher, Iterator[Hint]]]:
    with FakeAdb(phone) as fake, mock.patch.dict(os.environ, ADB_SERVER_SOCKET=fake.address):
        watcher = Watcher(Device(phone.serial), Settings(), pause=pause)
        with closing(watcher.events()) as events:
            yield watcher, map(_as_hint, events)


def _as_hint(event: Event) -> Hint:
    if not isinstance(event, Hint):
        raise SystemExit(f"The benchmark's game was not followed: {event}")
    return event


def _save(hint: Hint) -> None:
    with tempfile.TemporaryDirectory() as folder:
        save_hint(hint.advice, hint.shot.picture, Console(), Path(folder, "hint.png"))


def _frame_to_hint(screens: list[bytes]) -> Iterator[tuple[float, float]]:
    """Seconds from a screen's first capture to its text, and to its picture."""
    phone = Phone()
    with _watching(phone) as (_, hints):
        for screen in screens:
            raw_frame(screen, phone.raw_format, True)  # The fake's own work is not to be timed.
            phone.screen = stopwatch = _Stopwatch(screen)
            hint = next(hints)
            assert stopwatch.sent_at
            text = time.perf_counter() - stopwatch.sent_at
            _save(hint)
            yield text, time.perf_counter() - stopwatch.sent_at


def _move_to_hint(screens: list[bytes], phone: Phone) -> Iterator[float]:
    """Seconds from a move to its hint and picture. The moves fall all over a capture's length."""
    period = min(phone.png_seconds, phone.raw_seconds)
    phone.screen, moved_at = screens[0], 0.0

    def move(screen: bytes) -> None:
        nonlocal moved_at
        phone.screen, moved_at = screen, time.perf_counter()

    with _watching(phone) as (_, hints):
        for number, screen in enumerate(screens):
            threading.Timer(period * number / MOVES, move, [screen]).start()
            _save(next(hints))
            yield time.perf_counter() - moved_at


def _file_to_hint(screens: list[bytes]) -> Iterator[float]:
    with (
        tempfile.TemporaryDirectory() as folder,
        closing(Watcher(FolderFeed(Path(folder)), Settings()).events()) as events,
    ):
        for number, screen in enumerate(screens):
            start = time.perf_counter()
            Path(folder, f"{number}.png").write_bytes(screen)
            _save(_as_hint(next(events)))
            yield time.perf_counter() - start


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
        for hint in hints:
            _save(hint)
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
