"""The work on a picture: reading it for the page, and drawing its hint to be saved."""

import base64
from dataclasses import replace

import cv2

from balda_vision.advice import Advice, Json, dictionary_for, doubt_json, read
from balda_vision.hint.drawing.compose import draw_hint, encode
from balda_vision.i18n import Language, translate
from balda_vision.picture import Picture, load_picture
from balda_vision.reading import Corners, Reading
from balda_vision.settings import Settings
from balda_vision.web.answers import advise
from balda_vision.web.question import Question
from balda_vision.web.refusals import RefusalError
from solver.search.analysis import Move

PREVIEW_SIDE = 1600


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
