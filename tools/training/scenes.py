"""The mix of pictures that the networks learn from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from PIL import ImageFilter

from balda_vision.vision.networks import LETTERS, TAUGHT_TWICE
from samples.generator.apps.screens import draw_close_up
from samples.generator.camera import photograph, resend
from samples.generator.covers import cover
from samples.generator.paper import draw_paper, exercise_book, loose_sheet
from samples.generator.scene import Scene
from samples.generator.writers import Writers
from solver.alphabet import EMPTY

# Only signs that no Russian letter is written like: no 3, 0 or 6, and no U for a cursive И.
_FOREIGN = "1245789" * 3 + "DFGIJLNQRSVWZ" + "dfhijlqstvwz" + "?#%&"
_UKRAINIAN = "ЄЇІ"


@dataclass(frozen=True)
class Lesson:
    """A scene of random characters."""

    scene: Scene
    rows: Sequence[str]


def random_lesson(random: Random, writers: Writers) -> Lesson:
    lesson = (_on_paper if random.random() < 0.45 else _on_screen)(random, writers)
    return _cropped(lesson, random) if random.random() < 0.08 else lesson


def _on_paper(random: Random, writers: Writers) -> Lesson:
    rows = _random_rows(random, "", random.choice([0.5, 0.75, 0.9]), random.choice([5, 5, 6, 7]))
    layout = (exercise_book if random.random() < 0.7 else loose_sheet)(random)
    layout = replace(layout, margins=(1.3, 1.3, 1.3, 1.3), struck=0.12)
    words = ["СЛОВО", "ИГРА"][: 2 * (random.random() < 0.4)]
    hands = [writers.anyone(random) for _ in range(4)]
    scene = draw_paper(rows, words, random, hands, layout, random.uniform(44, 72))
    scene = _covered(scene, rows, random, writers) if random.random() < 0.1 else scene
    return Lesson(_snap(scene, random, of_screen=False) if random.random() < 0.85 else scene, rows)


def _on_screen(random: Random, writers: Writers) -> Lesson:
    family = random.choice(writers.families)
    foreign = "" if family[0].is_script else _FOREIGN + _UKRAINIAN * 2
    size, filled = random.choice([3, 4, 5, 5, 5, 6, 6]), random.choice([0.3, 0.6, 0.8, 0.95])
    rows = _random_rows(random, foreign, filled, size)
    scene = draw_close_up(rows, random, [family])
    scene = _covered(scene, rows, random, writers) if random.random() < 0.3 else scene
    heights = [np.ptp(quad[:, 1]) for quad in scene.glyphs.values()]
    if random.random() < 0.35 and heights and np.median(heights) > 13:
        scene = _snap(scene, random, of_screen=True)
        if random.random() < 0.25:
            blur = ImageFilter.GaussianBlur(float(np.median(heights)) * random.uniform(0.02, 0.07))
            scene = replace(scene, image=scene.image.filter(blur))
    elif random.random() < 0.35:
        scene = resend(scene, random)
    return Lesson(scene, rows)


def _random_rows(random: Random, foreign: str, filled: float, size: int) -> list[str]:
    def character() -> str:
        if random.random() > filled:
            return EMPTY
        is_foreign = foreign and random.random() < 0.06
        return random.choice(foreign if is_foreign else LETTERS + TAUGHT_TWICE)

    return ["".join(character() for _ in range(size)) for _ in range(size)]


def _covered(scene: Scene, rows: Sequence[str], random: Random, writers: Writers) -> Scene:
    for _ in range(random.randint(1, 2)):
        scene = cover(scene, len(rows), random, writers.families)
    return scene


def _snap(scene: Scene, random: Random, *, of_screen: bool) -> Scene:
    zoom = random.uniform(1.05, 1.3)
    frame = round(scene.image.width * zoom), round(scene.image.height * zoom)
    return photograph(scene, random, of_screen=of_screen, frame=frame, turn=8)


def _cropped(lesson: Lesson, random: Random) -> Lesson:
    """The lesson with part of its board out of the frame."""
    image = lesson.scene.image
    width, height = (round(side * random.uniform(0.55, 1)) for side in image.size)
    return replace(lesson, scene=replace(lesson.scene, image=image.crop((0, 0, width, height))))
