"""Works out reviews, which take seconds, so that no move waits for one."""

import hashlib
import multiprocessing
import signal
from concurrent.futures import ProcessPoolExecutor

from balda_vision.i18n import Language
from balda_vision.settings import Settings
from balda_vision.web import service
from dictionaries import saved_words

_MOST_KEPT = 64


class Reviews:
    """Each review is worked out once, and the latest are kept in memory."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._kept: dict[object, service.Reply] = {}

    def is_ready(self, body: bytes, language: Language) -> bool:
        return self._key(body, language) in self._kept

    def reply(self, body: bytes, language: Language) -> service.Reply:
        """The reply to this request. A review that is not ready must be asked for by one thread."""
        key = self._key(body, language)
        if (reply := self._kept.get(key)) is None:
            # The engine holds the interpreter's lock as it searches, so a thread would not do.
            context = multiprocessing.get_context("spawn")
            die_on_ctrl_c = (signal.SIGINT, signal.SIG_DFL)
            with ProcessPoolExecutor(1, context, signal.signal, die_on_ctrl_c) as process:
                work = process.submit(service.respond, "review", body, self._settings, language)
                reply = work.result()
            self._kept = dict([*self._kept.items(), (key, reply)][-_MOST_KEPT:])
        return reply

    def _key(self, body: bytes, language: Language) -> object:
        """A review depends on the host's saved words too, unless the server is public."""
        files = () if self._settings.saved else saved_words.folder().glob("*.txt")
        return hashlib.sha256(body).digest(), language, *(f.stat().st_mtime_ns for f in files)
