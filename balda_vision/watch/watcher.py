"""Follows a game on a phone and yields events, for the terminal and the web page alike."""

import threading
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue

from balda_vision import advice
from balda_vision.errors import ToolError
from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.sources.android.adb import SeveralDevicesError
from balda_vision.sources.android.device import Device
from balda_vision.watch.coach import Coach
from balda_vision.watch.events import Event
from balda_vision.watch.frames import FrameFilter
from solver.board import Cell
from solver.errors import Message

PAUSE = 0.15
"""Seconds between captures, and so the least time for which a board must stand still."""

_PAUSES_AFTER_FAILURE = 4
_WAKE_INTERVAL = 0.25  # On Windows, Ctrl-C does not interrupt a wait that has no timeout.

_Task = Callable[[], Event | None]


class Watcher:
    """Iterate over `events` on one thread; call the other methods from any.

    Captures run on a thread of their own, one ahead of the reading. So the frame that confirms a
    move arrives while the move is being read, and commands work even while adb hangs. All the
    rest happens on the iterating thread, which takes frames and commands from one queue.
    """

    def __init__(
        self,
        device: Device,
        settings: Settings,
        *,
        read: Callable[[Picture], Reading] | None = None,
        pause: float = PAUSE,
    ) -> None:
        self._device = device
        self._pause = pause
        self._frames = FrameFilter(read or _frame_reader(settings))
        self._coach = Coach(settings)
        self._tasks: SimpleQueue[_Task] = SimpleQueue()
        self._may_capture = threading.Semaphore()
        self._stopped = threading.Event()
        self._has_connected = False

    def events(self) -> Generator[Event, None, None]:
        """Yield events until `stop`. Raises only what waiting cannot mend."""
        capturer = threading.Thread(target=self._capture_frames, name="adb capture", daemon=True)
        capturer.start()
        try:
            while (task := self._next_task()) is not None:
                if event := task():
                    yield event
        finally:
            self.stop()
            capturer.join()

    def stop(self) -> None:
        """End `events`, at once and for good."""
        self._stopped.set()
        self._may_capture.release()
        self._device.close()

    def refuse(self, word: str) -> None:
        """The app refused this word: add it to the user's saved bans."""
        self._tasks.put(partial(self._coach.refuse, word))

    def mark_played(self, word: str) -> None:
        """This word has been played in this game."""
        self._tasks.put(partial(self._coach.mark_played, word))

    def correct(self, cell: Cell, letter: str) -> None:
        """This cell holds this letter, or "." for none, whatever is read there in this game."""
        self._tasks.put(partial(self._coach.correct, cell, letter))

    def claim_turn(self) -> None:
        """It is the player's turn now."""
        self._tasks.put(self._coach.claim_turn)

    def undo(self) -> None:
        """Take back the last of the commands above."""
        self._tasks.put(self._coach.undo)

    def _next_task(self) -> _Task | None:
        while not self._stopped.is_set():
            with suppress(Empty):
                return self._tasks.get(timeout=_WAKE_INTERVAL)
        return None

    def _capture_frames(self) -> None:
        pause = 0.0
        while self._may_capture.acquire() and not self._stopped.wait(pause):
            try:
                task: _Task = partial(self._take_frame, self._device.capture().picture)
                pause = self._pause
            except Exception as error:
                task = partial(self._take_failure, error)
                pause = self._pause * _PAUSES_AFTER_FAILURE
            if not self._stopped.is_set():
                self._tasks.put(task)

    def _take_frame(self, picture: Picture) -> Event | None:
        self._may_capture.release()
        self._has_connected = True
        frame = self._frames.feed(picture)
        if frame is None:
            return None
        if frame.reading is None:
            return self._coach.wait(Message("No board is on the phone's screen. Open the game."))
        return self._coach.see(frame.reading, frame.picture)

    def _take_failure(self, error: Exception) -> Event | None:
        # A second phone that is plugged in during a game can be unplugged again.
        needs_serial = isinstance(error, SeveralDevicesError) and not self._has_connected
        if needs_serial or not isinstance(error, ToolError):
            raise error
        self._may_capture.release()
        self._frames.reset()
        return self._coach.wait(error.message)


def _frame_reader(settings: Settings) -> Callable[[Picture], Reading]:
    from balda_vision.vision.frames import FrameReader  # Brings in OpenCV.

    dictionary = advice.dictionary_for(settings)
    if settings.debug:  # Only a reading from scratch has every stage to save.
        plain = replace(settings, corrections=())  # They belong to the first game, not the screen.
        return lambda picture: advice.read(picture, plain, dictionary)
    reader = FrameReader(
        dictionary,
        size=settings.size,
        ocr=settings.ocr,
        diagonal=settings.diagonal,
        read_used=settings.read_used,
    )
    return reader.read
