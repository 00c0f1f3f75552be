"""Which language a request is answered in."""

import re

from starlette.requests import HTTPConnection

from balda_vision.i18n import Language

COOKIE = "balda-vision-language"

_RANGE = re.compile(r"\s*([a-z]+)[\w-]*\s*(?:;\s*q=([01](?:\.[0-9]*)?))?\s*")
_SPOKEN = {language.value: language for language in Language}


def language_of(request: HTTPConnection) -> Language:
    """The language chosen on the page, or else the browser's favourite among ours."""
    chosen = _SPOKEN.get(request.cookies.get(COOKIE, ""))
    return chosen or preferred(request.headers.get("accept-language", ""))


def preferred(accept_language: str) -> Language:
    """Our language with the greatest weight in an Accept-Language header; English if none."""
    ranges = filter(None, map(_RANGE.fullmatch, accept_language.lower().split(",")))
    weights = [(float(match[2] or 1), match[1]) for match in ranges if match[1] in _SPOKEN]
    weight, code = max(weights, key=lambda pair: pair[0], default=(0, ""))
    return _SPOKEN[code] if weight else Language.EN
