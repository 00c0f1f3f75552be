"""A pen's border on a ruling that is nearly as dark."""

import numpy as np
import pytest

from balda_vision.vision.grid.borders import propose_bordered
from balda_vision.vision.patches import Canvas
from tests.vision.helpers import FLAT, draw, skin_of

CELL, MARGIN = 60, 120


def squared_page(ruling, pen, skip):
    """`ruling` and `pen` are grey levels. The pen leaves a break of `skip` pixels in each cell."""
    scene = draw(skin=skin_of(FLAT), cell=CELL, margin=MARGIN)
    pixels = np.array(scene.image)
    for page in pixels, pixels.swapaxes(0, 1):
        for y in range(0, len(page), CELL):
            page[y : y + 3] = ruling
    inked = [x for x in range(MARGIN, MARGIN + 5 * CELL + 3) if (x - CELL // 2) % CELL >= skip]
    for page in pixels, pixels.swapaxes(0, 1):
        for y in MARGIN, MARGIN + 5 * CELL:
            page[y : y + 3, inked] = pen
    return Canvas(pixels), scene.corners


@pytest.mark.parametrize(
    ("ruling", "pen", "skip"),
    [(200, 30, 0), (125, 30, 0), (200, 160, 0), (170, 150, 0), (155, 30, 8)],
    ids=["bold pen", "dark ruling", "pale pen", "both alike", "a pen that skips"],
)
def test_the_border_is_told_from_the_ruling(ruling, pen, skip):
    canvas, corners = squared_page(ruling, pen, skip)
    errors = [np.abs(proposal.border - corners).max() for proposal in propose_bordered(canvas)]
    assert min(errors, default=CELL) < CELL / 10
