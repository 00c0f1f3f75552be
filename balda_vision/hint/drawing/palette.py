"""The hint's colours, in RGB. Each has one meaning, on the board and in the caption alike."""

import colorsys
from collections.abc import Iterable
from dataclasses import dataclass, replace

from balda_vision.vision.checks.own_marks import NEW_LETTER_INKS, PATH_INKS
from solver.board import Cell
from solver.move import Move

Colour = tuple[int, int, int]

NEW, NEW_ON_GREEN = NEW_LETTER_INKS  # The reader knows our hints by these and by the path's inks.
DOUBT: Colour = (255, 190, 20)

WHITE: Colour = (255, 255, 255)
NIGHT: Colour = (15, 20, 36)
SLATE: Colour = (38, 46, 72)
STEEL: Colour = (98, 109, 142)
MIST: Colour = (160, 171, 200)
MINT: Colour = (84, 226, 148)

_BLUE_HUES = (185 / 360, 290 / 360)
_GREEN_HUES = (75 / 360, 175 / 360)
_VIVID = 60  # The least spread of a colour's channels at which its hue is worth avoiding.


@dataclass(frozen=True)
class Inks:
    """The colours of a word's first letter, of the rest of its path, and of the new letter."""

    start: Colour
    path: Colour
    new: Colour = NEW

    def of(self, cell: Cell, move: Move) -> Colour:
        """The colour of a cell on the move's path."""
        if cell == move.cell:
            return self.new
        return self.start if cell == move.path[0] else self.path


COOL = Inks(PATH_INKS[0], PATH_INKS[1])  # Violet and blue.
WARM = Inks(PATH_INKS[2], PATH_INKS[3])  # Crimson and orange.


def inks_for(under_path: Colour, cells: Iterable[Colour]) -> Inks:
    """A blue path unless its cells are blue, and a green new letter unless any cell is green."""
    inks = WARM if _has_hue(under_path, *_BLUE_HUES) else COOL
    is_green = any(_has_hue(cell, *_GREEN_HUES) for cell in cells)
    return replace(inks, new=NEW_ON_GREEN) if is_green else inks


def _has_hue(colour: Colour, lowest: float, highest: float) -> bool:
    hue, _, _ = colorsys.rgb_to_hsv(*colour)
    return lowest < hue < highest and max(colour) - min(colour) > _VIVID
