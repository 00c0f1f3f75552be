"""No hint is better than a wrong one."""

from random import Random

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageFilter

from balda_vision.errors import NoBoardError
from samples.generator.apps import widgets
from samples.generator.apps.painter import Painter
from tests.vision.helpers import BOARD, PLAIN, draw, read


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (800, 600)])
def test_a_blank_picture(size):
    with pytest.raises(NoBoardError, match="No Balda board"):
        read(Image.new("RGB", size, "grey"))


def test_noise():
    noise = np.random.default_rng(1).integers(256, size=(500, 500, 3), dtype=np.uint8)
    with pytest.raises(NoBoardError):
        read(Image.fromarray(noise))


@pytest.mark.parametrize("seed", range(4))
def test_a_keyboard_alone(seed):
    image = Image.new("RGB", (750, 900), "white")
    widgets.keyboard(Painter(image, PLAIN, Random(seed)), (0, 50, 750, 900), 90)
    with pytest.raises(NoBoardError):
        read(image)


def test_a_wrong_size_is_named_as_a_cause():
    with pytest.raises(NoBoardError, match="without --size"):
        read(draw().image, size=7)


def test_an_empty_grid():
    with pytest.raises(NoBoardError, match="no letters"):
        read(draw(["....."] * 5).image)


@pytest.mark.parametrize("middle", ["WORDS", "18524"])
def test_a_grid_that_is_not_russian(middle):
    with pytest.raises(NoBoardError, match="not Russian"):
        read(draw([".....", ".....", middle, ".....", "....."]).image)


def test_a_grid_that_is_not_square():
    image = draw(["......", "......", "СОБАКА", "......", "......", "......"]).image
    ImageDraw.Draw(image).rectangle((0, 600, 900, 900), "white")
    with pytest.raises(NoBoardError, match="not square"):
        read(image)


@pytest.mark.parametrize("frame", [(0, 0, 535, 750), (0, 0, 750, 505), (215, 0, 750, 750)])
def test_a_board_cut_off(frame):
    with pytest.raises(NoBoardError, match="out of the frame"):
        read(draw().image.crop(frame))


@pytest.mark.parametrize("radius", [6, 9, 12, 16])
def test_a_blurred_board_is_refused_or_right_or_in_doubt(radius):
    try:
        reading = read(draw().image.filter(ImageFilter.GaussianBlur(radius)))
    except NoBoardError as error:
        assert "sharp" in str(error) or "blurred" in str(error)  # noqa: PT017
    else:
        wrong = {cell for cell in BOARD.cells() if reading.board[cell] != BOARD[cell]}
        assert not wrong or wrong & {doubt.cell for doubt in reading.doubtful}


def test_a_covered_cell_is_in_doubt_until_it_is_corrected():
    image = draw().image
    ImageDraw.Draw(image).rectangle((215, 412, 338, 540), (200, 60, 60))
    assert (3, 1) in [doubt.cell for doubt in read(image).doubtful]
    mended = read(image, corrections={(3, 1): "К"})
    assert mended.board == BOARD
    assert (3, 1) not in [doubt.cell for doubt in mended.doubtful]
