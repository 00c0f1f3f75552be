"""Resampling in perspective."""

import cv2
import numpy as np
import pytest

from balda_vision.vision.geometry import UNIT_SQUARE, Lattice
from balda_vision.vision.warp import OUT_OF_FRAME, warp

SOURCE = cv2.GaussianBlur(np.random.default_rng(0).integers(0, 256, (300, 400, 3), "u1"), (0, 0), 2)


def onto(corners, size):
    return Lattice.from_corners(corners, 1).matrix @ np.diag([1 / size[0], 1 / size[1], 1])


def opencvs(matrix, size):
    centred = np.array([[1, 0, -0.5], [0, 1, -0.5], [0, 0, 1]])
    matrix = centred @ matrix @ np.linalg.inv(centred)
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpPerspective(SOURCE, matrix, size, None, flags, cv2.BORDER_REPLICATE)


def test_a_shift_by_whole_pixels_is_a_crop():
    matrix = onto(UNIT_SQUARE * (50, 40) + (7, 9), (50, 40))
    assert (warp(SOURCE, matrix, (50, 40), cv2.BORDER_CONSTANT) == SOURCE[9:49, 7:57]).all()


@pytest.mark.parametrize("size", [(80, 60), (900, 1300)], ids=["one band", "several"])
@pytest.mark.parametrize("seed", range(5))
def test_it_is_opencvs_warp_but_for_rounding(seed, size):
    corners = UNIT_SQUARE * (400, 300) + np.random.default_rng(seed).integers(-60, 60, (4, 2))
    matrix = onto(corners, size)
    ours = warp(SOURCE, matrix, size, cv2.BORDER_REPLICATE)
    assert cv2.absdiff(ours, opencvs(matrix, size)).max() <= 1


def test_a_view_may_reach_past_the_horizon():
    matrix = np.array([[1, 0, 50], [0, 1, 50], [0, -0.0123, 1]])
    ours = warp(SOURCE, matrix, (100, 100), cv2.BORDER_REPLICATE)
    assert cv2.absdiff(ours, opencvs(matrix, (100, 100)))[:40].max() <= 3


def test_the_last_digits_of_a_homography_change_no_pixel():
    matrix = onto([[10.3, 20.1], [350.2, 5.3], [380.7, 290.1], [30.1, 250.8]], (200, 200))
    usual, nudged = (
        warp(SOURCE, each, (200, 200), cv2.BORDER_REPLICATE)
        for each in (matrix, matrix * [[1.00001], [0.99999], [1]])
    )
    assert (usual == nudged).all()


def test_what_lies_beyond_the_picture_has_its_own_colour():
    for corner in (-500, 900):
        matrix = onto(UNIT_SQUARE * 20 + corner, (20, 20))
        assert (warp(SOURCE, matrix, (20, 20), cv2.BORDER_CONSTANT) == OUT_OF_FRAME).all()
