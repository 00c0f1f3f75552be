"""The hint's colours, in RGB. Each has one meaning, on the board and in the caption alike."""

import colorsys
from dataclasses import dataclass

from balda_vision.vision.checks.own_marks import NEW_LETTER, PATH_INKS
from solver.board import Cell
from solver.move import Move

Colour = tuple[int, int, int]

NEW: Colour = NEW_LETTER  # The reader knows our hints by this colour and by the inks.
DOUBT: Colour = (255, 190, 20)

WHITE: Colour = (255, 255, 255)
NIGHT: Colour = (15, 20, 36)
SLATE: Colour = (38, 46, 72)
MIST: Colour = (160, 171, 200)
MINT: Colour = (84, 226, 148)

_BLUE_HUES = (185 / 360, 290 / 360)
_VIVID = 60  # The least spread of a colour's channels at which its hue is worth avoiding.


@dataclass(frozen=True)
class Inks:
    """The colours of a word's first letter and of the rest of its path."""

    start: Colour
    path: Colour

    def of(self, cell: Cell, move: Move) -> Colour:
        """The colour of a cell on the move's path."""
        if cell == move.cell:
            return NEW
        return self.start if cell == move.path[0] else self.path


COOL = Inks(*PATH_INKS[:2])  # Violet and blue.
WARM = Inks(*PATH_INKS[2:])  # Crimson and orange.


def inks_for(background: Colour) -> Inks:
    """Blue, unless the board is blue or violet itself."""
    hue, _, _ = colorsys.rgb_to_hsv(*background)
    is_blue = _BLUE_HUES[0] < hue < _BLUE_HUES[1] and max(background) - min(background) > _VIVID
    return WARM if is_blue else COOL
