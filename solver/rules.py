"""The rules of the game: the start word, paths, and the words that lie on a board."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from itertools import chain
from math import isqrt
from typing import NamedTuple

from solver.alphabet import EMPTY, LETTERS, YO
from solver.board import Board, Cell, neighbours
from solver.bridge import cell_number, new_finder
from solver.kernel.constants import LINK_BIT
from solver.kernel.moves import cell_of, length_of, letter_of
from solver.lexicon.dictionary import Dictionary, Tier
from solver.lexicon.trie import child, encode

Path = tuple[Cell, ...]

# A real word is traced in under 1,000 steps, but one of a repeated letter may have countless paths.
TRACE_STEPS = 20_000
_CONVINCING_LENGTH = 3  # Almost any letter makes some shorter word by chance.


class Start(NamedTuple):
    """The word that a game began with, and its cells."""

    word: str
    cells: Path


def middle_lines(size: int) -> list[list[Cell]]:
    """Where a start word may lie: the middle rows, then the middle columns."""
    middles = sorted({(size - 1) // 2, size // 2})
    rows = [[(middle, index) for index in range(size)] for middle in middles]
    return rows + [[(column, row) for row, column in line] for line in rows]


def full_middle_lines(board: Board) -> list[Start]:
    """The middle lines that have no empty cell, whether or not they spell a word."""
    lines = map(tuple, middle_lines(board.size))
    starts = (Start("".join(board[cell] for cell in line), line) for line in lines)
    return [start for start in starts if EMPTY not in start.word]


def start_word(board: Board, dictionary: Dictionary) -> str | None:
    """The first middle line that is a dictionary word. A quick sign that `board` is a game."""
    starts = full_middle_lines(board.spelled(dictionary.yo))
    return next((word for word, _ in starts if word in dictionary), None)


def choose_start(board: Board, dictionary: Dictionary, diagonal: bool = False) -> Start | None:
    """The game's start word, or None if the board shows none.

    It is a middle line that spells a dictionary word. Failing that, it is one from which all the
    other letters can have been played, as when an app starts with a name such as ЛИТВА.
    """
    board = board.spelled(dictionary.yo)
    starts = full_middle_lines(board)
    known = (start for start in starts if start.word in dictionary)
    unknown = (start for start in starts if _grows_from(start.cells, board, dictionary, diagonal))
    return next(chain(known, unknown), None)


def _grows_from(line: Path, board: Board, dictionary: Dictionary, diagonal: bool) -> bool:
    """Whether there are letters off `line`, and each makes a word with those added before it."""
    waiting = set(filled_cells(board).difference(line))
    earlier = board.without(waiting)
    while waiting:
        moves = new_finder(earlier, dictionary, diagonal, dictionary.every_word).all_moves()
        playable = {
            cell
            for move in moves.to_list()
            if (cell := divmod(cell_of(move), board.size)) in waiting
            and board[cell] == LETTERS[letter_of(move)]
            and length_of(move) >= _CONVINCING_LENGTH
        }
        if playable == waiting or not playable:
            return bool(playable)
        waiting -= playable
        earlier = board.without(waiting)
    return False


def detect_yo(board: Board, played: Iterable[str], dictionary: Dictionary) -> bool | None:
    """Whether the app keeps Ё apart (True), folds it to Е (False), or has not shown which (None).

    `board` and `played` must have their Ё as seen. If the dictionary's `yo` is set, that stands.
    """
    if dictionary.yo is not None:
        return dictionary.yo
    if any(YO in row for row in board.rows):
        return True
    words = [*played, start_word(board, dictionary) or ""]
    folded = (word for word in words if dictionary.spelling(word) != word)
    # Dictionaries disagree on which rare words have Ё, so those prove nothing.
    if any(dictionary.tier(word) is not Tier.RARE for word in folded):
        return False
    return any(YO in word for word in words) or None


def filled_cells(board: Board) -> frozenset[Cell]:
    """The cells that hold a letter."""
    return frozenset(cell for cell in board.cells() if board[cell] != EMPTY)


def has_word_for_each_letter(board: Board, used: Iterable[str], start: str | None = None) -> bool:
    """Whether `used` has as many words as letters were added. The `start` word does not count.

    If the start word is not given, no word that fills a middle line counts.
    """
    starts = {start} if start else {word for word, _ in full_middle_lines(board)}
    return len(set(used) - starts) >= len(filled_cells(board)) - board.size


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
        [(cell, letter, encode(letter)[0], cost) for letter, cost in letters.items()]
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


def paths(
    board: Board,
    word: str,
    diagonal: bool = False,
    *,
    through: Cell | None = None,
    wild: Collection[Cell] = (),
    most_steps: int = TRACE_STEPS,
) -> Iterator[Path]:
    """Each path that spells `word`, as far as `most_steps` find them.

    A path must include the cell `through`, if one is given. A `wild` cell stands for any letter.
    """
    if not word or (Counter(word) - Counter("".join(board.rows))).total() > len(wild):
        return
    stack: list[Path] = [()]
    for _ in range(most_steps):
        if not stack:
            return
        path = stack.pop()
        if path and through and through not in path:
            down, right = abs(path[-1][0] - through[0]), abs(path[-1][1] - through[1])
            if len(path) + (max(down, right) if diagonal else down + right) > len(word):
                continue
        if len(path) == len(word):
            yield path
            continue
        steps = neighbours(path[-1], board.size, diagonal) if path else tuple(board.cells())
        stack += (
            (*path, cell)
            for cell in reversed(steps)
            if (board[cell] == word[len(path)] != EMPTY or cell in wild) and cell not in path
        )


def trace(
    board: Board, word: str, diagonal: bool = False, through: Cell | None = None
) -> Path | None:
    """The first of the word's `paths`, or None."""
    return next(paths(board, word, diagonal, through=through), None)
