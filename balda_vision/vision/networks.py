"""The two small networks of the built-in reader, run by OpenCV. `tools.training` makes them.

The detector looks at a whole cell: is it one, where exactly, where is its letter, is it covered?
The letter reader looks at a close-up of the letter: which is it, and which way round?
"""

import threading
from dataclasses import dataclass
from enum import IntEnum
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice
from balda_vision.vision.patches import (
    Canvas,
    cell_patches,
    contrasts,
    features,
    principal_colours,
)
from solver.alphabet import ALPHABET
from solver.board import MIN_SIZE

MODEL_FOLDER = Path(__file__).with_name("models")

# The reader's classes are the letters, then these three.
LETTERS = ALPHABET + "Ё"
BLANK = len(LETTERS)
FOREIGN = BLANK + 1  # a digit, a sign, or a letter of another language
STRUCK = FOREIGN + 1  # a letter that was scribbled out
CLASSES = STRUCK + 1
# A pose is a number of quarter turns clockwise, plus TURNS for a mirror image.
TURNS, POSES = 4, 8
# These differ from another letter by one small stroke, so training shows them twice as often.
TAUGHT_TWICE = "ЙЩЪЦЬЛПИШЕЁ"

# The detector answers with three kinds, the cell's offset, the letter's box, and if it is covered.
OFFSET, BOX_CENTRE, BOX_LOG_SIZE, COVER = slice(3, 5), slice(5, 7), slice(7, 9), 9
DETECTOR_OUTPUTS = 10

_BATCH = 16  # OpenCV plans a network anew for each batch size, so there is only one
_lock = threading.Lock()  # a cv2.dnn.Net holds its input and so serves one thread at a time


class Kind(IntEnum):
    """What the detector may find at a place of a lattice."""

    NO_CELL = 0
    EMPTY = 1
    GLYPH = 2


@dataclass(frozen=True)
class Detections:
    """For each place: the chance of each Kind, the cell's true centre, and its letter's box."""

    kinds: Floats
    centres: Floats
    boxes: Floats  # x and y of the centre, width, height
    covered: Floats  # the chance that something lies over the cell
    contrast: float  # of a cell with a letter


@dataclass(frozen=True)
class Glyphs:
    """For each box: the chance of each class, and of each pose."""

    classes: Floats
    poses: Floats


def detect_cells(
    canvas: Canvas, lattice: Lattice, centres: Floats, least_contrast: float = 0
) -> Detections:
    """Look at these places together. `least_contrast` is from other places of the same board."""
    planes = principal_colours(cell_patches(canvas, lattice, centres))
    contrast = max(least_contrast, lettered_contrast(planes))
    answers = _run("detector", features(planes, contrast))
    sizes = np.exp(answers[:, BOX_LOG_SIZE].clip(-3, 0.2))
    return Detections(
        softmax(answers[:, : len(Kind)]),
        centres + answers[:, OFFSET],
        np.hstack([centres + answers[:, BOX_CENTRE], sizes]),
        (1 + np.tanh(answers[:, COVER] / 2)) / 2,
        contrast,
    )


def lettered_contrast(planes: NDArray[np.float32]) -> float:
    """The contrast of a lettered cell among these. Even the smallest board has MIN_SIZE of them."""
    return float(np.sort(contrasts(planes))[-MIN_SIZE:][0])


def read_glyphs(planes: NDArray[np.float32], contrast: float) -> Glyphs:
    """Name the letters from `glyph_planes`. `contrast` is that of the board's usual letter."""
    if not len(planes):
        return Glyphs(np.empty((0, CLASSES)), np.empty((0, POSES)))
    answers = _run("reader", features(planes, contrast))
    return Glyphs(softmax(answers[:, :CLASSES]), softmax(answers[:, CLASSES:]))


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float64)


def _run(name: str, inputs: NDArray[np.float32]) -> Floats:
    padded = np.resize(inputs, (len(inputs) + -len(inputs) % _BATCH, *inputs.shape[1:]))
    answers = []
    with _lock:
        network = load_network(name)
        for start in range(0, len(padded), _BATCH):
            network.setInput(padded[start : start + _BATCH])
            answers.append(np.array(network.forward(), np.float64))
    return np.concatenate(answers)[: len(inputs)]


@cache
def load_network(name: str) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open a path with Cyrillic in it on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(MODEL_FOLDER / f"{name}.onnx", np.uint8))
