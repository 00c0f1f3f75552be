"""Lattices: endless grids of cells laid over a picture in perspective.

In lattice coordinates the cell in column x and row y spans [x, x + 1] × [y, y + 1].
In pixel coordinates the picture's top left corner is (0, 0).
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from balda_vision.reading import Corners

Floats = NDArray[np.float64]
Pixels = NDArray[np.uint8]

UNIT_SQUARE: Floats = np.array([[0, 0], [1, 0], [1, 1], [0, 1]], np.float64)


@dataclass(frozen=True)
class Lattice:
    """A homography from lattice coordinates to pixels."""

    matrix: Floats

    @classmethod
    def from_corners(cls, corners: ArrayLike, size: int) -> "Lattice":
        """The lattice whose first `size` × `size` cells have these corners."""
        square = (UNIT_SQUARE * size).astype(np.float32)
        matrix = cv2.getPerspectiveTransform(square, np.asarray(corners, np.float32))
        return cls(np.asarray(matrix, np.float64))

    @classmethod
    def from_steps(cls, centre: Floats, across: Floats, down: Floats) -> "Lattice":
        """The flat lattice whose cell (0, 0) has this centre."""
        origin = centre - (across + down) / 2
        return cls(np.vstack([np.column_stack([across, down, origin]), [0, 0, 1]]))

    def to_pixels(self, points: ArrayLike) -> Floats:
        return project(self.matrix, points)

    def from_pixels(self, points: ArrayLike) -> Floats:
        return project(self._inverse, points)

    @cached_property
    def _inverse(self) -> Floats:
        return np.asarray(np.linalg.pinv(self.matrix), np.float64)

    def steps(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """The pixel vectors of one cell across and one cell down, at each point."""
        at = np.asarray(points, np.float64)
        across, down = (self.to_pixels(at + d) - self.to_pixels(at - d) for d in np.eye(2) / 2)
        return across, down

    def cell_sizes(self, points: ArrayLike) -> Floats:
        """The width and height in pixels of a cell at each point."""
        return np.stack([np.linalg.norm(step, axis=-1) for step in self.steps(points)], axis=-1)

    def corners(self, size: int) -> Floats:
        return self.to_pixels(UNIT_SQUARE * size)

    def shifted(self, x: float, y: float) -> "Lattice":
        """The same cells, counted from the one at (x, y)."""
        return Lattice(self.matrix @ np.array([[1, 0, x], [0, 1, y], [0, 0, 1]]))

    def turned(self, quarters: int, size: int) -> "Lattice":
        """The same `size` × `size` cells, counted from the corner `quarters` turns clockwise."""
        return Lattice.from_corners(np.roll(self.corners(size), -quarters, axis=0), size)

    def mirrored(self, size: int) -> "Lattice":
        """The same `size` × `size` cells, counted from right to left."""
        return Lattice.from_corners(self.corners(size)[[1, 0, 3, 2]], size)

    def refitted(self, points: Floats, pixels: Floats) -> "Lattice":
        """The lattice that takes `points` nearest to `pixels`, in the least-squares sense.

        It is found as a correction to this one, held back a little. So what the points leave
        open stays as it was: a single row says nothing about the rows' height.
        """
        middle = points.mean(axis=0)
        (x, y), (u, v) = (points - middle).T, (self.from_pixels(pixels) - middle).T
        one, nil = np.ones_like(x), np.zeros_like(x)
        equations = np.vstack(
            [
                np.column_stack([x, y, one, nil, nil, nil, -u * x, -u * y]),
                np.column_stack([nil, nil, nil, x, y, one, -v * x, -v * y]),
            ]
        )
        restraint = np.diag([0.05, 0.05, 1e-6, 0.05, 0.05, 1e-6, 1, 1])
        misses = np.concatenate([u - x, v - y])
        change = np.linalg.solve(equations.T @ equations + restraint, equations.T @ misses)
        correction = np.eye(3) + np.append(change, 0).reshape(3, 3)
        return Lattice(self.shifted(*middle).matrix @ correction).shifted(*-middle)


def cell_centres(columns: int, rows: int) -> Floats:
    """The centres of a block of cells, row by row."""
    return np.mgrid[:rows, :columns][::-1].reshape(2, -1).T + 0.5


def project(matrix: NDArray[np.floating], points: ArrayLike) -> Floats:
    """The points as a homography takes them."""
    lifted = np.asarray(points, np.float64) @ matrix[:, :2].T + matrix[:, 2]
    depth = lifted[..., 2:]
    return np.asarray(lifted[..., :2] / np.where(np.abs(depth) < 1e-9, 1e-9, depth), np.float64)


def as_corners(points: Floats) -> Corners:
    """Four points as the plain numbers that a reading holds."""
    a, b, c, d = ((x, y) for x, y in points.tolist())
    return a, b, c, d
