"""Reads a request's body into memory, within a limit of size and of time. Nothing touches disk."""

import asyncio

from starlette.requests import Request

from balda_vision.web.refusals import StalledError, TooLargeError

MEGABYTE = 2**20
MAX_UPLOAD_BYTES = 64 * MEGABYTE
MAX_POSITION_BYTES = MEGABYTE
STALL_SECONDS = 15.0
"""A phone that left the network in mid-upload must not keep its place in the queue for ever."""


def check_declared_length(request: Request, limit: int) -> None:
    """Refuse a body that says it is too large, without waiting for it."""
    _check_length(int(request.headers.get("content-length", 0)), limit)


async def read_body(request: Request, limit: int) -> bytes:
    """The whole body, unless it outgrows `limit` or stops arriving."""
    check_declared_length(request, limit)
    body = bytearray()
    stream = request.stream()
    try:
        while chunk := await asyncio.wait_for(anext(stream, b""), STALL_SECONDS):
            body += chunk
            _check_length(len(body), limit)
    except TimeoutError:
        raise StalledError("The upload stopped halfway. Check the Wi-Fi and try again.") from None
    return bytes(body)


def _check_length(length: int, limit: int) -> None:
    if length > limit:
        raise TooLargeError(
            "The file is too large: the page takes up to {limit} MB. Send a smaller picture.",
            limit=limit // MEGABYTE,
        )
