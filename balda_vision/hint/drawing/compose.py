"""Puts the picture, its marks and its caption together, and encodes the result."""

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.advice import Advice
from balda_vision.hint.drawing.caption import caption_lines
from balda_vision.hint.drawing.marks import Marker
from balda_vision.hint.drawing.palette import COOL
from balda_vision.hint.drawing.strip import Strip
from balda_vision.i18n import Language
from balda_vision.picture import Picture
from solver.errors import InputError
from solver.move import Move

_BAND = 16  # Rows, few enough to stay in the processor's cache.
_JPEG = (cv2.IMWRITE_JPEG_QUALITY, 90)
_ENCODINGS = {
    ".png": (),  # With no parameters OpenCV takes its quickest filter and compression.
    ".jpg": _JPEG,
    ".jpeg": _JPEG,
    ".webp": (cv2.IMWRITE_WEBP_QUALITY, 90),
    ".bmp": (),
}


def draw_hint(
    picture: Picture, advice: Advice, language: Language, move: Move | None = None
) -> NDArray[np.uint8]:
    """RGB pixels of `picture` with `move` (by default the first to try) and a caption."""
    if advice.reading is None:
        raise ValueError("only advice on a picture can be drawn")
    move = move or next(iter(advice.tries), None)
    height, width = picture.pixels.shape[:2]
    size, corners = advice.board.size, np.array(advice.reading.corners) / picture.scale
    inks = Marker(picture.pixels, corners, size).inks_for(move) if move else COOL
    strip = Strip(caption_lines(advice, move, inks, language), width, height)
    hint = np.empty((height + strip.height, width, 3), np.uint8)
    hint[:height] = picture.pixels
    Marker(hint[:height], corners, size).draw(move, inks, [each.cell for each in advice.doubtful])
    strip.draw(hint[height:])
    return hint


def encode(pixels: NDArray[np.uint8], suffix: str, *, in_place: bool = False) -> bytes:
    """RGB pixels as the bytes of a file named with `suffix`; PNG if that names no format.

    With `in_place`, `pixels` are overwritten. That saves a copy, and half the time for a photo.
    """
    pixels = pixels if in_place else pixels.copy()
    for top in range(0, len(pixels), _BAND):
        pixels[top : top + _BAND] = cv2.cvtColor(pixels[top : top + _BAND], cv2.COLOR_RGB2BGR)
    suffix = suffix.lower() if suffix.lower() in _ENCODINGS else ".png"
    done, data = cv2.imencode(suffix, pixels, _ENCODINGS[suffix])
    if not done:
        raise InputError("The hint is too large for a {suffix} file. Use .png.", suffix=suffix)
    return data.tobytes()
