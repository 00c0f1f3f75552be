"""Failures that belong to HTTP, and the one way that any failure is sent."""

from http import HTTPStatus
from typing import ClassVar

from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse

from balda_vision.errors import NoBoardError, ToolError
from balda_vision.i18n import translate
from balda_vision.web.language import language_of
from solver.errors import BaldaError


class RefusalError(BaldaError):
    """A request that is turned away before any work is done."""

    status: ClassVar[HTTPStatus] = HTTPStatus.BAD_REQUEST


class ForbiddenError(RefusalError):
    """A request from another site, or without the token."""

    status = HTTPStatus.FORBIDDEN


class TooLargeError(RefusalError):
    """A body above the limit."""

    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE


class StalledError(RefusalError):
    """A body that stopped arriving."""

    status = HTTPStatus.REQUEST_TIMEOUT


def failure_json(error: BaldaError, request: HTTPConnection) -> dict[str, object]:
    """The failure in the requester's language, with the exit code that the command would give."""
    return {"error": translate(error.message, language_of(request)), "exit": error.exit_code}


def failure_response(error: BaldaError, request: HTTPConnection) -> JSONResponse:
    """`failure_json` under the fitting status."""
    return JSONResponse(failure_json(error, request), _status_of(error))


def _status_of(error: BaldaError) -> HTTPStatus:
    match error:
        case RefusalError():
            return error.status
        case NoBoardError():
            return HTTPStatus.UNPROCESSABLE_ENTITY
        case ToolError():
            return HTTPStatus.SERVICE_UNAVAILABLE
    return HTTPStatus.BAD_REQUEST
