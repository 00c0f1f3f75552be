"""Walks a proposed lattice with the spotter, to learn which of its places are cells."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from balda_vision.vision.geometry import Floats, Lattice, cell_centres
from balda_vision.vision.grid.proposals import Proposal
from balda_vision.vision.networks import Kind, spot_cells
from balda_vision.vision.patches import Canvas
from solver.board import MAX_SIZE, MIN_SIZE

SPAN = 2 * MAX_SIZE + 5  # the side of the surveyed block, in cells
FIRST_LOOKS = 16
MOST_LOOKS = 220
LEAST_VISIBLE = 0.2


@dataclass(frozen=True)
class Window:
    """A square of the survey that could be the board."""

    left: int
    top: int
    size: int
    score: float


@dataclass(frozen=True)
class Fringe:
    """The shares of a line of places that are cells, that hold letters, and that are in frame."""

    cells: float
    glyphs: float
    visible: float

    @property
    def is_cut_off(self) -> bool:
        """Whether the cells go on, and out of the frame."""
        return self.cells > 0.6 and self.visible < 0.7

    def going_on(self, has_start_word: bool) -> float:
        """How surely the grid goes on. A line of letters beside a game is keys, or a word."""
        return 0.0 if has_start_word and self.glyphs > 0.75 else self.cells


@dataclass(frozen=True)
class Survey:
    """For each place of a SPAN × SPAN block, the chance of each Kind and how much is in frame."""

    lattice: Lattice
    kinds: Floats
    visible: Floats

    @property
    def cells(self) -> Floats:
        """The chance that each place is a cell."""
        return 1 - self.kinds[..., Kind.NO_CELL]

    def covers(self, proposal: Proposal) -> bool:
        """Whether `proposal` is only this lattice again."""
        places = self.lattice.from_pixels(proposal.lattice.to_pixels(proposal.centres))
        middle = np.median(proposal.centres, axis=0)
        pitch = np.sort(proposal.lattice.cell_sizes(middle))
        ratio = pitch / np.sort(self.lattice.cell_sizes(np.median(places, axis=0)))
        x, y = np.floor(places).clip(0, SPAN - 1).astype(int).T
        known = (np.abs(places % 1 - 0.5) < 0.25).all(axis=1) & (self.cells[y, x] > 0.5)
        return bool(known.mean() > 0.6 and (np.abs(ratio - 1) < 0.15).all())

    def without(self, pixels: Floats) -> "Survey":
        """The same survey, with no cells at these points of the picture."""
        x, y = np.floor(self.lattice.from_pixels(pixels)).clip(0, SPAN - 1).astype(int).T
        kinds = self.kinds.copy()
        kinds[y, x] = np.eye(len(Kind))[Kind.NO_CELL]
        return replace(self, kinds=kinds)

    def windows(self) -> list[Window]:
        """The two best squares of each size, best first.

        A square gains by the cells and letters in it and by a full middle row or column, as the
        start word makes one. It loses by places that are no cells and by letters just outside.
        """
        glyphs = self.kinds[..., Kind.GLYPH]
        unseen = self.visible < LEAST_VISIBLE
        worth = np.where(unseen, -0.4, 1.7 * self.cells - 0.7 + glyphs)
        written = np.where(unseen, 0.5, glyphs)
        found = []
        for size in range(MIN_SIZE, MAX_SIZE + 1):
            squares = sliding_window_view(written, (size, size))
            middles = [(size - 1) // 2, size // 2]
            lines = np.concatenate(
                [squares[:, :, middles], squares.swapaxes(2, 3)[:, :, middles]], 2
            )
            full_line = (lines.mean(axis=3).max(axis=2) * size - size + 1.5).clip(0) * size
            outside = _sums(np.pad(glyphs, 1), size + 2) - _sums(glyphs, size)
            scores = _sums(worth, size) + full_line - 0.5 * outside
            for best in np.argsort(-scores, axis=None)[:2]:
                top, left = divmod(int(best), len(scores))
                found.append(Window(left, top, size, float(scores[top, left])))
        return sorted(found, key=lambda window: -window.score)

    def fringe(self, window: Window) -> Fringe:
        """What lies beyond the side of the window that is cut off, or has the most cells."""
        layers = np.dstack([self.cells, self.kinds[..., Kind.GLYPH], self.visible])
        around = np.pad(layers, ((1, 1), (1, 1), (0, 0)))[window.top :, window.left :]
        inner, edges = slice(1, window.size + 1), (0, window.size + 1)
        sides = [around[edge, inner] for edge in edges] + [around[inner, edge] for edge in edges]
        fringes = (Fringe(*side.mean(axis=0).tolist()) for side in sides)
        return max(fringes, key=lambda fringe: (fringe.is_cut_off, fringe.cells))


def survey_lattice(canvas: Canvas, proposal: Proposal) -> Survey | None:
    """Spread from the proposal's cells to their neighbours, refitting the lattice on the way."""
    origin = np.floor(np.median(proposal.centres, axis=0)) - SPAN // 2
    lattice = proposal.lattice.shifted(*origin)
    places = cell_centres(SPAN, SPAN)
    kinds = np.tile(np.eye(len(Kind))[Kind.NO_CELL], (len(places), 1))
    found_at, seen = np.zeros_like(places), np.zeros(len(places), bool)
    starts = proposal.centres - origin
    starts = starts[np.argsort(np.abs(starts - SPAN / 2).sum(axis=1))[:FIRST_LOOKS]]
    todo = np.floor(starts).clip(0, SPAN - 1).astype(int) @ (1, SPAN)
    while len(todo) and seen.sum() < MOST_LOOKS:
        sightings = spot_cells(canvas, lattice, places[todo])
        kinds[todo], seen[todo] = sightings.kinds, True
        found_at[todo] = lattice.to_pixels(sightings.centres)
        cells = kinds[:, Kind.NO_CELL] < 0.5
        if cells.sum() < 3:
            return None
        lattice = lattice.refitted(places[cells], found_at[cells])
        around = cv2.dilate(cells.reshape(SPAN, SPAN).astype(np.uint8), np.ones((3, 3), np.uint8))
        todo = np.flatnonzero((around.ravel() > 0) & ~seen)
        todo = todo[canvas.visible_shares(lattice, places[todo]) >= LEAST_VISIBLE]
    visible = canvas.visible_shares(lattice, places)
    return Survey(lattice, kinds.reshape(SPAN, SPAN, -1), visible.reshape(SPAN, SPAN))


def _sums(values: Floats, size: int) -> Floats:
    """The sum of every `size` × `size` square."""
    total: Floats = np.pad(values.cumsum(axis=0).cumsum(axis=1), (1, 0))
    bands = total[size:] - total[:-size]
    return bands[:, size:] - bands[:, :-size]
