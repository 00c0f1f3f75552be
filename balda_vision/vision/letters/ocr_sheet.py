"""Has Tesseract read the letters, all in one call, by setting them as lines of clean text."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision import tesseract
from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.patches import Canvas
from solver.alphabet import ALPHABET

# In pixels. Tesseract reads best at about this size.
LETTER_HEIGHT = 28
LINE_HEIGHT = 64
LINE_WIDTH = 1400
LETTER_GAP, WORD_GAP = 5, 24

_TAILED = 0.08  # by this share of the usual height a letter with a tail or a breve differs
_INK = 0.3  # of the ink's own contrast, from which a pixel belongs to a stroke

_LOOK_ALIKES = str.maketrans("Ё0364", "ЕОЗБЧ")


@dataclass(frozen=True)
class Guess:
    """Tesseract's letter for a cell, with its confidence from 0 to 1."""

    letter: str
    confidence: float


@dataclass(frozen=True)
class OcrSheet:
    """Black letters on white. `slots` has each cell's line, and its left and right edge."""

    image: Pixels
    slots: dict[int, tuple[int, int, int]]


def build_ocr_sheet(canvas: Canvas, cells: Cells, chosen: NDArray[np.intp]) -> OcrSheet:
    """Set each of the `chosen` cells' letters as a word of its own, between two Н.

    Tesseract misreads one lone letter in ten, but few that stand between others.
    """
    image, slots = _set_lines(_lift_inks(canvas, cells, chosen))
    return OcrSheet(image, dict(zip(chosen.tolist(), slots, strict=True)))


def read_ocr_sheet(sheet: OcrSheet) -> dict[int, Guess]:
    """Tesseract's guess for each cell that it could read."""
    words = tesseract.read_words(sheet.image, psm=6)
    guesses = {}
    for index, (line, left, right) in sheet.slots.items():
        inside = [
            word
            for word in words
            if (word.top + word.height // 2) // LINE_HEIGHT == line
            and left <= word.left + word.width / 2 <= right
        ]
        text = "".join(word.text for word in inside).upper().translate(_LOOK_ALIKES)
        middle = [letter for letter in text[1:-1] if letter in ALPHABET]
        if middle:
            confidence = min(word.confidence for word in inside) / 100 / len(text[1:-1])
            guesses[index] = Guess(middle[0], confidence)
    return guesses


def _lift_inks(canvas: Canvas, cells: Cells, chosen: NDArray[np.intp]) -> list[Pixels]:
    """Each letter alone, at one common scale and on one base line, so that tails stay tails."""
    letters, boxes = cells.boxes[cells.written], cells.boxes[chosen]
    usual_y, usual_height = np.median(letters[:, 1] % 1), np.median(letters[:, 3])
    tailed = np.abs(boxes[:, 3] / usual_height - 1) > _TAILED
    centres = boxes[:, :2].copy()
    centres[tailed, 1] = np.floor(centres[tailed, 1]) + usual_y
    pixels = cells.lattice.cell_sizes(centres)
    spans = usual_height * LINE_HEIGHT / LETTER_HEIGHT * pixels[:, 1:] / pixels
    patches = canvas.cut(cells.lattice, centres, spans, LINE_HEIGHT)
    middles = ((boxes[:, :2] - centres) / spans + 0.5) * LINE_HEIGHT
    reaches = boxes[:, 2:] / spans * LINE_HEIGHT / 2
    return [_lift_ink(*each) for each in zip(patches, middles, reaches, strict=True)]


def _lift_ink(patch: Pixels, middle: Floats, reach: Floats) -> Pixels:
    """The ink in and near the box, without the tile's edges and whatever else is around."""

    def box(margin: float) -> tuple[slice, slice]:
        x0, y0 = np.round(middle - reach - margin).clip(0, LINE_HEIGHT - 2).astype(int)
        x1, y1 = np.round(middle + reach + margin).clip(2, LINE_HEIGHT).astype(int)
        return slice(y0, max(y1, y0 + 2)), slice(x0, max(x1, x0 + 2))

    near, rim = np.zeros((2, LINE_HEIGHT, LINE_HEIGHT), bool)
    near[box(6)] = rim[box(4)] = True
    rim[box(1.6)] = False  # With 1.5, the usual letter's edge would be a tie in rounding.
    change = patch - np.median(patch[rim if rim.any() else near], axis=0).astype(np.float32)
    inner = change[box(0)].reshape(-1, 3)
    ink_colour = inner[
        np.argsort((inner * inner).sum(axis=1), kind="stable")[-len(inner) // 8 :]
    ].mean(axis=0)
    ink = (change @ ink_colour / (ink_colour @ ink_colour + 1) * 1.6 - 0.25).clip(0, 1) * near
    _, parts = cv2.connectedComponents((ink > _INK).astype(np.uint8))
    own = np.bincount(parts[box(2)].ravel(), minlength=parts.max() + 1) > 0.5 * np.bincount(
        parts.ravel()
    )
    own[0] = False
    ink *= cv2.dilate(own[parts].astype(np.uint8), np.ones((3, 3), np.uint8))
    left, _, width, _ = cv2.boundingRect((ink > _INK).astype(np.uint8))
    return np.asarray(ink[:, left : left + max(1, width)] * 255, np.uint8)


def _set_lines(shapes: Sequence[Pixels]) -> tuple[Pixels, list[tuple[int, int, int]]]:
    frame, gap = _frame_letter(), np.zeros((LINE_HEIGHT, LETTER_GAP), np.uint8)
    words = [np.hstack([frame, gap, shape, gap, frame]) for shape in shapes]
    slots, line, left = [], 0, WORD_GAP
    for word in words:
        if left + word.shape[1] + WORD_GAP > LINE_WIDTH:
            line, left = line + 1, WORD_GAP
        slots.append((line, left, left + word.shape[1]))
        left += word.shape[1] + WORD_GAP
    image = np.zeros(((line + 1) * LINE_HEIGHT, max(s[2] for s in slots) + WORD_GAP), np.uint8)
    for word, (line, left, right) in zip(words, slots, strict=True):
        image[line * LINE_HEIGHT : (line + 1) * LINE_HEIGHT, left:right] = word
    return np.asarray(255 - image, np.uint8), slots


def _frame_letter() -> Pixels:
    top, stroke = (LINE_HEIGHT - LETTER_HEIGHT) // 2, 4
    letter = np.zeros((LINE_HEIGHT, 20), np.uint8)
    upright = letter[top : top + LETTER_HEIGHT]
    upright[:, :stroke] = upright[:, -stroke:] = upright[12 : 12 + stroke] = 255
    return letter
