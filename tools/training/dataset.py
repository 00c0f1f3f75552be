"""Cuts labelled patches out of generated pictures, as the product will cut them from real ones."""

import io
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision import networks
from balda_vision.vision.geometry import Floats, Lattice, Pixels, cell_centres
from balda_vision.vision.networks import Kind
from balda_vision.vision.patches import (
    FEATURE_LIMIT,
    Canvas,
    cell_patches,
    contrasts,
    features,
    glyph_patches,
    principal_colours,
)
from dictionaries.files import write_atomically
from samples.generator.writers import Writers
from solver.alphabet import EMPTY
from tools.training.scenes import TrainingScene, random_scene

QUANTUM = FEATURE_LIMIT / 127  # features are stored as bytes
SCENES_PER_SHARD = 500

UNKNOWN = -1  # as the target for cover: either answer will do

_POSE_SHARES = (0.84, 0.02, 0.02, 0.02, 0.055, 0.015, 0.015, 0.015)
_CLEAR, _COVERED, _GONE = 0.02, 0.18, 0.5  # shares of a cell's middle that are hidden


@dataclass(frozen=True)
class Examples:
    inputs: NDArray[np.int8]
    targets: NDArray[np.float32]

    @classmethod
    def of(cls, patches: Pixels, contrast: float, targets: Floats) -> "Examples":
        inputs = features(principal_colours(patches), contrast)
        return cls(np.round(inputs / QUANTUM).astype(np.int8), targets.astype(np.float32))

    @classmethod
    def joined(cls, parts: list["Examples"]) -> "Examples":
        return cls(
            np.concatenate([part.inputs for part in parts]),
            np.concatenate([part.targets for part in parts]),
        )


def write_shard(folder: Path, handwriting: Path, seed: int, *, held_out: bool) -> None:
    """Draw one seeded batch of scenes, and save what each network can learn from it."""
    writers = Writers.load(handwriting, held_out=held_out)
    random, noise = Random(seed), np.random.default_rng(seed)
    examples: dict[str, list[Examples]] = {"detector": [], "reader": []}
    for _ in range(SCENES_PER_SHARD):
        drawn = random_scene(random, writers)
        canvas = Canvas(np.asarray(drawn.scene.image))
        examples["detector"] += _cell_examples(drawn, canvas, noise)
        examples["reader"] += _glyph_examples(drawn, canvas, noise)
    folder.mkdir(parents=True, exist_ok=True)
    for name, parts in examples.items():
        shard = Examples.joined(parts)
        np.savez(saved := io.BytesIO(), inputs=shard.inputs, targets=shard.targets)
        write_atomically(folder / f"{name}-{seed}.npz", saved.getvalue())


def read_shards(folder: Path, name: str) -> Examples:
    shards = (np.load(path) for path in sorted(folder.glob(f"{name}-*.npz")))
    return Examples.joined([Examples(shard["inputs"], shard["targets"]) for shard in shards])


def _askew(drawn: TrainingScene, noise: np.random.Generator) -> tuple[Lattice, Lattice]:
    """The true lattice, and one a little wrong in pitch and angle, as a first guess would be."""
    size = len(drawn.rows)
    true = Lattice.from_corners(drawn.scene.corners, size)
    error = np.eye(3)
    error[:2, :2] += noise.normal(0, noise.choice([0.01, 0.03, 0.05]), (2, 2))
    return true, Lattice(true.matrix @ error)


def _is_in_frame(points: Floats, canvas: Canvas) -> bool:
    return bool(((points >= 0) & (points < (canvas.width, canvas.height))).all())


def _box(lattice: Lattice, quad: Floats) -> Floats:
    points = lattice.from_pixels(quad)
    return np.concatenate([points.mean(axis=0), np.ptp(points, axis=0).clip(0.03)])


def _cell_examples(
    drawn: TrainingScene, canvas: Canvas, noise: np.random.Generator
) -> list[Examples]:
    """Cells of the board and of the ring around it, then patches of lattices that are wrong."""
    size, (true, guess) = len(drawn.rows), _askew(drawn, noise)
    places = cell_centres(size + 2, size + 2) - 1
    places = places[canvas.visible_shares(true, places) >= 0.2]
    hidden = np.array([drawn.scene.hidden.get((y, x), 0) for x, y in np.floor(places)])
    places = places[np.argsort(noise.random(len(places)) - hidden)[:26]]  # the hidden ones first
    if not len(places):
        return []
    centres = guess.from_pixels(true.to_pixels(places))
    spread = noise.choice([0.02, 0.06, 0.14], (len(places), 1))
    looks = centres + (noise.normal(0, 1, centres.shape) * spread).clip(-0.3, 0.3)
    targets = np.zeros((len(places), networks.DETECTOR_OUTPUTS))
    targets[:, networks.OFFSET] = centres - looks
    for target, (x, y), look in zip(targets, np.floor(places).astype(int), looks, strict=True):
        quad = drawn.scene.glyphs.get((y, x))
        share, on_board = drawn.scene.hidden.get((y, x), 0), 0 <= x < size and 0 <= y < size
        is_plain = on_board and not _CLEAR < share < _COVERED
        target[networks.COVER] = share >= _COVERED if is_plain else UNKNOWN
        if not on_board or share > _GONE:
            target[Kind.NO_CELL] = 1
        elif quad is None or not _is_in_frame(quad.mean(axis=0), canvas):
            target[Kind.NO_CELL if drawn.scene.bare else Kind.EMPTY] = 1
        else:
            box = _box(guess, quad)
            target[Kind.GLYPH] = 1
            target[networks.BOX_CENTRE] = box[:2] - look
            target[networks.BOX_LOG_SIZE] = np.log(box[2:])
    patches = cell_patches(canvas, guess, looks)
    contrast = networks.lettered_contrast(principal_colours(patches))
    wrong = _wrong_lattice(true, size, canvas, contrast, noise)
    return [Examples.of(patches, contrast, targets), wrong]


def _wrong_lattice(
    true: Lattice, size: int, canvas: Canvas, contrast: float, noise: np.random.Generator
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
    centres = np.floor(wrong.from_pixels(true.to_pixels(noise.uniform(0, size, (4, 2))))) + 0.5
    targets = np.zeros((len(centres), networks.DETECTOR_OUTPUTS))
    targets[:, Kind.NO_CELL], targets[:, networks.COVER] = 1, UNKNOWN
    return Examples.of(cell_patches(canvas, wrong, centres), contrast, targets)


def _glyph_examples(
    drawn: TrainingScene, canvas: Canvas, noise: np.random.Generator
) -> list[Examples]:
    """Each letter under a slightly wrong box, and empty cells where a letter would be."""
    true, guess = _askew(drawn, noise)
    boxes, labels = [], []
    for (row, column), quad in drawn.scene.glyphs.items():
        is_clear = drawn.scene.hidden.get((row, column), 0) <= _CLEAR
        if is_clear and _is_in_frame(quad, canvas):
            index = networks.LETTERS.find(drawn.rows[row][column])
            other = networks.STRUCK if (row, column) in drawn.scene.struck else networks.FOREIGN
            boxes.append(_box(guess, quad))
            labels.append(index if index >= 0 else other)
    if not (letters := len(boxes)):
        return []
    others = drawn.scene.off_board
    for index in noise.permutation(len(others))[: 8 * (not drawn.scene.hidden)]:
        symbol, quad = others[index]
        if _is_in_frame(quad, canvas):
            boxes.append(_box(guess, quad))
            labels.append((networks.LETTERS + EMPTY).index(symbol))
    places = [np.array([0.5, 0.5, side, side]) for side in noise.uniform(0.25, 0.7, 4)]
    places += [_box(true, quad) % 1 for quad in drawn.scene.glyphs.values()]
    for x, y in noise.integers(len(drawn.rows), size=(4, 2)):
        if drawn.rows[y][x] == EMPTY and (y, x) not in drawn.scene.struck:
            place = places[noise.integers(len(places))]
            centre = guess.from_pixels(true.to_pixels(place[:2] + np.array([x, y])))
            boxes.append(np.concatenate([centre, place[2:].clip(0.08)]))
            labels.append(networks.BLANK)
    rough = np.array(boxes)
    rough[:, :2] += noise.normal(0, 1, (len(rough), 2)) * (0.05 * rough[:, 2:] + 0.006)
    rough[:, 2:] *= np.exp(noise.normal(0, 0.1, (len(rough), 1)))
    # Posed before `features`: its edge plane is lopsided, and turned it would give the pose away.
    poses = noise.choice(networks.POSES, len(rough), p=_POSE_SHARES)
    posed = [
        np.rot90(patch if pose < networks.TURNS else patch[:, ::-1], -pose)
        for patch, pose in zip(glyph_patches(canvas, guess, rough), poses, strict=True)
    ]
    contrast = float(np.median(contrasts(principal_colours(np.array(posed[:letters])))))
    return [Examples.of(np.array(posed), contrast, np.column_stack([labels, poses]))]
