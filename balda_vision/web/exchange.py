"""What every route shares: a request's language and body, and the one way a failure is sent."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response

from balda_vision.errors import RequestError, TooLargeError
from balda_vision.i18n import Language
from balda_vision.web import service
from solver.errors import BaldaError

LANGUAGE_COOKIE = "balda-vision-language"

MEGABYTE = 2**20
MAX_POSITION_BYTES = MEGABYTE
MAX_HELD_BYTES = 512 * MEGABYTE
"""For all bodies together. Bytes are counted as they come, so a stalled upload holds few."""
STALL_SECONDS = 15.0
"""After this silence a phone has left the network, and what it sent is dropped."""

_BUSY_SECONDS = 5  # What a full queue takes to get much shorter.
_LANGUAGE_RANGE = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_SPOKEN = {language.value: language for language in Language}


class ForbiddenError(RequestError):
    status = HTTPStatus.FORBIDDEN


class StalledError(RequestError):
    status = HTTPStatus.REQUEST_TIMEOUT


class BusyError(RequestError):
    """Its message has the `seconds` to wait."""

    status = HTTPStatus.TOO_MANY_REQUESTS


def language_of(request: HTTPConnection) -> Language:
    """The language chosen on the page, or else the browser's favourite among ours."""
    chosen = _SPOKEN.get(request.cookies.get(LANGUAGE_COOKIE, ""))
    return chosen or preferred(request.headers.get("accept-language", ""))


def preferred(accept_language: str) -> Language:
    """Our language with the greatest weight in an Accept-Language header; English if none."""
    ranges = filter(None, map(_LANGUAGE_RANGE.fullmatch, accept_language.lower().split(",")))
    weights = [(float(match[2] or 1), match[1]) for match in ranges if match[1] in _SPOKEN]
    weight, code = max(weights, key=lambda pair: pair[0], default=(0, ""))
    return _SPOKEN[code] if weight else Language.EN


class Bodies:
    """The bodies of the requests being served. They are held in memory, never on disk."""

    def __init__(self) -> None:
        self._held_bytes = 0

    @asynccontextmanager
    async def read(self, request: Request, limit: int) -> AsyncIterator[bytes]:
        """Hold the whole body, unless it outgrows `limit` or stops arriving."""
        _check_length(int(request.headers.get("content-length", 0)), limit)
        body, stream = bytearray(), request.stream()
        try:
            while chunk := await asyncio.wait_for(anext(stream, b""), STALL_SECONDS):
                body += chunk
                self._held_bytes += len(chunk)
                _check_length(len(body), limit)
                if self._held_bytes > MAX_HELD_BYTES:
                    raise BusyError(
                        "The helper is busy. Try again in {seconds} s.", seconds=_BUSY_SECONDS
                    )
            yield bytes(body)
        except TimeoutError:
            raise StalledError(
                "The upload stopped halfway. Check the Wi-Fi and try again."
            ) from None
        finally:
            self._held_bytes -= len(body)


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise TooLargeError(
            "The file is too large: the page takes up to {limit} MB. Send a smaller picture.",
            limit=limit // MEGABYTE,
        )


def response_of(reply: service.Reply) -> Response:
    return Response(reply.body, reply.status, media_type=reply.media_type)


def failure_response(error: BaldaError, request: HTTPConnection) -> Response:
    """The failure in the requester's language."""
    response = response_of(service.failure(error, language_of(request)))
    if isinstance(error, BusyError):
        response.headers["Retry-After"] = str(error.message.values["seconds"])
    return response
