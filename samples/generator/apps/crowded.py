"""Small screens that are crowded with things which look like a board and are none.

They are for training: quick to draw, with any characters on the board, or with no board at all.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from random import Random

from samples.generator.apps import widgets
from samples.generator.apps.lists import word_lists
from samples.generator.apps.painter import Painter
from samples.generator.apps.screens import MIN_CELL_PIXELS, Widget
from samples.generator.apps.skin import Skin
from samples.generator.colours import any_colour, apart_from, background, shade
from samples.generator.games import random_word
from samples.generator.scene import Box, Scene, quad_of
from solver.alphabet import ALPHABET

_MOST_PIXELS = 1100  # along a side


def draw_crowded(rows: Sequence[str], skin: Skin, random: Random, *, reach: float) -> Scene:
    """A board with up to `reach` cells of screen on each side. Empty `rows` draw no board."""
    columns, lines = (len(rows[0]), len(rows)) if rows else (1, 1)
    cell = random.choice([random.uniform(MIN_CELL_PIXELS, 50), random.uniform(40, 90)])
    cell = max(cell, min(90, 9 / skin.letter_height))  # or tiny letters would be drawn larger
    cell = max(MIN_CELL_PIXELS, min(cell, _MOST_PIXELS / (columns * max(1, skin.aspect) + reach)))
    wide, tall = cell * columns * max(1, skin.aspect), cell * lines * max(1, 1 / skin.aspect)
    margins = [
        cell * random.choice([0.2, 2, reach / 2, reach]) * random.uniform(0.4, 1) for _ in range(4)
    ]
    left, top, right, bottom = (margin + cell * 4 * (not rows) for margin in margins)
    size = round(left + wide + right), round(top + tall + bottom)
    box = left, top, left + wide, top + tall
    painter = Painter(background(random, size, skin.ground), skin, random)
    gap = cell * random.choice([random.uniform(0.05, 0.4), random.uniform(0.2, 1.2)])
    start, end = random.choice([(box[0], box[2]), (0, size[0])]) if rows else (0, size[0])
    below = box[3] + gap
    if random.random() < 0.25:
        below = _toolbar(painter, (box[0], below, box[2], below + tall / lines), columns) + gap
    for area in (
        (start, below, end, size[1]),
        (box[2] + gap, box[1], size[0], size[1] if start else box[3]),
        (0, box[1], box[0] - gap, size[1] if start else box[3]),
    ):
        _fill(painter, area, cell)
    _fill_above(painter, (start, 0, end, box[1] - gap), cell)
    return Scene(painter.image, quad_of(box), painter.board(box, rows) if rows else {})


def _fill(painter: Painter, area: Box, cell: float) -> float:
    """Stack widgets from the top of the area, without spilling out of it. Returns their height."""
    random = painter.random
    left, top, right, bottom = (round(edge) for edge in area)
    if min(right - left, bottom - top) < cell * 0.8 or random.random() < 0.12:
        return 0
    skin, part = painter.skin, painter.image.crop((left, top, right, bottom))
    if random.random() < 0.15:
        skin = replace(skin, ground=any_colour(random))
        part.paste(skin.ground, (0, 0, *part.size))
    words = [random_word(random) for _ in range(random.randint(2, 14))]
    choices: list[Widget] = [widgets.keyboard, widgets.keyboard, _picker, _picker, _table, _fields]
    choices += [widgets.buttons, widgets.icons, widgets.scores, widgets.heading, _paragraph]
    choices += [partial(word_lists, words=words), _keypad, _spelled_word, _honeycomb]
    inner, y = Painter(part, skin, random), 0.0
    for widget in random.sample(choices, random.randint(1, 4)):
        if part.height - y > cell * 0.8 and part.width > cell * 1.5:
            y = widget(inner, (0, y, part.width, part.height), cell) + cell * random.random() / 2
    painter.image.paste(part, (left, top))
    return y


def _fill_above(painter: Painter, area: Box, cell: float) -> None:
    """Widgets that end close above the board, as a title or the traced word does."""
    left, top, right, bottom = area
    near = max(top, bottom - cell * painter.random.uniform(0.85, 3))
    _fill(painter, (left, near, right, bottom), cell)
    _fill(painter, (left, top, right, near), cell)


def _toolbar(painter: Painter, box: Box, columns: int) -> float:
    """A row of buttons in step with the board's cells, which could pass for one more row."""
    random, wide = painter.random, (box[2] - box[0]) / columns
    tile = random.choice([painter.skin.highlights[0], painter.skin.lettered])
    fill = apart_from(random, 60, tile.fill, painter.skin.ground)
    tile = replace(tile, fill=fill, gap=random.uniform(0.05, 0.25), opacity=1)
    tall = (box[3] - box[1]) * random.uniform(0.55, 0.95)
    first, span, step = random.choice([(0, 1, 2), (0, 1, 2), (1, 1, 2), (1, 1, 1), (0, 2, 3)])
    for column in range(first, columns - first - span + 1, step):
        left = box[0] + column * wide
        painter.tile((left, box[1], left + span * wide, box[1] + tall), tile)
        sign = random.choice(["...", "<", "=", "?", "@", "#", "[]", "ОК", "Пас", "X", "+"])
        middle = left + span * wide / 2, box[1] + tall / 2
        painter.text(middle, sign, min(tall, wide) * 0.3, shade(fill, 200), "mm")
    return box[1] + tall


def _picker(painter: Painter, box: Box, cell: float) -> float:
    """The alphabet as a block of the board's own cells."""
    random, skin = painter.random, painter.skin
    key = cell * random.choice([1, 1, random.uniform(0.55, 1)])
    columns = min(random.randint(4, 12), int((box[2] - box[0]) / key + 0.01))
    if columns < 4:
        return box[1]
    letters = random.choice([ALPHABET, ALPHABET.replace("Ж", "ЁЖ")])
    for index, letter in enumerate(letters.lower() if skin.lower_case else letters):
        left, top = box[0] + index % columns * key, box[1] + index // columns * key
        painter.tile((left, top, left + key, top + key), skin.lettered)
        if skin.lines:
            painter.draw.rectangle((left, top, left + key, top + key), None, skin.lines.colour)
        height = key * min(0.6, max(0.25, skin.letter_height))
        painter.text((left + key / 2, top + key / 2), letter, height, skin.lettered.ink, "mm")
    return box[1] + key * -(-len(letters) // columns)


def _keypad(painter: Painter, box: Box, cell: float) -> float:
    """Digits and signs on large keys, three or four to a row."""
    random, tile = painter.random, replace(painter.skin.highlights[0], gap=0.1, opacity=1)
    columns = random.randint(3, 4)
    key = min(cell * random.uniform(0.7, 1.3), (box[2] - box[0]) / columns)
    keys = "123456789*0#" if columns == 3 else "123<456-789."
    for index, sign in enumerate(keys):
        left, top = box[0] + index % columns * key, box[1] + index // columns * key
        painter.tile((left, top, left + key, top + key), tile)
        painter.text((left + key / 2, top + key / 2), sign, key * 0.4, tile.ink, "mm")
    return box[1] + key * len(keys) / columns


def _honeycomb(painter: Painter, box: Box, cell: float) -> float:
    """The hexagonal board of another word game."""
    random, tile = painter.random, painter.skin.lettered
    columns, lines = min(6, int((box[2] - box[0]) / cell)), random.randint(3, 6)
    for line, column in product(range(lines), range(columns)):
        at = box[0] + (column + 0.5 + line % 2 / 2) * cell, box[1] + (0.6 + line * 0.87) * cell
        painter.draw.regular_polygon((*at, cell * 0.56), 6, 30, tile.fill, shade(tile.fill, 120))
        painter.text(at, random.choice(ALPHABET), cell * 0.45, tile.ink, "mm")
    return box[1] + (lines * 0.87 + 0.3) * cell


def _spelled_word(painter: Painter, box: Box, cell: float) -> float:
    """The word that is being traced, on small tiles or on none."""
    random, tile = painter.random, painter.random.choice(painter.skin.highlights)
    word, step = random_word(random), cell * random.uniform(0.4, 0.8)
    has_tiles = random.random() < 0.5
    ink = tile.ink if has_tiles else shade(painter.skin.ground, 200)
    for index, letter in enumerate(word):
        left = (box[0] + box[2] - step * len(word)) / 2 + index * step
        if has_tiles:
            painter.tile((left, box[1], left + step, box[1] + step), tile)
        painter.text((left + step / 2, box[1] + step / 2), letter, step * 0.6, ink, "mm")
    return box[1] + step


def _table(painter: Painter, box: Box, cell: float) -> float:
    """A ruled table of words and numbers, with some rows still blank."""
    random, fill = (
        painter.random,
        painter.random.choice([painter.skin.ground, painter.skin.empty.fill]),
    )
    columns, lines = random.randint(2, 4), random.randint(2, 9)
    wide = min((box[2] - box[0]) / columns, cell * random.uniform(1.3, 3))
    tall, filled = cell * random.uniform(0.35, 0.7), random.randint(1, lines)
    rule = shade(fill, random.uniform(25, 200))
    for line, column in product(range(lines), range(columns)):
        left, top = box[0] + column * wide, box[1] + line * tall
        painter.draw.rectangle((left, top, left + wide, top + tall), fill, rule)
        if line < filled:
            text = str(random.randint(2, 9)) if column % 2 else random_word(random).lower()
            height = min(tall * 0.45, wide / 8)
            painter.text((left + wide / 2, top + tall / 2), text, height, shade(fill, 200), "mm")
    return box[1] + lines * tall


def _fields(painter: Painter, box: Box, cell: float) -> float:
    """A menu or a form: wide buttons, one under another."""
    random, fill = painter.random, apart_from(painter.random, 20, painter.skin.ground)
    count, tall = random.randint(1, 5), cell * random.uniform(0.5, 1)
    tile = replace(painter.skin.highlights[0], fill=fill, gap=0.2, opacity=1)
    for index in range(count):
        top = box[1] + index * tall
        painter.tile((box[0], top, box[2], top + tall), tile)
        at = (box[0] + box[2]) / 2, top + tall / 2
        painter.text(at, random_word(random).capitalize(), tall * 0.3, shade(fill, 200), "mm")
    return box[1] + count * tall


def _paragraph(painter: Painter, box: Box, cell: float) -> float:
    random, ink = painter.random, shade(painter.skin.ground, 180)
    height, lines = cell * random.uniform(0.14, 0.45), random.randint(1, 6)
    words = min(6, 1 + int((box[2] - box[0]) / height / 5))
    for line in range(lines):
        text = " ".join(random_word(random) for _ in range(words)).capitalize()
        painter.text((box[0], box[1] + height * (1.2 + 1.8 * line)), text, height, ink)
    return box[1] + height * 1.8 * lines
