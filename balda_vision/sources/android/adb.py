"""Finds and runs the adb program, and turns its complaints into a cause and a remedy."""

import os
import re
import shutil
import subprocess
import threading
from pathlib import Path

from balda_vision.errors import ToolError
from solver.errors import cause_of

TIMEOUT = 15.0
"""Seconds. Enough to start adb's server and then fetch a screenshot over slow Wi-Fi."""

_SDK_VARIABLES = ("ANDROID_HOME", "ANDROID_SDK_ROOT")
_SDK_FOLDERS = ("~/Android/Sdk", "~/Library/Android/sdk", "~/AppData/Local/Android/Sdk")
_QUOTE_LENGTH = 200


class NotReadyError(ToolError):
    """The phone is being connected, and will probably answer in a moment."""


class SeveralDevicesError(ToolError):
    """adb needs to be told which device to use, so no amount of waiting will help."""


def find_program() -> str | None:
    """Return adb's path: from PATH, or from the Android SDK, whose installer leaves it off."""
    sdks = [os.environ.get(name) for name in _SDK_VARIABLES]
    sdks += map(os.path.expanduser, _SDK_FOLDERS)
    folders = os.pathsep.join(str(Path(sdk, "platform-tools")) for sdk in sdks if sdk)
    return shutil.which("adb") or shutil.which("adb", path=folders)


class Adb:
    """The adb client, aimed at one device. Without a serial, adb itself reads ANDROID_SERIAL."""

    def __init__(self, serial: str | None = None, timeout: float = TIMEOUT) -> None:
        program = find_program()
        if program is None:
            raise ToolError(
                "adb is not installed. Debian: sudo apt install adb; macOS: brew install "
                "android-platform-tools; Windows: winget install Google.PlatformTools"
            )
        self._command = [program, "-s", serial] if serial else [program]
        self._timeout = timeout
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, *arguments: str) -> bytes:
        """Return the command's output, or raise `ToolError` with the remedy."""
        result = self._execute(arguments)
        if result.returncode == 0:
            return result.stdout
        complaint = result.stderr.decode(errors="replace")
        if "more than one" in complaint:
            raise _several_devices(self._serials())
        raise _explain(complaint.strip() or f"exit {result.returncode}")

    def close(self) -> None:
        """End the command that another thread is waiting for, and refuse any more."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def _serials(self) -> list[str]:
        listing = self._execute(("devices",)).stdout.decode(errors="replace")
        return [line.split("\t")[0] for line in listing.splitlines() if "\t" in line]

    def _execute(self, arguments: tuple[str, ...]) -> subprocess.CompletedProcess[bytes]:
        with self._start(arguments) as process:
            try:
                output, complaint = process.communicate(timeout=self._timeout)
            except subprocess.TimeoutExpired:
                raise ToolError(
                    "The phone did not answer in {seconds} s. Plug the cable in again; if that "
                    "does not help, run `adb kill-server`.",
                    seconds=f"{self._timeout:g}",
                ) from None
            finally:
                process.kill()
        return subprocess.CompletedProcess(arguments, process.returncode, output, complaint)

    def _start(self, arguments: tuple[str, ...]) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._closed:
                raise ToolError("The connection to the phone has been closed.")
            try:
                self._process = subprocess.Popen(
                    [*self._command, *arguments],
                    stdin=subprocess.DEVNULL,  # Or adb would swallow the player's keys.
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                )
            except OSError as error:
                raise ToolError(
                    "Cannot run {program}: {reason}. Install adb again.",
                    program=self._command[0],
                    reason=cause_of(error),
                ) from None
            return self._process


def _explain(complaint: str) -> ToolError:
    """Return the error for what a failed adb wrote to standard error."""
    if "no devices" in complaint:
        return ToolError(
            "No phone is connected. Plug it in and turn on USB debugging in its developer "
            "options, or connect it over Wi-Fi with `adb pair` and `adb connect`."
        )
    if missing := re.search(r"device '(.*)' not found", complaint):
        return ToolError(
            "The device {serial} is not connected. Plug it in, or take the right serial for "
            "--serial or ANDROID_SERIAL from `adb devices`.",
            serial=quote(missing[1]),
        )
    if "unauthorized" in complaint:
        return ToolError(
            "The phone is unauthorized. Unlock it and tap Allow in the USB debugging prompt; "
            "if there is no prompt, plug the cable in again."
        )
    if "still authorizing" in complaint:
        return NotReadyError(
            "The phone is still authorizing this computer. Tap Allow on its screen and try again."
        )
    if "still connecting" in complaint:
        return NotReadyError("The phone is still connecting. Wait a few seconds and try again.")
    if "offline" in complaint:
        return ToolError(
            "The phone is offline. Plug the cable in again, or run `adb reconnect offline`."
        )
    if "permissions" in complaint:
        return ToolError(
            "This user may not open the phone's USB port. Install the udev rules (Debian: "
            "android-sdk-platform-tools-common), join the group plugdev and log in again."
        )
    if "daemon" in complaint and "started successfully" not in complaint:
        return ToolError(
            "The adb server cannot be reached. Run `adb kill-server` and `adb start-server`, "
            "and check ADB_SERVER_SOCKET if you have set it."
        )
    return ToolError(
        "adb failed: {complaint}. Plug the phone in again and check that `adb devices` lists it.",
        complaint=quote(complaint),
    )


def _several_devices(serials: list[str]) -> SeveralDevicesError:
    """Return the error for more than one device, which names those to choose from."""
    return SeveralDevicesError(
        "Several devices are connected ({serials}). Choose one with --serial or ANDROID_SERIAL.",
        serials=quote(", ".join(serials)) or "`adb devices`",
    )


def quote(text: str) -> str:
    """Make foreign text fit into a message: one short line, with no control characters."""
    printable = "".join(char if char.isprintable() else " " for char in text[: 4 * _QUOTE_LENGTH])
    return " ".join(printable.split())[:_QUOTE_LENGTH].rstrip(".")
