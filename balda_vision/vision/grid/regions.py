"""Turns the detector's answers into regions: the parts of a view that look like one board each."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Lattice
from balda_vision.vision.networks import ON_BOARD, Detections, sigmoid
from solver.board import MAX_SIZE, MIN_SIZE

_LEAST_CHANCE = 0.3  # of lying on a board, for a point to be part of a region
_REACHES = (1.5, 2.5, 4, 6, 9)  # cells from the first point, within which the lattice is fitted
_MOST_MISFIT = 0.25  # cells by which a point may disagree with the lattice and still count


@dataclass(frozen=True)
class Region:
    """A lattice, and the square of it that seems to be a board. Lengths are in cells."""

    lattice: Lattice
    middle: Floats
    side: float
    weight: float = 0  # the sum of its points' chances, as a number of cells

    @property
    def corners(self) -> Floats:
        return self.lattice.to_pixels(self.middle + (UNIT_SQUARE - 0.5) * self.side)

    @property
    def shear(self) -> float:
        """The cosine of the angle between its rows and its columns."""
        across, down = (step / np.linalg.norm(step) for step in self.lattice.steps(self.middle))
        return float(abs(across @ down))

    def holds(self, pixels: Floats, margin: float = 0) -> NDArray[np.bool_]:
        """Which of these points lie in the square, or within `margin` of it."""
        away = np.abs(self.lattice.from_pixels(pixels) - self.middle).max(axis=-1)
        return np.asarray(away < self.side / 2 + margin)


def largest_region(found: Detections) -> Region | None:
    """The largest connected set of points that lie on a board."""
    chances = sigmoid(found.log_odds[:, ON_BOARD])
    mask = found.counted & (chances > _LEAST_CHANCE)
    if not mask.any():
        return None
    labels = cv2.connectedComponents(mask.reshape(-1, found.columns).astype(np.uint8))[1].ravel()
    sums = np.bincount(labels, chances * mask)
    members = np.flatnonzero(labels == sums.argmax())
    lattice = _fit_lattice(found, members)
    places = lattice.from_pixels(found.points[members])
    area = float(np.median(found.areas[members]))
    low, high = places.min(axis=0), places.max(axis=0)
    side = float(np.clip((high - low).max() + area**0.5, MIN_SIZE, MAX_SIZE + 1))
    return Region(lattice, (low + high) / 2, side, sums.max() * area)


def _fit_lattice(found: Detections, members: NDArray[np.intp]) -> Lattice:
    """Start from a point near the middle, and take in ever wider rings, to follow perspective.

    Each point knows its place in its cell. The lattice so far says which cell that is.
    """
    points, offsets, certainty = (
        x[members] for x in (found.points, found.offsets, found.certainty)
    )
    distances = np.linalg.norm(points - points.mean(axis=0), axis=1)
    inner = np.flatnonzero(distances <= np.median(distances))
    first = inner[certainty[inner].argmax()]
    steps = np.median(found.steps[members[inner]], axis=0)
    lattice = Lattice.from_steps(points[first] - offsets[first] @ steps, *steps)
    for reach in _REACHES:
        places = lattice.from_pixels(points)
        misfits = np.round(places - offsets - 0.5) + offsets + 0.5 - places
        fitting = (np.abs(misfits) < _MOST_MISFIT) & (np.abs(places - 0.5) < reach)
        fitting = fitting.all(axis=1) & (certainty > 0.5)
        if fitting.any():
            lattice = lattice.refitted((places + misfits)[fitting], points[fitting])
    return lattice
