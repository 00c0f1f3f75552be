"""Follows a game on a phone or in a folder and yields events, for the terminal and the page."""

import threading
from collections import defaultdict
from collections.abc import Callable, Generator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from queue import Empty, SimpleQueue
from typing import TypeVar

from balda_vision import advice
from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.sources.android.adb import SeveralDevicesError
from balda_vision.sources.shot import Feed, Shot
from balda_vision.watch.coach import Coach
from balda_vision.watch.events import Event, Sighting, Waiting
from balda_vision.watch.follower import Follower
from balda_vision.watch.frames import Frame, FrameFilter
from solver.errors import BaldaError, Message

PAUSE = 0.15
"""Seconds from one capture to the next at least, and so for which a board must stand still."""

_PAUSES_AFTER_FAILURE = 4
_WAKE_INTERVAL = 0.25  # On Windows, Ctrl-C does not interrupt a wait that has no timeout.

Command = Callable[[Coach], Event | None]
_News = TypeVar("_News")


class Watcher:
    """Iterate over `events` or `sightings` on one thread; call the other methods from any.

    Captures run on a thread of their own, one ahead of the reading. So the frame that confirms a
    move arrives while the move is being read, and commands work even while adb hangs. All the
    rest happens on the iterating thread, which takes shots and commands from one queue.
    """

    def __init__(
        self,
        feed: Feed,
        settings: Settings,
        *,
        read: Callable[[Picture], Reading] | None = None,
        pause: float = PAUSE,
    ) -> None:
        self._feed = feed
        self._pause = pause
        self._filters: defaultdict[str | None, FrameFilter] = defaultdict(
            partial(FrameFilter, read or _frame_reader(settings))
        )
        self._follower = Follower(settings)
        self._coach = Coach(self._follower, settings)
        self._queue: SimpleQueue[Shot | Exception | Command] = SimpleQueue()
        self._may_capture = threading.Semaphore()
        self._stopped = threading.Event()
        self._has_connected = False
        self._just_found: Shot | None = None

    def events(self) -> Generator[Event, None, None]:
        """Yield a hint for each position until `stop`. Raises only what waiting cannot mend."""
        return self._follow(self._coach.see)

    def sightings(self) -> Generator[Sighting | Event, None, None]:
        """The same with no search, for a front end that asks for its own advice."""
        return self._follow(self._follower.see)

    def tell(self, command: Command) -> None:
        """Pass on what the player says, as a call to the coach."""
        self._queue.put(command)

    def stop(self) -> None:
        """End the stream, at once and for good."""
        self._stopped.set()
        self._may_capture.release()
        self._feed.close()

    def _follow(
        self, see: Callable[[Reading, Shot], _News | None]
    ) -> Generator[_News | Event, None, None]:
        capturer = threading.Thread(target=self._capture, name="adb capture", daemon=True)
        capturer.start()
        try:
            while (item := self._next_item()) is not None:
                event: _News | Event | None = None
                if isinstance(item, Exception):
                    event = self._wait_out(item)
                elif not isinstance(item, Shot):
                    event = item(self._coach)
                elif frame := self._settled(item):
                    shot = frame.shot
                    reading = self._follower.ending_in(shot, frame.reading) or frame.reading
                    event = see(reading, shot) if reading else self._follower.wait(_no_board(shot))
                if event:
                    yield event
        finally:
            self.stop()
            capturer.join()

    def _next_item(self) -> Shot | Exception | Command | None:
        while not self._stopped.is_set():
            with suppress(Empty):
                return self._queue.get(timeout=_WAKE_INTERVAL)
        return None

    def _capture(self) -> None:
        pause = 0.0
        while self._may_capture.acquire() and not self._stopped.wait(pause):
            item: Shot | Exception
            try:
                item = self._feed.next_shot()
                pause = 0 if item.path else max(0, self._pause - item.seconds)
            except Exception as error:
                item, pause = error, self._pause * _PAUSES_AFTER_FAILURE
            if not self._stopped.is_set():
                self._queue.put(item)

    def _settled(self, shot: Shot) -> Frame | None:
        self._may_capture.release()
        self._has_connected = True
        found, self._just_found = self._just_found, None
        if found and found.display != shot.display:
            return None  # It was taken before the feed heard where the board is.
        own = self._filters[shot.display]
        if frame := own.feed(shot):
            self._feed.report(shot, has_board=frame.reading is not None)
        if frame and frame.reading:
            self._just_found = shot
            self._filters.clear()  # Should the board go, the other displays are news again.
            self._filters[shot.display] = own
        return frame

    def _wait_out(self, error: Exception) -> Waiting | None:
        # A second phone that is plugged in during a game can be unplugged again.
        needs_serial = isinstance(error, SeveralDevicesError) and not self._has_connected
        if needs_serial or not isinstance(error, BaldaError):
            raise error
        self._may_capture.release()
        self._filters.clear()
        return self._follower.wait(error.message)


def _no_board(shot: Shot) -> Message:
    if shot.path:
        return Message("No board was found in {path}.", path=shot.path)
    return Message("No board is on the phone's screen. Open the game.")


def _frame_reader(settings: Settings) -> Callable[[Picture], Reading]:
    from balda_vision.vision.frames import FrameReader  # Brings in OpenCV.

    dictionary = advice.dictionary_for(settings)
    settings = replace(settings, corrections=())  # They belong to the first game, not the screen.
    if settings.debug:  # Only a reading from scratch has every stage to save.
        return lambda picture: advice.read(picture, settings, dictionary)
    return FrameReader(dictionary, settings).read
