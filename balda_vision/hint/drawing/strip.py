"""Lays out lines of words, tiles and cards in a strip of any width.

Lengths are in design units: a strip is `DESIGN_WIDTH` of them wide, unless that would make its
text too small to read or out of all proportion to the picture.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from balda_vision.hint.drawing import palette, shapes
from balda_vision.hint.drawing.card import Card
from balda_vision.hint.drawing.palette import Colour
from balda_vision.hint.drawing.plane import Plane, text_width

DESIGN_WIDTH = 1080
_SMALLEST_UNIT = 0.36  # Pixels: keeps the smallest text about 11 pixels high.
_MARGIN = 44
_SPACE = 10
_LEADING = 20


@dataclass(frozen=True)
class Piece:
    """A word or, with a `background` and a `side`, a letter on a square tile."""

    text: str
    size: float
    colour: Colour
    background: Colour | None = None
    side: float | None = None

    @property
    def width(self) -> float:
        return self.side or text_width(self.text, self.size)

    @property
    def height(self) -> float:
        return self.side or self.size * 1.2

    def draw(self, plane: Plane, middle: float) -> None:
        """Draw the piece around the point `middle` on the plane's horizontal axis."""
        if self.background:
            box = shapes.rounded_box((middle, 0), self.width, self.height, self.height / 4.5)
            plane.fill([box], self.background)
        plane.text(self.text, (middle, 0), self.size, self.colour)


@dataclass(frozen=True)
class CaptionLine:
    """Pieces side by side. A line too wide for the strip wraps or, failing that, shrinks."""

    pieces: Sequence[Piece | Card]
    wraps: bool = True

    @property
    def width(self) -> float:
        return sum(piece.width for piece in self.pieces) + _SPACE * (len(self.pieces) - 1)

    @property
    def height(self) -> float:
        return max(piece.height for piece in self.pieces)


class Strip:
    """The lines, centred in a strip `width` pixels wide."""

    def __init__(self, lines: Sequence[CaptionLine], width: int, picture_height: int) -> None:
        self._unit = max(min(width, 0.8 * picture_height) / DESIGN_WIDTH, _SMALLEST_UNIT)
        room = max(width / self._unit - 2 * _MARGIN, _MARGIN)
        rows = (row for line in lines for row in _wrapped(line, room))
        self._rows = [(row, min(1, room / row.width)) for row in rows]

    @property
    def height(self) -> int:
        """In pixels."""
        rows = sum(row.height * shrink + _LEADING for row, shrink in self._rows)
        return math.ceil((rows - _LEADING + 2 * _MARGIN) * self._unit)

    def draw(self, pixels: NDArray[np.uint8]) -> None:
        """Fill `pixels`, which have the strip's size."""
        pixels[0] = palette.NIGHT
        pixels[1:] = pixels[0].copy()  # Far quicker than spreading one colour over the whole.
        top = _MARGIN * self._unit
        for row, shrink in self._rows:
            scale = self._unit * shrink
            left, middle = (pixels.shape[1] - row.width * scale) / 2, top + row.height * scale / 2
            to_pixels = np.array([[scale, 0, left], [0, scale, middle], [0, 0, 1]])
            _draw_row(Plane(pixels, to_pixels), row)
            top += row.height * scale + _LEADING * self._unit


def _wrapped(line: CaptionLine, room: float) -> Iterator[CaptionLine]:
    """Shrinking by a little reads better than a lone word on the next row."""
    if not line.wraps or line.width * 0.85 <= room:
        yield line
        return
    row: list[Piece | Card] = []
    for piece in line.pieces:
        if row and CaptionLine([*row, piece]).width > room:
            yield CaptionLine(row)
            row = []
        row.append(piece)
    yield CaptionLine(row)


def _draw_row(plane: Plane, row: CaptionLine) -> None:
    left = 0.0
    for piece in row.pieces:
        piece.draw(plane, left + piece.width / 2)
        left += piece.width + _SPACE
