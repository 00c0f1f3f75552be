"""The marks on the board: frames and arrows along the word, the new letter, and doubt.

Lengths are in cells (the shorter side, if cells are oblong). Every mark keeps to the rim of its
cell, so that the letters stay legible, and has a contrasting edge, to show on any background.
"""

import math
from collections.abc import Sequence
from itertools import pairwise, product

import cv2
import numpy as np
from numpy.typing import NDArray

from balda_vision.hint.drawing import palette, shapes
from balda_vision.hint.drawing.palette import Colour, Inks
from balda_vision.hint.drawing.plane import Plane
from balda_vision.hint.drawing.shapes import Polygon
from balda_vision.reading import Point
from solver.board import Cell
from solver.move import Move

_RADIUS = 0.22  # Of a cell's corners.
_GAP = 0.015  # Between a frame and the cell's border.
_FRAME = 0.08  # A frame's thickness, with its edge.
_EDGE = 0.022
_RING = 0.05  # The thickness of each ring around the new letter.
_BADGE = 0.135  # The radius of the disc under an arrow or a sign.
_LETTER = 0.66
_SHADOW_REACH = 0.22
_SHADOW_OPACITY = 0.6
_OBLONG = 1.2  # Sides closer than this are a square cell seen at an angle.
_COLOUR_SAMPLES, _LETTER_SAMPLES = 6, 24  # Along a cell's side, to see its colour or its letter.
_BLANK = 12  # If a cell's middle varies by fewer colour levels than this, it shows no letter.


class Marker:
    """Draws on the board in `pixels`, whose `corners` run clockwise from its own top left."""

    def __init__(self, pixels: NDArray[np.uint8], corners: NDArray[np.float64], size: int) -> None:
        self._size = size
        self._width, self._height = _cell_shape(corners)
        flat = np.array([(0, 0), (1, 0), (1, 1), (0, 1)]) * (self._width, self._height) * size
        view = cv2.getPerspectiveTransform(flat.astype(np.float32), corners.astype(np.float32))
        self._plane = Plane(pixels, np.asarray(view, np.float64))

    def inks_for(self, move: Move) -> Inks:
        """Colours that stand out from the board."""
        cells = list(product(range(self._size), range(self._size)))
        samples = self._plane.sample([self._centre(cell) for cell in cells], 0.8, _COLOUR_SAMPLES)
        colours = dict(zip(cells, np.median(samples, axis=1).astype(int).tolist(), strict=True))
        red, green, blue = np.median([colours[cell] for cell in move.path], axis=0).astype(int)
        return palette.inks_for((red, green, blue), colours.values())

    def draw(self, move: Move | None, inks: Inks, doubtful: Sequence[Cell]) -> None:
        """Draw the move, if there is one, and mark the doubtful cells."""
        if move:
            self._draw_cells(move, inks, doubtful)
        for cell in doubtful:
            # Yellow is edged in dark, as white would lose it on a light board.
            self._draw_frame(cell, palette.DOUBT, palette.NIGHT)
            self._draw_sign("?", self._corner(cell, 1), palette.DOUBT, palette.NIGHT)
        if move:
            self._draw_arrows(move.path, inks.path)
            self._draw_sign("1", self._corner(move.path[0], -1), inks.start, palette.WHITE)

    def _draw_cells(self, move: Move, inks: Inks, doubtful: Sequence[Cell]) -> None:
        """Lift the word's cells off the board with a shadow, frame them, and fill the new one."""
        plane = self._plane
        tiles = [self._tile(cell, _GAP) for cell in move.path]
        plane.shadow(tiles, _SHADOW_REACH, palette.NIGHT, _SHADOW_OPACITY)
        for letter, cell in zip(move.word, move.path, strict=True):
            if cell != move.cell and self._is_off_centre(cell) and cell not in doubtful:
                plane.fill([self._tile(cell, 0)], palette.WHITE)
                plane.fill([self._tile(cell, _GAP + _EDGE)], inks.of(cell, move))
                plane.text(letter, self._centre(cell), _LETTER, palette.WHITE)
            elif cell != move.cell:
                self._draw_frame(cell, inks.of(cell, move), palette.WHITE)
        # A dark and a white ring set the new letter's tile off from any neighbour.
        for inset, colour in (-_RING, palette.NIGHT), (0, palette.WHITE), (_RING, inks.new):
            plane.fill([self._tile(move.cell, inset)], colour)
        plane.text(move.letter, self._centre(move.cell), _LETTER, palette.WHITE)

    def _is_off_centre(self, cell: Cell) -> bool:
        """Some apps draw a letter in a corner, where a frame would cover it, so we redraw it."""
        (middle,) = self._plane.sample([self._centre(cell)], 0.5, _LETTER_SAMPLES)
        return bool(np.ptp(middle, axis=0).max() < _BLANK)

    def _draw_frame(self, cell: Cell, colour: Colour, edge: Colour) -> None:
        outside, line, middle, inside = (
            self._tile(cell, _GAP + inset) for inset in (0, _EDGE, _FRAME / 2, _FRAME)
        )
        self._plane.fill([outside], edge, holes=[middle])
        self._plane.fill([line], colour, holes=[inside])

    def _draw_arrows(self, path: Sequence[Cell], colour: Colour) -> None:
        steps = [set(step) for step in pairwise(path)]
        for cell, following in pairwise(path):
            across = {(cell[0], following[1]), (following[0], cell[1])}
            crossed = across != {cell, following} and across in steps
            share = 0.3 if crossed else 0.5  # Crossing diagonals would put two arrows on one spot.
            (x, y), end = self._centre(cell), self._centre(following)
            spot = (x + (end[0] - x) * share, y + (end[1] - y) * share)
            self._draw_badge(spot, colour, palette.WHITE)
            self._plane.fill([shapes.arrow(spot, end, 1.3 * _BADGE)], palette.WHITE)

    def _draw_sign(self, sign: str, spot: Point, background: Colour, ink: Colour) -> None:
        self._draw_badge(spot, background, ink)
        self._plane.text(sign, spot, 1.6 * _BADGE, ink)

    def _draw_badge(self, spot: Point, background: Colour, edge: Colour) -> None:
        self._plane.fill([shapes.disc(spot, _BADGE + _EDGE)], edge)
        self._plane.fill([shapes.disc(spot, _BADGE)], background)

    def _centre(self, cell: Cell) -> Point:
        return (cell[1] + 0.5) * self._width, (cell[0] + 0.5) * self._height

    def _corner(self, cell: Cell, side: int) -> Point:
        """Where a sign sits: in the cell's top left (-1) or top right (1) corner."""
        x, y = self._centre(cell)
        return x + side * (self._width / 2 - 0.12), y - self._height / 2 + 0.12

    def _tile(self, cell: Cell, inset: float) -> Polygon:
        width, height = self._width - 2 * inset, self._height - 2 * inset
        return shapes.rounded_box(self._centre(cell), width, height, _RADIUS - inset)


def _cell_shape(corners: NDArray[np.float64]) -> tuple[float, float]:
    """A cell's width and height, the shorter of which is 1."""
    top, right, bottom, left = (math.dist(corners[i], corners[(i + 1) % 4]) for i in range(4))
    aspect = (top + bottom) / (left + right)
    return (1, 1) if 1 / _OBLONG < aspect < _OBLONG else (max(aspect, 1), max(1 / aspect, 1))
