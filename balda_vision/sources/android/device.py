"""Gets a usable picture out of a phone: its screen now, or its newest saved screenshot."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PurePosixPath
from time import sleep

from balda_vision.errors import ToolError
from balda_vision.picture import Picture, load_picture
from balda_vision.picture.screencap import recover_png
from balda_vision.sources.android.adb import TIMEOUT, Adb, NotReadyError, quote
from solver.errors import InputError

_SCREENSHOT_FOLDERS = (
    "/sdcard/Pictures/Screenshots",
    "/sdcard/DCIM/Screenshots",
    "/sdcard/Screenshots",
)
_PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".heic", ".heif", ".bmp")
_RETRY_PAUSES = (0.25, 0.5, 1.0)
_BLACK_LEVEL = 8


@dataclass(frozen=True, eq=False)
class Shot:
    """A picture from the phone: a file's bytes, fit to be saved, and their pixels."""

    data: bytes
    picture: Picture


class _BlankScreenError(ToolError):
    """One display shows nothing, though another may."""


class Device:
    """A phone on adb. Every failure is a `ToolError` with its own remedy."""

    def __init__(self, serial: str | None = None, timeout: float = TIMEOUT) -> None:
        self._adb = Adb(serial, timeout)
        self._display: str | None = None
        self._judge = lru_cache(maxsize=2)(_judge_screen)  # A foldable has two displays.

    def check(self) -> None:
        """Raise unless the phone answers."""
        self._adb.run("shell", "true")

    def capture(self) -> Shot:
        """Return the screen. While its bytes stay the same, so does the `Shot`, undecoded."""
        try:
            return self._capture_display(self._display)
        except _BlankScreenError:
            # A foldable lights one display at a time, and may be folded in mid-game.
            for display in self._other_displays():
                with suppress(_BlankScreenError):
                    shot = self._capture_display(display)
                    self._display = display
                    return shot
            raise

    def latest(self) -> Shot:
        """Return the newest screenshot saved on the phone."""
        # exec-out quotes each argument for the phone's shell, so any file name is safe.
        data = self._run("exec-out", "cat", self._newest_path())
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

    def _capture_display(self, display: str | None) -> Shot:
        output = self._run("exec-out", "screencap", *(["-d", display] if display else []), "-p")
        verdict = self._judge(output)
        if isinstance(verdict, ToolError):
            raise verdict.with_traceback(None)
        return verdict

    def _other_displays(self) -> list[str]:
        try:
            listing = self._adb.run("shell", "dumpsys", "SurfaceFlinger", "--display-id")
        except ToolError:
            return []
        displays = re.findall(r"^Display (\d+)", listing.decode(errors="replace"), re.MULTILINE)
        is_only_the_default = len(displays) == 1 and self._display is None
        return [] if is_only_the_default else [id_ for id_ in displays if id_ != self._display]

    def _newest_path(self) -> str:
        patterns = " ".join(f"{folder}/*" for folder in _SCREENSHOT_FOLDERS)
        # No phone has all the folders, so ls always fails.
        listing = self._run("shell", f"ls -1td {patterns} 2>/dev/null || true")
        for line in listing.decode(errors="replace").splitlines():
            if line.startswith("/") and PurePosixPath(line).suffix.lower() in _PICTURE_SUFFIXES:
                return line
        raise ToolError(
            "The phone has no saved screenshots. Take one (Power + Volume down), "
            "or leave out --latest to capture the screen."
        )


def _judge_screen(output: bytes) -> Shot | ToolError:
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
        return ToolError(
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
