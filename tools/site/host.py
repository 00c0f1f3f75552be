"""A static host on loopback, with the site in a subfolder, for the tests and the benchmark."""

import mimetypes
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

FOLDER = "/games/balda/"


class Host(ThreadingHTTPServer):
    """Gives out `files`, which may be changed meanwhile, and notes each path that is `asked` for.

    Of a file whose path starts with a key of `held`, half is sent, and `half_sent` is set. The rest
    follows when that key's event is set, if the file is still there.
    """

    def __init__(self, files: dict[str, bytes], port: int = 0) -> None:
        super().__init__(("127.0.0.1", port), _Handler)
        self.files = dict(files)
        self.asked: list[str] = []
        self.held: dict[str, threading.Event] = {}
        self.half_sent = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}{FOLDER}"


class _Handler(BaseHTTPRequestHandler):
    server: Host

    def do_GET(self) -> None:
        path = urlsplit(self.path).path.removeprefix(FOLDER) or "index.html"
        self.server.asked.append(path)
        if (content := self.server.files.get(path)) is None:
            return self.send_error(HTTPStatus.NOT_FOUND)
        self.send_response(HTTPStatus.OK)
        self.send_header(
            "Content-Type", mimetypes.guess_type(path)[0] or "application/octet-stream"
        )
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        half = len(content) // 2
        with suppress(ConnectionError):
            self.wfile.write(content[:half])
            for start, release in list(self.server.held.items()):
                if path.startswith(start):
                    self.server.half_sent.set()
                    release.wait()
            if path in self.server.files:
                self.wfile.write(content[half:])
        return None

    def log_message(self, format: str, *args: object) -> None:
        """Say nothing."""


@contextmanager
def hosting(files: dict[str, bytes], port: int = 0) -> Iterator[Host]:
    """Serve these files until the block ends. Port 0 is any free port."""
    with Host(files, port) as host:
        threading.Thread(target=host.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield host
        finally:
            host.shutdown()
