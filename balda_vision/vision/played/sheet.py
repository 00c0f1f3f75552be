"""Read many phrases in one Tesseract call, set side by side in one size, dark on white."""

from bisect import bisect_right
from itertools import accumulate

import cv2
import numpy as np

from balda_vision.vision import tesseract
from balda_vision.vision.geometry import Pixels
from balda_vision.vision.played.box import Phrase

# One raw line, as tall as Tesseract's network wants it, spares its layout analysis and scaling.
_RAW_LINE_MODE = 13
_LINE_HEIGHT = 48
_BASELINE = 34
_LETTER_HEIGHT = 18
_MARGIN = 11


def read_phrases(grey: Pixels, phrases: list[Phrase]) -> list[list[tesseract.Word]]:
    """The words that Tesseract sees in each phrase. With no phrases it is not run."""
    if not phrases:
        return []
    strips = [_strip(grey, phrase) for phrase in phrases]
    borders = list(accumulate(strip.shape[1] for strip in strips[:-1]))
    found: list[list[tesseract.Word]] = [[] for _ in phrases]
    for word in tesseract.read_words(np.hstack(strips), _RAW_LINE_MODE):
        # Tesseract sometimes stretches a word's box over the words after it, so its start decides.
        found[bisect_right(borders, word.left + min(word.width / 2, _LETTER_HEIGHT))].append(word)
    return found


def _strip(grey: Pixels, phrase: Phrase) -> Pixels:
    """The phrase at full contrast, on the common baseline and with a margin on either side."""
    box = phrase.box
    top = max(0, min(box.top - 1, round(phrase.baseline - 1.45 * phrase.size)))  # room for Й, Ё
    crop = grey[top : box.bottom + 1, max(0, box.left - 1) : box.right + 1].astype(np.float32)
    crop = -crop if phrase.light else crop
    ink, paper = np.percentile(crop[box.top - top :], (2, 75))
    levels = np.clip((crop - ink) * 255 / max(paper - ink, 1), 0, 255).astype(np.uint8)

    scale = _LETTER_HEIGHT / phrase.size
    method = cv2.INTER_AREA if scale < 1 else cv2.INTER_CUBIC
    scaled = cv2.resize(levels, None, fx=scale, fy=scale, interpolation=method)
    drop = round(_BASELINE - (phrase.baseline - top) * scale)
    shift = np.array([[1, 0, _MARGIN], [0, 1, drop]], np.float64)
    extent = (scaled.shape[1] + 2 * _MARGIN, _LINE_HEIGHT)
    return np.asarray(cv2.warpAffine(scaled, shift, extent, borderValue=(255,)))
