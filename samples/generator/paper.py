"""A simulated game on a sheet of paper, seen from straight above."""

from collections.abc import Sequence
from itertools import pairwise, product
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image

from samples.generator.colours import clouds
from samples.generator.handwriting import Hand, Ink, pen_letter
from samples.generator.scene import Quad, Scene, quad_of
from solver.alphabet import EMPTY

_PENS = [(25, 35, 120), (30, 50, 160), (25, 25, 30), (50, 50, 60), (150, 30, 40), (20, 90, 60)]
_PENCIL = (95, 95, 100)
_RULINGS = [(150, 180, 215), (170, 170, 205), (165, 165, 165), (140, 190, 190)]


def draw_paper(
    rows: Sequence[str], used: Sequence[str], random: Random, hand: Hand, cell: float = 110
) -> Scene:
    """A wobbly grid with its letters, and the players' words under it."""
    size = len(rows)
    left, top = cell * random.uniform(1, 1.8), cell * random.uniform(1, 1.8)
    width = round(left + cell * (size + 1.5))
    height = round(top + cell * (size + 1.5 + 0.3 * len(used)))
    ink = np.zeros((height, width), np.uint8)
    squares = random.choice([0, 0, 1, 2, 2, random.uniform(1.5, 4.5), random.uniform(1.5, 4.5)])
    wobble = random.uniform(0.003, 0.02) if squares in (1, 2) else random.uniform(0.01, 0.05)
    _draw_grid(ink, (left, top), cell, size, wobble, random)
    reach, scatter = random.uniform(0.45, 0.8), random.uniform(0.02, 0.09)
    glyphs = {}
    for row, column in product(range(size), repeat=2):
        if rows[row][column] != EMPTY:
            x = left + cell * (column + 0.5 + random.gauss(0, scatter))
            y = top + cell * (row + 0.5 + random.gauss(0, scatter))
            across = cell * reach * random.uniform(0.8, 1.2)
            glyphs[row, column] = _write(ink, hand, rows[row][column], (x, y), across, random)
    for index, word in enumerate(used):
        x, y = left + cell * size / 1.8 * (index % 2), top + cell * (size + 0.7 + index // 2 * 0.55)
        for place, letter in enumerate(word):
            _write(ink, hand, letter, (x + place * cell * 0.33, y), cell * 0.28, random)
    sheet = _sheet(random, (width, height), (left, top), cell / squares if squares else 0)
    corners = quad_of((left, top, left + cell * size, top + cell * size))
    return Scene(Image.fromarray(_soak(sheet, ink, random)), corners, glyphs)


def _draw_grid(
    ink: Ink, origin: tuple[float, float], cell: float, size: int, wobble: float, random: Random
) -> None:
    thickness = max(1, round(cell * random.uniform(0.015, 0.05)))
    overshoot, breaks = random.uniform(0.03, 0.25), random.choice([0, 0, 0, 0.03, 0.1])
    pressure = random.randint(170, 255)
    for downwards, index in product((False, True), range(size + 1)):
        ends = (random.uniform(-0.2, 1) * overshoot for _ in range(2))
        along = np.linspace(-next(ends), size + next(ends), size * 6)
        knots = np.linspace(0, size, random.randint(2, size + 1))
        across = index + np.interp(along, knots, [random.gauss(0, wobble) for _ in knots])
        points = np.stack([across, along] if downwards else [along, across], axis=1) * cell + origin
        fixed = np.round(points * 16).astype(int).tolist()
        for start, end in pairwise(fixed):
            if random.random() >= breaks:
                cv2.line(ink, start, end, (pressure,), thickness, cv2.LINE_AA, 4)


def _write(
    ink: Ink, hand: Hand, letter: str, centre: tuple[float, float], reach: float, random: Random
) -> Quad:
    stroke = pen_letter(hand(letter, random), random, reach)
    tall, wide = stroke.shape
    left, top = round(centre[0] - wide / 2), round(centre[1] - tall / 2)
    place = ink[top : top + tall, left : left + wide]
    np.maximum(place, stroke[: place.shape[0], : place.shape[1]], out=place)
    return quad_of((left, top, left + wide, top + tall))


def _sheet(
    random: Random, size: tuple[int, int], origin: tuple[float, float], square: float
) -> NDArray[np.uint8]:
    tint = [random.randint(228, 252) for _ in range(3)]
    sheet = np.array(Image.new("RGB", size, (tint[0], tint[1], tint[2])))
    if square:
        strength = random.uniform(0.4, 1)
        ruling = np.array(random.choice(_RULINGS)) * strength + np.array(tint) * (1 - strength)
        thickness, ruled_only = max(1, round(square / 30)), random.random() < 0.1
        for y in np.arange(origin[1] % square, size[1], square):
            sheet[round(y) : round(y) + thickness] = ruling
        for x in () if ruled_only else np.arange(origin[0] % square, size[0], square):
            sheet[:, round(x) : round(x) + thickness] = ruling
    return sheet


def _soak(sheet: NDArray[np.uint8], ink: Ink, random: Random) -> NDArray[np.uint8]:
    """Lay the ink on the sheet: evenly from a pen, or grainy from a pencil."""
    pencil = random.random() < 0.25
    size = ink.shape[1], ink.shape[0]
    grain = clouds(random, size, (size[0] // 2, size[1] // 2)) * (0.18 if pencil else 0.05)
    cover = (ink * (0.88 + grain) / 255).clip(0, 1).astype(np.float32)
    colour = np.asarray(Image.new("RGB", size, _PENCIL if pencil else random.choice(_PENS)))
    return np.asarray(cv2.blendLinear(colour, sheet, cover, 1 - cover), np.uint8)
