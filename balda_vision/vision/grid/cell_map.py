"""Walks a proposed lattice with the detector, to learn which of its places are cells."""

from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Lattice, cell_centres
from balda_vision.vision.grid.proposals import Proposal
from balda_vision.vision.networks import Kind, detect_cells
from balda_vision.vision.patches import Canvas
from solver.board import MAX_SIZE, MIN_SIZE, USUAL_SIZE

SPAN = 2 * MAX_SIZE + 5  # the side of the mapped block, in cells
FIRST_LOOKS = 16  # places: one batch, after which most wrong lattices are dropped
MOST_LOOKS = 220  # places: the largest board with its ring, and a keyboard
LEAST_VISIBLE = 0.2  # of a place, for the detector to judge it

# What a place adds to a square's score. An empty cell adds 1, and a letter 1 more.
_NO_CELL, _OUT_OF_FRAME, _LETTER_OUTSIDE = -0.7, -0.4, -0.5
_FULL_MIDDLE = 1.5  # for each letter; a middle line that lacks this many letters adds nothing

_MOST_DRIFT = 0.2  # cells by which a place may move in refitting before it is looked at again
_OFF_BORDER = 0.35  # cells by which a pen's border may miss the lattice's corners
_SAME_PITCH, _SAME_PHASE, _SAME_CELLS = 0.08, 0.12, 0.6  # shares: of a cell, a cell, the blobs
_GOES_ON, _IN_FRAME = 0.6, 0.7  # shares of the places along a side


@dataclass(frozen=True)
class Square:
    """A square of the cell map that could be the board."""

    left: int
    top: int
    size: int
    score: float
    lead: float  # over the next best square of its size


@dataclass(frozen=True)
class Surroundings:
    """The shares of a line of places that are cells, that hold letters, and that are in frame."""

    cells: float
    glyphs: float
    visible: float
    all_round: float  # the share that are empty cells on the side with the fewest

    @property
    def is_cut_off(self) -> bool:
        """Whether the cells go on, and out of the frame."""
        return self.cells > _GOES_ON and self.visible < _IN_FRAME

    def overflow(self, *, has_start_word: bool) -> float:
        """How surely the board goes on past this side.

        A start word vouches for its square: letters beside it are keys or a title, and
        cells on every side are the ruling of the paper.
        """
        if not has_start_word:
            return self.cells
        return max(0.0, self.cells - self.glyphs - self.all_round)


@dataclass(frozen=True)
class CellMap:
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
        known = (np.abs(places % 1 - 0.5) < _SAME_PHASE).all(axis=1) & (self.cells[y, x] > 0.5)
        return bool(known.mean() > _SAME_CELLS and (np.abs(ratio - 1) < _SAME_PITCH).all())

    def without(self, pixels: Floats) -> "CellMap":
        """The same map, with no cells at these points of the picture."""
        x, y = np.floor(self.lattice.from_pixels(pixels)).clip(0, SPAN - 1).astype(int).T
        kinds = self.kinds.copy()
        kinds[y, x] = np.eye(len(Kind))[Kind.NO_CELL]
        return replace(self, kinds=kinds)

    def within(self, border: Floats) -> "CellMap":
        """With a cell at every place inside a border that fits the lattice, and only there.

        Letters outside it stay, as they may show that it is no border of the whole board.
        """
        corners = self.lattice.from_pixels(border)
        (left, top), (right, bottom) = np.round(corners[::2]).astype(int).clip(0, SPAN)
        if np.abs(corners - UNIT_SQUARE * (right - left) - (left, top)).max() > _OFF_BORDER:
            return self
        inside, glyphs = np.zeros((SPAN, SPAN)), self.kinds[..., Kind.GLYPH]
        inside[top:bottom, left:right] = 1
        kinds = np.dstack([(1 - glyphs) * (1 - inside), (1 - glyphs) * inside, glyphs])
        return replace(self, kinds=kinds)

    def cell_share(self, square: Square) -> float:
        """The share of the square's places that are cells."""
        return float(self.cells[square.top :, square.left :][: square.size, : square.size].mean())

    def squares(self) -> list[Square]:
        """The two best squares of each size, best first.

        A square gains by the cells and letters in it and by a full middle row or column, as the
        start word makes one. It loses by places that are no cells and by letters just outside.
        """
        glyphs = self.kinds[..., Kind.GLYPH]
        unseen = self.visible < LEAST_VISIBLE
        worth = np.where(unseen, _OUT_OF_FRAME, self.cells + (1 - self.cells) * _NO_CELL + glyphs)
        found = []
        for size in range(MIN_SIZE, MAX_SIZE + 1):
            middles = _middle_lines(np.where(unseen, 0.5, glyphs), size).sum(axis=3).max(axis=2)
            full_line = (middles - size + _FULL_MIDDLE).clip(0) * size
            found += _best(_sums(worth, size) + full_line + self._outside(size), size)
        return sorted(found, key=lambda square: -square.score)

    def anchored_squares(self) -> list[Square]:
        """The squares whose middle line is a whole run of letters, best first.

        They go by letters alone, for where empty cells do not show, or go on as paper does.
        """
        glyphs, found = self.kinds[..., Kind.GLYPH], []
        for size in range(USUAL_SIZE, MAX_SIZE + 1):
            lines = _middle_lines(np.pad(glyphs, 1), size + 2) > 0.5
            is_run = lines[..., 1:-1].all(axis=3) & ~lines[..., 0] & ~lines[..., -1]
            scores = 2 * _sums(glyphs, size) + _FULL_MIDDLE * size + self._outside(size)
            found += _best(np.where(is_run.any(axis=2), scores, 0), size)
        return sorted(found, key=lambda square: -square.score)

    def _outside(self, size: int) -> Floats:
        """What each square loses by the letters around it."""
        glyphs = self.kinds[..., Kind.GLYPH]
        return _LETTER_OUTSIDE * (_sums(np.pad(glyphs, 1), size + 2) - _sums(glyphs, size))

    def surroundings(self, square: Square) -> Surroundings:
        """What lies beyond the side of the square that is cut off, or has the most cells."""
        layers = np.dstack([self.cells, self.kinds[..., Kind.GLYPH], self.visible])
        around = np.pad(layers, ((1, 1), (1, 1), (0, 0)))[square.top :, square.left :]
        inner, edges = slice(1, square.size + 1), (0, square.size + 1)
        sides = [around[edge, inner] for edge in edges] + [around[inner, edge] for edge in edges]
        shares = [side.mean(axis=0).tolist() for side in sides]
        all_round = min(cells - glyphs for cells, glyphs, _ in shares)
        beyond = (
            Surroundings(cells, glyphs, visible, all_round) for cells, glyphs, visible in shares
        )
        return max(beyond, key=lambda surroundings: (surroundings.is_cut_off, surroundings.cells))


def map_cells(canvas: Canvas, proposal: Proposal) -> CellMap | None:
    """Spread from the proposal's cells to their neighbours, refitting the lattice on the way."""
    origin = np.floor(np.median(proposal.centres, axis=0)) - SPAN // 2
    lattice = proposal.lattice.shifted(*origin)
    places = cell_centres(SPAN, SPAN)
    kinds = np.tile(np.eye(len(Kind))[Kind.NO_CELL], (len(places), 1))
    looked_at, found_at = np.zeros((2, *places.shape))
    seen, looks = np.zeros(len(places), bool), 0
    contrast = 0.0
    starts = proposal.centres - origin
    starts = starts[np.argsort(np.abs(starts - SPAN / 2).sum(axis=1), kind="stable")[:FIRST_LOOKS]]
    todo = np.floor(starts).clip(0, SPAN - 1).astype(int) @ (1, SPAN)
    reach = np.inf if proposal.border is None else proposal.centres.max() / 2 + 1  # one ring more
    near = np.abs(places + origin - proposal.centres.mean(axis=0)).max(axis=1) < reach
    while len(todo) and looks < MOST_LOOKS:
        found = detect_cells(canvas, lattice, places[todo], contrast)
        kinds[todo], seen[todo], contrast = found.kinds, True, found.contrast
        looks += len(todo)
        looked_at[todo] = lattice.to_pixels(places[todo])
        found_at[todo] = lattice.to_pixels(found.centres)
        cells = kinds[:, Kind.NO_CELL] < 0.5
        if cells.sum() < MIN_SIZE:
            return None
        lattice = lattice.refitted(places[cells], found_at[cells])
        around = cv2.dilate(cells.reshape(SPAN, SPAN).astype(np.uint8), np.ones((3, 3), np.uint8))
        moved = np.abs(lattice.from_pixels(looked_at) - places).max(axis=1) > _MOST_DRIFT
        todo = np.flatnonzero((around.ravel() > 0) & (~seen | moved) & near)
        todo = todo[canvas.visible_shares(lattice, places[todo]) >= LEAST_VISIBLE]
    visible = canvas.visible_shares(lattice, places)
    cell_map = CellMap(lattice, kinds.reshape(SPAN, SPAN, -1), visible.reshape(SPAN, SPAN))
    return cell_map if proposal.border is None else cell_map.within(proposal.border)


def _middle_lines(values: Floats, size: int) -> Floats:
    """The middle rows and columns of every `size` × `size` square."""
    squares, middles = sliding_window_view(values, (size, size)), [(size - 1) // 2, size // 2]
    return np.concatenate([squares[:, :, middles], squares.swapaxes(2, 3)[:, :, middles]], 2)


def _best(scores: Floats, size: int) -> list[Square]:
    """The two best squares, if they are worth anything."""
    ranked = np.argsort(-scores, axis=None, kind="stable")[:2].tolist()
    return [
        Square(best % len(scores), best // len(scores), size, score, score - scores.flat[rival])
        for best, rival in zip(ranked, ranked[::-1], strict=True)
        if (score := float(scores.flat[best])) > 0
    ]


def _sums(values: Floats, size: int) -> Floats:
    """The sum of every `size` × `size` square."""
    total: Floats = np.pad(values.cumsum(axis=0).cumsum(axis=1), (1, 0))
    bands = total[size:] - total[:-size]
    return bands[:, size:] - bands[:, :-size]
