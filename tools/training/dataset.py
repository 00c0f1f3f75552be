"""Cuts labelled examples out of generated pictures, as the product will cut them from real ones."""

from collections.abc import Iterator, Sequence
from itertools import product
from random import Random

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision import networks
from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Lattice, cell_centres
from balda_vision.vision.networks import BOARD_RIM, BOARD_VIEW, DETECTOR_OUTPUTS, STRIDE, VIEW_UNIT
from balda_vision.vision.patches import (
    FEATURE_LIMIT,
    Canvas,
    contrasts,
    letter_features,
    letter_planes,
    letter_spans,
)
from samples.generator.scene import Scene
from samples.generator.writers import Writers
from solver.alphabet import EMPTY
from tools.training.scenes import TrainingScene, copybook_page, lattice_of, random_scene

Examples = tuple[NDArray[np.generic], NDArray[np.generic]]  # inputs and targets
Noise = np.random.Generator

QUANTUM = FEATURE_LIMIT / 127  # letter features are stored as bytes
# After the detector's targets come the weights of its losses, in this order.
LOSSES = ("on board", "lettered", "covered", "phase", "steps", "letter box")

_SIDE = BOARD_VIEW // STRIDE
_POINTS = cell_centres(_SIDE, _SIDE) * STRIDE
_POSE_SHARES = (0.86, 0.02, 0.02, 0.02, 0.035, 0.015, 0.015, 0.015)
_COPYBOOK_PAGES = 0.5  # for each scene; only the letter reader learns from them
# Shares of a cell's middle that are hidden. Between the two, either answer will do.
_CLEAR, _COVERED = 0.03, 0.18
# The eight ways to lay a square's axes on the view's.
_SYMMETRIES = np.array(
    [
        np.diag(signs)[list(order)]
        for signs in product((1, -1), repeat=2)
        for order in ((0, 1), (1, 0))
    ]
)


def draw_examples(seed: int, writers: Writers, scenes: int) -> dict[str, Examples]:
    """What each network can learn from so many new scenes."""
    random, noise = Random(seed), np.random.default_rng(seed)
    views: list[Examples] = []
    letters: list[Examples] = []
    for _ in range(scenes):
        scene = random_scene(random, writers)
        canvas = Canvas(np.asarray(scene.image))
        tables = [(lattice_of(*each), _cell_table(*each, canvas)) for each in scene.boards]
        for to_picture in _viewpoints(scene, noise):
            pixels = canvas.view(to_picture, BOARD_VIEW, BOARD_VIEW).pixels
            views.append((pixels, _view_targets(tables, canvas, to_picture)))
        for board, rows in scene.boards:
            letters += _letter_examples(board, rows, canvas, noise)
    for _ in range(round(scenes * _COPYBOOK_PAGES)):
        page, page_rows = copybook_page(random, writers)
        letters += _letter_examples(page, page_rows, Canvas(np.asarray(page.image)), noise)
    pairs = {"detector": views, "reader": letters}
    return {
        name: (np.array([x for x, _ in examples]), np.array([y for _, y in examples]))
        for name, examples in pairs.items()
    }


def _viewpoints(scene: TrainingScene, noise: Noise) -> Iterator[Floats]:
    """Views of the picture at any scale, and of its board as a first guess would rectify it."""
    size = np.array(scene.image.size)
    middle, cell = size / 2, size.min() / 8
    for board, rows in scene.boards:
        lattice, shape = lattice_of(board, rows), np.array([len(rows[0]), len(rows)])
        middle, cell = lattice.to_pixels(shape / 2), lattice.cell_sizes(shape / 2).min()
        for error in (0.01, noise.choice([0.03, 0.1])):
            span = (shape.max() + 2 * BOARD_RIM) * np.exp(noise.normal(0, 0.03 + error))
            linear = (np.eye(2) + noise.normal(0, error * 0.7, (2, 2))) * span / BOARD_VIEW
            centre = shape / 2 + noise.normal(0, 0.1 + 8 * error, 2)
            yield lattice.matrix @ _centred(linear, centre, noise)
    for _ in range(1 if scene.boards and noise.random() < 0.5 else 2):
        least, most = [(5.5, 12), (9, 25), (20, 75), (60, 150)][
            noise.choice(4, p=[0.15, 0.4, 0.35, 0.1])
        ]
        scale = cell / np.exp(noise.uniform(np.log(least), np.log(most)))
        scale = min(scale, size.max() / BOARD_VIEW * 1.4)
        angle = noise.uniform(-np.pi, np.pi) * (noise.random() < 0.1)
        linear = scale * np.array([[np.cos(angle), -np.sin(angle)], [np.sin(angle), np.cos(angle)]])
        slack = (size - scale * BOARD_VIEW).clip(0) / 2  # so that the view stays on the picture
        centre = (middle + noise.normal(0, 40 * scale, 2) - size / 2).clip(-slack, slack) + size / 2
        yield _centred(linear, centre + noise.uniform(-24, 24, 2) * scale, noise)
    if noise.random() < 0.4:  # a close look at something else, such as a keyboard
        linear = (
            np.diag(cell * noise.uniform(4, 10) * np.exp(noise.normal(0, 0.15, 2))) / BOARD_VIEW
        )
        yield _centred(linear, size * noise.uniform(0.1, 0.9, 2), noise)


def _centred(linear: Floats, centre: Floats, noise: Noise) -> Floats:
    """The map that takes the view's middle to `centre`. At times it is turned or mirrored too."""
    if noise.random() < 0.12:
        linear = linear @ noise.choice(_SYMMETRIES)
    origin = centre - linear @ np.full(2, BOARD_VIEW / 2)
    return np.vstack([np.column_stack([linear, origin]), [0, 0, 1]])


def _view_targets(
    boards: Sequence[tuple[Lattice, Floats]], canvas: Canvas, to_picture: Floats
) -> NDArray[np.float16]:
    """For each point of the view, the detector's right outputs and the weights of LOSSES."""
    view = Lattice(to_picture)
    targets = np.zeros((len(_POINTS), DETECTOR_OUTPUTS + len(LOSSES)))
    in_frame = canvas.shows(view.to_pixels(_POINTS))
    targets[:, DETECTOR_OUTPUTS] = in_frame
    for lattice, table in boards:
        places = lattice.from_pixels(view.to_pixels(_POINTS))
        inside = in_frame & ((places >= 0) & (places < table.shape[1::-1])).all(axis=1)
        if inside.any():
            in_view = Lattice(np.linalg.inv(to_picture) @ lattice.matrix)
            targets[inside] = _board_targets(in_view, places[inside], table)
    return targets.T.reshape(-1, _SIDE, _SIDE).astype(np.float16)


def _cell_table(board: Scene, rows: Sequence[str], canvas: Canvas) -> Floats:
    """For each cell: whether it is lettered, its hidden share, its share in frame, and its box."""
    lattice, table = lattice_of(board, rows), np.ones((len(rows), len(rows[0]), 7))
    centres = cell_centres(len(rows[0]), len(rows)).reshape(len(rows), -1, 2)
    table[..., :2], table[..., 2] = 0, canvas.visible_shares(lattice, centres)
    for cell, quad in board.glyphs.items():
        table[cell][0], table[cell][3:] = 1, _box(lattice, quad)
        table[cell][2] *= canvas.shows(quad.mean(axis=0))
    for cell, share in board.hidden.items():
        table[cell][1] = share
    return table


def _board_targets(lattice: Lattice, places: Floats, table: Floats) -> Floats:
    """The targets and weights at these places of a board. The `lattice` is in the view's pixels."""
    columns, lines = places.astype(int).T
    cells = table[lines, columns]
    lettered, hidden, visible = cells[:, :3].T
    # Across is whichever of the board's axes is nearest to the view's own.
    steps = np.stack(lattice.steps(places), axis=1)
    usual = steps.mean(axis=0) / np.linalg.norm(steps.mean(axis=0), axis=1, keepdims=True)
    symmetry = max(_SYMMETRIES, key=lambda each: np.trace(each @ usual))
    vectors = (symmetry @ steps) @ (1, 1j) / (1, 1j)
    phases = (places % 1 - 0.5) @ symmetry.T * 2 * np.pi
    targets = np.ones((len(places), DETECTOR_OUTPUTS))
    targets[:, networks.LETTERED], targets[:, networks.COVERED] = lettered, hidden >= _COVERED
    targets[:, networks.PHASE_COSINES] = np.cos(phases)
    targets[:, networks.PHASE_SINES] = np.sin(phases)
    targets[:, networks.STEP_LOG_LENGTHS] = np.log(np.abs(vectors) / VIEW_UNIT)
    targets[:, networks.STEP_ANGLES] = np.angle(vectors)
    targets[:, networks.LETTER_OFFSET] = (cells[:, 3:5] - places) @ symmetry.T
    targets[:, networks.LETTER_LOG_SIZE] = np.log(cells[:, 5:]) @ np.abs(symmetry.T)

    pitch = np.abs(vectors).min(axis=1)
    # A board that is a small part of the view counts for as much as a large one.
    emphasis = np.full(len(places), np.clip(300 / len(places), 0.5, 6))
    # What a cell holds is asked near its centre, and only where the view is close enough.
    close = np.cos(phases / 2).prod(axis=1) ** 2 * ((pitch - 14) / 12).clip(0, 1) * (visible > 0.5)
    close *= 4 * (pitch < 70)
    weights = [
        emphasis.clip(1, 3),
        close * (hidden < _COVERED),
        close * ((hidden <= _CLEAR) | (hidden >= _COVERED)),
        emphasis * ((pitch - 7) / 8).clip(0, 1),
        emphasis,
        close * lettered * (hidden < _COVERED),
    ]
    return np.column_stack([targets, *weights])


def _box(lattice: Lattice, quad: Floats) -> Floats:
    points = lattice.from_pixels(quad)
    return np.concatenate([points.mean(axis=0), np.ptp(points, axis=0).clip(0.03)])


def _letter_examples(
    board: Scene, rows: Sequence[str], canvas: Canvas, noise: Noise
) -> list[Examples]:
    """Each letter under a slightly wrong box, and empty cells where a letter would be."""
    error = np.eye(3)
    error[:2, :2] += noise.normal(0, 0.02, (2, 2))
    true = lattice_of(board, rows)
    guess = Lattice(true.matrix @ error)
    found = [
        (networks.STRUCK if cell in board.struck else _class_of(rows[cell[0]][cell[1]]), quad)
        for cell, quad in board.glyphs.items()
        if board.hidden.get(cell, 0) <= _CLEAR
    ]
    found = [(label, quad) for label, quad in found if canvas.shows(quad).all()]
    if not (count := len(found)):
        return []
    if not board.hidden:
        others = [board.off_board[index] for index in noise.permutation(len(board.off_board))[:20]]
        found += [(_class_of(x), quad) for x, quad in others if canvas.shows(quad).all()]
    for x, y in noise.integers((len(rows[0]), len(rows)), size=(6, 2)):
        quad = true.from_pixels(found[noise.integers(count)][1])
        quad -= np.floor(quad.mean(axis=0))
        if noise.random() < 0.4:  # as if the detector had boxed a dot or a plus in the middle
            quad = 0.5 + (UNIT_SQUARE - 0.5) * noise.uniform(0.12, 0.5)
        quad = true.to_pixels(quad + np.array([x, y]))
        if (y, x) not in board.glyphs and canvas.shows(quad).all():
            found.append((networks.BLANK, quad))
    labels = np.array([label for label, _ in found])
    exact = np.array([_box(guess, quad) for _, quad in found])
    boxes = _roughened(exact, labels, noise)
    planes = letter_planes(canvas, guess, boxes)
    features = letter_features(planes, float(np.median(contrasts(planes[:count]))))
    stored = np.round(features / QUANTUM).astype(np.int8)
    poses = noise.choice(networks.POSES, len(found), p=_POSE_SHARES)
    spans = letter_spans(guess, boxes)
    errors = (exact - boxes)[:, :2] / spans, np.log(letter_spans(guess, exact) / spans)[:, 0]
    targets = np.column_stack([labels, poses, *errors]).astype(np.float32)
    return [
        (np.rot90(x if pose < networks.TURNS else x[..., ::-1], -pose, (1, 2)), y)
        for x, y, pose in zip(stored, targets, poses, strict=True)
    ]


def _class_of(symbol: str) -> int:
    index = (networks.LETTERS + EMPTY).find(symbol)
    return index if index >= 0 else networks.FOREIGN


def _roughened(boxes: Floats, labels: NDArray[np.intp], noise: Noise) -> Floats:
    """The boxes with the detector's errors, which may leave out the marks of Ё and Й."""
    has_mark = np.isin(labels, [_class_of(letter) for letter in "ЁЙ"])
    lost = 0.2 * boxes[:, 3] * (has_mark & (noise.random(len(boxes)) < 0.2))
    boxes = boxes + lost[:, None] * (0, 0.5, 0, -1)
    is_far = noise.random((len(boxes), 1)) < 0.2  # the rest are as after the reader's first look
    spread = np.where(is_far, 0.08 * boxes[:, 2:] + 0.03, 0.03 * boxes[:, 2:] + 0.003)
    boxes[:, :2] += noise.normal(0, spread)
    boxes[:, 2:] *= np.exp(noise.normal(0.1 * is_far, np.where(is_far, 0.25, 0.06)))
    return boxes
