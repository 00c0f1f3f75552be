"""What a board says by itself: its start word, the words on it, and which may have been played."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import isqrt

from solver.alphabet import EMPTY
from solver.board import Board, Cell, neighbours
from solver.bridge import cell_number, new_finder
from solver.kernel.constants import LINK_BIT
from solver.lexicon.dictionary import Dictionary
from solver.lexicon.trie import child, spell

Path = tuple[Cell, ...]

TRACE_STEPS = 20_000  # A real word takes under a thousand; one repeated letter has no end of paths.


def start_word(board: Board, dictionary: Dictionary) -> str | None:
    """The middle row that spells a word or, failing that, the middle column that does."""
    lines = _middle_words(board.spelled(dictionary.yo))
    return next((line for line in lines if line in dictionary), None)


def middle_lines(size: int) -> list[list[Cell]]:
    """Where a start word may lie: the middle rows, then the middle columns."""
    middles = sorted({(size - 1) // 2, size // 2})
    rows = [[(middle, index) for index in range(size)] for middle in middles]
    return rows + [[(column, row) for row, column in line] for line in rows]


def _middle_words(board: Board) -> list[str]:
    return ["".join(board[cell] for cell in line) for line in middle_lines(board.size)]


def filled_cells(board: Board) -> frozenset[Cell]:
    """The cells that hold a letter."""
    return frozenset(cell for cell in board.cells() if board[cell] != EMPTY)


def played_words(board: Board, dictionary: Dictionary, used: Iterable[str]) -> tuple[str, ...]:
    """The words known to be played, each once: the start word, if there is one, and `used`."""
    start = start_word(board, dictionary)
    return tuple(dict.fromkeys(map(dictionary.meant, (start, *used) if start else used)))


def all_known(board: Board, dictionary: Dictionary, used: Collection[str]) -> bool:
    """Whether `used` has a word, the start word aside, for every letter that was added."""
    start = start_word(board, dictionary)
    # A start word that the dictionary lacks explains no letter either.
    known = set(used) - {start} if start else set(used) - set(_middle_words(board))
    return len(known) >= board.size**2 - board.empty_count - board.size


def words_on_board(
    board: Board, dictionary: Dictionary, diagonal: bool = False, through: Cell | None = None
) -> set[str]:
    """The words of any tier, banned or not, that need no new letter; or those `through` a cell."""
    finder = new_finder(board, dictionary, diagonal, dictionary.every_word)
    cells = [cell for cell in ([through] if through else board.cells()) if board[cell] != EMPTY]
    numbers = finder.words_through([cell_number(cell, board.size) for cell in cells])
    return {dictionary.word(number) for number in numbers}


def possible_words(
    costs: Sequence[Mapping[str, float]], budget: float, dictionary: Dictionary, diagonal: bool
) -> Iterator[tuple[str, tuple[int, ...]]]:
    """The words and their paths, on a board whose cells may each hold one of several letters.

    Cells are counted row by row. Each letter has its cost, and a word's add up to less than
    `budget`. The list ends after `TRACE_STEPS`.
    """
    size = isqrt(len(costs))
    choices = [
        [(cell, letter, spell(letter)[0], cost) for letter, cost in letters.items()]
        for cell, letters in enumerate(costs)
    ]
    around = (neighbours(divmod(cell, size), size, diagonal) for cell in range(len(costs)))
    steps = [[x for row, column in cells for x in choices[row * size + column]] for cells in around]
    for nodes in (dictionary.main.nodes, dictionary.extra.nodes):
        stack = [(nodes[0], "", tuple[int, ...](), budget)]
        for _ in range(TRACE_STEPS):
            if not stack:
                break
            node, text, path, left = stack.pop()
            if node & LINK_BIT:
                yield text, path
            for cell, letter, code, cost in steps[path[-1]] if path else chain(*choices):
                if cost < left and cell not in path and (below := child(nodes, node, code)):
                    stack.append((below, text + letter, (*path, cell), left - cost))


def trace(
    board: Board, word: str, diagonal: bool = False, through: Cell | None = None
) -> Path | None:
    """A path that spells `word`, by way of the cell `through` if one is given.

    None if there is none, or if none turns up in `TRACE_STEPS`.
    """
    if not word or EMPTY in word or not Counter(word) <= Counter("".join(board.rows)):
        return None
    steps_left = TRACE_STEPS

    def extend(path: Path, steps: Iterable[Cell]) -> Path | None:
        nonlocal steps_left
        steps_left -= 1
        if path and through and through not in path:
            down, right = abs(path[-1][0] - through[0]), abs(path[-1][1] - through[1])
            if len(path) + (max(down, right) if diagonal else down + right) > len(word):
                return None
        if len(path) == len(word):
            return path
        for cell in steps:
            if board[cell] != word[len(path)] or cell in path or steps_left <= 0:
                continue
            if whole := extend((*path, cell), neighbours(cell, board.size, diagonal)):
                return whole
        return None

    return extend((), board.cells())
