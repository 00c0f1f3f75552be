"""The start word shows where letters stand, and that mends the detector's slips."""

from dataclasses import replace

import numpy as np

from balda_vision.vision.geometry import Lattice
from balda_vision.vision.letters.cells import examine_board
from balda_vision.vision.letters.second_look import look_again
from balda_vision.vision.networks import BLANK, CLASSES, Kind
from balda_vision.vision.patches import Canvas
from tests.vision.helpers import BOARD, PLAIN, dictionary, draw, skin_of


def misled(skin, index, kind, symbol, side):
    """The picture, and its cells with a wrong word from the detector on one of them."""
    scene = draw(skin=skin)
    canvas = Canvas(np.asarray(scene.image))
    cells = examine_board(canvas, Lattice.from_corners(scene.corners, 5), 5, dictionary())
    kinds, boxes, classes = cells.kinds.copy(), cells.boxes.copy(), cells.classes.copy()
    kinds[index], classes[index] = np.eye(len(Kind))[kind], np.eye(CLASSES)[symbol]
    boxes[index, 2:] = side
    return canvas, replace(cells, kinds=kinds, boxes=boxes, classes=classes)


def test_a_missed_letter_is_found():
    canvas, cells = misled(PLAIN, 9, Kind.EMPTY, BLANK, 0.1)
    assert cells.board != BOARD
    assert look_again(canvas, cells).board == BOARD


def test_a_dot_is_too_small_to_be_a_letter():
    canvas, cells = misled(skin_of(empty_mark="dot"), 0, Kind.GLYPH, 14, 0.2)
    assert cells.board.rows[0] == "О...."
    assert look_again(canvas, cells).board == BOARD
