"""Sets up the kernel for a board. The kernel knows cells, letters and words only by number."""

from collections.abc import Collection
from functools import lru_cache
from itertools import product

from solver.alphabet import LETTERS, fold_yo
from solver.board import Board, Cell, neighbours
from solver.errors import InputError
from solver.kernel.finder import Finder
from solver.kernel.grid import Grid
from solver.kernel.meter import Meter
from solver.kernel.walker import Walker
from solver.lexicon.dictionary import Dictionary

LISTING_WORK = 10_000_000  # Trie steps. Listing a crowded 9×9 board takes a fiftieth of this.


def cell_number(cell: Cell, size: int) -> int:
    """The place of a cell in reading order."""
    return cell[0] * size + cell[1]


def too_many_paths() -> InputError:
    """The error for a board on which a long word of repeated letters has countless paths."""
    return InputError(
        "A word repeats its letters so often that it has too many paths on this board. "
        "Check the board and the added words."
    )


def _refuse_endless_walk(work: int) -> None:
    if work > LISTING_WORK:
        raise too_many_paths()


@lru_cache(maxsize=32)
def _steps(size: int, diagonal: bool, avoid: frozenset[Cell]) -> list[list[int]]:
    cells = product(range(size), range(size))
    around = (() if cell in avoid else neighbours(cell, size, diagonal) for cell in cells)
    return [[cell_number(to, size) for to in each if to not in avoid] for each in around]


def new_finder(
    board: Board,
    dictionary: Dictionary,
    diagonal: bool,
    playable: bytes | bytearray,
    avoid: Collection[Cell] = (),
) -> Finder:
    """A finder of the moves that spell a `playable` word and touch no cell to `avoid`."""
    grid = Grid(_steps(board.size, diagonal, frozenset(avoid)))
    for number, letter in enumerate(fold_yo("".join(board.rows), dictionary.yo)):
        if letter in LETTERS:
            grid.put(number, LETTERS.index(letter))
    meter = Meter()
    meter.checkpoint = _refuse_endless_walk
    main, extra = dictionary.main, dictionary.extra
    return Finder(
        grid,
        meter,
        Walker(grid, meter, main.nodes, main.backward_root, 0, playable),
        Walker(grid, meter, extra.nodes, extra.backward_root, len(main), playable),
    )
