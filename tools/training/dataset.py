"""Cuts labelled patches out of generated pictures, as the product will cut them from real ones."""

from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision import networks
from balda_vision.vision.geometry import Floats, Lattice, Pixels, cell_centres
from balda_vision.vision.networks import Kind
from balda_vision.vision.patches import FEATURE_LIMIT, Canvas, cell_patches, features, glyph_patches
from samples.generator.fonts import downloaded_families
from samples.generator.handwriting import comnist_hand
from solver.alphabet import ALPHABET, EMPTY
from tools.training.scenes import Lesson, random_lesson

QUANTUM = FEATURE_LIMIT / 127  # features are stored as bytes
SCENES_PER_SHARD = 500

_TURN_SHARES = (0.88, 0.04, 0.04, 0.04)


@dataclass(frozen=True)
class Examples:
    inputs: NDArray[np.int8]
    targets: NDArray[np.float32]

    @classmethod
    def of(cls, patches: Pixels, targets: Floats) -> "Examples":
        return cls(
            np.round(features(patches) / QUANTUM).astype(np.int8), targets.astype(np.float32)
        )

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(
            np.concatenate([part.inputs for part in parts]),
            np.concatenate([part.targets for part in parts]),
        )


def write_shard(folder: Path, handwriting: Path, seed: int, *, held_out: bool) -> None:
    """Draw one seeded batch of scenes, and save what each network can learn from it."""
    families = downloaded_families(held_out=held_out)
    hand = comnist_hand(handwriting, validation=held_out)
    random, noise = Random(seed), np.random.default_rng(seed)
    examples: dict[str, list[Examples]] = {"spotter": [], "reader": []}
    for _ in range(SCENES_PER_SHARD):
        lesson = random_lesson(random, families, hand)
        canvas = Canvas(np.asarray(lesson.scene.image))
        examples["spotter"] += _cell_examples(lesson, canvas, noise)
        examples["reader"] += _glyph_examples(lesson, canvas, noise)
    folder.mkdir(parents=True, exist_ok=True)
    for name, parts in examples.items():
        shard = Examples.joined(parts)
        np.savez(folder / f"{name}-{seed}.npz", inputs=shard.inputs, targets=shard.targets)


def read_shards(folder: Path, name: str) -> Examples:
    shards = (np.load(path) for path in sorted(folder.glob(f"{name}-*.npz")))
    return Examples.joined([Examples(shard["inputs"], shard["targets"]) for shard in shards])


def _askew(lesson: Lesson, noise: np.random.Generator) -> tuple[Lattice, Lattice]:
    """The true lattice, and one a little wrong in pitch and angle, as a first guess would be."""
    size = len(lesson.rows)
    true = Lattice.from_corners(lesson.scene.corners, size)
    error = np.eye(3)
    error[:2, :2] += noise.normal(0, noise.choice([0.01, 0.03, 0.05]), (2, 2))
    return true, Lattice(true.matrix @ error)


def _box(lattice: Lattice, quad: Floats) -> Floats:
    points = lattice.from_pixels(quad)
    return np.concatenate([points.mean(axis=0), np.ptp(points, axis=0).clip(0.03)])


def _cell_examples(lesson: Lesson, canvas: Canvas, noise: np.random.Generator) -> list[Examples]:
    """Cells of the board and of the ring around it, then patches of lattices that are wrong."""
    size, (true, guess) = len(lesson.rows), _askew(lesson, noise)
    places = cell_centres(size + 2, size + 2) - 1
    places = places[canvas.visible_shares(true, places) >= 0.2]
    places = noise.permutation(places)[:30]
    if not len(places):
        return []
    centres = guess.from_pixels(true.to_pixels(places))
    spread = noise.choice([0.02, 0.06, 0.14], (len(places), 1))
    looks = centres + (noise.normal(0, 1, centres.shape) * spread).clip(-0.3, 0.3)
    targets = np.zeros((len(places), networks.SPOTTER_OUTPUTS))
    targets[:, networks.OFFSET] = centres - looks
    for target, (x, y), look in zip(targets, np.floor(places).astype(int), looks, strict=True):
        quad = lesson.scene.glyphs.get((y, x))
        if not (0 <= x < size and 0 <= y < size) or (y, x) in lesson.covered:
            target[Kind.NO_CELL] = 1
        elif quad is None or (quad.mean(axis=0) > (canvas.width, canvas.height)).any():
            target[Kind.EMPTY] = 1
        else:
            box = _box(guess, quad)
            target[Kind.GLYPH] = 1
            target[networks.BOX_CENTRE] = box[:2] - look
            target[networks.BOX_LOG_SIZE] = np.log(box[2:])
    patches = cell_patches(canvas, guess, looks)
    return [Examples.of(patches, targets), _wrong_lattice(true, size, canvas, noise)]


def _wrong_lattice(
    true: Lattice, size: int, canvas: Canvas, noise: np.random.Generator
) -> Examples:
    """Half a cell out of step, at half or twice the pitch, or along the diagonals."""
    mistakes: list[list[list[float]]] = [
        [[1, 0, 0.5], [0, 1, noise.random()]],
        [[0.5, 0, 0], [0, 0.5, 0]],
        [[0.5, 0, 0], [0, 1, 0]],
        [[1, 0, 0], [0, 0.5, 0]],
        [[0.33, 0, 0], [0, 0.33, 0]],
        [[2, 0, noise.choice([0, 0.5])], [0, noise.choice([1, 2]), 0]],
        [[1, -1, 0.5], [1, 1, -0.5]],
        [[1, 1, -0.5], [0, 1, 0]],
    ]
    wrong = Lattice(true.matrix @ np.array([*mistakes[noise.integers(len(mistakes))], [0, 0, 1]]))
    centres = np.floor(wrong.from_pixels(true.to_pixels(noise.uniform(0, size, (5, 2))))) + 0.5
    targets = np.zeros((len(centres), networks.SPOTTER_OUTPUTS))
    targets[:, Kind.NO_CELL] = 1
    return Examples.of(cell_patches(canvas, wrong, centres), targets)


def _glyph_examples(lesson: Lesson, canvas: Canvas, noise: np.random.Generator) -> list[Examples]:
    """Each letter under two slightly wrong boxes, and empty cells where a letter would be."""
    true, guess = _askew(lesson, noise)
    boxes, labels = [], []
    for (row, column), quad in lesson.scene.glyphs.items():
        if (row, column) not in lesson.covered and (quad < (canvas.width, canvas.height)).all():
            index = ALPHABET.find(lesson.rows[row][column].replace("Ё", "Е"))
            boxes += [_box(guess, quad)] * 2
            labels += [index if index >= 0 else networks.FOREIGN] * 2
    places = [np.array([0.5, 0.5, side, side]) for side in noise.uniform(0.25, 0.7, 4)]
    places += [_box(true, quad) % 1 for quad in lesson.scene.glyphs.values()]
    for x, y in noise.integers(len(lesson.rows), size=(7, 2)):
        if lesson.rows[y][x] == EMPTY:
            place = places[noise.integers(len(places))]
            centre = guess.from_pixels(true.to_pixels(place[:2] + np.array([x, y])))
            boxes.append(np.concatenate([centre, place[2:].clip(0.08)]))
            labels.append(networks.BLANK)
    if not boxes:
        return []
    rough = np.array(boxes)
    rough[:, :2] += noise.normal(0, 1, (len(rough), 2)) * (0.05 * rough[:, 2:] + 0.006)
    rough[:, 2:] *= np.exp(noise.normal(0, 0.1, (len(rough), 1)))
    # Turned before `features`: its edge plane is lopsided, and turned it would give the turn away.
    turns = noise.choice(networks.TURNS, len(rough), p=_TURN_SHARES)
    patches = glyph_patches(canvas, guess, rough)
    turned = np.array([np.rot90(patch, -turn) for patch, turn in zip(patches, turns, strict=True)])
    return [Examples.of(turned, np.column_stack([labels, turns]))]
