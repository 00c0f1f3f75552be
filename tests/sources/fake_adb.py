"""A fake adb server on loopback, for the real adb client to talk to.

With ADB_SERVER_SOCKET set to `FakeAdb.address`, the client starts no daemon and sees no phone.
"""

import io
import shlex
import socket
import socketserver
import struct
import subprocess
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from PIL import Image

DISPLAYS_WARNING = (
    b"[Warning] Multiple displays were found, but no display id was specified! Defaulting to the "
    b"first display found, however this default is not guaranteed to be consistent across "
    b"captures. A display id should be specified.\n"
    b"A display ID can be specified with the [-d display-id] option.\n"
    b'See "dumpsys SurfaceFlinger --display-id" for valid display IDs.\n'
)


@dataclass
class Phone:
    """What a fake device does. A test may change it while the server runs."""

    screen: bytes | Callable[[], bytes] = b""
    """What `screencap -p` writes, or a function that is called for each capture."""
    serial: str = "FAKE0001"
    error: str | None = None
    """The server's answer to any request for this device."""
    hangs: bool = False
    displays: dict[str, bytes] = field(default_factory=dict)
    """A foldable's screens by id, the default one first."""
    sdcard: Path | None = None
    """A folder that stands for /sdcard."""
    serialno: str | None = None
    """The hardware's own number, if `serial` is an address or a Wi-Fi name."""
    android: int = 14
    png_seconds: float = 0.0
    raw_seconds: float = 0.0
    """How long after a capture its bytes arrive. Real phones take about 2.1 s and 0.7 s."""
    raw_format: int = 1
    captures: int = 0
    raw_captures: int = 0

    @property
    def state(self) -> str:
        states = (state for state in ("offline", "unauthorized") if state in (self.error or ""))
        return next(states, "device")

    def run(self, command: str) -> bytes:
        words = shlex.split(command)
        if words[0] == "screencap":
            return self._screencap(words)
        if words == ["getprop", "ro.serialno"]:
            return f"{self.serial if self.serialno is None else self.serialno}\n".encode()
        if words[0] == "dumpsys":
            lines = (f"Display {id_} (HWC display 0): port=0\n" for id_ in self.displays or ["0"])
            return "".join(lines).encode()
        if words[0] == "for" and self.sdcard:
            # A real shell, so that globs and quoting are tested as well.
            local = command.replace("/sdcard", "./sdcard")
            done = subprocess.run(["sh", "-c", local], cwd=self.sdcard.parent, capture_output=True)
            return done.stdout.replace(b"./sdcard", b"/sdcard") + done.stderr
        return b""

    def _screencap(self, words: list[str]) -> bytes:
        self.captures += 1
        warning = b""
        if "-d" in words:
            screen = self.displays.get(words[words.index("-d") + 1], b"Capturing failed.\n")
        elif self.displays:
            warning, screen = DISPLAYS_WARNING, next(iter(self.displays.values()))
        else:
            screen = self.screen() if callable(self.screen) else self.screen
        due = time.monotonic() + (self.png_seconds if "-p" in words else self.raw_seconds)
        if "-p" not in words:
            self.raw_captures += 1
            screen = raw_frame(screen, self.raw_format, self.android >= 9)
        time.sleep(max(0, due - time.monotonic()))
        return warning + screen


@lru_cache(maxsize=2)
def raw_frame(png: bytes, pixel_format: int, has_colour_space: bool) -> bytes:
    """The screen as screencap writes it without `-p`. A complaint or a broken file stays one."""
    try:
        image = Image.open(io.BytesIO(png)).convert("RGBA")
    except OSError:
        return png
    header = struct.pack("<III", *image.size, pixel_format) + bytes(4 * has_colour_space)
    return header + image.tobytes()


class FakeAdb(socketserver.ThreadingTCPServer):
    """Serves the given phones for the length of a `with` block."""

    daemon_threads = True

    def __init__(self, *phones: Phone) -> None:
        super().__init__(("127.0.0.1", 0), _Connection)
        self.phones = list(phones)
        self.address = f"tcp:127.0.0.1:{self.server_address[1]}"
        self.hanging = threading.Event()
        self.closing = threading.Event()

    @property
    def phone(self) -> Phone:
        return self.phones[0]

    def __enter__(self) -> "FakeAdb":
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self.closing.set()
        self.shutdown()
        self.server_close()


class _Connection(socketserver.StreamRequestHandler):
    server: FakeAdb
    disable_nagle_algorithm = True

    def handle(self) -> None:
        try:
            self._answer(self._read_request())
        except LookupError as error:
            self.wfile.write(b"FAIL" + _counted(error.args[0]))
        except OSError:
            pass  # The client was ended in mid-request.

    def _read_request(self) -> str:
        return self.rfile.read(int(self.rfile.read(4) or b"0", 16)).decode()

    def _answer(self, request: str) -> None:
        if request == "host:version":
            self.wfile.write(b"OKAY" + _counted("0029"))
        elif request == "host:devices":
            listing = "".join(f"{phone.serial}\t{phone.state}\n" for phone in self.server.phones)
            self.wfile.write(b"OKAY" + _counted(listing))
        elif request.endswith(":features"):
            self.wfile.write(b"OKAY" + _counted("shell_v2,cmd"))
        elif request.startswith("host:tport:"):
            phone = self._choose(request.partition("serial:")[2])
            self.wfile.write(b"OKAY" + bytes(8))
            self._serve(phone, self._read_request())
        else:
            raise LookupError(f"unknown request {request}")

    def _choose(self, serial: str) -> Phone:
        phones = [phone for phone in self.server.phones if serial in ("", phone.serial)]
        if not phones:
            raise LookupError(
                f"device '{serial}' not found" if serial else "no devices/emulators found"
            )
        if len(phones) > 1:
            raise LookupError("more than one device/emulator")
        if phones[0].error:
            raise LookupError(phones[0].error)
        return phones[0]

    def _serve(self, phone: Phone, request: str) -> None:
        service, _, command = request.partition(":")
        self.wfile.write(b"OKAY")
        if phone.hangs:
            self.server.hanging.set()
            self.server.closing.wait()
        elif service == "exec":
            self.wfile.write(phone.run(command))
        else:
            self.wfile.write(_packet(1, phone.run(command)) + _packet(3, b"\0"))
            self.connection.shutdown(socket.SHUT_WR)
            self.rfile.read()  # Closing first would reset the client's own packets.


def _counted(text: str) -> bytes:
    return b"%04x%s" % (len(text.encode()), text.encode())


def _packet(kind: int, data: bytes) -> bytes:
    return struct.pack("<BI", kind, len(data)) + data
