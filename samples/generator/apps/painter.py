"""Paints tiles, letters and a whole board in a skin."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from random import Random

import numpy as np
from PIL import Image, ImageDraw
from PIL.ImageFont import FreeTypeFont

from samples.generator.apps.marks import mark_coordinates, mark_corner, mark_empty, mark_path
from samples.generator.apps.skin import Lines, Skin, Tile
from samples.generator.colours import BLACK, WHITE, Colour, clouds, mix, shade
from samples.generator.fonts import Face
from samples.generator.scene import Box, Quad, quad_of
from solver.alphabet import EMPTY
from solver.board import Cell

MIN_LETTER_PIXELS = 9
_SUPERSAMPLE = 3


class Painter:
    """Draws on one picture in one skin."""

    def __init__(self, image: Image.Image, skin: Skin, random: Random) -> None:
        self.image, self.skin, self.random = image, skin, random
        self.draw = ImageDraw.Draw(image, "RGBA")

    def tile(self, box: Box, tile: Tile) -> None:
        left, top, right, bottom = (round(edge) for edge in box)
        sprite = _sprite(tile, right - left, bottom - top)
        self.image.paste(sprite, (left, top), sprite)

    def text(
        self, at: tuple[float, float], text: str, height: float, ink: Colour, anchor: str = "ls"
    ) -> float:
        """Write words or a number, and return the width."""
        font = self.skin.face.font(height, text)
        self.draw.text(at, text, ink, font, anchor)
        return font.getlength(text)

    def board(self, box: Box, rows: Sequence[str]) -> dict[Cell, Quad]:
        """Paint the board into `box` and return where each letter's ink lies."""
        shape, skin = (len(rows[0]), len(rows)), self.skin
        width, height = (box[2] - box[0]) / shape[0], (box[3] - box[1]) / shape[1]
        boxes = {
            (r, c): (x := box[0] + c * width, y := box[1] + r * height, x + width, y + height)
            for r, c in product(range(shape[1]), range(shape[0]))
        }
        if skin.panel:
            rim = min(width, height) * self.random.uniform(0, 0.25)
            panel = box[0] - rim, box[1] - rim, box[2] + rim, box[3] + rim
            self.draw.rounded_rectangle(panel, rim * self.random.random(), skin.panel)
        path = self._wander(rows)
        tiles = {cell: self._state(rows, cell, path) for cell in boxes}
        for cell, tile in tiles.items():
            self.tile(boxes[cell], tile)
        if skin.lines:
            self._rule(box, shape, skin.lines)
        if skin.coordinates:
            mark_coordinates(self.draw, skin, box, len(rows))
        if skin.path_mark:
            steps = [boxes[cell] for cell in path], [tiles[cell] for cell in path]
            mark_path(self.draw, skin.path_mark, *steps, self.random)
        glyphs = {}
        for (row, column), tile in tiles.items():
            if skin.corner_digits and (skin.digits_when_empty or rows[row][column] != EMPTY):
                mark_corner(self.draw, skin, boxes[row, column], tile, self.random)
            if rows[row][column] == EMPTY:
                mark_empty(self.draw, skin, boxes[row, column], tile, self.random)
            else:
                glyphs[row, column] = self._letter(boxes[row, column], rows[row][column], tile)
        return glyphs

    def _wander(self, rows: Sequence[str]) -> list[Cell]:
        """A few neighbouring letters, as if a word were being traced."""
        free = _letter_cells(rows)
        if not free or (self.random.random() < 0.5 and not self.skin.path_mark):
            return []
        path = [self.random.choice(free)]
        for _ in range(self.random.randint(0, len(rows) + 1)):
            steps = [cell for cell in free if math.dist(cell, path[-1]) == 1 and cell not in path]
            path += self.random.sample(steps, min(1, len(steps)))
        return path

    def _state(self, rows: Sequence[str], cell: Cell, path: list[Cell]) -> Tile:
        skin = self.skin
        if cell in path:
            return skin.highlights[cell == path[0]]
        if skin.highlighted and self.random.random() < skin.highlighted:
            return self.random.choice(skin.highlights)
        if rows[cell[0]][cell[1]] == EMPTY:
            if skin.marks_free_cells and any(math.dist(cell, x) == 1 for x in _letter_cells(rows)):
                return skin.highlights[0]
            tile = skin.highlights[1] if self.random.random() < 0.02 else skin.empty
        else:
            tile = skin.start if cell[0] == (len(rows) - 1) // 2 else skin.lettered
        return (
            replace(tile, fill=shade(tile.fill, 16)) if skin.chequered and sum(cell) % 2 else tile
        )

    def _rule(self, box: Box, shape: tuple[int, int], lines: Lines) -> None:
        origin, extent = np.array(box[:2]), np.subtract(box[2:], box[:2])
        width = max(1, round(lines.width * (extent / shape).min()))
        for axis, count in enumerate(shape):
            pieces = shape[1 - axis] * 10 if lines.dashed else 1
            for index in range(count + 1) if lines.outer else range(1, count):
                is_bold = lines.bold_every and (index % lines.bold_every == 0 or index == count)
                for piece in range(0, pieces, 2):
                    ends = np.array([[index / count, (piece + end) / pieces] for end in (0, 1)])
                    points = origin + (ends[:, ::-1] if axis else ends) * extent
                    self.draw.line(points.ravel().tolist(), lines.colour, width + 2 * bool(is_bold))

    def _letter(self, box: Box, letter: str, tile: Tile) -> Quad:
        skin = self.skin
        width, height = box[2] - box[0], box[3] - box[1]
        side = min(width, height)
        inset = side * (tile.gap / 2 + tile.radius * 0.2 + 0.02)
        tall = max(MIN_LETTER_PIXELS, min(side * skin.letter_height, (side - 2 * inset) * 0.9))
        tall = min(tall, (width - inset) * 1.12 / _widest(skin.face))
        letter = letter.lower() if skin.lower_case else letter
        font = skin.face.font(tall, letter)
        across, down = skin.letter_anchor
        x = box[0] + inset + (width - 2 * inset - font.getlength(letter)) * across
        y = box[1] + inset + tall + (height - 2 * inset - tall) * down
        y -= tall * 0.12 * skin.lower_case
        self.draw.fontmode = "1" if skin.pixelated and tall > MIN_LETTER_PIXELS + 2 else "L"
        self._emboss((x, y), letter, font, tile)
        if skin.badges:
            corner = box[2] - inset, box[3] - inset
            self.text(corner, str(self.random.randint(1, 10)), side * 0.13, tile.ink, "rs")
        mask, (left, top) = font.getmask2(letter, "L", anchor="ls")
        ink = mask.getbbox() or (0, 0, 1, 1)
        return np.add(quad_of(ink), (x + left, y + top), dtype=np.float64)

    def _emboss(self, at: tuple[float, float], letter: str, font: FreeTypeFont, tile: Tile) -> None:
        effect, depth = self.skin.letter_effect, max(1, round(font.size / 30))
        shadows = {"shadow": [depth], "raised": range(1, 2 * depth + 1)}.get(effect, [])
        for offset in shadows:
            under = at[0] + offset / 2, at[1] + offset
            self.draw.text(under, letter, mix(tile.fill, BLACK, 0.6), font, "ls")
        rim = {"outline": shade(tile.ink, 200), "glow": mix(tile.fill, tile.ink, 0.3)}.get(effect)
        stroke = depth if rim or (effect == "bold" and font.size > 40) else 0
        self.draw.text(at, letter, tile.ink, font, "ls", stroke_width=stroke, stroke_fill=rim)


def _letter_cells(rows: Sequence[str]) -> list[Cell]:
    return [(r, c) for r, row in enumerate(rows) for c, x in enumerate(row) if x != EMPTY]


@lru_cache(maxsize=1024)
def _widest(face: Face) -> float:
    """The width of the widest capital, in capital heights."""
    return face.font(40, "Щ").getlength("Щ") / 40


@lru_cache(maxsize=64)
def _sprite(tile: Tile, width: int, height: int) -> Image.Image:
    size = max(1, width) * _SUPERSAMPLE, max(1, height) * _SUPERSAMPLE
    side = min(size)
    inset = round(max(tile.gap * side, _SUPERSAMPLE * bool(tile.gap)) / 2)
    box = np.array([inset, inset, size[0] - inset - 1, size[1] - inset - 1])
    radius = tile.radius * (side - 2 * inset)
    sprite = Image.new("RGBA", size, (*tile.fill, 0))
    draw = ImageDraw.Draw(sprite)
    if tile.shadow:
        draw.rounded_rectangle(list(box + round(tile.shadow * side)), radius, (0, 0, 0, 90))
    border = max(_SUPERSAMPLE, round(tile.border_width * side))
    draw.rounded_rectangle(
        list(box), radius, (*tile.fill, round(255 * tile.opacity)), tile.border, border
    )
    if tile.bevel:
        left, top, right, bottom = box.tolist()
        for corner, light in (((left, top), WHITE), ((right, bottom), BLACK)):
            edge = [(left, bottom), corner, (right, top)]
            draw.line(edge, mix(tile.fill, light, 0.5), max(1, round(tile.bevel * side)))
    pixels = np.asarray(sprite.reduce(_SUPERSAMPLE), np.float32)
    pixels[..., :3] += np.linspace(-0.5, 0.5, len(pixels))[:, None, None] * tile.sheen
    if tile.grain:
        grain = clouds(Random(1), (pixels.shape[1], len(pixels)), (4, 16))
        pixels[..., :3] += grain[..., None] * tile.grain
    return Image.fromarray(pixels.clip(0, 255).astype(np.uint8))
