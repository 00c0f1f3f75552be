"""A small picture of one more move to try: when to try it, its path, and its word."""

from dataclasses import dataclass
from itertools import pairwise

from balda_vision.hint.drawing import palette, shapes
from balda_vision.hint.drawing.palette import Colour, Inks
from balda_vision.hint.drawing.plane import Plane, text_width
from balda_vision.reading import Point
from solver.board import Board, Cell
from solver.move import Move
from solver.rules import filled_cells

# Lengths, in the design units of `strip`.
_MAP = 224  # The side of the board.
_PADDING = 8
_TEXT = 28
_TEXT_ROW = 50


@dataclass(frozen=True)
class Card:
    """Only the path has letters, so the reader cannot take the card for a board in play."""

    label: str
    move: Move
    board: Board
    inks: Inks

    width = _MAP + 2 * _PADDING
    height = _MAP + 2 * _TEXT_ROW

    def draw(self, plane: Plane, middle: float) -> None:
        """Draw the card around the point `middle` on the plane's horizontal axis."""
        move, step = self.move, _MAP / self.board.size

        def centre(cell: Cell) -> Point:
            return middle + (cell[1] + 0.5) * step - _MAP / 2, (cell[0] + 0.5) * step - _MAP / 2

        def write(text: str, side: int, colour: Colour) -> None:
            size = min(_TEXT, _TEXT * _MAP / text_width(text, _TEXT))
            plane.text(text, (middle, side * (_MAP + _TEXT_ROW) / 2), size, colour)

        plane.fill([shapes.rounded_box((middle, 0), self.width, self.height, 20)], palette.SLATE)
        write(self.label, -1, palette.MIST)
        write(f"{move.word} +{move.score}", 1, palette.WHITE)
        filled = filled_cells(self.board)
        radii = {cell: step * (0.16 if cell in filled else 0.05) for cell in self.board.cells()}
        dots = [shapes.disc(centre(cell), radius) for cell, radius in radii.items()]
        plane.fill(dots, palette.STEEL)
        bars = [shapes.bar(centre(a), centre(b), 0.24 * step) for a, b in pairwise(move.path)]
        plane.fill(bars, palette.WHITE)
        for letter, cell in zip(move.word, move.path, strict=True):
            plane.fill([shapes.disc(centre(cell), 0.41 * step)], self.inks.of(cell, move))
            plane.text(letter, centre(cell), 0.6 * step, palette.WHITE)
