"""What an app shows around its board. Each draws from the top of a box and returns its end."""

from collections.abc import Sequence
from dataclasses import replace

from samples.generator.apps.painter import Painter
from samples.generator.colours import shade
from samples.generator.scene import Box
from solver.alphabet import ALPHABET

_KEY_ROWS = ("ЙЦУКЕНГШЩЗХЪ", "ФЫВАПРОЛДЖЭ", "ЯЧСМИТЬБЮ")
_BUTTONS = ("Отмена", "Готово", "Пропуск", "Меню", "Сдаться", "Заново", "?", "<", "...", "+", "=")


def keyboard(painter: Painter, box: Box, cell: float) -> float:
    """A ЙЦУКЕН keyboard or an alphabet picker, at times with keys just like the board's cells."""
    random, width = painter.random, box[2] - box[0]
    rows: Sequence[str] = _KEY_ROWS
    if random.random() < 0.5:
        columns = random.choice([5, 6, 7, 8, 8, 11, 11])
        rows = [ALPHABET[start : start + columns] for start in range(0, len(ALPHABET), columns)]
    key = min(width / len(rows[0]), cell * random.choice([1, 0.8, 0.6]))
    tall = key * random.choice([1, 1, 1.3])
    if key < 12 or box[1] + tall * 2 > box[3]:
        return box[1]
    tile = random.choice([painter.skin.lettered, *painter.skin.highlights])
    tile = replace(tile, gap=max(tile.gap, 0.06), opacity=1)
    staggered = rows is _KEY_ROWS and random.random() < 0.7
    for index, row in enumerate(rows):
        left, top = box[0] + (width - key * len(row if staggered else rows[0])) / 2, box[1]
        for letter in row.lower() if painter.skin.lower_case else row:
            painter.tile((left, top + index * tall, left + key, top + (index + 1) * tall), tile)
            painter.text(
                (left + key / 2, top + (index + 0.5) * tall), letter, key * 0.4, tile.ink, "mm"
            )
            left += key
    return box[1] + tall * len(rows)


def buttons(painter: Painter, box: Box, cell: float) -> float:
    random = painter.random
    labels = random.sample(_BUTTONS, random.randint(1, 4))
    width, tall = (box[2] - box[0]) / len(labels), cell * random.uniform(0.45, 0.9)
    tile = replace(painter.skin.highlights[0], gap=0.12, opacity=1)
    for index, label in enumerate(labels):
        left = box[0] + index * width
        painter.tile((left, box[1], left + width, box[1] + tall), tile)
        height = min(tall * 0.35, width / 9)
        painter.text((left + width / 2, box[1] + tall / 2), label, height, tile.ink, "mm")
    return box[1] + tall


def icons(painter: Painter, box: Box, cell: float) -> float:
    """A few small buttons, in step with the board's columns."""
    random, count = painter.random, int((box[2] - box[0]) / cell + 0.01)
    tile = replace(painter.skin.highlights[0], gap=0.15, opacity=1)
    tall = cell * random.uniform(0.55, 0.85)
    for index in range(random.randint(0, 1), count, 2):
        left = box[0] + index * cell
        painter.tile((left, box[1], left + cell, box[1] + tall), tile)
        sign = random.choice(["...", "<", "=", "?", "@", "#", "[]"])
        painter.text((left + cell / 2, box[1] + tall / 2), sign, tall * 0.35, tile.ink, "mm")
    return box[1] + tall


def scores(painter: Painter, box: Box, cell: float) -> float:
    height = min(cell * painter.random.uniform(0.18, 0.4), (box[2] - box[0]) / 20)
    ink, line = shade(painter.skin.ground, 200), box[1] + height * 1.5
    for share, name in ((0.03, "Игрок"), (0.55, "Соперник")):
        left = box[0] + (box[2] - box[0]) * share
        left += painter.text((left, line), name, height, ink) + height / 2
        painter.text((left, line), str(painter.random.randint(0, 60)), height, ink)
    return line + height / 2


def scoreboard(painter: Painter, box: Box, cell: float, score: tuple[int, int]) -> float:
    """The true score in one of its usual forms, among a clock and the players' ratings."""
    random, width = painter.random, box[2] - box[0]
    height, ink = (
        min(cell * random.uniform(0.15, 0.26), width / 30),
        shade(painter.skin.ground, 220),
    )
    (first, second), names = score, random.choice([("Игрок", "Бот"), ("Марина", "Олег")])
    ratings = [str(random.randint(900, 2200)) for _ in names]
    clock = f"{random.randint(1, 23)}:{random.randint(10, 59)}"
    rows = random.choice(
        [
            [(names[0], f"{first} : {second}", names[1]), (ratings[0], "", ratings[1])],
            [(names[0], "", names[1]), (str(first), "", str(second)), (ratings[0], "", ratings[1])],
            [(f"{names[0]} - {first}", "", f"{names[1]} - {second}")],
            [(names[0], str(first), ratings[0]), (names[1], str(second), ratings[1])],
        ]
    )
    baseline = box[1]
    for row in [("", clock, ""), *rows]:
        baseline += 2.4 * height
        for share, text in zip((0.06, 0.42, 0.66), row, strict=True):
            left = box[0] + width * share
            for run in text.split():  # A font may keep its digits in another file.
                left += painter.text((left, baseline), run, height, ink) + height / 2
    return baseline + height


def heading(painter: Painter, box: Box, cell: float) -> float:
    """The game's name in large, widely spaced letters that could pass for a row of the board."""
    random = painter.random
    step = min(cell * random.uniform(0.4, 0.85), (box[2] - box[0]) / 6)
    for index, letter in enumerate("БАЛДА"):
        at = (box[0] + box[2]) / 2 + (index - 2) * step, box[1] + step / 2
        painter.text(at, letter, step * 0.55, shade(painter.skin.ground, 200), "mm")
    return box[1] + step
