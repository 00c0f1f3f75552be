"""Things that get between the camera and the board: fingers, pens, chat bubbles and pop-ups."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from random import Random

import cv2
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from balda_vision.vision.geometry import Lattice
from samples.generator.colours import BLACK, WHITE, any_colour, mix, shade
from samples.generator.fonts import Family, pick_face
from samples.generator.scene import Scene, quad_of

Point = NDArray[np.float64]

_LIGHT_SKIN, _DARK_SKIN = (245, 200, 175), (110, 70, 50)
_MESSAGES = ("Слово добавлено", "Ваш ход", "Нет сети", "ОК", "Привет!", "Введите букву", "3", "")


def cover(scene: Scene, size: int, random: Random, families: Sequence[Family]) -> Scene:
    """`scene` with something over at least one of its cells."""
    lattice = Lattice.from_corners(scene.corners, size)
    place = np.array([random.randrange(size) + random.gauss(0.5, 0.13) for _ in range(2)])
    spot, cell = lattice.to_pixels(place), float(lattice.cell_sizes(place).min())
    layer = Image.new("RGBA", scene.image.size)
    draw = ImageDraw.Draw(layer)
    match random.choice(["finger", "finger", "bubble", "bubble", "pop-up", "pop-up", "pen"]):
        case "finger":
            _rod(draw, spot, cell * random.uniform(0.35, 0.9), random, is_finger=True)
        case "pen":
            _rod(draw, spot, cell * random.uniform(0.2, 0.4), random, is_finger=False)
        case "bubble":
            _bubble(draw, spot, cell * random.uniform(0.38, 0.9), random, families)
        case _:
            _pop_up(draw, spot, cell, random, families)
    outline = layer.getchannel("A").filter(ImageFilter.BoxBlur(random.uniform(0, cell / 40)))
    image = scene.image.copy()
    if random.random() < 0.5:
        shadow = outline.filter(ImageFilter.BoxBlur(cell / 12)).point(lambda level: level // 3)
        image.paste(BLACK, (round(cell / 20), round(cell / 12)), shadow)
    image.paste(layer, mask=ImageChops.darker(outline, layer.getchannel("A")))
    hidden = dict(scene.hidden)
    for each, share in _hidden(np.asarray(outline), lattice, size).items():
        hidden[each] = max(share, hidden.get(each, 0))
    return replace(scene, image=image, hidden=hidden)


def _hidden(
    outline: NDArray[np.uint8], lattice: Lattice, size: int
) -> dict[tuple[int, int], float]:
    to_picture = lattice.matrix @ np.diag([0.1, 0.1, 1])
    flat = cv2.warpPerspective(outline, to_picture, (size * 10,) * 2, flags=cv2.WARP_INVERSE_MAP)
    shares = (flat > 128).reshape(size, 10, size, 10)[:, 2:9, :, 2:9].mean(axis=(1, 3))
    return {cell: float(shares[cell]) for cell in product(range(size), range(size)) if shares[cell]}


def _rod(
    draw: ImageDraw.ImageDraw, tip: Point, radius: float, random: Random, *, is_finger: bool
) -> None:
    """A round thing that reaches in from beyond the picture, lighter along its middle."""
    angle = random.uniform(0, math.tau)
    along = np.array([math.cos(angle), math.sin(angle)])
    colour = mix(_LIGHT_SKIN, _DARK_SKIN, random.random() ** 2) if is_finger else any_colour(random)
    relief = random.uniform(0, 0.4)
    for share in np.linspace(1, 0.15, 10):
        tone, reach = mix(colour, BLACK, relief * share**3), radius * share
        draw.line([*tip, *(tip + along * 4000)], tone, round(2 * reach))
        draw.ellipse([*(tip - reach), *(tip + reach)], tone)
    if is_finger and random.random() < 0.6:
        nail = random.choice([mix(colour, WHITE, 0.35)] * 3 + [any_colour(random)])
        for step in np.linspace(-0.2, 0.4, 6):
            middle = tip + along * radius * step
            draw.ellipse([*(middle - 0.6 * radius), *(middle + 0.6 * radius)], nail)


def _bubble(
    draw: ImageDraw.ImageDraw,
    middle: Point,
    radius: float,
    random: Random,
    families: Sequence[Family],
) -> None:
    """A floating button or a chat head, with an icon, a face or an initial on it."""
    colour = any_colour(random)
    ink = random.choice([WHITE, shade(colour, 150)])
    box = [*(middle - radius), *(middle + radius)]
    rounding = radius * random.choice([1, 1, 1, 0.5])
    draw.rounded_rectangle(box, rounding, colour, random.choice([None, ink]), round(radius / 12))
    match random.choice(["speech", "speech", "face", "sign", "none"]):
        case "speech":
            reach = radius * np.array([random.uniform(0.4, 0.65), random.uniform(0.3, 0.5)])
            draw.ellipse([*(middle - reach), *(middle + reach)], ink)
            if random.random() < 0.6:
                tail = middle + reach * np.array([[-0.7, 0.5], [-0.9, 1.4], [0, 0.8]])
                draw.polygon(tail.ravel().tolist(), ink)
        case "face":
            for _ in range(random.randint(2, 9)):
                at = middle + radius * np.array([random.uniform(-0.4, 0.4) for _ in range(2)])
                reach = radius * np.array([random.uniform(0.08, 0.4) for _ in range(2)])
                draw.ellipse([*(at - reach), *(at + reach)], any_colour(random))
        case "sign":
            sign = random.choice(["+", "...", "?", "!", "@", "=", "AB", ">"])
            font = pick_face(families, random).font(radius * 0.7, sign)
            draw.text(tuple(middle), sign, ink, font, "mm")


def _pop_up(
    draw: ImageDraw.ImageDraw, spot: Point, cell: float, random: Random, families: Sequence[Family]
) -> None:
    """A toast, a banner, a dialog, or a plain patch that is a little larger than a cell."""
    reach = cell * np.array([random.uniform(0.7, 2.6), random.choice([0.3, 0.45, 0.6, 1.1])])
    if is_patch := random.random() < 0.25:
        reach = cell * np.array([random.uniform(0.58, 0.9) for _ in range(2)])
    colour = any_colour(random)
    start, _, end, _ = quad_of((*(spot - reach), *(spot + reach)))
    fill = (*colour, random.choice([255, 255, 235, 210]))
    border = random.choice([None, shade(colour, 60)])
    draw.rounded_rectangle([*start, *end], cell * max(0, random.uniform(-0.1, 0.29)), fill, border)
    text = "" if is_patch else random.choice(_MESSAGES)
    height = min(cell * random.uniform(0.14, 0.35), 2 * reach[0] / (len(text) + 1))
    font = pick_face(families, random).font(height, text)
    draw.text(tuple(spot), text, shade(colour, 200), font, "mm")
