"""Guesses lattices from evenly spaced blobs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice
from balda_vision.vision.grid.cues import Blobs

MIN_CELL_PIXELS = 12
MOST_SEEDS = 10
MOST_CELLS = 130  # beyond any board, even with a keyboard: the squares of the paper, or a texture

_SIZE_RATIO = 1.55  # blobs of one lattice are about equal in size
_SLACK = 0.22  # how far from a cell's centre its blob may lie, in cells


@dataclass(frozen=True)
class Proposal:
    """A lattice, and the centres of the cells in which blobs were found."""

    lattice: Lattice
    centres: Floats

    @cached_property
    def _place(self) -> tuple[Floats, Floats]:
        """Its middle and its cells' size, in pixels."""
        middle = self.centres.mean(axis=0)
        return self.lattice.to_pixels(middle), self.lattice.cell_sizes(middle)

    @property
    def extent(self) -> float:
        """The side in pixels of a square of its cells. By count, a fine texture would lead."""
        return float(len(self.centres) ** 0.5 * self._place[1].min())

    def repeats(self, other: "Proposal") -> bool:
        """Whether both are the same blobs, as seen at two thresholds."""
        (middle, pitch), (other_middle, other_pitch) = self._place, other._place
        if np.abs(middle - other_middle).max() > 0.4 * pitch.min():
            return False
        phase = other.lattice.from_pixels(self.lattice.to_pixels(self.centres)) % 1
        return bool(np.abs(phase - 0.5).mean() < 0.1 and np.allclose(pitch, other_pitch, 0.04))


def propose_lattices(blobs: Blobs) -> list[Proposal]:
    """The lattices that the blobs form, the most prominent first."""
    taken = np.zeros(len(blobs.sizes), bool)
    proposals: list[Proposal] = []
    for tries, (seed, lattice) in enumerate(_seeds(blobs, taken)):
        alike = np.abs(np.log(blobs.sizes / blobs.sizes[seed])) < np.log(_SIZE_RATIO)
        proposal, members = _grow(lattice, blobs.centres[alike])
        taken[np.flatnonzero(alike)[members]] = True
        if 3 <= len(proposal.centres) <= MOST_CELLS:
            proposals.append(proposal)
        if tries + 1 == MOST_SEEDS:
            break
    return sorted(proposals, key=lambda proposal: -proposal.extent)


def _seeds(blobs: Blobs, taken: NDArray[np.bool_]) -> Iterator[tuple[int, Lattice]]:
    """Each blob not yet `taken` that lies midway between two like it, with a first lattice."""
    points = (blobs.centres[:, 0] + 1j * blobs.centres[:, 1]).astype(np.complex64)
    sizes = blobs.sizes.astype(np.float32)[:, None]
    steps = points - points[:, None]  # as complex numbers: dividing two gives their angle
    lengths = np.abs(steps)
    alike = (sizes < sizes.T * _SIZE_RATIO) & (sizes * _SIZE_RATIO > sizes.T)
    lengths[~alike | (lengths < sizes * 0.5)] = np.inf
    nearest = np.argsort(lengths, axis=1)[:, :8]
    steps, lengths = (np.take_along_axis(table, nearest, 1) for table in (steps, lengths))
    least, most = blobs.spacing
    usable = (lengths <= sizes * most) & (lengths <= lengths[:, :1] * 2.3)
    usable &= lengths[:, :1] >= np.maximum(sizes * least, MIN_CELL_PIXELS)
    mirrored = np.abs(steps[:, :, None] + steps[:, None, :]) < 0.2 * lengths[:, :, None]
    between = usable & (mirrored & usable[:, None, :]).any(axis=2)
    between[:, 4:] = False
    for seed in np.argsort(-between.sum(axis=1), kind="stable")[: between.any(axis=1).sum()]:
        if not taken[seed]:
            along = complex(steps[seed][between[seed]][0])
            yield int(seed), _first_lattice(blobs.centres[seed], along, steps[seed][usable[seed]])


def _first_lattice(centre: Floats, along: complex, steps: NDArray[np.complex64]) -> Lattice:
    """One axis is `along`; the other is the shortest of `steps` across it, or else a square's."""
    crossing = [step for step in steps if abs(np.cos(np.angle(step / along))) < 0.42]
    other = complex(crossing[0]) if crossing else along * 1j
    across, down = sorted((along, other), key=lambda step: abs(step.imag / abs(step)))
    across *= np.sign(across.real) or 1
    down *= np.sign((down / across).imag)  # never a mirror image
    return Lattice.from_steps(centre, *(np.array([s.real, s.imag]) for s in (across, down)))


def _grow(lattice: Lattice, points: Floats) -> tuple[Proposal, NDArray[np.bool_]]:
    """Take in the points that fit, ring by ring, and refit so that perspective is followed."""
    members = np.zeros(len(points), bool)
    centres = np.array([[0.5, 0.5]])
    for _ in range(8):
        places = lattice.from_pixels(points)
        nearest = np.floor(places) + 0.5
        near = (nearest >= centres.min(axis=0) - 1) & (nearest <= centres.max(axis=0) + 1)
        fitting = (near & (np.abs(places - nearest) < _SLACK)).all(axis=1)
        if fitting.sum() <= members.sum():
            break
        members, centres = fitting, nearest[fitting]
        lattice = lattice.refitted(centres, points[members])
    return Proposal(lattice, np.unique(centres, axis=0)), members
