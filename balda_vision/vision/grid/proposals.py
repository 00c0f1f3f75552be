"""Guesses lattices from evenly spaced blobs."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats, Lattice
from balda_vision.vision.grid.blobs import Blobs
from solver.board import MIN_SIZE

MIN_CELL_PIXELS = 12  # no letter can be read in less
MOST_SEEDS = 10  # lattices grown from one set of blobs
MOST_CELLS = 130  # beyond any board, even with a keyboard: the squares of the paper, or a texture

_SLACK = 0.22  # how far from a cell's centre its blob may lie, in cells
_NEIGHBOURS = 8  # of a blob: the nearest, among which its lattice's steps are looked for
_MOST_OBLONG = 2.3  # a cell's longer step over its shorter, going by the blobs' places alone
_MOST_SKEW = 0.42  # the cosine between a lattice's axes: 65°
_MOST_RINGS = 8
# Two proposals are one if they agree within these shares of a cell: in middle, phase and pitch.
_SAME_MIDDLE, _SAME_PHASE, _SAME_PITCH = 0.4, 0.1, 0.04


@dataclass(frozen=True)
class Proposal:
    """A lattice, and the centres of the cells in which blobs were found."""

    lattice: Lattice
    centres: Floats
    border: Floats | None = None  # the corners in pixels of a line drawn round them

    @cached_property
    def _place(self) -> tuple[Floats, Floats]:
        """Its middle and its cells' size, in pixels."""
        middle = self.centres.mean(axis=0)
        return self.lattice.to_pixels(middle), self.lattice.cell_sizes(middle)

    @property
    def extent(self) -> float:
        """The side in pixels of a square of its cells. By count, a fine texture would lead."""
        return float(len(self.centres) ** 0.5 * self._place[1].min())

    @property
    def span(self) -> int:
        """The number of cells along its longer side."""
        return int(np.ptp(self.centres, axis=0).max()) + 1

    def repeats(self, other: "Proposal") -> bool:
        """Whether both are the same blobs, as seen at two thresholds."""
        (middle, pitch), (other_middle, other_pitch) = self._place, other._place
        if np.abs(middle - other_middle).max() > _SAME_MIDDLE * pitch.min():
            return False
        phase = other.lattice.from_pixels(self.lattice.to_pixels(self.centres)) % 1
        in_phase = np.abs(phase - 0.5).mean() < _SAME_PHASE
        return bool(in_phase and np.allclose(pitch, other_pitch, _SAME_PITCH))


def propose_lattices(blobs: Blobs, least_pitch: float = MIN_CELL_PIXELS) -> list[Proposal]:
    """The lattices that the blobs form, the most prominent first."""
    likeness = blobs.alike()
    taken = np.zeros(len(likeness), bool)
    proposals: list[Proposal] = []
    for tries, (seed, lattice) in enumerate(_seeds(blobs, likeness, taken, least_pitch)):
        alike = likeness[seed]
        proposal, members = _grow(lattice, blobs.centres[alike])
        taken[np.flatnonzero(alike)[members]] = True
        if MIN_SIZE <= len(proposal.centres) <= MOST_CELLS:
            proposals.append(proposal)
        if tries + 1 == MOST_SEEDS:
            break
    return sorted(proposals, key=lambda proposal: -proposal.extent)


def _seeds(
    blobs: Blobs, alike: NDArray[np.bool_], taken: NDArray[np.bool_], least_pitch: float
) -> Iterator[tuple[int, Lattice]]:
    """Each blob not yet `taken` that lies midway between two like it, with a first lattice."""
    if len(taken) < MIN_SIZE:
        return
    points = (blobs.centres[:, 0] + 1j * blobs.centres[:, 1]).astype(np.complex64)
    short, long = blobs.sides.T.astype(np.float32)[..., None]
    steps = points - points[:, None]  # as complex numbers: dividing two gives their angle
    lengths = np.abs(steps)
    lengths[~alike | (lengths < short / 2)] = np.inf
    nearest = np.argsort(lengths, axis=1, kind="stable")[:, :_NEIGHBOURS]
    steps, lengths = (np.take_along_axis(table, nearest, 1) for table in (steps, lengths))
    least, most = blobs.spacing
    usable = (lengths <= long * most) & (lengths <= lengths[:, :1] * _MOST_OBLONG)
    usable &= lengths[:, :1] >= np.maximum(short * least, least_pitch)
    mirrored = np.abs(steps[:, :, None] + steps[:, None, :]) < _SLACK * lengths[:, :, None]
    between = usable & (mirrored & usable[:, None, :]).any(axis=2)
    between[:, 4:] = False
    for seed in np.argsort(-between.sum(axis=1), kind="stable")[: between.any(axis=1).sum()]:
        if not taken[seed]:
            along = complex(steps[seed][between[seed]][0])
            across = _step_across(along, steps[seed][usable[seed]], blobs.sides[seed])
            yield int(seed), _first_lattice(blobs.centres[seed], along, across)


def _step_across(along: complex, steps: NDArray[np.complex64], sides: Floats) -> complex:
    """The shortest of `steps` across `along`. For a lone row, the blobs' own shape tells."""
    for step in steps:
        if abs(np.cos(np.angle(step / along))) < _MOST_SKEW:
            return complex(step)
    short, long = sides
    gain = long - short if abs(along) < long else short - long
    return along * 1j * (1 + float(gain) / abs(along))


def _first_lattice(centre: Floats, along: complex, other: complex) -> Lattice:
    across, down = sorted((along, other), key=lambda step: abs(step.imag / abs(step)))
    across *= np.sign(across.real) or 1
    down *= np.sign((down / across).imag)  # never a mirror image
    return Lattice.from_steps(centre, *(np.array([s.real, s.imag]) for s in (across, down)))


def _grow(lattice: Lattice, points: Floats) -> tuple[Proposal, NDArray[np.bool_]]:
    """Take in the points that fit, ring by ring, and refit so that perspective is followed."""
    members = np.zeros(len(points), bool)
    centres = np.array([[0.5, 0.5]])
    for _ in range(_MOST_RINGS):
        places = lattice.from_pixels(points)
        nearest = np.floor(places) + 0.5
        near = (nearest >= centres.min(axis=0) - 1) & (nearest <= centres.max(axis=0) + 1)
        fitting = (near & (np.abs(places - nearest) < _SLACK)).all(axis=1)
        if fitting.sum() <= members.sum():
            break
        members, centres = fitting, nearest[fitting]
        lattice = lattice.refitted(centres, points[members])
    return Proposal(lattice, np.unique(centres, axis=0)), members
