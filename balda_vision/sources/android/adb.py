"""Finds and runs the adb program."""

import os
import shutil
import subprocess
import threading
from pathlib import Path

from balda_vision.errors import ToolError
from balda_vision.sources.android import failures
from solver.errors import cause_of

TIMEOUT = 15.0
"""Seconds. Enough to start adb's server and then fetch a screenshot over slow Wi-Fi."""

_SDK_VARIABLES = ("ANDROID_HOME", "ANDROID_SDK_ROOT")
_SDK_FOLDERS = ("~/Android/Sdk", "~/Library/Android/sdk", "~/AppData/Local/Android/Sdk")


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
            raise failures.several_devices(self._serials())
        raise failures.explain(complaint.strip() or f"exit {result.returncode}")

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
