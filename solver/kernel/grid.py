"""The board as the kernel sees it: flat tables that are changed in place."""

# These are also the sizes of the arrays in grid.pxd.
MAX_CELLS = 81
MAX_NEIGHBOURS = 8


class Grid:
    """For each cell, its letter and its neighbours. Letter n is the bit `1 << n`; empty is 0.

    The neighbours of a cell are kept with the filled ones first, so that a walk can loop over just
    the filled or just the empty ones.
    """

    def __init__(self, neighbours: list[list[int]]) -> None:
        """An empty board where a path may step from cell n to any of `neighbours[n]`."""
        self.cell_count = self.empty_count = len(neighbours)
        rows = neighbours + [[]] * (MAX_CELLS - len(neighbours))
        self.neighbours = [row + [0] * (MAX_NEIGHBOURS - len(row)) for row in rows]
        self.degree = [len(row) for row in rows]
        self.filled_degree = [0 for _ in range(MAX_CELLS)]
        self.letters = [0 for _ in range(MAX_CELLS)]
        self.letters_around = [0 for _ in range(MAX_CELLS)]

    def put(self, cell: int, letter: int) -> None:
        """Write `letter` in an empty cell."""
        bit = 1  # In two steps, so that C shifts a 64-bit number.
        bit <<= letter
        self.letters[cell] = bit
        self.empty_count -= 1
        for index in range(self.degree[cell]):
            neighbour = self.neighbours[cell][index]
            self._move_neighbour(neighbour, cell, self.filled_degree[neighbour])
            self.filled_degree[neighbour] += 1
            self.letters_around[neighbour] |= bit

    def erase(self, cell: int) -> None:
        """Take back the latest `put`, which was in `cell`."""
        self.letters[cell] = 0
        self.empty_count += 1
        for index in range(self.degree[cell]):
            neighbour = self.neighbours[cell][index]
            self.filled_degree[neighbour] -= 1
            around = 0
            for other in range(self.filled_degree[neighbour]):
                around |= self.letters[self.neighbours[neighbour][other]]
            self.letters_around[neighbour] = around

    def _move_neighbour(self, cell: int, neighbour: int, place: int) -> None:
        """Swap an empty `neighbour` of `cell` forward to `place` in the list."""
        index = place
        while self.neighbours[cell][index] != neighbour:
            index += 1
        self.neighbours[cell][index] = self.neighbours[cell][place]
        self.neighbours[cell][place] = neighbour
