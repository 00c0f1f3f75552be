"""Things that lie on a board and hide nothing: a mouse pointer, or a ring drawn round a cell."""

import math
from dataclasses import replace
from random import Random

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFilter

from balda_vision.vision.geometry import Lattice
from samples.generator.colours import BLACK, WHITE, Colour, any_colour
from samples.generator.scene import Scene, quad_of
from solver.alphabet import EMPTY
from solver.board import Cell

# Outlines in a square of 24 units.
_ARROW = "1,1 1,19 5.3,15 8.3,22 11.3,20.7 8.3,14 14,14"
_DART = "1,1 1,21 7,15 15.5,15"
_TEXT_BEAM = "1,1 9,1 9,3 6,3 6,20 9,20 9,22 1,22 1,20 4,20 4,3 1,3"
_UNITS, _MARGIN, _SUPERSAMPLE = 24, 4, 4
_MOST_OVERLAP = 0.3  # the share of a letter's box that the pointer's may lie on


def with_pointer(scene: Scene, size: int, random: Random) -> Scene:
    """`scene` with a mouse pointer on the board, mostly in an empty cell."""
    lattice = Lattice.from_corners(scene.corners, size)
    row, column = _pick_cell(scene, size, random, empty=random.random() < 0.8)
    cell = float(lattice.cell_sizes([column, row]).min())
    sprite = _pointer(random, max(11, round(cell * random.uniform(0.2, 0.7))))
    middle = lattice.to_pixels([at + random.gauss(0.5, 0.17) for at in (column, row)])
    left, top = np.round(middle - np.divide(sprite.size, 2)).astype(int).tolist()
    quad = quad_of((left, top, left + sprite.width, top + sprite.height))
    overlaps = [
        (np.minimum(quad[2], glyph[2]) - np.maximum(quad[0], glyph[0])).clip(0).prod()
        / (glyph[2] - glyph[0]).prod()
        for glyph in scene.glyphs.values()
    ]
    if max(overlaps, default=0) > _MOST_OVERLAP:
        return scene
    image = scene.image.copy()
    image.paste(sprite, (left, top), sprite)
    marks = () if any(overlaps) else ((EMPTY, quad),)
    return replace(scene, image=image, off_board=scene.off_board + marks)


def with_ring(scene: Scene, size: int, random: Random, *, on_paper: bool) -> Scene:
    """`scene` with a ring drawn by hand round a letter or an empty cell, larger than any О."""
    lattice = Lattice.from_corners(scene.corners, size)
    row, column = _pick_cell(scene, size, random, empty=random.random() < 0.35)
    sizes = [np.ptp(lattice.from_pixels(quad), axis=0).max() for quad in scene.glyphs.values()]
    radius = max(0.4, 0.62 * max(sizes, default=0)) * random.uniform(1, 1.2)
    turn = random.uniform(0, math.tau) + np.linspace(0, math.tau * random.uniform(0.93, 1.2), 50)
    reach = radius * (1 + 0.05 * np.sin(2 * turn) + np.linspace(0, random.gauss(0, 0.07), 50))
    middle = np.add([column, row], [random.gauss(0.5, 0.03) for _ in range(2)])
    points = lattice.to_pixels(middle + (reach * [np.cos(turn), np.sin(turn)]).T)
    pixels = np.array(scene.image)
    colour = _darkest(scene) if on_paper and random.random() < 0.7 else _marker(random)
    width = max(1, round(lattice.cell_sizes(middle).min() * random.uniform(0.02, 0.055)))
    line = np.round(points * 16).astype(np.int32)
    cv2.polylines(pixels, [line], False, colour, width, cv2.LINE_AA, 4)
    return replace(scene, image=Image.fromarray(pixels))


def _pick_cell(scene: Scene, size: int, random: Random, *, empty: bool) -> Cell:
    cells = [divmod(index, size) for index in range(size * size)]
    return random.choice([cell for cell in cells if (cell not in scene.glyphs) == empty] or cells)


def _pointer(random: Random, height: int) -> Image.Image:
    """An arrow, a hand or a text cursor, in the colours of some desktop."""
    fill, edge = random.choice([(WHITE, BLACK), (BLACK, WHITE)])
    sprite = Image.new("RGBA", ((_UNITS + 2 * _MARGIN) * _SUPERSAMPLE,) * 2)
    draw, width = ImageDraw.Draw(sprite), round(_SUPERSAMPLE * random.uniform(0.8, 1.6))
    if random.random() < 0.55:
        _hand(draw, random, fill, edge, width)
    else:
        corners = random.choice([_ARROW, _ARROW, _DART, _TEXT_BEAM]).split()
        outline = _scaled([random.gauss(float(x), 0.3) for at in corners for x in at.split(",")])
        draw.polygon(outline, fill)
        draw.line(outline + outline[:2], edge, width, "curve")
    if random.random() < 0.5:
        shadow = sprite.getchannel("A").filter(ImageFilter.BoxBlur(_SUPERSAMPLE))
        under = Image.new("RGBA", sprite.size)
        under.paste((*BLACK, random.randint(40, 130)), (_SUPERSAMPLE, _SUPERSAMPLE), shadow)
        sprite = Image.alpha_composite(under, sprite)
    sprite = sprite.rotate(random.choice([0, 0, random.uniform(0, 25)]), expand=True)
    sprite = sprite.crop(sprite.getbbox())
    wide = round(height * sprite.width / sprite.height * random.uniform(0.9, 1.15))
    return sprite.resize((wide, height), Image.Resampling.BOX)


def _hand(draw: ImageDraw.ImageDraw, random: Random, fill: Colour, edge: Colour, rim: int) -> None:
    """A hand that points, or at times one that is open or grabs."""
    finger, knuckles, wrist = random.uniform(3, 4), random.uniform(5, 9), random.uniform(19, 23)
    tips = [knuckles + random.uniform(0, 1) * index for index in range(4)]
    tips[0] -= random.uniform(3.5, 7) * (random.random() < 0.85)
    right, thumb = 6 + 4 * finger, random.uniform(9, 13)
    palm = [6, 12, right, 12, right, wrist - 4, right - random.uniform(0, 2), wrist]
    palm += [random.uniform(6, 9), wrist, 1, thumb + 1.5, 2.5, thumb - 0.5, 6, thumb + 2]
    fingers = [(6 + i * finger, tip, 6 + (i + 1) * finger, 17) for i, tip in enumerate(tips)]
    draw.line(_scaled(palm + palm[:2]), edge, 2 * rim, "curve")
    for colour, grow in ((edge, rim / _SUPERSAMPLE), (fill, 0)):
        for box in fingers:
            grown = np.add(box, (-grow, -grow, grow, grow)).tolist()
            draw.rounded_rectangle(_scaled(grown), finger * _SUPERSAMPLE / 2, colour)
    draw.polygon(_scaled(palm), fill)
    gap, has_creases = random.uniform(0, 4), random.random() < 0.3
    for left, tip, _, _ in fingers[1:]:
        draw.line(_scaled([left, tip, left, tip + gap]), edge, round(rim * 0.8))
        if has_creases:
            draw.line(_scaled([left, 14, left, wrist - 3]), edge, round(rim * 0.8))


def _scaled(units: list[float]) -> list[float]:
    return [(each + _MARGIN) * _SUPERSAMPLE for each in units]


def _darkest(scene: Scene) -> Colour:
    """The colour of the pen."""
    pixels = np.asarray(scene.image)[::3, ::3].reshape(-1, 3)
    red, green, blue = pixels[pixels.sum(axis=1).argmin()].tolist()
    return red, green, blue


def _marker(random: Random) -> Colour:
    return random.choice([(220, 30, 30), (30, 60, 200), any_colour(random)])
