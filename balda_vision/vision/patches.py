"""Cuts upright views and patches out of a picture, and prepares letters for the letter reader."""

import math
from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice, Pixels, project
from balda_vision.vision.warp import warp

LETTER_SIDE, LETTER_REACH = 40, 1.5  # a letter's patch in pixels, and in sizes of the letter
FEATURE_LIMIT = 4.0  # standard deviations, at which the letter reader's input is clipped

_NOISE = 3  # grey levels that are added to a contrast, so that noise is never scaled up to ink


@dataclass(frozen=True)
class View:
    """Part of a picture, and the homography from the view's pixels to the picture's."""

    pixels: Pixels
    to_picture: Floats

    def painted_out(self, outline: Floats) -> "View":
        """The view with this part of the picture filled with the mean colour that it had."""
        corners = project(np.linalg.inv(self.to_picture), outline).round().astype(np.int32)
        inside = cv2.fillPoly(np.zeros(self.pixels.shape[:2], np.uint8), [corners], 1) > 0
        pixels = self.pixels.copy()
        pixels[inside] = pixels[inside].sum(axis=0) / max(1, inside.sum())
        return View(pixels, self.to_picture)


class Canvas:
    """A picture with its halvings, so that any part can be shrunk quickly and without aliasing."""

    def __init__(self, pixels: Pixels) -> None:
        self.height, self.width = self.shape = pixels.shape[:2]
        self._levels = [pixels]

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            if min(last.shape[:2]) >= 2:
                even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
                last = _halved(even)
            self._levels.append(last)
        return self._levels[halvings]

    def shows(self, points: Floats) -> NDArray[np.bool_]:
        """Which of these points lie inside the picture."""
        return np.asarray(((points >= 0) & (points <= (self.width, self.height))).all(axis=-1))

    def visible_shares(self, lattice: Lattice, centres: Floats) -> Floats:
        """How much of each cell lies inside the picture."""
        probes = np.mgrid[:5, :5].reshape(2, -1).T / 5 - 0.4
        inside = self.shows(lattice.to_pixels(centres[..., None, :] + probes))
        return np.asarray(inside.mean(axis=-1), np.float64)

    def view(self, to_picture: Floats, width: int, height: int) -> View:
        """What the detector is shown. It knows the picture's edge by the colour beyond it."""
        stride = Lattice(to_picture).cell_sizes([width / 2, height / 2]).min()
        fine = to_picture @ np.diag([0.5, 0.5, 1])
        pixels = self._warp(fine, stride, (2 * width, 2 * height), cv2.BORDER_CONSTANT)
        return View(_halved(pixels), to_picture)

    def flat(self, lattice: Lattice, size: int, cell_pixels: int) -> Pixels:
        """The first `size` × `size` cells, seen from straight above."""
        stride = lattice.cell_sizes([size / 2, size / 2]).min() / cell_pixels
        to_picture = lattice.matrix @ np.diag([1 / cell_pixels, 1 / cell_pixels, 1])
        return self._warp(to_picture, stride, (size * cell_pixels,) * 2, cv2.BORDER_REPLICATE)

    def cut(self, lattice: Lattice, centres: Floats, spans: Floats, side: int) -> Pixels:
        """One RGB patch of `side` × `side` for each rectangle, given in lattice coordinates."""
        fine = side * 2
        strides = (lattice.cell_sizes(centres) * spans).min(axis=1) / side
        patches = []
        for (x, y), (dx, dy), stride in zip(
            centres - spans / 2, spans / fine, strides, strict=True
        ):
            to_picture = lattice.matrix @ np.array([[dx, 0, x], [0, dy, y], [0, 0, 1]])
            patches.append(self._warp(to_picture, stride, (fine, fine), cv2.BORDER_REPLICATE))
        strip = _halved(np.vstack(patches)) if patches else np.empty(0, np.uint8)
        return strip.reshape(-1, side, side, 3)

    def _warp(
        self, to_picture: Floats, stride: float, size: tuple[int, int], border: int
    ) -> Pixels:
        """Sample the halving in which a step of `stride` pixels skips the fewest."""
        halvings = min(8, int(math.log2(max(1, stride))))
        shrink = np.diag([1, 1, 2**halvings])
        return warp(self.level(halvings), shrink @ to_picture, size, border)


def letter_patches(canvas: Canvas, lattice: Lattice, boxes: Floats) -> Pixels:
    """A close-up of each box, given as the x and y of its middle, its width and its height."""
    return canvas.cut(lattice, boxes[:, :2], letter_spans(lattice, boxes), LETTER_SIDE)


def letter_planes(canvas: Canvas, lattice: Lattice, boxes: Floats) -> NDArray[np.float32]:
    """The principal colours of each box's close-up."""
    return principal_colours(letter_patches(canvas, lattice, boxes))


def letter_spans(lattice: Lattice, boxes: Floats) -> Floats:
    """The width and height of each close-up, in cells. It is square even if the cells are not."""
    cells = lattice.cell_sizes(boxes[:, :2])
    reach = (boxes[:, 2:] * cells).max(axis=1, keepdims=True) * LETTER_REACH
    return np.asarray(reach / cells, np.float64)


def principal_colours(patches: Pixels) -> NDArray[np.float32]:
    """Each patch along the two directions in which its colours vary most, in grey levels.

    The rarer colour is the positive one. So a letter looks the same whether it is dark on light,
    light on dark, or differs from its tile in hue alone.
    """
    count, side = patches.shape[:2]
    weights = _centre_weights(side)
    colours = (
        patches.reshape(count, side * side, 3).transpose(0, 2, 1).astype(np.float64, order="C")
    )
    colours -= (colours @ weights)[..., None]
    _, axes = np.linalg.eigh((colours * weights) @ colours.transpose(0, 2, 1))
    planes = np.ascontiguousarray(axes.transpose(0, 2, 1)[:, :0:-1] / 3**0.5) @ colours
    planes *= np.where((planes * planes * planes) @ weights < 0, -1, 1)[..., None]
    return np.asarray(planes.reshape(count, 2, side, side), np.float32)


def contrasts(planes: NDArray[np.float32]) -> Floats:
    """The standard deviation of each patch's first principal colour."""
    count, _, side, _ = planes.shape
    squares = np.square(planes[:, 0]).reshape(count, side * side)
    return np.asarray(np.sqrt(squares @ _centre_weights(side)), np.float64)


def letter_features(planes: NDArray[np.float32], board_contrast: float) -> NDArray[np.float32]:
    """The letter reader's input: both principal colours at unit contrast, and the first once more.

    That copy is scaled by the contrast of the board's usual letter, so a faint mark stays faint.
    """
    own = planes / (contrasts(planes)[:, None, None, None] + _NOISE)
    features = np.hstack([own, planes[:, :1] / (board_contrast + _NOISE)], dtype=np.float32)
    return features.clip(-FEATURE_LIMIT, FEATURE_LIMIT)


def _halved(pixels: Pixels) -> Pixels:
    half = cv2.resize(pixels, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
    return np.asarray(half, np.uint8)


@cache
def _centre_weights(side: int) -> Floats:
    bell = np.exp(-np.square(np.linspace(-1.3, 1.3, side)))
    return np.asarray((np.outer(bell, bell) / bell.sum() ** 2).ravel(), np.float64)
