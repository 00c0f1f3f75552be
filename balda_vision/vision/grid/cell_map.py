"""The detector's answers gathered by cell, and the squares of cells that may be the board."""

from dataclasses import dataclass
from heapq import nlargest
from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from balda_vision.vision.geometry import Floats, Lattice, cell_centres
from balda_vision.vision.grid.regions import Region
from balda_vision.vision.letters.symbols import middle_indices
from balda_vision.vision.networks import COVERED, LETTERED, ON_BOARD, Detections, sigmoid
from balda_vision.vision.patches import Canvas
from solver.board import MAX_SIZE, MIN_SIZE

# In log odds.
_MOST_EVIDENCE = 4.0  # that one place gives for or against a square
_START_WORD = 5.0  # that a square gains for each letter of its start word
_UNSEEN = -0.7  # of a place that is out of the frame


@dataclass(frozen=True)
class Square:
    """Cells of the map. The score is the sum of their log odds of being on the board."""

    left: int
    top: int
    size: int
    score: float
    has_full_middle: bool  # a middle line has no cell that is seen to be empty

    @property
    def best_score(self) -> float:
        """Its score if that middle line turns out to be a word."""
        return self.score + _START_WORD * self.size * self.has_full_middle

    @property
    def index(self) -> tuple[slice, slice]:
        return slice(self.top, self.top + self.size), slice(self.left, self.left + self.size)


class Edges(NamedTuple):
    """Means along each of a square's four sides."""

    inside: Floats  # the chance that its outermost line of cells is on the board
    beyond: Floats  # the same for the next line outwards
    in_frame: Floats  # the share of that next line that the picture shows


@dataclass(frozen=True)
class CellMap:
    """Tables by row and column of a lattice. They reach past the board on every side."""

    lattice: Lattice
    log_odds: Floats  # ON_BOARD, LETTERED and COVERED
    fits: Floats  # from -1 to 1: how well the lattice agrees with where the detector sees cells
    boxes: Floats  # x and y of the letter's centre, its width and its height, in cells
    visible: Floats  # the share of the place that is in the frame

    def squares(self, size: int | None = None) -> list[Square]:
        """The two most promising squares of each size, or of the given one, best first."""
        evidence = self.log_odds[..., ON_BOARD].clip(-_MOST_EVIDENCE, _MOST_EVIDENCE)
        is_filled = (self.log_odds[..., [LETTERED, COVERED]].max(axis=2) > 0) & (self.visible > 0.5)
        found = []
        for each in [size] if size else range(MIN_SIZE, MAX_SIZE + 1):
            scores = sliding_window_view(evidence, (each, each)).sum(axis=(2, 3))
            cells = sliding_window_view(is_filled, (each, each)).reshape(*scores.shape, -1)
            is_full = np.asarray(cells[..., middle_indices(each)].all(axis=-1).any(axis=-1))
            squares = (
                Square(left, top, each, float(score), bool(is_full[top, left]))
                for (top, left), score in np.ndenumerate(scores)
            )
            found += nlargest(2, squares, key=lambda square: square.best_score)
        return sorted(found, key=lambda square: -square.best_score)

    def region(self, square: Square) -> Region:
        middle = np.add((square.left, square.top), square.size / 2)
        return Region(self.lattice, middle, square.size)

    def fit(self, square: Square) -> float:
        """How well the square's letters sit in their cells."""
        lettered = sigmoid(self.log_odds[square.index][..., LETTERED])
        return float(np.average(self.fits[square.index], weights=lettered + 1e-3))

    def edges(self, square: Square) -> Edges:
        layers = np.dstack([sigmoid(self.log_odds[..., ON_BOARD]), self.visible])
        ringed = np.pad(layers, ((1, 1), (1, 1), (0, 0)))[square.top :, square.left :]
        ringed = ringed[: square.size + 2, : square.size + 2]
        sides = np.array([np.rot90(ringed, turn)[:2, 1:-1].mean(axis=1) for turn in range(4)])
        return Edges(inside=sides[:, 1, 0], beyond=sides[:, 0, 0], in_frame=sides[:, 0, 1])


def map_cells(canvas: Canvas, region: Region, found: Detections) -> CellMap:
    """Average the points of each place. Those near its centre count most, as in training."""
    span = MAX_SIZE + 4
    lattice = region.lattice.shifted(*np.floor(region.middle - span / 2 + 0.5))
    places = lattice.from_pixels(found.points)
    kept = found.counted & ((places >= 0) & (places < span)).all(axis=1)
    fits = found.certainty * np.cos(2 * np.pi * (places - 0.5 - found.offsets)).min(axis=1)
    centres = lattice.from_pixels(found.letter_centres)
    values = np.column_stack([found.log_odds, fits, centres, found.letter_sizes])
    weights = np.sin(np.pi * places[kept]).prod(axis=1) ** 4 + 1e-4
    indices = places[kept].astype(int) @ (1, span)
    totals = np.bincount(indices, weights, span * span)
    sums = [np.bincount(indices, weights * column, span * span) for column in values[kept].T]
    means = np.transpose(sums) / np.maximum(totals, 1e-9)[:, None]
    visible = canvas.visible_shares(lattice, cell_centres(span, span))
    means[totals == 0, :3] = -_MOST_EVIDENCE
    means[visible == 0, ON_BOARD] = _UNSEEN
    means = means.reshape(span, span, -1)
    return CellMap(
        lattice, means[..., :3], means[..., 3], means[..., 4:], visible.reshape(span, span)
    )
