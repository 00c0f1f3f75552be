"""What may repeat from cell to cell: flat tiles, and lone marks like letters."""

from collections.abc import Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from balda_vision.vision.geometry import Floats, Pixels
from balda_vision.vision.patches import Canvas

WORKING_PIXELS = 1_100_000
MOST_BLOBS = 500

_NOISE_MULTIPLES = (2.5, 1, 6, 13)  # the likeliest first
_INK_SHARES = (0.4, 0.55, 0.7)
_TILE_SPACING = (0.7, 2.2)  # tiles twice as wide as they are high lie 0.71 sizes apart
_MARK_SPACING = (1.15, 9.0)


@dataclass(frozen=True)
class Blobs:
    """Centres and sizes in pixels. `spacing` bounds the step to a neighbour, in sizes."""

    centres: Floats
    sizes: Floats
    spacing: tuple[float, float]


def find_blobs(canvas: Canvas) -> Iterator[Blobs]:
    """Sets of blobs from ever less likely views of the picture; stop as soon as one serves."""
    working = working_level(canvas)
    views = [(working, False), (working + 1, True)]
    if working:
        views.append((working - 1, False))
    for level, bridge_gaps in views:
        strength = edge_strength(canvas.level(level))
        for threshold in _thresholds(strength):
            edges = (strength > threshold).astype(np.uint8)
            if bridge_gaps:
                edges = cv2.dilate(edges, np.ones((3, 3), np.uint8)).astype(np.uint8)
            yield from _blobs_between(edges, 2**level)


def working_level(canvas: Canvas) -> int:
    """How many times the picture is halved for the first search."""
    area = canvas.width * canvas.height
    return next(level for level in range(16) if area / 4**level <= WORKING_PIXELS)


def edge_strength(pixels: Pixels) -> Pixels:
    """The largest step to a neighbouring pixel in any colour channel."""
    steps = cv2.morphologyEx(pixels, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8))
    red, green, blue = cv2.split(steps)
    return np.asarray(cv2.max(cv2.max(red, green), blue), np.uint8)


def _thresholds(strength: Pixels) -> list[float]:
    """Faint tiles show just above the noise. A pen's grid parts from the paper's own squares higher
    up, which on a clean scan is far above any noise, and so is measured by the strongest edges.
    """
    usual, ink = np.percentile(strength[::4, ::4], (50, 99.5))
    noise = max(2.0, 2.2 * usual)
    low = [min(noise * multiple, 60 + 4 * multiple) for multiple in _NOISE_MULTIPLES]
    return low + [ink * share for share in _INK_SHARES if ink * share > 1.3 * max(low)]


def _blobs_between(edges: Pixels, scale: int) -> Iterator[Blobs]:
    contours, _ = cv2.findContours(1 - edges, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)
    tiles, marks = [], []
    for contour in contours:
        if len(contour) < 4 or abs(area := cv2.contourArea(contour, oriented=True)) < 25:
            continue
        (x, y), sides, _ = cv2.minAreaRect(contour)
        short, long = sorted(sides)
        if long > 3 * short or long > 0.55 * max(edges.shape):
            continue
        if area > 0:  # the outline of something that stands on a flat ground
            marks.append((x, y, long))
        elif -area > 0.55 * short * long:
            tiles.append((x, y, (short * long) ** 0.5))
    for found, spacing in ((tiles, _TILE_SPACING), (marks, _MARK_SPACING)):
        if len(found) >= 3:
            largest = np.array(sorted(found, key=lambda blob: -blob[2])[:MOST_BLOBS]) * scale
            yield Blobs(largest[:, :2], largest[:, 2], spacing)
