"""A square of cells that has been read, and how much it looks like a board in play."""

from dataclasses import dataclass

import numpy as np

from balda_vision.vision.grid.cell_map import CellMap, Square
from balda_vision.vision.grid.regions import Region
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.networks import LETTERED, ON_BOARD, sigmoid
from solver.board import USUAL_SIZE

LIKELY = 0.85  # the confidence from which a square is a board
_SURE = 0.95  # the confidence from which a board needs no start word to end the search
# Mean chances of being on a board: at most in the line beyond a side, and at least along the side.
_EDGES, _EDGES_OF_A_GAME = (0.7, 0.2), (0.93, 0.02)


@dataclass(frozen=True)
class Candidate:
    """A square of cells that may be the board, with the map that it was chosen from."""

    cells: Cells
    cell_map: CellMap
    square: Square

    @property
    def region(self) -> Region:
        return self.cell_map.region(self.square)

    @property
    def confidence(self) -> float:
        """The mean chance that its cells are on a board. The empty ones of a game may not show."""
        chances = sigmoid(self.cell_map.log_odds[self.square.index])
        weights = self.cell_map.visible[self.square.index]
        if self.has_long_start_word:
            weights = weights * chances[..., LETTERED]
        mean = np.average(chances[..., ON_BOARD], weights=weights + 1e-6)
        return 0 if self.cells.is_keyboard else float(mean)

    @property
    def score(self) -> float:
        return self.square.best_score if self.cells.start_word else self.square.score

    @property
    def has_long_start_word(self) -> bool:
        """Whether it has one that is no accident: any small square may spell a short word."""
        return self.cells.size >= USUAL_SIZE and self.cells.start_word is not None

    @property
    def is_game(self) -> bool:
        return self.has_long_start_word and self.confidence > LIKELY and not self.cells.is_word_list

    @property
    def is_square(self) -> bool:
        """Whether the board that the detector sees ends at this square's sides."""
        inside, beyond, _ = self.cell_map.edges(self.square)
        most_beyond, least_inside = _EDGES_OF_A_GAME if self.has_long_start_word else _EDGES
        return bool(beyond.max() < most_beyond and inside.min() > least_inside)

    @property
    def is_convincing(self) -> bool:
        """Whether there is no point in looking further."""
        return self.is_game or (self.confidence > _SURE and bool(self.cells.written.any()))
