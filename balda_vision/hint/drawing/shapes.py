"""Outlines as polygons. A polygon stays a polygon in perspective, where a circle does not."""

import numpy as np
from numpy.typing import NDArray

from balda_vision.reading import Point

Polygon = NDArray[np.float64]

_CORNER_STEPS = 12
_ANGLES = (np.arange(4)[:, None] + np.linspace(0, 1, _CORNER_STEPS)).ravel() * np.pi / 2
_RIM = np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)])
_QUADRANTS = np.repeat([(1, 1), (-1, 1), (-1, -1), (1, -1)], _CORNER_STEPS, axis=0)


def rounded_box(centre: Point, width: float, height: float, radius: float) -> Polygon:
    """A rectangle with round corners."""
    reach = np.array([width, height]) / 2 - radius
    return np.asarray(centre + _QUADRANTS * reach + _RIM * radius)


def disc(centre: Point, radius: float) -> Polygon:
    """A circle."""
    return rounded_box(centre, 2 * radius, 2 * radius, radius)


def bar(start: Point, end: Point, thickness: float) -> Polygon:
    """A straight line with square ends."""
    along = np.subtract(end, start)
    across = along[::-1] * (1, -1) * thickness / (2 * np.hypot(*along))
    return np.array([start + across, end + across, end - across, start - across])


def arrow(centre: Point, target: Point, length: float) -> Polygon:
    """An arrow about `centre` that points at `target`."""
    side = [(-0.5, 0.11), (0.0, 0.11), (0.0, 0.42)]
    outline = [*side, (0.55, 0.0), *((x, -y) for x, y in reversed(side))]
    angle = np.arctan2(target[1] - centre[1], target[0] - centre[0])
    turn = np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])
    return np.asarray(length * np.array(outline) @ turn + centre)
