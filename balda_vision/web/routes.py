"""The routes. Each reads its request, hands the work to a thread and wraps the result."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TypeVar

from starlette.requests import ClientDisconnect, Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from balda_vision.settings import Settings
from balda_vision.web import answers, exchange
from balda_vision.web.exchange import MAX_POSITION_BYTES, Bodies, language_of
from balda_vision.web.live import LiveView
from balda_vision.web.page import render_page
from balda_vision.web.question import parse_question, parse_rules
from dictionaries import saved_words
from solver.notation.text import parse_word

Result = TypeVar("Result")


class Lane:
    """One thread that does jobs in turn, so that memory is needed for only one at a time."""

    def __init__(self) -> None:
        self._thread = ThreadPoolExecutor(max_workers=1)
        self._turn = asyncio.Lock()

    async def run(self, request: Request, job: Callable[[], Result]) -> Result:
        """The job's result. It is skipped if the page has stopped waiting for it."""
        async with self._turn:
            if await request.is_disconnected():
                raise ClientDisconnect
            return await asyncio.wrap_future(self._thread.submit(job))


class Routes:
    """The endpoints. Pictures have their own lane, so that an edit never waits behind uploads."""

    def __init__(self, settings: Settings, live_view: LiveView) -> None:
        self._settings = settings
        self._live_view = live_view
        self._bodies = Bodies()
        self._picture_lane = Lane()
        self._advice_lane = Lane()

    def table(self) -> list[Route]:
        """Every route. All that act are closed to GET, which other sites can send unasked."""
        return [
            Route("/", self._page),
            Route("/api/read", self._read, methods=["POST"]),
            Route("/api/advice", self._advice, methods=["POST"]),
            Route("/api/hint", self._hint, methods=["POST"]),
            Route("/api/live", self._live, methods=["POST"]),
            Route("/api/refused/{word}", self._refused, methods=["PUT", "DELETE"]),
        ]

    def _page(self, request: Request) -> Response:
        return HTMLResponse(render_page(language_of(request), self._settings))

    async def _read(self, request: Request) -> Response:
        def job(body: bytes) -> Response:
            settings = parse_rules(request.query_params.get("rules", "").encode(), self._settings)
            return JSONResponse(answers.read_upload(body, settings, language_of(request)))

        return await self._with_upload(request, job)

    async def _hint(self, request: Request) -> Response:
        def job(body: bytes) -> Response:
            first_line, _, picture = body.partition(b"\n")
            question = parse_question(first_line[:MAX_POSITION_BYTES], self._settings)
            data, media_type = answers.hint_file(picture, question, language_of(request))
            return Response(data, media_type=media_type)

        return await self._with_upload(request, job)

    async def _advice(self, request: Request) -> Response:
        def job(body: bytes) -> Response:
            question = parse_question(body, self._settings)
            return JSONResponse(answers.answer(question, language_of(request)))

        async with self._bodies.read(request, MAX_POSITION_BYTES) as body:
            return await self._advice_lane.run(request, partial(job, body))

    async def _live(self, request: Request) -> Response:
        async with self._bodies.read(request, MAX_POSITION_BYTES) as body:
            lines = self._live_view.follow(request, parse_rules(body, self._settings))
        return StreamingResponse(lines, media_type="application/x-ndjson")

    def _refused(self, request: Request) -> Response:
        word = parse_word(request.path_params["word"])
        edit = saved_words.ban if request.method == "PUT" else saved_words.unban
        edit([word])
        return JSONResponse({"word": word})

    async def _with_upload(self, request: Request, job: Callable[[bytes], Response]) -> Response:
        async with self._bodies.read(request, exchange.MAX_UPLOAD_BYTES) as body:
            return await self._picture_lane.run(request, partial(job, body))
