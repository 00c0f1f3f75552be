"""Sets the kernel up for a board. The kernel knows cells, letters and words only by number."""

from collections.abc import Collection

from solver.alphabet import ALPHABET
from solver.board import Board, Cell, neighbours
from solver.errors import InputError
from solver.kernel.finder import Finder
from solver.kernel.grid import Grid
from solver.kernel.meter import Meter
from solver.kernel.walker import Walker
from solver.lexicon.dictionary import Dictionary

LISTING_WORK = 10_000_000  # Trie steps to list a board's moves: fifty times a crowded 9×9's.


def cell_number(cell: Cell, size: int) -> int:
    """The place of a cell in reading order."""
    return cell[0] * size + cell[1]


def too_many_paths() -> InputError:
    """The refusal of a board on which a long word of repeated letters winds in countless ways."""
    return InputError(
        "A word repeats its letters so often that it has too many paths on this board. "
        "Check the board and the added words."
    )


def _refuse_endless_walk(work: int) -> None:
    if work > LISTING_WORK:
        raise too_many_paths()


def new_finder(
    board: Board,
    dictionary: Dictionary,
    diagonal: bool,
    playable: bytes | bytearray,
    avoid: Collection[Cell] = (),
) -> Finder:
    """A finder of the moves that spell a word flagged in `playable`, off the cells to `avoid`."""
    size = board.size
    steps = [() if cell in avoid else neighbours(cell, size, diagonal) for cell in board.cells()]
    grid = Grid([[cell_number(to, size) for to in cells if to not in avoid] for cells in steps])
    for number, letter in enumerate("".join(board.rows)):
        if letter in ALPHABET:
            grid.put(number, ALPHABET.index(letter))
    meter = Meter()
    meter.checkpoint = _refuse_endless_walk
    main, extra = dictionary.main, dictionary.extra
    return Finder(
        grid,
        meter,
        Walker(grid, meter, main.nodes, main.backward_root, 0, playable),
        Walker(grid, meter, extra.nodes, extra.backward_root, len(main), playable),
    )
