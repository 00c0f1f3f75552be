"""Keeps other sites and strangers out, and gives every response its protective headers."""

import re
import secrets
from dataclasses import dataclass

from starlette.datastructures import MutableHeaders
from starlette.requests import Request
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from balda_vision.i18n import translate
from balda_vision.web.exchange import ForbiddenError, failure_response, language_of

LOOPBACK_NAMES = frozenset({"127.0.0.1", "localhost", "[::1]"})
TOKEN_COOKIE = "balda-vision-token"

_COOKIE_SECONDS = 400 * 24 * 3600  # The longest that browsers allow.
_PORT = re.compile(r":[0-9]+$")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@dataclass(frozen=True)
class Access:
    """The names that the server answers to, and the token that it asks for, if any."""

    hosts: frozenset[str] = LOOPBACK_NAMES
    token: str | None = None

    def opens_to(self, token: str | None) -> bool:
        """Whether `token` is the right one. No token is right when none is asked for."""
        if token is None or self.token is None:
            return False
        return secrets.compare_digest(token.encode(errors="replace"), self.token.encode())


@dataclass(frozen=True)
class Guard:
    """ASGI middleware that lets a request through only as `access` allows."""

    app: ASGIApp
    access: Access

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_protected(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                is_static = scope["path"].startswith("/static/")
                headers["Cache-Control"] = "no-cache" if is_static else "no-store"
            await send(message)

        responder = self._intercept(Request(scope)) or self.app
        await responder(scope, receive, send_protected)

    def _intercept(self, request: Request) -> Response | None:
        """The guard's own answer; None for a request that may pass."""
        is_page = request.scope["path"] == "/"
        try:
            self._check_site(request)
            self._check_token(request)
        except ForbiddenError as error:
            if is_page:
                return PlainTextResponse(
                    translate(error.message, language_of(request)), error.status
                )
            return failure_response(error, request)
        token = request.query_params.get("token", "")
        return _trade_for_cookie(token) if is_page and self.access.opens_to(token) else None

    def _check_site(self, request: Request) -> None:
        """A foreign Host betrays DNS rebinding; a foreign Origin, another site's script."""
        host = request.headers.get("host", "").lower()
        reached_at, _ = request.scope.get("server") or (None, None)  # It may change under DHCP.
        if _PORT.sub("", host) not in {*self.access.hosts, reached_at}:
            raise ForbiddenError(
                "The page is not served under this name. "
                "Open the address that `balda-vision serve` printed."
            )
        own_origin = f"http://{host}"
        if request.headers.get("origin", own_origin).lower() != own_origin:
            raise ForbiddenError("Requests from other sites are refused.")

    def _check_token(self, request: Request) -> None:
        offered = request.query_params.get("token"), request.cookies.get(TOKEN_COOKIE)
        if self.access.token and not any(map(self.access.opens_to, offered)):
            raise ForbiddenError(
                "This page needs its token. "
                "Scan the QR code or open the whole link that `balda-vision serve --lan` printed."
            )


def _trade_for_cookie(token: str) -> Response:
    """Takes the token out of the address bar, where a screenshot would give it away."""
    response = RedirectResponse("/", status_code=303)
    response.set_cookie(TOKEN_COOKIE, token, max_age=_COOKIE_SECONDS, httponly=True, samesite="lax")
    return response
