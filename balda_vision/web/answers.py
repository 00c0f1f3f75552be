"""The work behind the routes: a picture's reading, advice in the page's form, the drawn hint."""

import base64
from dataclasses import replace

import cv2

from balda_vision.advice import Advice, Json, advise_board, dictionary_for, doubt_json, read
from balda_vision.hint import explanation
from balda_vision.hint.drawing.compose import draw_hint, encode
from balda_vision.i18n import Language, translate
from balda_vision.picture import Picture, load_picture
from balda_vision.reading import Corners, Reading
from balda_vision.settings import Settings
from balda_vision.web.exchange import RefusalError
from balda_vision.web.question import Question
from solver.errors import Message
from solver.rules import words_on_board
from solver.search.analysis import Move

PREVIEW_SIDE = 1600


def advise(question: Question) -> Advice:
    """The advice that the command would give on this position."""
    reading = question.reading
    return advise_board(reading.board, question.settings, reading, question.suspects)


def answer(question: Question, language: Language) -> Json:
    """The command's JSON, with its explanations in words and the words asked for by `through`."""

    def worded(message: Message | None) -> str | None:
        return translate(message, language) if message else None

    advice = advise(question)
    record = {
        name: value
        for name, value in advice.to_json().items()
        if name not in ("source", "image", "corners")
    }
    return record | {
        "no_move": worded(None if advice.best else explanation.no_move(advice.board)),
        "warning": worded(explanation.doubt_warning(advice)),
        "why": worded(explanation.why_not_longest(advice)),
        "candidates": _candidates(question, advice),
    }


def _candidates(question: Question, advice: Advice) -> list[str]:
    """The unplayed words that pass through the cell in question, longest first."""
    if question.through is None:
        return []
    settings = question.settings
    words = words_on_board(
        advice.board, dictionary_for(settings), settings.diagonal, through=question.through
    )
    return sorted(words.difference(advice.analysis.used), key=lambda word: (-len(word), word))


def read_upload(data: bytes, settings: Settings, language: Language) -> Json:
    """What an uploaded file shows."""
    picture = load_picture(data)
    return reading_json(read(picture, settings, dictionary_for(settings)), picture, language)


def reading_json(reading: Reading, picture: Picture, language: Language) -> Json:
    """A reading with a copy of its picture that any browser can show, upright and small."""
    width, height = _input_size(picture)
    return {
        "board": list(reading.board.rows),
        "doubtful": [doubt_json(doubt) for doubt in reading.doubtful],
        "used": list(reading.used),
        "notes": [translate(note, language) for note in reading.notes],
        "corners": _scaled(reading.corners, 1 / width, 1 / height),
        "preview": _preview(picture),
    }


def hint_file(data: bytes, question: Question, language: Language) -> tuple[bytes, str]:
    """The hint picture's bytes and their media type: PNG for a PNG, JPEG for anything else."""
    picture = load_picture(data)
    corners = _scaled(question.reading.corners, *_input_size(picture))
    advice = advise(replace(question, reading=replace(question.reading, corners=corners)))
    pixels = draw_hint(picture, advice, language, _chosen_move(question, advice))
    if picture.format == "PNG":
        return encode(pixels, ".png"), "image/png"
    return encode(pixels, ".jpg"), "image/jpeg"


def _chosen_move(question: Question, advice: Advice) -> Move | None:
    if question.move is None:
        return advice.best
    analysis = advice.analysis
    for move in (*analysis.moves, analysis.safe, analysis.if_unplayed):
        if move and (move.word, move.cell) == question.move:
            return move
    raise RefusalError("That move is no longer on offer. Reload the page.")


def _input_size(picture: Picture) -> tuple[float, float]:
    height, width = picture.pixels.shape[:2]
    return width * picture.scale, height * picture.scale


def _scaled(corners: Corners, across: float, down: float) -> Corners:
    top_left, top_right, bottom_right, bottom_left = ((x * across, y * down) for x, y in corners)
    return top_left, top_right, bottom_right, bottom_left


def _preview(picture: Picture) -> Json:
    pixels = picture.pixels
    height, width = pixels.shape[:2]
    if (share := PREVIEW_SIDE / max(height, width)) < 1:
        width, height = max(1, round(width * share)), max(1, round(height * share))
        pixels = cv2.resize(pixels, (width, height), interpolation=cv2.INTER_AREA).astype("uint8")
    jpeg = base64.b64encode(encode(pixels, ".jpg")).decode()
    return {"url": f"data:image/jpeg;base64,{jpeg}", "width": width, "height": height}
