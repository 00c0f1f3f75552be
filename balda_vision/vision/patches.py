"""Cuts small upright patches out of a picture, and prepares them for the networks."""

import math
from functools import cache

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice, Pixels

CELL_SIDE, CELL_REACH = 40, 1.4  # a cell's patch in pixels, and in cells: it shows the rim too
GLYPH_SIDE, GLYPH_REACH = 32, 1.4  # a letter's patch in pixels, and in letter sizes
FEATURE_PLANES = 4
FEATURE_LIMIT = 4.0  # standard deviations, at which the networks' input is clipped

_WIDEST_STROKE = 13  # pixels
_NOISE = 3  # grey levels that are added to a contrast, so that noise is never scaled up to ink


class Canvas:
    """A picture with its halvings, so that any part can be shrunk quickly and without aliasing."""

    def __init__(self, pixels: Pixels) -> None:
        self.height, self.width = pixels.shape[:2]
        self.patches_cut = 0  # a measure of the work done on it
        self._levels = [pixels]

    def level(self, halvings: int) -> Pixels:
        while len(self._levels) <= halvings:
            last = self._levels[-1]
            if min(last.shape[:2]) >= 2:
                even = last[: last.shape[0] // 2 * 2, : last.shape[1] // 2 * 2]
                half = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
                last = np.asarray(half, np.uint8)
            self._levels.append(last)
        return self._levels[halvings]

    def visible_shares(self, lattice: Lattice, centres: Floats) -> Floats:
        """How much of each cell lies inside the picture."""
        probes = np.mgrid[:5, :5].reshape(2, -1).T / 5 - 0.4
        spots = lattice.to_pixels(centres[:, None] + probes)
        inside = ((spots >= 0) & (spots <= (self.width, self.height))).all(axis=-1)
        return np.asarray(inside.mean(axis=-1), np.float64)

    def flat(self, lattice: Lattice, size: int, cell_pixels: int) -> Pixels:
        """The first `size` × `size` cells, seen from straight above."""
        stride = lattice.cell_sizes([size / 2, size / 2]).min() / cell_pixels
        flat = np.empty((size * cell_pixels, size * cell_pixels, 3), np.uint8)
        self._warp(lattice.matrix @ np.diag([1 / cell_pixels, 1 / cell_pixels, 1]), stride, flat)
        return flat

    def cut(self, lattice: Lattice, centres: Floats, spans: Floats, side: int) -> Pixels:
        """One RGB patch of `side` × `side` for each rectangle, given in lattice coordinates."""
        self.patches_cut += len(centres)
        fine = side * 2
        strip = np.empty((len(centres) * fine, fine, 3), np.uint8)
        strides = (lattice.cell_sizes(centres) * spans).min(axis=1) / side
        for index, (centre, span, stride) in enumerate(zip(centres, spans, strides, strict=True)):
            (dx, dy), (x, y) = span / fine, centre - span / 2 + span / fine / 2
            to_picture = lattice.matrix @ np.array([[dx, 0, x], [0, dy, y], [0, 0, 1]])
            self._warp(to_picture, stride / 1.2, strip[index * fine : (index + 1) * fine])
        patches = cv2.resize(strip, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        return np.asarray(patches, np.uint8).reshape(-1, side, side, 3)

    def _warp(self, to_picture: Floats, stride: float, into: Pixels) -> None:
        """Fill `into` from the halving in which a step of `stride` pixels skips the fewest."""
        halvings = min(8, int(math.log2(max(1, stride))))
        shrink = 0.5**halvings
        cv2.warpPerspective(
            self.level(halvings),
            np.array([[shrink, 0, -0.5], [0, shrink, -0.5], [0, 0, 1]]) @ to_picture,
            into.shape[1::-1],
            into,
            cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            cv2.BORDER_REPLICATE,
        )


def cell_patches(canvas: Canvas, lattice: Lattice, centres: Floats) -> Pixels:
    return canvas.cut(lattice, centres, np.full_like(centres, CELL_REACH), CELL_SIDE)


def glyph_patches(canvas: Canvas, lattice: Lattice, boxes: Floats) -> Pixels:
    """A close-up of each box (x, y, width, height; centred), undistorted by oblong cells."""
    cells = lattice.cell_sizes(boxes[:, :2])
    reach = (boxes[:, 2:] * cells).max(axis=1, keepdims=True) * GLYPH_REACH
    return canvas.cut(lattice, boxes[:, :2], reach / cells, GLYPH_SIDE)


def glyph_planes(canvas: Canvas, lattice: Lattice, boxes: Floats) -> NDArray[np.float32]:
    """The principal colours of each box's close-up."""
    if not len(boxes):
        return np.empty((0, 2, GLYPH_SIDE, GLYPH_SIDE), np.float32)
    return principal_colours(glyph_patches(canvas, lattice, boxes))


def stroke_depth(pixels: Pixels) -> Pixels:
    """How much darker each pixel is than the paper around it, in light and in shadow alike."""
    grey = cv2.GaussianBlur(cv2.cvtColor(pixels, cv2.COLOR_RGB2GRAY), (3, 3), 0)
    paper = cv2.morphologyEx(grey, cv2.MORPH_CLOSE, np.ones((_WIDEST_STROKE,) * 2, np.uint8))
    light = cv2.max(paper, np.full_like(paper, 100))  # or the grain of a dark table would be ink
    return np.asarray(cv2.divide(cv2.subtract(paper, grey), light, scale=255), np.uint8)


def principal_colours(patches: Pixels) -> NDArray[np.float32]:
    """Each patch along the two directions in which its colours vary most, in grey levels.

    The rarer colour is the positive one. So a letter looks the same whether it is dark on light,
    light on dark, or differs from its tile in hue alone.
    """
    count, side = patches.shape[:2]
    weights = _centre_weights(side)
    colours = patches.reshape(count, -1, 3).transpose(0, 2, 1).astype(np.float32, order="C")
    colours -= (colours @ weights)[..., None]
    _, axes = np.linalg.eigh((colours * weights) @ colours.transpose(0, 2, 1))
    planes = np.ascontiguousarray(axes.transpose(0, 2, 1)[:, :0:-1] / np.float32(3**0.5)) @ colours
    planes *= np.where((planes * planes * planes) @ weights < 0, -1, 1).astype(np.float32)[
        ..., None
    ]
    return np.asarray(planes.reshape(count, 2, side, side), np.float32)


def contrasts(planes: NDArray[np.float32]) -> Floats:
    """The standard deviation of each patch's first principal colour."""
    count, _, side, _ = planes.shape
    squares = np.square(planes[:, 0]).reshape(count, side * side)
    return np.asarray(np.sqrt(squares @ _centre_weights(side)), np.float64)


def features(planes: NDArray[np.float32], board_contrast: float) -> NDArray[np.float32]:
    """The networks' input, from `principal_colours`.

    The first two planes are those colours at unit contrast. The third is edge strength on a
    logarithmic scale, so a faint hairline shows beside a bold letter. The fourth is the first
    colour at the contrast of the board's own letters, so a faint mark stays faint.
    """
    count, _, side, _ = planes.shape
    result = np.zeros((count, FEATURE_PLANES, side, side), np.float32)
    result[:, :2] = planes / (contrasts(planes)[:, None, None, None] + _NOISE)
    result[:, 3] = planes[:, 0] / (board_contrast + _NOISE)
    for before, after, place in (
        (planes[..., :-1], planes[..., 1:], result[:, 2, :, :-1]),
        (planes[..., :-1, :], planes[..., 1:, :], result[:, 2, :-1]),
    ):
        change = np.abs(after - before)
        place += change[:, 0] + change[:, 1]
    result[:, 2] = np.log1p(result[:, 2]) * 0.6 - 1
    return result.clip(-FEATURE_LIMIT, FEATURE_LIMIT, out=result)


@cache
def _centre_weights(side: int) -> NDArray[np.float32]:
    bell = np.exp(-np.square(np.linspace(-1.3, 1.3, side)))
    return np.asarray((np.outer(bell, bell) / bell.sum() ** 2).ravel(), np.float32)
