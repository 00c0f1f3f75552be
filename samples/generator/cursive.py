"""Cursive from a simulated pen, which follows real pen tracks or the paths in `cursive.toml`."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray

from samples.generator.handwriting import SIDE, Hand, Ink

Points = NDArray[np.float64]
Tracks = Mapping[str, Sequence[list[Points]]]  # for each letter in each case, its examples' strokes

# The tracks record no pen lifts. A pause and a jump that are both longer than these stand for one.
_LIFT_MILLISECONDS, _LIFT_DISTANCE = 70, 4

# Letters that are another with a mark above it.
_MARKED = {
    "Й": ("И", "[2,14 3.5,12.5 6,12.5 7.5,14/2,13 7,13.5/4,12.5 6,15]"),
    "Ё": ("Е", "2,12.5 2.2,13.5 | 5.5,12.5 5.7,13.5"),
}


def cursive_hand(random: Random, *, small: float) -> Hand:
    """One writer, with a slant and a neatness. `small` is the share of small letters."""
    slant, untidiness = random.uniform(-0.05, 0.55), random.uniform(0.15, 0.75)

    def write(letter: str, random: Random) -> Ink:
        base, mark = _MARKED.get(letter, (letter, ""))
        form = random.choice(_forms()[base.lower() if random.random() < small else base])
        strokes = _strokes(f"{form} | {mark}", untidiness, random)
        shear = np.array([[random.uniform(0.75, 1.25), 0], [slant + random.gauss(0, 0.08), -1]])
        return trace_pen([_smooth(stroke) @ shear for stroke in strokes], random)

    return write


def load_tracks(path: Path, *, validation: bool) -> Tracks:
    """The pen tracks of the training writers, or of those kept for validation."""
    with np.load(path) as data:
        tracks = np.split(data["points"].astype(np.float64), data["ends"][:-1])
        letters, chosen = data["letters"].tolist(), data["validation"] == validation
    by_letter = defaultdict(list)
    for index in np.flatnonzero(chosen):
        points, pauses = tracks[index][:, :2], tracks[index][1:, 2]
        jumps = np.linalg.norm(np.diff(points, axis=0), axis=1)
        lifts = np.flatnonzero((pauses > _LIFT_MILLISECONDS) & (jumps > _LIFT_DISTANCE)) + 1
        unit = (points - points.mean(axis=0)) / np.ptp(points, axis=0).max()
        by_letter[letters[index]].append(np.split(unit, lifts))
    return by_letter


def tracked_hand(tracks: Tracks, random: Random, *, small: float) -> Hand:
    """Real letters with one writer's own slant and wobble. `small` is the share of small ones."""
    slant, wobble = random.gauss(0, 0.15), random.uniform(0.01, 0.06)

    def write(letter: str, random: Random) -> Ink:
        noise = np.random.default_rng(random.getrandbits(32))
        strokes = random.choice(tracks[letter.lower() if random.random() < small else letter])
        shear = np.array([[random.uniform(0.75, 1.3), 0], [-slant, 1]])
        waves, phases = noise.normal(0, 4, (2, 2)), noise.uniform(0, 2 * np.pi, 2)
        drawn = []
        for stroke in strokes:
            shifted = stroke + noise.normal(0, wobble / 3, 2)
            bent = shifted + wobble * np.sin(shifted @ waves + phases)
            knots = np.vstack([bent[:: random.randint(1, 2)], bent[-1] + 0.01])  # a dot has ink too
            drawn.append(_smooth(knots) @ shear)
        return trace_pen(drawn, random)

    return write


def trace_pen(strokes: list[Points], random: Random) -> Ink:
    """The strokes, scaled to fill a letter's square, in a pen of random breadth."""
    points = np.concatenate(strokes)
    scale = 0.74 * SIDE / np.ptp(points, axis=0).max()
    middle = (points.min(axis=0) + points.max(axis=0)) / 2
    lines = [np.round(((s - middle) * scale + SIDE / 2) * 16).astype(np.int32) for s in strokes]
    ink = np.zeros((SIDE, SIDE), np.uint8)
    cv2.polylines(ink, lines, False, (255,), random.choice([1, 2, 2, 3, 3, 4, 5]), cv2.LINE_AA, 4)
    return ink


@cache
def _forms() -> dict[str, list[str]]:
    return tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def _strokes(form: str, untidiness: float, random: Random) -> list[Points]:
    """The form's points, each a little astray. A point that two strokes share stays shared."""

    def choose(options: re.Match[str]) -> str:
        return random.choice(options[1].split("/") if "/" in options[1] else [options[1], ""])

    @cache
    def astray(point: str) -> list[float]:
        return [float(value) + random.gauss(0, untidiness) for value in point.split(",")]

    strokes = []
    for lifted in re.sub(r"\[(.*?)\]", choose, form).split("|"):
        corner: list[str] = []
        for part in lifted.split(";"):
            points = corner + part.split()
            corner = points[-1:]
            if len(points) > 1:
                strokes.append(np.array([astray(point) for point in points]))
    return strokes


def _smooth(points: Points) -> Points:
    """A Catmull-Rom spline through the points."""
    padded = np.vstack([points[:1], points, points[-1:]])
    a, b, c, d = (padded[start : start + len(points) - 1, None] for start in range(4))
    t = np.linspace(0, 1, 6)[:, None]
    curve = 2 * b + (c - a) * t + (2 * a - 5 * b + 4 * c - d) * t**2 + (3 * (b - c) + d - a) * t**3
    return np.asarray(curve.reshape(-1, 2) / 2, np.float64)
