"""Keeps other sites and strangers out, and gives every response its protective headers."""

import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from balda_vision.web.exchange import ForbiddenError, failure_response, language_of
from balda_vision.web.page import SHARE_PATH, render_closed
from solver.errors import InputError

LOOPBACK_NAMES = frozenset({"127.0.0.1", "localhost", "[::1]"})
LAST_PORT = 65535
TOKEN_COOKIE = "balda-vision-token"

_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_PORT = re.compile(r":[0-9]+$")
_PUBLIC_URL = re.compile(r"(https?)://([a-z0-9.-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?/?")
_USUAL_PORTS = {"http": "80", "https": "443"}
_OPEN_PATHS = ("/static/css/", "/static/fonts/", "/static/icons/")  # For the page without a token.
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; connect-src 'self' data:; object-src 'none'; "
        "base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Service-Worker-Allowed": "/",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """The names that the server answers to, and the token that it asks for, if any.

    A public server has the one `origin` under which strangers reach it, and trusts
    its `proxies` (addresses or networks) to give each client's address.
    """

    hosts: frozenset[str] = LOOPBACK_NAMES
    token: str | None = None
    origin: str | None = None
    proxies: tuple[str, ...] = ()

    @property
    def is_public(self) -> bool:
        """Whether the players are strangers, to whom the host's words and phone are closed."""
        return self.origin is not None

    def accepts(self, token: str | None) -> bool:
        """Whether `token` is the right one. No token is right when none is asked for."""
        if token is None or self.token is None:
            return False
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())


def public_access(url: str, proxies: tuple[str, ...]) -> Access:
    """Access for anyone who comes by this address, spelt as browsers send it."""
    try:
        match = _PUBLIC_URL.fullmatch(_in_ascii(url.strip().lower()))
    except UnicodeError:
        match = None
    is_safe = match and (match[1] == "https" or match[2] in LOOPBACK_NAMES)
    if not match or not is_safe or int(match[3] or 0) > LAST_PORT:
        raise InputError(
            "--public takes an address with no path, such as https://balda.example.org, "
            "or http://localhost:PORT for a trial."
        )
    scheme, host, port = match.groups()
    origin = f"{scheme}://{host}" + ("" if port in (None, _USUAL_PORTS[scheme]) else f":{port}")
    return Access(frozenset({host}), origin=origin, proxies=proxies)


def _in_ascii(url: str) -> str:
    return re.sub(r"[^:/]+", lambda part: part[0].encode("idna").decode(), url)


@dataclass(frozen=True)
class Guard:
    """ASGI middleware that lets a request through only as `access` allows."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)

        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                self._protect(MutableHeaders(scope=message), request)
            await send(message)

        await (self._intercept(request) or self.app)(scope, receive, send_protected)

    def _protect(self, headers: MutableHeaders, request: Request) -> None:
        path = request.scope["path"]
        headers.update(_HEADERS)
        headers["Cache-Control"] = "no-cache" if path.startswith("/static/") else "no-store"
        # The token stays in the address too: a scanner's "open in browser" hands on no cookie.
        if path == "/" and self.access.accepts(request.query_params.get("token")):
            headers["Set-Cookie"] = (
                f"{TOKEN_COOKIE}={self.access.token}; "
                f"Max-Age={_COOKIE_SECONDS}; Path=/; HttpOnly; SameSite=lax"
            )

    def _intercept(self, request: Request) -> Response | None:
        """The guard's own answer; None for a request that may pass."""
        try:
            self._check_site(request)
        except ForbiddenError as error:
            return failure_response(error, request)
        path = request.scope["path"]
        offered = request.query_params.get("token"), request.cookies.get(TOKEN_COOKIE)
        is_open = path.startswith(_OPEN_PATHS) and ".." not in path
        if not self.access.token or is_open or any(map(self.access.accepts, offered)):
            return None
        if path == "/":
            return HTMLResponse(render_closed(language_of(request)), ForbiddenError.status)
        no_token = ForbiddenError("This page needs its token. Scan the QR code on the computer.")
        return failure_response(no_token, request)

    def _check_site(self, request: Request) -> None:
        """Refuse a foreign Host (DNS rebinding) and a foreign Origin (another site's script)."""
        host = request.headers.get("host", "").lower()
        names = set(self.access.hosts)
        if not self.access.is_public and (server := request.scope.get("server")):
            names.add(server[0])  # The address that was reached, which may change under DHCP.
        if _PORT.sub("", host) not in names:
            raise ForbiddenError(
                "The page is not served under this name. Open the address that the helper printed."
            )
        own_origin = self.access.origin or f"http://{host}"
        origin = request.headers.get("origin", own_origin).lower()
        is_share = request.scope["path"] == SHARE_PATH and origin == "null"
        if origin != own_origin and not is_share:
            raise ForbiddenError("Requests from other sites are refused.")
