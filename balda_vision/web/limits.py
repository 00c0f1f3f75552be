"""How much one client may ask for, and how the work is shared out among clients."""

import asyncio
import math
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from ipaddress import IPv6Address, IPv6Network
from typing import TypeVar
from weakref import WeakValueDictionary

from starlette.requests import ClientDisconnect, Request

from balda_vision.web.exchange import MEGABYTE, BusyError

Result = TypeVar("Result")

_MINUTE_SECONDS = 60
_REFUSAL_SECONDS = 0.1  # Answered at once, a flood's refusals would themselves fill a core.
_SUBSCRIBER_BITS = 64  # One IPv6 subscriber has every address under such a prefix.


@dataclass(frozen=True)
class Limits:
    """What a request may hold, and what a client may ask. None is no limit."""

    upload_bytes: int = 64 * MEGABYTE
    decoding_bytes: float = math.inf
    pictures_a_minute: int | None = None
    positions_a_minute: int | None = None
    reviews_a_minute: int | None = None
    waiting_at_once: int | None = None


PUBLIC_LIMITS = Limits(
    upload_bytes=20 * MEGABYTE,
    decoding_bytes=400 * MEGABYTE,
    pictures_a_minute=120,  # The page takes up to 80 pictures of a game at once.
    positions_a_minute=240,
    reviews_a_minute=10,
    waiting_at_once=12,
)


def client_of(request: Request) -> str:
    """The client's address. Behind a trusted proxy, uvicorn has put the forwarded address here."""
    address = request.client.host if request.client else ""
    with suppress(ValueError):
        parsed = IPv6Address(address)
        return str(parsed.ipv4_mapped or IPv6Network((int(parsed), _SUBSCRIBER_BITS), strict=False))
    return address


class WorkerPool:
    """Threads for one kind of job. Clients take turns: each has one job running at a time."""

    def __init__(self, threads: int, a_minute: int | None, at_once: int | None) -> None:
        self._a_minute = a_minute
        self._at_once = at_once
        self._threads = ThreadPoolExecutor(threads)
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._waiting: Counter[str] = Counter()
        self._asked: Counter[str] = Counter()
        self._minute_ends = 0.0

    @asynccontextmanager
    async def admit(self, request: Request) -> AsyncIterator[None]:
        """Give the request one of the places that its client may wait in."""
        client = client_of(request)
        if self._waiting[client] == self._at_once:
            await self._refuse(seconds=1)
        self._waiting[client] += 1
        try:
            yield
        finally:
            self._waiting -= Counter([client])

    async def charge(self, request: Request) -> None:
        """Count the request against its client's rate, and refuse it if that is exceeded."""
        now, client = time.monotonic(), client_of(request)
        if now >= self._minute_ends:
            self._asked.clear()
            self._minute_ends = now + _MINUTE_SECONDS
        self._asked[client] += 1
        if self._a_minute and self._asked[client] > self._a_minute:
            await self._refuse(seconds=int(self._minute_ends - now) + 1)

    async def run(self, request: Request, job: Callable[[], Result]) -> Result:
        """The job's result. It is skipped if the page has stopped waiting for it."""
        async with self._turns.setdefault(client_of(request), asyncio.Lock()):
            if await request.is_disconnected():
                raise ClientDisconnect
            return await asyncio.wrap_future(self._threads.submit(job))

    @staticmethod
    async def _refuse(seconds: int) -> None:
        await asyncio.sleep(_REFUSAL_SECONDS)
        raise BusyError(
            "Too many requests have come from your address. Try again in {seconds} s.",
            seconds=seconds,
        )
