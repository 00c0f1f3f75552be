"""The two networks of the built-in reader, run by OpenCV. `tools.training` makes them.

The detector looks at a view of the picture, and says where a board's cells and letters are in it.
The letter reader looks at a close-up of each letter: it names the letter, tells its pose, and
refines its box.
"""

import threading
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, cell_centres, project
from balda_vision.vision.patches import LETTER_SIDE, Canvas, View
from solver.alphabet import ALPHABET

MODEL_FOLDER = Path(__file__).with_name("models")

# The detector answers for one point in every STRIDE × STRIDE pixels. A view's sides are multiples
# of VIEW_UNIT, and those of a view of one board are BOARD_VIEW.
STRIDE, VIEW_UNIT, BOARD_VIEW = 8, 32, 320
BOARD_RIM = 1.5  # cells that the view of a board shows on each side of it

# The detector's outputs. The first three are log odds about the point's cell.
ON_BOARD, LETTERED, COVERED = 0, 1, 2
# The point's place in its cell, across and down, as angles that are 0 at the cell's centre.
# Unlike an offset, their cosines and sines do not jump at the cell's edge.
PHASE_COSINES, PHASE_SINES = slice(3, 5), slice(5, 7)
# The steps to the next cell across and down: the log of their lengths in units of VIEW_UNIT,
# and the angles by which they are turned from the view's own axes.
STEP_LOG_LENGTHS, STEP_ANGLES = slice(7, 9), slice(9, 11)
# The way from the point to the middle of the cell's letter, and the letter's size, in cells.
LETTER_OFFSET, LETTER_LOG_SIZE = slice(11, 13), slice(13, 15)
DETECTOR_OUTPUTS = 15

# The letter reader's classes are the letters, then these three.
LETTERS = ALPHABET + "Ё"
BLANK = len(LETTERS)
FOREIGN = BLANK + 1  # a digit, a sign, or a letter of another language
STRUCK = FOREIGN + 1  # a letter that was scribbled out
CLASSES = STRUCK + 1
# A pose is a number of quarter turns clockwise, plus TURNS for a mirror image.
TURNS, POSES = 4, 8
# Last come the errors of the letter's box: across and down in sides of the patch, and its log size.
BOX_ERRORS, BOX_UNIT = 3, 0.05
# These differ from another letter by one small stroke, so training shows them twice as often.
TAUGHT_TWICE = "ЕЁИЙШЩЦЬЪЛПД"

_lock = threading.Lock()  # a cv2.dnn.Net holds its input and so serves one thread at a time


@dataclass(frozen=True)
class Detections:
    """What the detector says at each point of a view. Places and lengths are in picture pixels."""

    columns: int  # points in a row of the view
    points: Floats
    counted: NDArray[np.bool_]  # at first, the points that are in the frame
    areas: Floats  # the share of a cell that the point stands for
    log_odds: Floats  # ON_BOARD, LETTERED and COVERED
    offsets: Floats  # from the centre of the point's cell, across and down, in cells
    certainty: Floats  # of the offset, from 0 to 1
    steps: Floats  # the vectors of one cell across and one cell down
    letter_centres: Floats
    letter_sizes: Floats  # in cells


def detect(canvas: Canvas, view: View) -> Detections:
    maps = _run("detector", view.pixels.transpose(2, 0, 1))
    answers = maps.reshape(DETECTOR_OUTPUTS, -1).T
    points = cell_centres(maps.shape[2], maps.shape[1]) * STRIDE
    phases = answers[:, PHASE_COSINES] + 1j * answers[:, PHASE_SINES]
    turns = answers[:, STEP_LOG_LENGTHS].clip(-3, 3) + 1j * answers[:, STEP_ANGLES]
    vectors = VIEW_UNIT * np.exp(turns) * (1, 1j)
    steps = np.stack([vectors.real, vectors.imag], axis=-1)
    letters = points + (answers[:, LETTER_OFFSET, None] * steps).sum(axis=1)
    starts, ends = (project(view.to_picture, points[:, None] + steps * end) for end in (-0.5, 0.5))
    return Detections(
        maps.shape[2],
        in_picture := project(view.to_picture, points),
        canvas.shows(in_picture),
        STRIDE**2 / np.abs(vectors).prod(axis=1),
        answers[:, : COVERED + 1],
        np.angle(phases) / (2 * np.pi),
        np.abs(phases).min(axis=1).clip(0, 1),
        ends - starts,
        project(view.to_picture, letters),
        np.exp(answers[:, LETTER_LOG_SIZE].clip(-4, 0.3)),
    )


def read_letters(features: NDArray[np.float32]) -> tuple[Floats, Floats, Floats]:
    """For each patch: the log odds of each class, those of each pose, and the BOX_ERRORS.

    The patches go through in one call, side by side. The network pads nothing and moves by a whole
    patch at its end, so no patch is influenced by its neighbours.
    """
    answers = np.empty((0, CLASSES + POSES + BOX_ERRORS))
    if len(features):
        strip = features.transpose(1, 2, 0, 3).reshape(3, LETTER_SIDE, -1)
        answers = _run("reader", strip)[:, 0].T
    classes, poses, errors = np.split(answers, [CLASSES, CLASSES + POSES], axis=1)
    return classes, poses, errors * BOX_UNIT


def softmax(scores: Floats) -> Floats:
    odds = np.exp(scores - scores.max(axis=-1, keepdims=True))
    return np.asarray(odds / odds.sum(axis=-1, keepdims=True), np.float64)


def sigmoid(log_odds: Floats) -> Floats:
    return np.asarray((1 + np.tanh(log_odds / 2)) / 2, np.float64)


def _run(name: str, planes: NDArray[np.generic]) -> Floats:
    """The one place where a network is run: planes in, planes out, with a batch of one."""
    with _lock:
        network = load_network(name)
        network.setInput(np.ascontiguousarray(planes[None], np.float32))
        return np.array(network.forward()[0], np.float64)


@cache
def load_network(name: str) -> cv2.dnn.Net:
    # From bytes, as OpenCV cannot open a path with Cyrillic in it on Windows.
    return cv2.dnn.readNetFromONNX(np.fromfile(MODEL_FOLDER / f"{name}.onnx", np.uint8))
