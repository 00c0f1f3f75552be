"""Puts the picture, its marks and its caption together, and encodes the result."""

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.advice import Advice
from balda_vision.hint.drawing.caption import caption_lines
from balda_vision.hint.drawing.marks import Marker
from balda_vision.hint.drawing.palette import COOL
from balda_vision.hint.drawing.strip import draw_strip
from balda_vision.i18n import Language
from balda_vision.picture import Picture
from solver.errors import InputError
from solver.search.analysis import Move

# One filter for all rows takes a quarter of the time of trying each, for a file as small.
_PNG = (cv2.IMWRITE_PNG_COMPRESSION, 1, cv2.IMWRITE_PNG_FILTER, cv2.IMWRITE_PNG_FILTER_SUB)
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 90)
_ENCODINGS = {
    ".png": _PNG,
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".webp": (cv2.IMWRITE_WEBP_QUALITY, 90),
    ".bmp": (),
}


def draw_hint(
    picture: Picture, advice: Advice, language: Language, move: Move | None = None
) -> NDArray[np.uint8]:
    """RGB pixels of `picture` with `move` (by default the best) on it and a caption below."""
    if advice.reading is None:
        raise ValueError("only advice on a picture can be drawn")
    move = move or advice.best
    height, width = picture.pixels.shape[:2]
    size, corners = advice.board.size, np.array(advice.reading.corners) / picture.scale
    inks = Marker(picture.pixels, corners, size).inks_for(move) if move else COOL
    strip = draw_strip(caption_lines(advice, move, inks, language), width, height)
    hint = np.concatenate([picture.pixels, strip])
    Marker(hint[:height], corners, size).draw(move, inks, [doubt.cell for doubt in advice.doubtful])
    return hint


def encode(pixels: NDArray[np.uint8], suffix: str) -> bytes:
    """RGB pixels as the bytes of a file named with `suffix`; PNG if that names no format."""
    suffix = suffix.lower() if suffix.lower() in _ENCODINGS else ".png"
    done, data = cv2.imencode(suffix, cv2.cvtColor(pixels, cv2.COLOR_RGB2BGR), _ENCODINGS[suffix])
    if not done:
        raise InputError("The hint is too large for a {suffix} file. Use .png.", suffix=suffix)
    return data.tobytes()
