"""Gets a usable picture out of a phone: its screen now, or its newest saved screenshot."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from time import monotonic, sleep

from balda_vision.errors import ToolError
from balda_vision.picture import Picture, load_picture
from balda_vision.picture.screencap import recover_png
from balda_vision.sources.android.adb import TIMEOUT, Adb, NotReadyError, quote
from balda_vision.sources.files import PICTURE_SUFFIXES
from balda_vision.sources.shot import Shot
from solver.errors import InputError

_SCREENSHOT_FOLDERS = (
    "/sdcard/Pictures/Screenshots",
    "/sdcard/Pictures/Screenshot",
    "/sdcard/DCIM/Screenshots",
    "/sdcard/Screenshots",
)
_NONE_SAVED = "none"
# The phone's shell both finds the file and prints it, so a name may hold any bytes at all.
_PRINT_NEWEST = (
    "for f in {folders}; do case $f in {pictures}) "
    'if [ -z "$n" ] || [ "$f" -nt "$n" ]; then n=$f; fi;; esac; done; '
    'if [ -n "$n" ]; then cat "$n"; else echo {none}; fi'
).format(
    folders=" ".join(f"{folder}/*" for folder in _SCREENSHOT_FOLDERS),
    pictures="|".join(f"*{suffix}|*{suffix.upper()}" for suffix in PICTURE_SUFFIXES),
    none=_NONE_SAVED,
)
_RETRY_PAUSES = (0.25, 0.5, 1.0)
_BLACK_LEVEL = 8

_PNG_SECONDS = 1.2  # About the least that a phone takes to encode its screen.
# Each capture shrinks the time recorded for the mode not in use, so that it is tried again:
# after 350 captures, if it was twice as slow.
_DECAY = 0.998


class _BlankScreenError(ToolError):
    """One display shows nothing, though another may."""


class _GarbledShotError(ToolError):
    """The phone sent a picture that is cut off, or in an unknown format."""


class CaptureTimes:
    """Chooses between raw and PNG captures by how long each has taken.

    A phone is slow to encode a PNG, but a raw frame is ten times the size, so slow over Wi-Fi.
    """

    def __init__(self) -> None:
        self._raw, self._png = 0.0, _PNG_SECONDS

    @property
    def prefers_raw(self) -> bool:
        """Whether the next capture should be raw."""
        return self._raw <= self._png

    def record(self, seconds: float, *, raw: bool) -> None:
        """Average this time with earlier ones, so that one delay does not decide."""
        if raw:
            self._raw = (self._raw + seconds) / 2
            self._png = max(self._png * _DECAY, min(self._png, _PNG_SECONDS))
        else:
            self._raw, self._png = self._raw * _DECAY, (self._png + seconds) / 2


class Device:
    """A phone on adb, and a `Feed`. Every failure is a `ToolError` with its own remedy."""

    def __init__(
        self, serial: str | None = None, timeout: float = TIMEOUT, program: str | None = None
    ) -> None:
        self._adb = Adb(serial, timeout, program)
        self._display: str | None = None
        self._last_seen: tuple[str | None, bool] | None = None
        self._times = CaptureTimes()
        self._last: dict[str | None, tuple[bytes, Shot | ToolError]] = {}

    def capture(self, *, raw: bool = False) -> Shot:
        """Return the screen. If its bytes are unchanged, the last `Picture` is reused."""
        try:
            return self._capture_display(self._display, raw)
        except _BlankScreenError:
            # A foldable lights one display at a time, and may be folded in mid-game.
            for shot in self.other_screens(raw=raw):
                self._display = shot.display
                return shot
            raise

    def other_screens(self, *, raw: bool = False) -> Iterator[Shot]:
        """Capture the other lit displays. Some emulators run each app on one of its own."""
        for display in self._other_displays():
            with suppress(_BlankScreenError):
                yield self._capture_display(display, raw)

    def next_shot(self) -> Shot:
        """Return the screen in the quicker way; while it shows no board, each display in turn."""
        if self._last_seen:
            display, has_board = self._last_seen
            if has_board:
                self._display, self._last_seen = display, None
            elif others := self._other_displays():
                self._display = others[0]
        if self._times.prefers_raw:
            with suppress(_GarbledShotError):
                return self.capture(raw=True)
            shot = self.capture()
            self._times.record(TIMEOUT, raw=True)  # This phone's pixels have a format of its own.
            return shot
        return self.capture()

    def report(self, shot: Shot, *, has_board: bool) -> None:
        """Keep to the display that has the board, and search the others if it loses it."""
        self._last_seen = shot.display, has_board

    def latest(self) -> Shot:
        """Return the newest screenshot saved on the phone."""
        data = self._run("exec-out", _PRINT_NEWEST)
        if data.strip() == _NONE_SAVED.encode():
            raise ToolError(
                "The phone has no saved screenshots. Take one (Power + Volume down), "
                "or leave out --latest to capture the screen."
            )
        try:
            return Shot(data, load_picture(data))
        except InputError as error:
            raise ToolError(
                "The phone's newest screenshot cannot be used. {reason}", reason=error.message
            ) from None

    def close(self) -> None:
        """Abandon a capture in progress. Safe to call from any thread."""
        self._adb.close()

    def _run(self, *arguments: str) -> bytes:
        for pause in _RETRY_PAUSES:
            try:
                return self._adb.run(*arguments)
            except NotReadyError:
                sleep(pause)
        return self._adb.run(*arguments)

    def _capture_display(self, display: str | None, raw: bool) -> Shot:
        options = [*(["-d", display] if display else []), *([] if raw else ["-p"])]
        start = monotonic()
        try:
            output = self._run("exec-out", "screencap", *options)
        finally:
            seconds = monotonic() - start
            self._times.record(seconds, raw=raw)
        if display not in self._last or self._last[display][0] != output:
            self._last[display] = output, _decode_screen(output)
        _, decoded = self._last[display]
        if isinstance(decoded, ToolError):
            raise decoded.with_traceback(None)
        return replace(decoded, display=display, seconds=seconds)

    def _other_displays(self) -> list[str]:
        """All displays but the present one, starting with the next."""
        try:
            listing = self._adb.run("shell", "dumpsys", "SurfaceFlinger", "--display-id")
        except ToolError:
            return []
        displays = re.findall(r"^Display (\d+)", listing.decode(errors="replace"), re.MULTILINE)
        self._last = {key: last for key, last in self._last.items() if key in (None, *displays)}
        if self._display in displays:
            place = displays.index(self._display)
            return displays[place + 1 :] + displays[:place]
        is_only_the_default = len(displays) == 1 and self._display is None
        return [] if is_only_the_default else displays[1:] + displays[:1]


def _decode_screen(output: bytes) -> Shot | ToolError:
    """Judge screencap by its output alone: exec-out exits 0 whatever happens on the phone."""
    if not output:
        return _BlankScreenError(
            "The phone sent an empty screenshot: the app forbids screenshots. "
            "Photograph the screen, or type the board into `balda-vision solve`."
        )
    try:
        data = recover_png(output) or output
        picture = load_picture(data)
    except InputError:
        return _explain_output(output)
    if _is_black(picture):
        return _BlankScreenError(
            "The phone's screen is black. Wake and unlock it. If the game is showing, its app "
            "forbids screenshots: photograph the screen instead."
        )
    return Shot(data, picture)


def _explain_output(output: bytes) -> ToolError:
    if b"\x89PNG" in output or b"\0" in output:
        return _GarbledShotError(
            "The screenshot arrived cut off. Check the cable or the Wi-Fi and try again."
        )
    return _BlankScreenError(
        "The phone could not take a screenshot: {complaint}. Unlock it and try again, "
        "or take a screenshot by hand and use --latest.",
        complaint=quote(output.decode(errors="replace")),
    )


def _is_black(picture: Picture) -> bool:
    """The edges do not count: Android still draws its own bars around a protected app."""
    height, width = picture.pixels.shape[:2]
    middle = picture.pixels[height // 8 : height - height // 8, width // 8 : width - width // 8]
    return bool(middle.max() <= _BLACK_LEVEL)
