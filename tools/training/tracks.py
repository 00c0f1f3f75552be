"""Makes many hands out of the few writers whose pen tracks we have."""

import numpy as np

from samples.generator.cursive import Points, Tracks

_VARIANTS = 24  # of each track
_MOST_STRAY = 0.35  # of the pen's speed, as a share, and of its direction, in radians
_MOST_TRIMMED = 0.1  # of a track's points, at each end


def with_variants(tracks: Tracks, noise: np.random.Generator) -> Tracks:
    """Each track, and others of the same letter as another writer might move the pen."""
    return {
        letter: [*examples, *(_variant(each, noise) for each in [*examples] * _VARIANTS)]
        for letter, examples in tracks.items()
    }


def _variant(strokes: list[Points], noise: np.random.Generator) -> list[Points]:
    """The pen goes a little faster or slower and turns a little, so loops and stems change size.

    The letter may also lose its lead-in and its tail, as it does when it is written alone.
    """
    points = np.concatenate(strokes) @ (1, 1j)
    time = np.linspace(0, 1, len(points))
    knots = np.linspace(0, 1, noise.integers(3, 9))
    strays = noise.normal(0, noise.uniform(0, _MOST_STRAY), (len(knots), 2)) @ (1, 0.7j)
    steps = np.diff(points, prepend=points[0]) * np.exp(np.interp(time, knots, strays))
    drift = points[0] + steps.cumsum() - points
    moved = points + drift - time * drift[-1]  # so that a closed letter stays closed
    ends = np.cumsum([len(stroke) for stroke in strokes])[:-1]
    varied = np.split(np.column_stack([moved.real, moved.imag]), ends)
    if len(varied) == 1:
        lead_in, tail = (noise.uniform(-1, 1, 2).clip(0) * _MOST_TRIMMED * len(points)).astype(int)
        return [varied[0][lead_in : len(points) - tail]]
    return varied
