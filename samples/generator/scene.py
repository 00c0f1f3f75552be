"""A drawn picture together with the truth about it."""

from collections.abc import Mapping
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Cell

Quad = NDArray[np.float64]  # four points, clockwise from the top left
Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Scene:
    """`corners` outline the board, and `glyphs` the ink of each letter."""

    image: Image.Image
    corners: Quad
    glyphs: Mapping[Cell, Quad]

    def moved(self, image: Image.Image, homography: NDArray[np.float64]) -> "Scene":
        """The same truth for `image`, which is this picture seen through `homography`."""

        def move(quad: Quad) -> Quad:
            return np.asarray(cv2.perspectiveTransform(quad[None], homography)[0], np.float64)

        return Scene(image, move(self.corners), {c: move(q) for c, q in self.glyphs.items()})


def quad_of(box: Box) -> Quad:
    left, top, right, bottom = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float64)
