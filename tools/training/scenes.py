"""The mix of pictures that the networks learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from PIL import Image, ImageFilter

from balda_vision.vision.geometry import Lattice
from balda_vision.vision.networks import LETTERS, TAUGHT_TWICE
from samples.generator.apps.crowded import draw_crowded
from samples.generator.apps.screens import draw_screen
from samples.generator.apps.skin import (
    Lines,
    Tile,
    plain_skin,
    random_skin,
    with_oddities,
    without_cells,
)
from samples.generator.camera import bent, photograph, resend, scanner_filter, striped_shadow
from samples.generator.colours import any_colour, background, mix, shade
from samples.generator.covers import cover
from samples.generator.fonts import pick_face
from samples.generator.games import random_word
from samples.generator.overlays import with_pointer, with_ring
from samples.generator.paper import draw_paper, exercise_book, loose_sheet
from samples.generator.scene import Scene
from samples.generator.writers import Writers
from solver.alphabet import EMPTY

# Only signs that no Russian letter is written like: no 3, 0 or 6, and no U for a cursive И.
_DIGITS = "1245789"
_FOREIGN = _DIGITS * 3 + "DFGIJLNQRSVWZ" + "dfhijlqstvwz" + "?#%&" + "ЄЇІ" * 3
_SIZES = {3: 4, 4: 5, 5: 30, 6: 6, 7: 7, 8: 2, 9: 2}  # and how common each is
_SMALL_SCREENS = [(540, 1200), (480, 800), (1024, 576), (1100, 500), (900, 640)]


@dataclass(frozen=True)
class TrainingScene:
    """A picture and the boards in it, each with its rows of random characters."""

    image: Image.Image
    boards: Sequence[tuple[Scene, Sequence[str]]]


def lattice_of(scene: Scene, rows: Sequence[str]) -> Lattice:
    """The true lattice of a board, which need not be square."""
    whole = Lattice.from_corners(scene.corners, 1)
    return Lattice(whole.matrix @ np.diag([1 / len(rows[0]), 1 / len(rows), 1]))


def random_scene(random: Random, writers: Writers) -> TrainingScene:
    kinds = {_on_paper: 38, _on_screen: 55, _printed_grid: 2, _without_board: 5}
    scene, rows = random.choices(list(kinds), list(kinds.values()))[0](random, writers)
    if not rows:
        return TrainingScene(scene.image, [])
    chance = random.random()
    if chance < 0.04:
        return _side_by_side([(scene, rows), _on_screen(random, writers)], random)
    if chance < 0.18:
        scene = _cropped(scene, rows, random)
    elif chance < 0.45:
        scene = _on_desktop(scene, random)
    return TrainingScene(scene.image, [(scene, rows)])


def copybook_page(random: Random, writers: Writers) -> tuple[Scene, list[str]]:
    """A large, full board in many hands. It is the quickest way to draw handwritten letters."""
    size, is_scanned = 9, random.random() < 0.1
    rows = ["".join(random.choices(LETTERS + TAUGHT_TWICE, k=size)) for _ in range(size)]
    layout = replace(
        (exercise_book if random.random() < 0.75 else loose_sheet)(random),
        margins=(0.7, 0.7, 0.7, 0.7),
        bold_ruling=random.random() < (0.7 if is_scanned else 0.2),
    )
    hands = [writers.anyone(random) for _ in range(12)]
    scene = draw_paper(rows, [], random, hands, layout, random.uniform(44 + 10 * is_scanned, 66))
    scene = _snap(scene, random, of_screen=False)
    return (scanner_filter(scene, random) if is_scanned else scene), rows


def _on_paper(random: Random, writers: Writers) -> tuple[Scene, list[str]]:
    size = random.choice([4, 5, 5, 5, 5, 5, 5, 6, 7, 7])
    rows, is_scanned = _random_rows(random, size, size), random.random() < 0.17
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
        layout = replace(layout, show_through=show_through, erased=0.3 * (random.random() < 0.25))
    if random.random() < 0.5:  # a close-up is quicker to draw, so it can be sharper
        layout, count = replace(layout, margins=(1.8, 1.8, 1.8, 1.8)), random.randint(0, 4)
        cell = random.uniform(44, 76)
    else:
        count, cell = (
            random.choice([2, 4, 8, 16]),
            random.uniform(34, 50) * (1.4 if layout.squares == 2 else 1),
        )
    cell = max(cell, 52 * is_scanned)
    words = [random_word(random) for _ in range(count)]
    hands = [writers.anyone(random) for _ in range(random.choice([1, 2, 2, 4]))]
    scene = draw_paper(rows, words, random, hands, layout, cell)
    for _ in range(random.randint(1, 3) * (random.random() < 0.12)):
        scene = with_ring(scene, size, random, on_paper=True)
    if random.random() < 0.12 and not is_scanned:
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
    is_bare = size in (5, 7) and random.random() < 0.17
    foreign = 0 if family[0].is_script else random.choice([0, 0.03, 0.03, 0.1, 0.25])
    rows = _random_rows(random, size, size, foreign, is_bare=is_bare)
    if random.random() < 0.22:
        screen, words = random.choice(_SMALL_SCREENS), [random_word(random) for _ in range(8)]
        seed = random.getrandbits(32)
        scene = draw_screen(rows, seed, words, families=[family], screen=screen, bare=is_bare)
    else:
        skin = with_oddities(random_skin(random, [family]), random, writers.families)
        if is_bare:
            skin = replace(without_cells(skin, random), highlighted=0, digits_when_empty=False)
            if skin.start.opacity and random.random() < 0.15:  # The tiles tell it from a title.
                rows = [row if y == size // 2 else EMPTY * size for y, row in enumerate(rows)]
        elif size > 3 and random.random() < 0.04:
            rows = _random_rows(
                random, *random.sample([size, max(3, size - random.randint(1, 2))], 2)
            )
        if random.random() < 0.04:
            skin = replace(skin, path_mark="discs")
        skin = replace(skin, coordinates=skin.coordinates and len(rows) == len(rows[0]))
        scene = draw_crowded(rows, skin, random, reach=random.choice([3, 5, 9]))
    if len(rows) == len(rows[0]):
        scene = _with_overlays(scene, len(rows), random, writers)
    return _passed_on(scene, random), rows


def _with_overlays(scene: Scene, size: int, random: Random, writers: Writers) -> Scene:
    for _ in range(random.randint(1, 4) * (random.random() < 0.5)):
        scene = with_pointer(scene, size, random)
    if random.random() < 0.04:
        scene = with_ring(scene, size, random, on_paper=False)
    for _ in range(random.choice([1, 1, 2, 3]) * (random.random() < 0.3)):
        scene = cover(scene, size, random, writers.families)
    return scene


def _passed_on(scene: Scene, random: Random) -> Scene:
    """A screen as it reaches us: as it is, under a veil, photographed, or through a messenger."""
    height = np.median([float(np.ptp(quad[:, 1])) for quad in scene.glyphs.values()] or [20.0])
    chance = random.random()
    if chance < 0.25 and height > 13:
        scene = _snap(scene, random, of_screen=True)
        return _blurred(scene, height * random.uniform(0.02, 0.07)) if chance < 0.06 else scene
    if chance > 0.96:
        veil = Image.new("RGB", scene.image.size, random.choice(["white", "black"]))
        return replace(scene, image=Image.blend(scene.image, veil, random.uniform(0.4, 0.85)))
    return resend(scene, random) if chance < 0.55 else scene


def _printed_grid(random: Random, writers: Writers) -> tuple[Scene, list[str]]:
    """A puzzle in a newspaper, in poor light."""
    size, paper = random.choice([9, 9, 9, 8, 7, 6]), mix((235, 235, 225), any_colour(random), 0.2)
    ink = shade(paper, random.uniform(70, 220))
    signs = random.choice([_DIGITS, _DIGITS, LETTERS])
    rows = [
        "".join(random.choice(signs + EMPTY * len(signs) * 2) for _ in range(size))
        for _ in range(size)
    ]
    tile = Tile(paper, ink, None, 0, 0, 0, 0, 0, 0)
    skin = plain_skin(
        paper, tile, tile, pick_face(writers.families, random), random.uniform(0.4, 0.6)
    )
    lines = Lines(mix(paper, ink, random.uniform(0.25, 1)), 0.02, True, False, bold_every=3)
    scene = draw_crowded(rows, replace(skin, lines=lines), random, reach=5)
    return _blurred(
        _snap(bent(scene, random), random, of_screen=False), random.uniform(0, 1.8)
    ), rows


def _without_board(random: Random, writers: Writers) -> tuple[Scene, list[str]]:
    if random.random() < 0.2:
        layout = replace(exercise_book(random), border=False, struck=0)
        words = [random_word(random) for _ in range(random.randint(0, 12))]
        scene = draw_paper([EMPTY], words, random, [writers.anyone(random)], layout, 45)
        return _snap(scene, random, of_screen=False), []
    skin = random_skin(random, writers.families)
    if random.random() < 0.3:  # A lone word on no tiles is a title.
        skin, word = without_cells(skin, random), "".join(random.choices(LETTERS, k=5))
        skin = replace(skin, lettered=skin.empty, start=skin.empty, panel=None, path_mark="")
        rows = [EMPTY * 5] * 2 + [word] + [EMPTY * 5] * 2
        skin = replace(skin, highlights=(skin.empty,) * 2, chequered=False, aspect=1)
        return draw_crowded(rows, skin, random, reach=4), []
    scene = draw_crowded([], skin, random, reach=4)
    return _passed_on(scene, random), []


def _random_rows(
    random: Random, columns: int, lines: int, foreign: float = 0, *, is_bare: bool = False
) -> list[str]:
    """Random characters where a game would have letters: a middle line, and cells joined to it."""
    cells = [(row, column) for row in range(lines) for column in range(columns)]
    middle = random.choice([(lines - 1) // 2, lines // 2])
    filled = {cell for cell in cells if cell[0] == middle}
    if not is_bare and random.random() < 0.05:
        filled = {cell for cell in cells if cell[1] == columns // 2}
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

    return ["".join(character((r, c)) for c in range(columns)) for r in range(lines)]


def _snap(scene: Scene, random: Random, *, of_screen: bool) -> Scene:
    zoom = random.uniform(1.05, 1.3)
    frame = round(scene.image.width * zoom), round(scene.image.height * zoom)
    return photograph(scene, random, of_screen=of_screen, frame=frame, turn=random.choice([6, 20]))


def _blurred(scene: Scene, radius: float) -> Scene:
    return replace(scene, image=scene.image.filter(ImageFilter.GaussianBlur(float(radius))))


def _cropped(scene: Scene, rows: Sequence[str], random: Random) -> Scene:
    """The board cropped tight to its edge, or with part of it out of the frame."""
    low, high = scene.corners.min(axis=0), scene.corners.max(axis=0)
    cell = (high - low) / (len(rows[0]), len(rows))
    insets = [random.choice([0, random.uniform(-0.15, 0.08)]) for _ in range(4)]
    if random.random() < 0.4:
        insets = [-9] * 4
        for axis in random.sample(range(2), random.randint(1, 2)):
            insets[axis + random.choice([0, 2])] = random.choice([1, random.uniform(0.2, 1.8)])
    (left, top), (right, bottom) = low + cell * insets[:2], high - cell * insets[2:]
    return scene.cropped((left, top, right, bottom))


def _on_desktop(scene: Scene, random: Random) -> Scene:
    """The picture as a small part of a larger one."""
    width, height = (round(side + random.uniform(100, 900)) for side in scene.image.size)
    red, green, blue = np.asarray(scene.image)[0, 0].tolist()
    image = background(
        random, (width, height), random.choice([(red, green, blue), any_colour(random)])
    )
    left, top = (random.randint(0, spare) for spare in np.subtract(image.size, scene.image.size))
    image.paste(scene.image, (left, top))
    return scene.shifted(image, left, top)


def _side_by_side(boards: Sequence[tuple[Scene, Sequence[str]]], random: Random) -> TrainingScene:
    (first, _), (second, _) = boards
    step = first.image.width + random.randint(25, 60)
    size = step + second.image.width, max(first.image.height, second.image.height)
    image = Image.new("RGB", size, any_colour(random))
    placed = []
    for (scene, rows), left in zip(boards, (0, step), strict=True):
        image.paste(scene.image, (left, 0))
        placed.append((scene.shifted(image, left, 0), rows))
    return TrainingScene(image, placed)
