"""Puts the guard, the routes and the static files together, and serves them with uvicorn."""

import errno
import logging
import mimetypes
import socket
from http import HTTPStatus

import uvicorn
from starlette.applications import Starlette
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from balda_vision.settings import Settings
from balda_vision.web.exchange import failure_response
from balda_vision.web.guard import Access, Guard
from balda_vision.web.live import LiveView
from balda_vision.web.page import STATIC
from balda_vision.web.routes import Routes
from solver.errors import BaldaError, InputError, cause_of

LOOPBACK = "127.0.0.1"
EVERY_ADDRESS = "0.0.0.0"

# Windows takes these from its registry, where a wrong entry would stop every module from loading.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def listen(address: str, port: int) -> socket.socket:
    """A listening socket. Port 0 is any free port."""
    try:
        return socket.create_server((address, port))
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise InputError(
                "Port {port} is busy: the page may be running already. "
                "Stop that program, or choose another port with --port.",
                port=port,
            ) from None
        raise InputError(
            "Cannot listen on port {port}: {cause}. Choose another with --port.",
            port=port,
            cause=cause_of(error),
        ) from None


class Server(uvicorn.Server):
    """The web server: `run([listen(...)])` serves until Ctrl-C."""

    def __init__(self, settings: Settings, access: Access) -> None:
        for suffix, media_type in _MEDIA_TYPES.items():
            mimetypes.add_type(media_type, suffix)
        self._live_view = LiveView()
        routes = Routes(settings, self._live_view, access.is_public).table()
        app = Starlette(
            routes=[*routes, Mount("/static", StaticFiles(directory=STATIC))],
            exception_handlers={BaldaError: _report, ClientDisconnect: _report},
        )
        super().__init__(
            uvicorn.Config(
                Guard(app, access),
                lifespan="off",
                ws="none",
                log_level="error",
                access_log=False,  # It would show the token, and who plays.
                proxy_headers=bool(access.proxies),
                forwarded_allow_ips=list(access.proxies),
                server_header=False,
                timeout_graceful_shutdown=1,
            )
        )

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        """End the live view, and cut off other requests without a traceback for each."""
        self._live_view.stop()
        logging.getLogger("uvicorn.error").setLevel(logging.CRITICAL)
        await super().shutdown(sockets)


async def _report(request: Request, error: Exception) -> Response:
    if isinstance(error, BaldaError):
        return failure_response(error, request)
    return Response(status_code=HTTPStatus.BAD_REQUEST)  # Nobody is there to read it.
