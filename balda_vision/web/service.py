"""What the routes do, apart from HTTP: a request goes in, and a `Reply` comes out.

The server calls it from its threads, and the static site from a worker in the browser. So it
imports no web framework and starts no thread, and only a picture brings in NumPy, OpenCV or Pillow.
"""

import json
from dataclasses import dataclass, replace
from http import HTTPStatus

from balda_vision.advice import Json, dictionary_for, read
from balda_vision.errors import NoBoardError, RequestError, ToolError
from balda_vision.game.rereading import read_again
from balda_vision.game.rules import MoveError
from balda_vision.i18n import Language, translate
from balda_vision.parsing import load_object, parse
from balda_vision.picture import Picture
from balda_vision.settings import Settings
from balda_vision.web import answers, games, judging
from balda_vision.web.requests import RulesJson
from solver.errors import BaldaError

_JSON_ROUTES = {
    "advice": answers.answer,
    "game": games.next_game,
    "review": judging.review_json,
    "try": judging.trial_json,
}


@dataclass(frozen=True)
class Reply:
    body: bytes
    status: int = HTTPStatus.OK
    media_type: str = "application/json"


def respond(
    route: str,
    request: bytes | str,
    defaults: Settings,
    language: Language,
    picture: Picture | None = None,
    *,
    preview: bool = False,
) -> Reply:
    """The reply of `/api/<route>` to a request in JSON. A failure is a reply too.

    The routes `read` and `hint` need a `picture`. With `preview`, `read` also gives a small copy
    of it. If `defaults.saved` is set, the player's own words are those in the request.
    """
    try:
        fields = load_object(request)
        settings = parse(RulesJson, fields).settings(defaults)
        if picture is None:
            return _json(_JSON_ROUTES[route](fields, settings, language))
        if route == "hint":
            hint, media_type = answers.hint_file(picture, fields, settings, language)
            return Reply(hint, media_type=media_type)
        dictionary = dictionary_for(settings)
        plain = read(picture, replace(settings, corrections=()), dictionary)
        reading = read_again(plain, picture, settings, dictionary)
        record = answers.reading_json(reading, picture, language)
        return _json(record | ({"preview": answers.preview_json(picture)} if preview else {}))
    except BaldaError as error:
        return failure(error, language)


def failure(error: BaldaError, language: Language) -> Reply:
    """The error as JSON, with the exit code that the command would give."""
    text = translate(error.message, language, on_page=True)
    record: Json = {"error": text, "exit": error.exit_code}
    match error:
        case NoBoardError(code=code):
            return _json(record | {"code": code}, HTTPStatus.UNPROCESSABLE_ENTITY)
        case ToolError():
            return _json(record, HTTPStatus.SERVICE_UNAVAILABLE)
        case RequestError(code=code):
            return _json(record | ({"code": code} if code else {}), error.status)
        case MoveError(cell=cell, code=code):
            record |= {key: value for key, value in (("cell", cell), ("code", code)) if value}
    return _json(record, HTTPStatus.BAD_REQUEST)


def _json(record: Json, status: int = HTTPStatus.OK) -> Reply:
    return Reply(json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode(), status)
