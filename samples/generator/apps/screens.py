"""Screenshots of imaginary Balda apps."""

from collections.abc import Callable, Sequence
from functools import partial
from random import Random

from samples.generator.apps import widgets
from samples.generator.apps.lists import word_lists
from samples.generator.apps.painter import Painter
from samples.generator.apps.skin import Skin, random_skin, without_cells
from samples.generator.colours import background
from samples.generator.fonts import SYSTEM_FAMILIES, Family
from samples.generator.scene import Box, Scene, quad_of
from solver.board import Board

Widget = Callable[[Painter, Box, float], float]
MIN_CELL_PIXELS = 20

_PHONES = [(1080, 2400), (1080, 2400), (1080, 1920), (720, 1280), (720, 1600), (480, 800)]
_WIDE_SCREENS = [(1920, 1080), (1366, 768), (2400, 1080), (1280, 800)]


def draw_screen(
    board: Board | Sequence[str],
    seed: int,
    used: Sequence[str] = (),
    *,
    families: Sequence[Family] = SYSTEM_FAMILIES,
    screen: tuple[int, int] | None = None,
    bare: bool = False,
) -> Scene:
    """A whole screen. One seed is one app: the skin and the layout do not depend on the letters."""
    random, rows = Random(seed), board.rows if isinstance(board, Board) else board
    skin = random_skin(random, families)
    skin = without_cells(skin, random) if bare else skin
    size = random.choice(_PHONES if random.random() < 0.8 and skin.aspect <= 2 else _WIDE_SCREENS)
    width, height = size = screen or size
    share = random.uniform(0.8, 1) if random.random() < 0.7 else random.uniform(0.2, 0.8)
    wide = share * min(width, height * 0.8 * skin.aspect)
    wide = max(wide, MIN_CELL_PIXELS * len(rows) * max(1, skin.aspect))
    tall = wide / skin.aspect
    left = (width - wide) * (0.5 if random.random() < 0.7 else random.random())
    top = (height - tall) * random.uniform(0.05, 0.6)
    if screen is None and random.random() < 0.08:  # cropped to the board's edge
        left = top = -_half_gap(skin, min(wide, tall) / len(rows))
        size = round(wide + 2 * left), round(tall + 2 * top)
    return _compose(rows, used, skin, size, (left, top, left + wide, top + tall), random)


def _half_gap(skin: Skin, cell: float) -> float:
    """How far inside the board's outline a crop to the tiles' own edge runs."""
    return cell * min(skin.empty.gap, skin.lettered.gap) / 2


def _compose(
    rows: Sequence[str],
    used: Sequence[str],
    skin: Skin,
    size: tuple[int, int],
    box: Box,
    random: Random,
) -> Scene:
    painter = Painter(background(random, size, skin.ground), skin, random)
    cell = min(box[2] - box[0], box[3] - box[1]) / len(rows)
    gap = cell * random.uniform(0.05, 0.7)
    left, right = max(0, box[0] - cell), min(size[0], box[2] + cell)
    above: list[Widget] = [widgets.scores, widgets.heading]
    below: list[Widget] = [widgets.buttons, widgets.icons, widgets.keyboard]
    above, below = (random.sample(choice, random.randint(0, 2)) for choice in (above, below))
    lists: list[Widget] = [partial(word_lists, words=used)]
    areas = [(above, (left, max(0, box[1] - gap - 1.7 * cell), right, box[1] - gap))]
    if size[0] - box[2] > 4 * cell:
        areas.append((lists + below, (box[2] + gap, box[1], size[0], size[1])))
    else:
        areas.append((below[:1] + lists + below[1:], (left, box[3] + gap, right, size[1])))
    for stack, (x0, y0, x1, y1) in areas:
        for widget in stack:
            if y1 - y0 > cell * 0.85:
                y0 = widget(painter, (x0, y0, x1, y1), cell) + gap / 2
    return Scene(painter.image, quad_of(box), painter.board(box, rows))
