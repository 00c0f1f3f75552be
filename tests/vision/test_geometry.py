import numpy as np
import pytest

from balda_vision.vision.geometry import UNIT_SQUARE, Lattice, cell_centres


def skewed(seed):
    noise = np.random.default_rng(seed)
    return Lattice.from_corners(UNIT_SQUARE * 500 + noise.uniform(-60, 60, (4, 2)), 5)


@pytest.mark.parametrize("seed", range(10))
def test_refitting_finds_the_perspective(seed):
    true, centres = skewed(seed), cell_centres(5, 5)
    fitted = Lattice.from_corners(UNIT_SQUARE * 500, 5).refitted(centres, true.to_pixels(centres))
    assert fitted.corners(5) == pytest.approx(true.corners(5), abs=2)


def test_one_row_leaves_the_height_of_rows_alone():
    lattice, row = Lattice.from_corners(UNIT_SQUARE * (500, 300), 5), cell_centres(5, 1)
    fitted = lattice.refitted(row, lattice.to_pixels(row) + np.array([7, 3]))
    assert fitted.corners(5) == pytest.approx(lattice.corners(5) + np.array([7, 3]), abs=0.1)


def test_a_turn_counts_from_the_next_corner():
    lattice = skewed(1)
    assert lattice.turned(1, 5).to_pixels([0.5, 0.5]) == pytest.approx(
        lattice.to_pixels([4.5, 0.5]), abs=0.01
    )
