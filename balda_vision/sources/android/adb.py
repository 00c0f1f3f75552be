"""Finds and runs the adb program, and turns its complaints into a cause and a remedy."""

import os
import re
import shutil
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

from balda_vision.errors import ToolError
from solver.errors import cause_of

TIMEOUT = 15.0
"""Seconds. Enough to start adb's server and then fetch a screenshot over slow Wi-Fi."""

_SDK_VARIABLES = ("ANDROID_HOME", "ANDROID_SDK_ROOT")
_SDK_FOLDERS = ("~/Android/Sdk", "~/Library/Android/sdk", "~/AppData/Local/Android/Sdk")
_EMULATOR_PROGRAMS = (
    "$ProgramFiles/BlueStacks_nxt/HD-Adb.exe",
    "$ProgramFiles/Microvirt/MEmu/adb.exe",
    "$ProgramFiles/Nox/bin/nox_adb.exe",
    "${ProgramFiles(x86)}/Nox/bin/nox_adb.exe",
    "$SystemDrive/LDPlayer/LDPlayer9/adb.exe",
    "/Applications/BlueStacks.app/Contents/MacOS/hd-adb",
)
_OTHER_VERSION = re.compile("doesn't match this client|server is out of date")
_QUOTE_LENGTH = 200


class NotReadyError(ToolError):
    """The phone is being connected, and will probably answer in a moment."""


class SeveralDevicesError(ToolError):
    """adb needs to be told which device to use, so no amount of waiting will help."""


def find_program() -> str | None:
    """Return adb's path: from ADB, PATH, the SDK (which is not on PATH) or a desktop emulator."""
    if named := os.environ.get("ADB"):
        return named
    sdks = [os.environ.get(name) for name in _SDK_VARIABLES]
    sdks += map(os.path.expanduser, _SDK_FOLDERS)
    folders = os.pathsep.join(str(Path(sdk, "platform-tools")) for sdk in sdks if sdk)
    found = shutil.which("adb") or shutil.which("adb", path=folders)
    return found or next(iter(_emulator_programs()), None)


def _emulator_programs() -> list[str]:
    return list(filter(shutil.which, map(os.path.expandvars, _EMULATOR_PROGRAMS)))


class Adb:
    """The adb client, aimed at one device. Without a serial, adb itself reads ANDROID_SERIAL."""

    def __init__(
        self, serial: str | None = None, timeout: float = TIMEOUT, program: str | None = None
    ) -> None:
        found = program or find_program()
        if found is None:
            raise ToolError(
                "adb is not installed. Debian: sudo apt install adb; macOS: brew install "
                "android-platform-tools; Windows: winget install Google.PlatformTools"
            )
        self._program = found
        self._other_programs = [] if program or os.environ.get("ADB") else _emulator_programs()
        self._serial = serial
        self._chosen: str | None = None
        self._timeout = timeout
        self._lock = threading.Lock()
        self._process: subprocess.Popen[bytes] | None = None
        self._closed = False

    def run(self, *arguments: str) -> bytes:
        """Return the command's output, or raise `ToolError` with the remedy."""
        try:
            return self._run_on(self._serial or self._chosen, *arguments)
        except SeveralDevicesError:
            self._chosen = self._only_phone()
            return self._run_on(self._chosen, *arguments)
        except ToolError:
            self._chosen = None  # Over Wi-Fi a phone comes back under another name.
            raise

    def close(self) -> None:
        """End the command that another thread is waiting for, and refuse any more."""
        with self._lock:
            self._closed = True
            if self._process:
                self._process.kill()

    def _only_phone(self) -> str:
        """The serial of the only phone, which adb may list twice, or beside offline entries."""
        listing = self._run_on(None, "devices").decode(errors="replace")
        entries = re.findall(r"^(.+)\t(?!offline)(.+)$", listing, re.MULTILINE)
        identities: dict[str, str] = {serial: serial for serial, _ in entries}
        for serial, _ in entries if len(entries) > 1 else ():
            with suppress(ToolError):
                answer = self._run_on(serial, "shell", "getprop", "ro.serialno")
                identities[serial] = answer.decode(errors="replace").strip() or serial
        emulators = sum(serial.startswith("emulator-") for serial in identities)
        if len(set(identities.values())) > 1 or emulators > 1:  # Emulators share one number.
            raise _several_devices(list(identities))
        if not identities:
            raise _explain("device offline")
        # By cable, which is quicker, a phone is listed under its own number.
        return max(identities, key=lambda serial: serial == identities[serial])

    def _run_on(self, serial: str | None, *arguments: str) -> bytes:
        result = self._execute((*(("-s", serial) if serial else ()), *arguments))
        complaint = result.stderr.decode(errors="replace")
        if _OTHER_VERSION.search(complaint) and self._other_programs:
            # An emulator's adb and ours would restart each other's server for ever.
            self._program = self._other_programs.pop(0)
            return self._run_on(serial, *arguments)
        if result.returncode:
            raise _explain(complaint.strip() or f"exit {result.returncode}")
        return result.stdout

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
                    [self._program, *arguments],
                    stdin=subprocess.DEVNULL,  # Or adb would swallow the player's keys.
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                )
            except OSError as error:
                raise ToolError(
                    "Cannot run {program}: {reason}. Install adb again.",
                    program=self._program,
                    reason=cause_of(error),
                ) from None
            return self._process


def _explain(complaint: str) -> ToolError:
    """Return the error for what a failed adb wrote to standard error."""
    if _OTHER_VERSION.search(complaint):
        return ToolError(
            "Another version of adb, probably an emulator's own, keeps restarting the server. "
            "Name that program with --adb or the variable ADB."
        )
    if "more than one" in complaint:
        return _several_devices([])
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
