"""The routes. Each reads its request, hands the work to a pool of threads and wraps the result."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from python_multipart.multipart import File, create_form_parser
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from balda_vision.advice import dictionary_for
from balda_vision.errors import TooLargeError, TooLargePictureError
from balda_vision.parsing import load_object, parse
from balda_vision.picture import Picture, load_picture
from balda_vision.settings import Settings
from balda_vision.web import answers, page, service
from balda_vision.web.exchange import (
    MAX_POSITION_BYTES,
    Bodies,
    ForbiddenError,
    language_of,
    response_of,
)
from balda_vision.web.limits import PUBLIC_LIMITS, Limits, WorkerPool
from balda_vision.web.live import LiveView
from balda_vision.web.requests import RulesJson
from balda_vision.web.reviews import Reviews
from dictionaries import saved_words
from dictionaries.saved_words import SavedWords
from solver.notation.text import parse_word


class Routes:
    """The endpoints. Pictures, moves and reviews have a pool each, so none waits for another."""

    def __init__(self, settings: Settings, live_view: LiveView, is_public: bool) -> None:
        self._settings = replace(settings, saved=SavedWords()) if is_public else settings
        dictionary_for(self._settings)  # A bad word list should fail here, and not on the page.
        self._live_view = live_view
        self._is_public = is_public
        self._limits = limits = PUBLIC_LIMITS if is_public else Limits()
        self._bodies = Bodies()
        # With two threads, one picture is read while Tesseract works on another.
        self._picture_pool = WorkerPool(2, limits.pictures_a_minute, limits.waiting_at_once)
        self._position_pool = WorkerPool(2, limits.positions_a_minute, limits.waiting_at_once)
        self._review_pool = WorkerPool(1, limits.reviews_a_minute, limits.waiting_at_once)
        self._reviews = Reviews(self._settings)

    def table(self) -> list[Route]:
        """Every route. None that does work takes GET, which any other site could send."""
        public = [
            Route("/", self._page),
            Route("/manifest.webmanifest", self._manifest),
            Route(page.SHARE_PATH, self._share, methods=["POST"]),
            Route("/api/read", self._read, methods=["POST"]),
            Route("/api/game", partial(self._position, "game"), methods=["POST"]),
            Route("/api/review", self._review, methods=["POST"]),
            Route("/api/try", partial(self._position, "try"), methods=["POST"]),
            Route("/api/advice", partial(self._position, "advice"), methods=["POST"]),
            Route("/api/hint", self._hint, methods=["POST"]),
        ]
        private = [
            Route("/api/live", self._live, methods=["POST"]),
            Route("/api/words", self._words),
            Route("/api/refused/{word}", self._refused, methods=["PUT", "DELETE"]),
            Route("/api/added/{word}", self._added, methods=["PUT", "DELETE"]),
        ]
        if self._is_public:
            private = [Route(r.path, _closed, methods=r.methods) for r in private]
        return public + private

    def _page(self, request: Request, shared: list[str] | None = None) -> Response:
        setup = page.page_setup(
            self._settings, is_public=self._is_public, upload_bytes=self._limits.upload_bytes
        ) | {"shared": shared or []}
        return HTMLResponse(page.render_page(language_of(request), setup))

    def _manifest(self, request: Request) -> Response:
        manifest = page.manifest(language_of(request))
        return JSONResponse(manifest, media_type="application/manifest+json")

    async def _share(self, request: Request) -> Response:
        """A share that no service worker has caught: the page comes with the pictures in it."""

        def job(body: bytes) -> Response:
            files = _files_in(body, request.headers.get("content-type", ""))
            return self._page(request, [answers.data_url(data, "image/*") for data in files])

        return await self._with_upload(request, job)

    async def _read(self, request: Request) -> Response:
        rules = request.query_params.get("rules") or "{}"
        return await self._with_upload(request, partial(self._respond, "read", request, rules))

    async def _hint(self, request: Request) -> Response:
        def job(body: bytes) -> Response:
            first_line, _, picture = body.partition(b"\n")
            return self._respond("hint", request, first_line[:MAX_POSITION_BYTES], picture)

        return await self._with_upload(request, job)

    async def _position(self, route: str, request: Request) -> Response:
        job = partial(self._respond, route, request)
        return await self._in_pool(self._position_pool, request, MAX_POSITION_BYTES, job)

    async def _review(self, request: Request) -> Response:
        pool, language = self._review_pool, language_of(request)
        async with pool.admit(request), self._bodies.read(request, MAX_POSITION_BYTES) as body:
            job = partial(self._reviews.reply, body, language)
            if self._reviews.is_ready(body, language):
                return response_of(await asyncio.to_thread(job))
            await pool.charge(request)
            return response_of(await pool.run(request, job))

    async def _live(self, request: Request) -> Response:
        async with self._bodies.read(request, MAX_POSITION_BYTES) as body:
            settings = parse(RulesJson, load_object(body or b"{}")).settings(self._settings)
        lines = self._live_view.follow(request, settings)
        return StreamingResponse(lines, media_type="application/x-ndjson")

    def _words(self, _: Request) -> Response:
        saved = saved_words.load()
        own_list = bool(saved.word_list) and not self._settings.dictionary
        return JSONResponse({"added": saved.added, "refused": saved.banned, "own_list": own_list})

    def _refused(self, request: Request) -> Response:
        return _edit(request, put=saved_words.ban, delete=saved_words.unban)

    def _added(self, request: Request) -> Response:
        return _edit(request, put=saved_words.add, delete=saved_words.forget)

    def _respond(
        self, route: str, request: Request, text: bytes | str, upload: bytes | None = None
    ) -> Response:
        picture = None if upload is None else self._load(upload)
        language = language_of(request)
        return response_of(
            service.respond(route, text, self._settings, language, picture, preview=True)
        )

    def _load(self, data: bytes) -> Picture:
        try:
            return load_picture(data, self._limits.decoding_bytes)
        except TooLargePictureError as error:
            if not self._is_public:
                raise
            raise TooLargeError(error.message) from None

    async def _with_upload(self, request: Request, job: Callable[[bytes], Response]) -> Response:
        return await self._in_pool(self._picture_pool, request, self._limits.upload_bytes, job)

    async def _in_pool(
        self, pool: WorkerPool, request: Request, limit: int, job: Callable[[bytes], Response]
    ) -> Response:
        await pool.charge(request)
        async with pool.admit(request), self._bodies.read(request, limit) as body:
            return await pool.run(request, partial(job, body))


def _files_in(form: bytes, content_type: str) -> list[bytes]:
    """The files in a form. `request.form()` would spill a large one into a temporary file."""
    files: list[File] = []
    headers = {"Content-Type": content_type.encode()}
    try:
        parser = create_form_parser(headers, None, files.append, {"MAX_MEMORY_FILE_SIZE": math.inf})
        parser.write(form)
    except ValueError:
        return []
    for file in files:
        file.file_object.seek(0)
    return [file.file_object.read() for file in files if file.size]


def _edit(
    request: Request, put: Callable[[list[str]], object], delete: Callable[[list[str]], object]
) -> Response:
    word = request.path_params["word"]
    (put if request.method == "PUT" else delete)([word])
    return JSONResponse({"word": parse_word(word)})


def _closed(_: Request) -> Response:
    raise ForbiddenError("A public page has no access to its host's phone or saved words.")
