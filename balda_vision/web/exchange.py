"""What every route shares: a request's language and body, and the one way a failure is sent."""

import asyncio
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from http import HTTPStatus
from typing import ClassVar

from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse

from balda_vision.errors import NoBoardError, ToolError
from balda_vision.game.state import MoveError
from balda_vision.i18n import Language, translate
from solver.errors import BaldaError, Message

LANGUAGE_COOKIE = "balda-vision-language"

MEGABYTE = 2**20
MAX_POSITION_BYTES = MEGABYTE
MAX_HELD_BYTES = 512 * MEGABYTE
"""All bodies together. Counting bytes and not uploads, one that stalls holds only what it sent."""
STALL_SECONDS = 15.0
"""After this silence a phone has left the network, and what it sent is dropped."""

_BUSY_SECONDS = 5  # What a full queue takes to get much shorter.
_SENTENCE_END = re.compile(r"(?<=\.)\s+")
_COMMAND_LINE = re.compile(r"(?<!\w)--[a-z]|balda-vision ")
_LANGUAGE_RANGE = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_SPOKEN = {language.value: language for language in Language}


class RefusalError(BaldaError):
    """A request that is turned away before any work is done.

    It has a `code` if the page does more about it than show the message.
    """

    status: ClassVar[HTTPStatus] = HTTPStatus.BAD_REQUEST
    code: ClassVar[str | None] = None


class ForbiddenError(RefusalError):
    status = HTTPStatus.FORBIDDEN


class TooLargeError(RefusalError):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class StalledError(RefusalError):
    status = HTTPStatus.REQUEST_TIMEOUT


class BusyError(RefusalError):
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


def worded(message: Message, language: Language) -> str:
    """The message less its sentences about commands and options, which a phone does not have."""
    sentences = _SENTENCE_END.split(translate(message, language))
    return " ".join([each for each in sentences if not _COMMAND_LINE.search(each)] or sentences)


class Bodies:
    """The bodies of the requests in hand. They are held in memory: nothing touches the disk."""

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


def failure_response(error: BaldaError, request: HTTPConnection) -> JSONResponse:
    """The failure in the requester's language, with the exit code that the command would give."""
    failure = {"error": worded(error.message, language_of(request)), "exit": error.exit_code}
    headers = {}
    match error:
        case MoveError(cell=cell) if cell:
            failure["cell"] = cell
        case BusyError():
            headers["Retry-After"] = str(error.message.values["seconds"])
        case RefusalError(code=code) if code:
            failure["code"] = code
    return JSONResponse(failure, _status_of(error), headers)


def _status_of(error: BaldaError) -> HTTPStatus:
    match error:
        case RefusalError():
            return error.status
        case NoBoardError():
            return HTTPStatus.UNPROCESSABLE_ENTITY
        case ToolError():
            return HTTPStatus.SERVICE_UNAVAILABLE
    return HTTPStatus.BAD_REQUEST
