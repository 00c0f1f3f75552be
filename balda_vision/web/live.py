"""The live view: what the phone's screen shows, as a stream of JSON lines.

Nothing is solved here: the page sends each position on to its own game, like any picture.
"""

import asyncio
import json
from collections.abc import AsyncIterator, Iterator

from starlette.requests import Request

from balda_vision.advice import Json
from balda_vision.i18n import Language, translate
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.sources.android.device import Device
from balda_vision.sources.shot import Shot
from balda_vision.watch.events import Sighting, Waiting
from balda_vision.watch.watcher import Watcher
from balda_vision.web.answers import preview_json, reading_json
from balda_vision.web.exchange import language_of
from solver.errors import BaldaError, Message


class LiveView:
    """Watches the phone for one page at a time: the one that asked last."""

    def __init__(self) -> None:
        self._watcher: Watcher | None = None

    def follow(self, request: Request, settings: Settings) -> AsyncIterator[str]:
        """Start watching for this request. Raises `ToolError` if there is no adb."""
        watcher = Watcher(Device(), settings)
        # The earlier stream ends on another thread, which must see by then that it is replaced.
        earlier, self._watcher = self._watcher, watcher
        if earlier:
            earlier.stop()
        return self._lines(request, watcher)

    def stop(self) -> None:
        """End the stream, if there is one."""
        if self._watcher:
            self._watcher.stop()

    async def _lines(self, request: Request, watcher: Watcher) -> AsyncIterator[str]:
        language = language_of(request)
        records = self._records(watcher, language)
        hang_up = asyncio.ensure_future(request.receive())  # The next message is the disconnect.
        hang_up.add_done_callback(lambda _: watcher.stop())
        try:
            while record := await asyncio.to_thread(next, records, None):
                yield json.dumps(record, ensure_ascii=False) + "\n"
        finally:
            hang_up.cancel()

    def _records(self, watcher: Watcher, language: Language) -> Iterator[Json]:
        try:
            for event in watcher.sightings():
                yield _record(event, language)
        except BaldaError as error:
            yield {"event": "ended", "reason": translate(error.message, language)}
        if watcher is not self._watcher:
            reason = Message("The live view has moved to another tab.")
            yield {"event": "ended", "reason": translate(reason, language)}


def _record(event: object, language: Language) -> Json:
    """The page has a game of its own, so it also gets a frame that this one has waited out."""
    match event:
        case Waiting(reason, picture):
            waiting: Json = {
                "event": "waiting",
                "reason": translate(reason, language, on_page=True),
            }
            return waiting | ({"reading": _reading(*picture, language)} if picture else {})
        case Sighting(reading, shot, game):
            summary = game.summary
            used = dict.fromkeys(filter(None, (summary.start, *game.present.words.listed)))
            return {
                "event": "position",
                **_reading(reading, shot, language),
                "used": list(used),
                "suspects": sorted(summary.suspects.union(summary.used).difference(used)),
                "listed": reading.used,
            }
    return {"event": "resumed"}


def _reading(reading: Reading, shot: Shot, language: Language) -> Json:
    return reading_json(reading, shot.picture, language) | {"preview": preview_json(shot.picture)}
