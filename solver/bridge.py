"""Sets the kernel up for a board. The kernel knows cells, letters and words only by number."""

from solver.alphabet import ALPHABET
from solver.board import Board, Cell, neighbours
from solver.dictionary import Dictionary
from solver.kernel.finder import Finder
from solver.kernel.grid import Grid
from solver.kernel.meter import Meter
from solver.kernel.walker import Walker


def cell_number(cell: Cell, size: int) -> int:
    """The place of a cell in reading order."""
    return cell[0] * size + cell[1]


def new_finder(
    board: Board, dictionary: Dictionary, diagonal: bool, playable: bytes | bytearray
) -> Finder:
    """A finder of the moves on `board` that spell the words flagged in `playable`."""
    size = board.size
    around = [neighbours(cell, size, diagonal) for cell in board.cells()]
    grid = Grid([[cell_number(cell, size) for cell in cells] for cells in around])
    for number, letter in enumerate("".join(board.rows)):
        if letter in ALPHABET:
            grid.put(number, ALPHABET.index(letter))
    meter = Meter()
    main, extra = dictionary.main, dictionary.extra
    return Finder(
        grid,
        meter,
        Walker(grid, meter, main.nodes, main.backward_root, 0, playable),
        Walker(grid, meter, extra.nodes, extra.backward_root, len(main), playable),
    )
