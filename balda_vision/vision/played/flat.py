"""A board's surroundings in flat grey, turned so that the board and the text are upright."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import cv2
import numpy as np

from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Lattice, Pixels
from balda_vision.vision.warp import warp

_MOST_PIXELS = 4_200_000  # a tablet's screen: a larger picture is shrunk, if its board allows
_BOARD_WIDTH = 700  # pixels, at which the smallest type of a list can still be read
_MOST_SKEW = 0.012  # of the board's side: what the grid finder may be off by on a screenshot
# How far from the board lists are looked for, in its sides. A window may be far wider than its
# board, while a photo is aimed at it, and straightening enlarges whatever is distant.
_SCREEN_REACH = 4
_PHOTO_REACH = 2.2
_PROBES = 43  # points along each side of the reach, to find what of it the photo holds


class Box(NamedTuple):
    """A rectangle in pixels; `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @staticmethod
    def around(boxes: Sequence["Box"]) -> "Box":
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        return Box(min(lefts), min(tops), max(rights), max(bottoms))

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2

    def gap_to(self, other: "Box") -> int:
        """The room between the two from left to right; negative if they overlap."""
        return max(self.left, other.left) - min(self.right, other.right)


@dataclass(frozen=True)
class FlatPicture:
    """Grey pixels, where the board lies in them, and the height of one of its cells."""

    grey: Pixels
    board: Box
    cell: float


def flatten(pixels: Pixels, corners: Floats, size: int) -> FlatPicture:
    """The surroundings of a board with these corners, from its own top left to its bottom left."""
    # Fractions of a pixel differ from one processor to the next, and must not change what is read.
    corners = corners.round()
    low, high = corners.min(axis=0), corners.max(axis=0)
    side = (high - low).max()
    if is_tilted(corners):
        grey, low, high = _straighten(_grey(pixels), corners)
    else:
        left, top = origin = np.maximum(low - _SCREEN_REACH * side, 0).astype(int)
        right, bottom = (high + _SCREEN_REACH * side).astype(int)
        grey, low, high = _grey(pixels[top:bottom, left:right]), low - origin, high - origin
        scale = max((_MOST_PIXELS / grey.size) ** 0.5, _BOARD_WIDTH / side)
        if scale < 1:
            grey = np.asarray(cv2.resize(grey, None, None, scale, scale, cv2.INTER_AREA))
            low, high = low * scale, high * scale
    board = Box(*(round(value) for value in (*low, *high)))
    return FlatPicture(grey, board, board.height / size)


def level_corners(corners: Floats) -> Floats:
    """The corners of the smallest upright rectangle around a board."""
    low, high = corners.min(axis=0), corners.max(axis=0)
    return np.asarray(low + UNIT_SQUARE * (high - low))


def is_tilted(corners: Floats) -> bool:
    """Whether the board is turned or in perspective."""
    side = np.ptp(corners, axis=0).max()
    return bool(np.abs(corners - level_corners(corners)).max() > _MOST_SKEW * side)


def _grey(pixels: Pixels) -> Pixels:
    return np.asarray(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), np.uint8)


def _straighten(grey: Pixels, corners: Floats) -> tuple[Pixels, Floats, Floats]:
    """Undo the turn and the perspective. Also gives the board's top left and bottom right."""
    sides = np.linalg.norm(corners - np.roll(corners, -1, axis=0), axis=1)
    extent = np.array([sides[0::2].max(), sides[1::2].max()])
    while extent.max() > 2 * _BOARD_WIDTH:  # warping alone would alias the letters
        grey, corners, extent = np.asarray(cv2.pyrDown(grey)), corners / 2, extent / 2
    board = Lattice.from_corners(corners, 1)
    low, high = _visible_part(board, grey.shape)
    room = (_MOST_PIXELS / np.prod((high - low) * extent + 1)) ** 0.5
    extent *= min(1, room, _BOARD_WIDTH / extent.max())
    width, height = np.maximum((high - low) * extent, 1).astype(int)
    to_picture = board.shifted(*low).matrix @ np.diag([*1 / extent, 1])
    flat = warp(grey, to_picture, (width, height), cv2.BORDER_REPLICATE)
    return flat, -low * extent, (1 - low) * extent


def _visible_part(board: Lattice, shape: tuple[int, ...]) -> tuple[Floats, Floats]:
    """The bounds, in board sides, of what the picture shows within reach of the board."""
    steps, step = np.linspace(-_PHOTO_REACH, 1 + _PHOTO_REACH, _PROBES, retstep=True)
    points = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    at = board.to_pixels(points)
    seen = np.vstack([points[((at >= 0) & (at < shape[::-1])).all(axis=1)], UNIT_SQUARE])
    return seen.min(axis=0) - step, seen.max(axis=0) + step
