"""The mix of pictures that the networks learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from PIL import ImageDraw, ImageFilter

from balda_vision.vision.geometry import Lattice
from balda_vision.vision.networks import TAUGHT_TWICE
from samples.generator.apps.screens import draw_close_up
from samples.generator.camera import photograph, resend
from samples.generator.colours import any_colour, shade
from samples.generator.fonts import Family, pick_face
from samples.generator.handwriting import Hand, font_hand
from samples.generator.paper import draw_paper
from samples.generator.scene import Scene
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Cell

# Only signs that no Russian letter is written like: no 3, 0 or 6, and no U for a cursive И.
_FOREIGN = "1245789" * 3 + "DFGIJLNQRSVWZ" + "dfhijlqstvwz" + "?#%&"
_LETTERS = ALPHABET + TAUGHT_TWICE.replace("Е", "Ё")


@dataclass(frozen=True)
class Lesson:
    """A scene of random characters. `covered` cells are hidden behind a banner."""

    scene: Scene
    rows: Sequence[str]
    covered: frozenset[Cell] = frozenset()


def random_lesson(random: Random, families: Sequence[Family], hand: Hand) -> Lesson:
    lesson = (
        _on_paper(random, families, hand) if random.random() < 0.4 else _on_screen(random, families)
    )
    return _cropped(lesson, random) if random.random() < 0.08 else lesson


def _on_paper(random: Random, families: Sequence[Family], hand: Hand) -> Lesson:
    if random.random() < 0.18:
        scripts = [family for family in families if family[0].is_script]
        face = pick_face(random.choice([scripts or families, families]), random)
        hand = font_hand(face, lower_case=random.random() < 0.5)
    rows = _random_rows(random, foreign=0)
    scene = draw_paper(rows, ["СЛОВО"] * random.randint(0, 1), random, hand, random.uniform(50, 84))
    return Lesson(_snap(scene, random, of_screen=False) if random.random() < 0.8 else scene, rows)


def _on_screen(random: Random, families: Sequence[Family]) -> Lesson:
    family = random.choice(families)
    rows = _random_rows(random, foreign=0 if family[0].is_script else 0.06)
    lesson = Lesson(draw_close_up(rows, random, [family]), rows)
    if random.random() < 0.06:
        lesson = _with_banner(lesson, random, family)
    scene = lesson.scene
    heights = [np.ptp(quad[:, 1]) for quad in scene.glyphs.values()]
    if random.random() < 0.4 and heights and np.median(heights) > 13:
        scene = _snap(scene, random, of_screen=True)
        if random.random() < 0.25:
            blur = ImageFilter.GaussianBlur(float(np.median(heights)) * random.uniform(0.02, 0.07))
            scene = replace(scene, image=scene.image.filter(blur))
    elif random.random() < 0.35:
        scene = resend(scene, random)
    return replace(lesson, scene=scene)


def _random_rows(random: Random, foreign: float) -> list[str]:
    size, filled = random.choice([3, 4, 5, 5, 5, 6, 6, 7]), random.choice([0.3, 0.6, 0.8, 0.95])

    def character() -> str:
        if random.random() > filled:
            return EMPTY
        return random.choice(_FOREIGN if random.random() < foreign else _LETTERS)

    return ["".join(character() for _ in range(size)) for _ in range(size)]


def _snap(scene: Scene, random: Random, *, of_screen: bool) -> Scene:
    zoom = random.uniform(1.05, 1.4)
    frame = round(scene.image.width * zoom), round(scene.image.height * zoom)
    return photograph(scene, random, of_screen=of_screen, frame=frame, turn=8)


def _with_banner(lesson: Lesson, random: Random, family: Family) -> Lesson:
    size = len(lesson.rows)
    row, first = random.randrange(size), random.randrange(size - 1)
    last = random.randint(first + 2, size)
    reach = random.uniform(0.36, 0.7)
    ends = [first - 0.15, row + 0.5 - reach], [last + 0.15, row + 0.5 + reach]
    start, end = Lattice.from_corners(lesson.scene.corners, size).to_pixels(ends)
    draw, colour = ImageDraw.Draw(lesson.scene.image, "RGBA"), any_colour(random)
    draw.rectangle([*start, *end], (*colour, random.choice([255, 235])))
    text = "".join(random.choices(ALPHABET, k=random.randint(0, last - first + 1)))
    font = random.choice(family).font((end - start)[1] * random.uniform(0.2, 0.45), text)
    draw.text(tuple((start + end) / 2), text, shade(colour, 200), font, "mm")
    return replace(lesson, covered=frozenset((row, column) for column in range(first, last)))


def _cropped(lesson: Lesson, random: Random) -> Lesson:
    """The lesson with part of its board out of the frame."""
    image = lesson.scene.image
    width, height = (round(side * random.uniform(0.55, 1)) for side in image.size)
    return replace(lesson, scene=replace(lesson.scene, image=image.crop((0, 0, width, height))))
