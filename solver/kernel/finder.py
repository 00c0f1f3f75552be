"""Lists the moves on a grid, from the dictionary's two lexicons."""

from solver.kernel.grid import Grid
from solver.kernel.meter import Meter
from solver.kernel.moves import MoveList, word_of
from solver.kernel.walker import Walker


class Finder:
    """Joins the walker of the main word list and that of the words which the user added."""

    def __init__(self, grid: Grid, meter: Meter, main: Walker, extra: Walker) -> None:
        self.grid = grid
        self.meter = meter
        self.main = main
        self.extra = extra

    def all_moves(self) -> MoveList:
        """Every move, sorted."""
        found = MoveList()
        for cell in range(self.grid.cell_count):
            if self.grid.filled_degree[cell] and not self.grid.letters[cell]:
                self._walk(cell, True, found)
        found.sort()
        return found

    def moves_through(self, cell: int, found: MoveList) -> None:
        """Fill `found` with the sorted moves that use the letter in `cell`."""
        found.count = 0
        self._walk(cell, True, found)
        self.meter.charge(found.count)  # For the sorting.
        found.sort()

    def words_through(self, cells: list[int]) -> set[int]:
        """The words that lie on the grid as it is, across any of these filled cells."""
        found = MoveList()
        for cell in cells:
            self._walk(cell, False, found)
        return {word_of(move) for move in found.to_list()}

    def _walk(self, anchor: int, add_letter: bool, found: MoveList) -> None:
        self.main.walk(anchor, add_letter, found)
        self.extra.walk(anchor, add_letter, found)
