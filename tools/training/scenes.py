"""The mix of pictures that the networks learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from balda_vision.vision.networks import LETTERS, TAUGHT_TWICE
from samples.generator.apps.crowded import draw_crowded
from samples.generator.apps.skin import (
    random_skin,
    with_oddities,
    without_cells,
)
from samples.generator.camera import bent, photograph, resend, scanner_filter, striped_shadow
from samples.generator.covers import cover
from samples.generator.games import random_word
from samples.generator.overlays import with_pointer, with_ring
from samples.generator.paper import draw_paper, exercise_book, loose_sheet
from samples.generator.scene import Scene
from samples.generator.writers import Writers
from solver.alphabet import EMPTY

# Only signs that no Russian letter is written like: no 3, 0 or 6, and no U for a cursive И.
_FOREIGN = "1245789" * 3 + "DFGIJLNQRSVWZ" + "dfhijlqstvwz" + "?#%&" + "ЄЇІ" * 3
_SIZES = {3: 4, 4: 5, 5: 30, 6: 6, 7: 7, 8: 2, 9: 2}  # and how common each is


@dataclass(frozen=True)
class TrainingScene:
    """A picture of a board of random characters."""

    scene: Scene
    rows: Sequence[str]


def random_scene(random: Random, writers: Writers) -> TrainingScene:
    scene, rows = (_on_paper if random.random() < 0.55 else _on_screen)(random, writers)
    return TrainingScene(
        _cropped(scene, len(rows), random) if random.random() < 0.14 else scene, rows
    )


def _on_paper(random: Random, writers: Writers) -> tuple[Scene, list[str]]:
    size = random.choice([4, 5, 5, 5, 5, 5, 5, 6, 7, 7])
    rows, is_scanned = _random_rows(random, size), random.random() < 0.17
    layout = (exercise_book if random.random() < 0.75 else loose_sheet)(random)
    layout = replace(
        layout,
        struck=random.choice([0, 0, 0, 0.15]),
        bold_ruling=random.random() < (0.7 if is_scanned else 0.25),
        two_pens=random.random() < 0.25,
        border=layout.squares != 1 or size % 2 == 0 or random.random() < 0.93,
    )
    if not is_scanned:  # the filter would turn a faint letter into a true one
        show_through = random.uniform(0.04, 0.33) * (random.random() < 0.4)
        layout = replace(layout, show_through=show_through, erased=0.25 * (random.random() < 0.15))
    layout = replace(layout, margins=(1.8, 1.8, 1.8, 1.8))
    cell = random.uniform(52 if is_scanned else 44, 76)
    words = [random_word(random) for _ in range(random.randint(0, 4))]
    hands = [writers.anyone(random) for _ in range(random.choice([1, 2, 2, 4]))]
    scene = draw_paper(rows, words, random, hands, layout, cell)
    for _ in range(random.randint(1, 3) * (random.random() < 0.12)):
        scene = with_ring(scene, size, random, on_paper=True)
    if random.random() < 0.08 and not is_scanned:
        scene = cover(scene, size, random, writers.families)
    if random.random() < 0.12 and not is_scanned:
        scene = striped_shadow(scene, random)
    if random.random() < 0.2:
        scene = bent(scene, random)
    if random.random() < 0.9:
        scene = _snap(scene, random, of_screen=False)
    return (scanner_filter(scene, random) if is_scanned else scene), rows


def _on_screen(random: Random, writers: Writers) -> tuple[Scene, list[str]]:
    family = random.choice(writers.families)
    [size] = random.choices(list(_SIZES), list(_SIZES.values()))
    is_bare = size in (5, 7) and random.random() < 0.13
    foreign = 0 if family[0].is_script else random.choice([0, 0.03, 0.03, 0.1, 0.25])
    rows = _random_rows(random, size, foreign, is_bare=is_bare)
    skin = with_oddities(random_skin(random, [family]), random, writers.families)
    if is_bare:
        skin = replace(without_cells(skin, random), highlighted=0, digits_when_empty=False)
    if random.random() < 0.04:
        skin = replace(skin, path_mark="discs")
    scene = _with_overlays(draw_crowded(rows, skin, random, reach=2.5), size, random, writers)
    return _passed_on(scene, random), rows


def _with_overlays(scene: Scene, size: int, random: Random, writers: Writers) -> Scene:
    for _ in range(random.randint(1, 5) * (random.random() < 0.55)):
        scene = with_pointer(scene, size, random)
    if random.random() < 0.04:
        scene = with_ring(scene, size, random, on_paper=False)
    for _ in range(random.choice([1, 1, 2]) * (random.random() < 0.2)):
        scene = cover(scene, size, random, writers.families)
    return scene


def _passed_on(scene: Scene, random: Random) -> Scene:
    """A screen as it reaches us: as it is, under a veil, photographed, or through a messenger."""
    height = float(np.median([float(np.ptp(q[:, 1])) for q in scene.glyphs.values()] or [0]))
    chance = random.random()
    if chance < 0.25 and height > 13:
        scene = _snap(scene, random, of_screen=True)
        return _blurred(scene, height * random.uniform(0.02, 0.07)) if chance < 0.06 else scene
    if chance > 0.96:
        veil = Image.new("RGB", scene.image.size, random.choice(["white", "black"]))
        return replace(scene, image=Image.blend(scene.image, veil, random.uniform(0.4, 0.85)))
    return resend(scene, random) if chance < 0.55 else scene


def _random_rows(
    random: Random, size: int, foreign: float = 0, *, is_bare: bool = False
) -> list[str]:
    """Random characters where a game would have letters: a middle line, and cells joined to it."""
    cells = [(row, column) for row in range(size) for column in range(size)]
    middle = random.choice([(size - 1) // 2, size // 2])
    filled = {cell for cell in cells if cell[0] == middle}
    if not is_bare and random.random() < 0.05:
        filled = {cell for cell in cells if cell[1] == size // 2}
    share = random.choice([random.uniform(-0.1, 0.3), random.random(), random.uniform(0.6, 1.1)])
    for _ in range(max(is_bare, min(round(share * len(cells)), len(cells) - len(filled)))):
        beside = {
            (r + dr, c + dc) for r, c in filled for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0))
        }
        filled.add(random.choice([cell for cell in cells if cell in beside - filled]))
    if not is_bare and random.random() < 0.08:
        filled = {cell for cell in cells if random.random() < share}

    def character(cell: tuple[int, int]) -> str:
        signs = _FOREIGN if random.random() < foreign else LETTERS + TAUGHT_TWICE
        return random.choice(signs) if cell in filled else EMPTY

    return ["".join(character((r, c)) for c in range(size)) for r in range(size)]


def _snap(scene: Scene, random: Random, *, of_screen: bool) -> Scene:
    zoom = random.uniform(1.05, 1.3)
    frame = round(scene.image.width * zoom), round(scene.image.height * zoom)
    return photograph(scene, random, of_screen=of_screen, frame=frame, turn=random.choice([6, 20]))


def _blurred(scene: Scene, radius: float) -> Scene:
    return replace(scene, image=scene.image.filter(ImageFilter.GaussianBlur(float(radius))))


def _cropped(scene: Scene, size: int, random: Random) -> Scene:
    """The board cropped tight to its edge, or with part of it out of the frame."""
    low, high = scene.corners.min(axis=0), scene.corners.max(axis=0)
    cell = (high - low) / size
    insets = [random.choice([0, random.uniform(-0.15, 0.08)]) for _ in range(4)]
    if random.random() < 0.4:
        insets = [-9] * 4
        for axis in random.sample(range(2), random.randint(1, 2)):
            insets[axis + random.choice([0, 2])] = random.choice([1, random.uniform(0.2, 1.8)])
    (left, top), (right, bottom) = low + cell * insets[:2], high - cell * insets[2:]
    return scene.cropped((left, top, right, bottom))
