"""What apps draw on a board besides its letters, none of which may be read as one."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from random import Random

import numpy as np
from PIL import ImageDraw

from samples.generator.apps.skin import Skin, Tile
from samples.generator.colours import BLACK, WHITE, Colour, any_colour, apart_from, mix, shade
from samples.generator.scene import Box, quad_of


def mark_path(
    draw: ImageDraw.ImageDraw,
    style: str,
    boxes: Sequence[Box],
    tiles: Sequence[Tile],
    random: Random,
) -> None:
    """Arrows, a line, a translucent band, or frames and discs, from each cell to the next."""
    colour = apart_from(random, 130, BLACK, *(tile.ink for tile in tiles))
    if style == "band":
        colour = max((any_colour(random) for _ in range(4)), key=partial(_legibility, tiles))
    if style == "discs":
        _frame_and_link(draw, boxes, colour)
        return
    reach = random.uniform(0.1, 0.3) if style == "arrows" else 0.5
    aside = 0 if style == "band" else random.choice([0, 0, random.uniform(0.2, 0.35)])
    for first, second in pairwise(quad_of(box).mean(axis=0) for box in boxes):
        step = second - first
        across, length = step[::-1] * (1, -1), float(np.hypot(*step))
        middle = (first + second) / 2 + aside * across
        tail, tip = middle - (reach + aside) * step, middle + (reach + aside) * step
        if style == "band":
            draw.line([*tail, *tip], (*colour, 80), round(length * 0.4))
            continue
        draw.line([*tail, *(tip - 0.05 * step)], colour, max(1, round(length * 0.06)))
        if style == "arrows":
            base = tip - 0.19 * step
            draw.polygon([*tip, *(base + across / 8), *(base - across / 8)], colour)


def _frame_and_link(draw: ImageDraw.ImageDraw, boxes: Sequence[Box], colour: Colour) -> None:
    """Much as a hint picture marks its word."""
    for box in boxes:
        side = min(box[2] - box[0], box[3] - box[1])
        draw.rounded_rectangle(box, side / 5, None, WHITE, round(side * 0.1))
        draw.rounded_rectangle(box, side / 5, None, colour, round(side * 0.07))
    for first, second in pairwise(quad_of(box).mean(axis=0) for box in boxes):
        middle, step = (first + second) / 2, second - first
        radius = min(0.16 * side, 0.16 * float(np.hypot(*step)))
        draw.ellipse([*(middle - radius), *(middle + radius)], colour, WHITE)
        draw.line([*(middle - step / 12), *(middle + step / 12)], WHITE, round(radius / 2))


def _legibility(tiles: Sequence[Tile], band: Colour) -> float:
    """The least contrast of a letter with its tile under one or two layers of the band."""
    under = ((mix(tile.fill, band, share), tile.ink) for tile in tiles for share in (0.3, 0.5))
    return min((math.dist(*colours) for colours in under), default=0)


def mark_empty(draw: ImageDraw.ImageDraw, skin: Skin, box: Box, tile: Tile, random: Random) -> None:
    """The sign by which an app shows that a cell is free."""
    x, y = quad_of(box).mean(axis=0)
    side, faint = min(box[2] - box[0], box[3] - box[1]), mix(tile.fill, tile.ink, 0.5)
    stroke = max(1, round(side / 40))
    match skin.empty_mark:
        case "dot":
            radius = side * skin.letter_height / 5
            draw.ellipse((x - radius, y - radius, x + radius, y + radius), faint)
        case "+" | "_" | "-" as sign:
            draw.text((x, y), sign, faint, skin.face.font(side * 0.3, sign), "mm")
        case "box":
            inset = side * (0.03 if skin.lines else 0.22)
            left, top = box[0] + inset, box[1] + inset
            field = left, top, left + side * 0.55, top + side * 0.55
            draw.rectangle(field, shade(tile.fill, 50), faint)
        case "hatching" if random.random() < 0.6:
            crayon = (
                mix(tile.fill, skin.highlights[0].fill, 0.5) if random.random() < 0.5 else faint
            )
            points = []
            for index, along in enumerate(np.linspace(-0.6, 0.6, random.randint(8, 20))):
                aside = (0.72 - abs(along)) * (-1) ** index * random.uniform(0.7, 1)
                points.append((x + (along + aside) * side / 2, y + (along - aside) * side / 2))
            draw.line(points, crayon, stroke)


def mark_corner(
    draw: ImageDraw.ImageDraw, skin: Skin, box: Box, tile: Tile, random: Random
) -> None:
    """A small number in the corner of a tile, such as a letter's points or the move's number."""
    right, lower = skin.corner_digits or (0, 0)
    side = min(box[2] - box[0], box[3] - box[1])
    inset = side * (tile.gap / 2 + tile.radius * 0.2 + 0.05)
    at = box[2] - inset if right else box[0] + inset, box[3] - inset if lower else box[1] + inset
    number = str(random.choice([random.randint(1, 9), random.randint(0, 25)]))
    font = skin.face.font(side * min(0.19, skin.letter_height * 0.4), number)
    draw.text(at, number, tile.ink, font, "lr"[right] + "ts"[lower])


def mark_coordinates(draw: ImageDraw.ImageDraw, skin: Skin, box: Box, size: int) -> None:
    """Letters over the columns and numbers beside the rows, as on a chessboard."""
    width, height = (box[2] - box[0]) / size, (box[3] - box[1]) / size
    tall, ink = min(width, height) * 0.25, shade(skin.ground, 150)
    for index in range(size):
        over = box[0] + (index + 0.5) * width, box[1] - tall * 1.4
        beside = box[0] - tall * 1.4, box[1] + (index + 0.5) * height
        for at, label in ((over, "АБВГДЕЖЗИ"[index]), (beside, str(index + 1))):
            draw.text(at, label, ink, skin.face.font(tall, label), "mm")
