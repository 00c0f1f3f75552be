"""The work on one position: a picture's reading, advice in the page's form, the drawn hint."""

import base64
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from balda_vision.advice import Advice, Json, advise_board, dictionary_for, doubt_json, move_json
from balda_vision.errors import RequestError
from balda_vision.hint import explanation
from balda_vision.i18n import Language, translate
from balda_vision.parsing import bad_field, parse
from balda_vision.picture import Picture
from balda_vision.reading import Corners, Reading
from balda_vision.settings import Settings
from balda_vision.web.requests import MoveJson, PositionJson
from solver.alphabet import fold_yo
from solver.errors import Message
from solver.lexicon.dictionary import Dictionary
from solver.move import Move
from solver.rules import words_on_board

PREVIEW_SIDE = 1600
"""Pixels along the longer side: enough for a close-up of one cell."""


def reading_json(reading: Reading, picture: Picture, language: Language) -> Json:
    """A reading as `/api/read` gives it."""
    width, height = _input_size(picture)
    # The page keeps the warnings with the game, and its language may be changed meanwhile.
    warnings = {
        each: [{"code": w.code, "text": translate(w.message, each)} for w in reading.warnings]
        for each in Language
    }
    return {
        "board": list(reading.board.rows),
        "doubtful": [doubt_json(doubt) for doubt in reading.doubtful],
        "used": list(reading.used),
        "lists": reading.lists,
        "names": reading.names,
        "shown_score": reading.shown_score,
        "warnings": warnings[language],
        "warnings_in": warnings,
        "notes": [translate(note, language, on_page=True) for note in reading.notes],
        "corners": _scaled(reading.corners, 1 / width, 1 / height),
    }


def answer(fields: dict[str, Any], settings: Settings, language: Language) -> Json:
    """The advice on a position, and the unplayed words `through` a cell, longest first."""
    position = parse(PositionJson, fields)
    reading, through = position.reading(settings.yo), position.through
    if through and max(through) >= reading.board.size:
        raise bad_field("through")
    advice = _advise(position, reading, settings)
    words: set[str] = set()
    if through:
        dictionary = dictionary_for(settings)
        words.update(words_on_board(advice.board, dictionary, settings.diagonal, through=through))
    candidates = sorted(words.difference(advice.analysis.used), key=lambda word: (-len(word), word))
    return advice_json(advice, language) | {"candidates": candidates}


def advice_json(advice: Advice, language: Language) -> Json:
    """The command's JSON, with its explanations in words."""
    explanations: dict[str, Message | None] = {
        "no_move": None if advice.best else _no_move(advice),
        "warning": explanation.doubt_warning(advice),
        "why": explanation.why_not_longest(advice),
    }
    record = advice.to_json(language=language)
    for name in ("source", "image", "corners", "shown_score"):
        record.pop(name, None)
    record["tries"] = [move_json(move) for move in advice.tries]
    return record | {
        name: message and translate(message, language) for name, message in explanations.items()
    }


def hint_file(
    picture: Picture, fields: dict[str, Any], settings: Settings, language: Language
) -> tuple[bytes, str]:
    """The hint picture's bytes and their media type: PNG for a PNG, JPEG for anything else."""
    from balda_vision.hint.drawing.compose import draw_hint, encode  # Brings in OpenCV.

    position = parse(PositionJson, fields)
    reading = position.reading(settings.yo)
    reading = replace(reading, corners=_scaled(reading.corners, *_input_size(picture)))
    advice = _advise(position, reading, settings)
    move = _offered(position.move, advice) if position.move else None
    pixels = draw_hint(picture, advice, language, move)
    if picture.format == "PNG":
        return encode(pixels, ".png"), "image/png"
    return encode(pixels, ".jpg"), "image/jpeg"


def links(words: Iterable[str | None], dictionary: Dictionary) -> dict[str, str]:
    """Each word's entry in Wiktionary."""
    return {word: explanation.wiktionary_url(dictionary.spelling(word)) for word in words if word}


def data_url(data: bytes, media_type: str) -> str:
    """A file in a form that fits into JSON."""
    return f"data:{media_type};base64,{base64.b64encode(data).decode()}"


def _no_move(advice: Advice) -> Message:
    why = explanation.no_move(advice)
    if advice.analysis.rarer:
        return Message("{why} To see them all, choose “Rare too” in Settings.", why=why)
    return why


def _advise(position: PositionJson, reading: Reading, settings: Settings) -> Advice:
    suspects = position.suspects and tuple(fold_yo(w, settings.yo) for w in position.suspects)
    return advise_board(reading.board, settings, reading, suspects)


def _offered(chosen: MoveJson, advice: Advice) -> Move:
    analysis = advice.analysis
    for move in (*advice.tries, *analysis.moves, analysis.safe, analysis.if_unplayed):
        if move and (move.word, move.cell) == (chosen.word, chosen.cell):
            return move
    raise RequestError("That move is no longer on offer. Reload the page.")


def _input_size(picture: Picture) -> tuple[float, float]:
    height, width = picture.pixels.shape[:2]
    return width * picture.scale, height * picture.scale


def _scaled(corners: Corners, across: float, down: float) -> Corners:
    top_left, top_right, bottom_right, bottom_left = ((x * across, y * down) for x, y in corners)
    return top_left, top_right, bottom_right, bottom_left


def preview_json(picture: Picture) -> Json:
    """A copy of the picture that any browser can show: upright, small and a JPEG."""
    import cv2

    from balda_vision.hint.drawing.compose import encode

    pixels = picture.pixels
    height, width = pixels.shape[:2]
    if (share := PREVIEW_SIDE / max(height, width)) < 1:
        width, height = max(1, round(width * share)), max(1, round(height * share))
        # Down to a half no pixel is skipped, and averaging would take five times as long.
        method = cv2.INTER_AREA if share < 0.5 else cv2.INTER_LINEAR
        pixels = cv2.resize(pixels, (width, height), interpolation=method).astype("uint8")
    return {"url": data_url(encode(pixels, ".jpg"), "image/jpeg"), "width": width, "height": height}
