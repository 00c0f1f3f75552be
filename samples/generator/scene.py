"""A drawn picture together with the truth about it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from solver.board import Board, Cell

Quad = NDArray[np.float64]  # four points, clockwise from the top left
Box = tuple[float, float, float, float]  # left, top, right, bottom


@dataclass(frozen=True)
class Scene:
    """`corners` outline the board, and `glyphs` the ink of each letter.

    `struck` cells are empty but hold a scribble, whose ink is in `glyphs` too. `hidden` has the
    share of each cell's middle that something covers. `off_board` has the other things that the
    letter reader may be shown: the letters of handwritten words, and marks that count as EMPTY.
    """

    image: Image.Image
    corners: Quad
    glyphs: Mapping[Cell, Quad]
    struck: frozenset[Cell] = frozenset()
    hidden: Mapping[Cell, float] = field(default_factory=dict)
    off_board: tuple[tuple[str, Quad], ...] = ()

    def moved(self, image: Image.Image, homography: NDArray[np.float64]) -> "Scene":
        """The same truth for `image`, which is this picture seen through `homography`."""

        def move(quad: Quad) -> Quad:
            return np.asarray(cv2.perspectiveTransform(quad[None], homography)[0], np.float64)

        return replace(
            self,
            image=image,
            corners=move(self.corners),
            glyphs={cell: move(quad) for cell, quad in self.glyphs.items()},
            off_board=tuple((symbol, move(quad)) for symbol, quad in self.off_board),
        )

    def shifted(self, image: Image.Image, right: float, down: float) -> "Scene":
        """The same truth for `image`, in which this picture's top left is at (right, down)."""
        return self.moved(image, np.array([[1.0, 0, right], [0, 1, down], [0, 0, 1]]))

    def cropped(self, box: Box) -> "Scene":
        """The part of the picture that lies in `box`."""
        left, top, right, bottom = np.round(box).clip(0, self.image.size * 2).astype(int).tolist()
        return self.shifted(self.image.crop((left, top, right, bottom)), -left, -top)


@dataclass(frozen=True)
class Sample:
    """A scene and its label. The board is None where no hint should be given."""

    scene: Scene
    board: Board | None


def quad_of(box: Box) -> Quad:
    left, top, right, bottom = box
    return np.array([[left, top], [right, top], [right, bottom], [left, bottom]], np.float64)
