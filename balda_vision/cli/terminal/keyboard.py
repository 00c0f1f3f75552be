"""Single keys from a terminal, without Enter, on Unix and on Windows."""

import codecs
import os
import re
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

ESCAPE = "\x1b"

_POLL_SECONDS = 0.05
_Read = Callable[[], str]
"""Waits a moment and returns what has been typed. Raises EOFError when no more can come."""

# Arrows and function keys arrive as several characters, some of them letters.
_UNIX_SPECIAL_KEY = re.compile(r"\x1b(\[[0-?]*[ -/]*[@-~]|O.)")
_WINDOWS_SPECIAL_PREFIXES = ("\0", "\xe0")


@contextmanager
def listen_to_keys(press: Callable[[str], None]) -> Iterator[bool]:
    """Call `press` from another thread with each key typed. Yields False if there is no terminal.

    Ctrl-C keeps its meaning, and the terminal is put back as it was however the block ends.
    """
    if sys.stdin is None or not sys.stdin.isatty() or _is_in_background():
        yield False
        return
    finished = threading.Event()
    with _unbuffered_keys() as read:
        listener = threading.Thread(target=_listen, args=(read, press, finished), daemon=True)
        listener.start()
        try:
            yield True
        finally:
            finished.set()
            listener.join()


def _listen(read: _Read, press: Callable[[str], None], finished: threading.Event) -> None:
    with suppress(EOFError, OSError):  # The terminal has been closed.
        while not finished.is_set():
            for key in read():
                press(key)


def read_windows_keys(is_waiting: Callable[[], object], read_character: Callable[[], str]) -> str:
    """Return what has been typed, given `msvcrt.kbhit` and `msvcrt.getwch`."""
    time.sleep(_POLL_SECONDS)
    keys = ""
    while is_waiting():
        key = read_character()
        if key in _WINDOWS_SPECIAL_PREFIXES:
            read_character()
        else:
            keys += key
    return keys


if sys.platform == "win32":
    import msvcrt

    def _is_in_background() -> bool:
        return False

    @contextmanager
    def _unbuffered_keys() -> Iterator[_Read]:
        yield lambda: read_windows_keys(msvcrt.kbhit, msvcrt.getwch)

else:
    import select
    import termios
    import tty

    def _is_in_background() -> bool:
        """A background job that touches the terminal is stopped by the system."""
        try:
            return os.tcgetpgrp(sys.stdin.fileno()) != os.getpgrp()
        except OSError:
            return False

    @contextmanager
    def _unbuffered_keys() -> Iterator[_Read]:
        terminal = sys.stdin.fileno()
        saved = termios.tcgetattr(terminal)
        decoder = codecs.getincrementaldecoder(sys.stdin.encoding)(errors="ignore")

        def read() -> str:
            if _is_in_background():
                time.sleep(_POLL_SECONDS)
                return ""
            with suppress(termios.error):  # After Ctrl-Z and fg, the shell's modes are in force.
                if termios.tcgetattr(terminal)[tty.LFLAG] & termios.ICANON:
                    tty.setcbreak(terminal, termios.TCSANOW)
            if not select.select([terminal], [], [], _POLL_SECONDS)[0]:
                return ""
            if not (typed := os.read(terminal, 1024)):
                raise EOFError
            return _UNIX_SPECIAL_KEY.sub("", decoder.decode(typed))

        tty.setcbreak(terminal)
        try:
            yield read
        finally:
            with suppress(termios.error):
                termios.tcsetattr(terminal, termios.TCSAFLUSH, saved)
