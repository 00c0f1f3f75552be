"""The routes. Each reads its request, hands the work to a lane and wraps the result."""

import email
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from balda_vision.advice import Json, dictionary_for
from balda_vision.errors import TooLargeError, TooLargePictureError
from balda_vision.parsing import load_object, parse
from balda_vision.picture import Picture, load_picture
from balda_vision.settings import Settings
from balda_vision.web import answers, games, page, service
from balda_vision.web.exchange import (
    MAX_POSITION_BYTES,
    Bodies,
    ForbiddenError,
    language_of,
    response_of,
)
from balda_vision.web.limits import PUBLIC_LIMITS, Lane, Limits
from balda_vision.web.live import LiveView
from balda_vision.web.requests import RulesJson
from dictionaries import saved_words
from dictionaries.saved_words import SavedWords
from solver.alphabet import ALPHABET
from solver.notation.text import parse_word


class Routes:
    """The endpoints. Pictures have their own lane, so that an edit never waits behind uploads."""

    def __init__(self, settings: Settings, live_view: LiveView, is_public: bool) -> None:
        self._settings = replace(settings, saved=SavedWords()) if is_public else settings
        dictionary_for(self._settings)  # A bad word list should fail here, and not on the page.
        self._live_view = live_view
        self._is_public = is_public
        self._limits = limits = PUBLIC_LIMITS if is_public else Limits()
        self._bodies = Bodies()
        self._picture_lane = Lane(limits.pictures_a_minute, limits.waiting_at_once)
        self._position_lane = Lane(limits.positions_a_minute, limits.waiting_at_once)

    def table(self) -> list[Route]:
        """Every route. All that act are closed to GET, which other sites can send unasked."""
        for_all = [
            Route("/", self._page),
            Route("/manifest.webmanifest", self._manifest),
            Route(page.SHARE_PATH, self._share, methods=["POST"]),
            Route("/api/read", self._read, methods=["POST"]),
            Route("/api/game", partial(self._position, "game"), methods=["POST"]),
            Route("/api/review", self._review, methods=["POST"]),
            Route("/api/advice", partial(self._position, "advice"), methods=["POST"]),
            Route("/api/hint", self._hint, methods=["POST"]),
        ]
        hosts_own = [
            Route("/api/live", self._live, methods=["POST"]),
            Route("/api/words", self._words),
            Route("/api/refused/{word}", self._refused, methods=["PUT", "DELETE"]),
            Route("/api/added/{word}", self._added, methods=["PUT", "DELETE"]),
        ]
        if self._is_public:
            hosts_own = [Route(r.path, _closed, methods=r.methods) for r in hosts_own]
        return for_all + hosts_own

    def _page(self, request: Request, shared: list[str] | None = None) -> Response:
        settings = self._settings
        setup: Json = {
            "alphabet": ALPHABET,
            "rules": {"diagonal": settings.diagonal, "words": settings.words, "yo": settings.yo},
            "isPublic": self._is_public,
            "maxUploadBytes": self._limits.upload_bytes,
            "shared": shared or [],
        }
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
        return await self._in_lane(self._position_lane, request, MAX_POSITION_BYTES, job)

    async def _review(self, request: Request) -> Response:
        await self._position_lane.charge(request, games.REVIEW_POSITIONS)
        return await self._position("review", request)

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
            return load_picture(data, self._limits.megapixels)
        except TooLargePictureError as error:
            if not self._is_public:
                raise
            raise TooLargeError(error.message) from None

    async def _with_upload(self, request: Request, job: Callable[[bytes], Response]) -> Response:
        return await self._in_lane(self._picture_lane, request, self._limits.upload_bytes, job)

    async def _in_lane(
        self, lane: Lane, request: Request, limit: int, job: Callable[[bytes], Response]
    ) -> Response:
        async with lane.admit(request), self._bodies.read(request, limit) as body:
            return await lane.run(request, partial(job, body))


def _files_in(form: bytes, content_type: str) -> list[bytes]:
    """Starlette's own parser would spill a picture into a temporary file."""
    try:
        parts = email.message_from_bytes(f"Content-Type: {content_type}\r\n\r\n".encode() + form)
        files = [part.get_payload(decode=True) for part in parts.walk() if part.get_filename()]
    except RecursionError:  # Parts within parts, which no browser sends.
        return []
    return [data for data in files if isinstance(data, bytes)]


def _edit(
    request: Request, put: Callable[[list[str]], object], delete: Callable[[list[str]], object]
) -> Response:
    word = request.path_params["word"]
    (put if request.method == "PUT" else delete)([word])
    return JSONResponse({"word": parse_word(word)})


def _closed(_: Request) -> Response:
    raise ForbiddenError("A public page has no access to its host's phone or saved words.")
