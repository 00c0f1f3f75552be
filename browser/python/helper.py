"""What the site's worker calls: the server's own `respond`, with the browser's parts plugged in."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any

from balda_vision.advice import dictionary_for
from balda_vision.i18n import Language
from balda_vision.picture import Picture
from balda_vision.settings import Settings
from balda_vision.web.service import Reply, failure, respond
from dictionaries.saved_words import SavedWords
from solver.errors import BaldaError

_DEFAULTS = Settings(saved=SavedWords())  # The player's words come with each request.


def answer(
    route: str, request: str, language: str, word_list: str | None, picture: Any = None
) -> Reply:
    """The reply to a request, by the rules of the player's own `word_list` if they have one.

    The routes are the server's, and `word-list`, which checks that list and counts its words.
    """
    settings = replace(_DEFAULTS, dictionary=Path(word_list) if word_list else None)
    if route == "word-list":
        return _count_words(settings, Language(language))
    return respond(route, request, settings, Language(language), picture and _received(picture))


def prepare_engine() -> None:
    """Compile or open the built-in dictionary before the first request needs it."""
    dictionary_for(_DEFAULTS)


def prepare_reader(read_table: Callable[[bytes, int, int, int, str], str]) -> None:
    """Import the reader, and have it call the Tesseract that runs in the worker."""
    from balda_vision.vision import pipeline, tesseract  # noqa: F401

    variables = json.dumps(tesseract.VARIABLES)
    tesseract.use(
        lambda grey, psm: read_table(grey.tobytes(), grey.shape[1], grey.shape[0], psm, variables)
    )


def _count_words(settings: Settings, language: Language) -> Reply:
    try:
        return Reply(json.dumps({"count": len(dictionary_for(settings))}).encode())
    except BaldaError as error:
        return failure(error, language)


def _received(picture: Any) -> Picture:
    """The `Pixels` that the page decoded. Its PNG format makes a drawn hint a PNG too."""
    import numpy as np

    pixels = np.empty((picture.height, picture.width, 3), np.uint8)
    picture.rgb.assign_to(pixels.reshape(-1))
    return Picture(pixels, picture.scale, "PNG")
