"""Works out which words may have been played unseen.

Every move spells one word through its new letter, on the board as it then stood. So each stage
of a game has its candidates; and once a stage's words are known, its other candidates are free.
"""

from collections.abc import Mapping
from dataclasses import dataclass

from balda_vision.game.changes import Cells, restricted
from solver.board import Board
from solver.lexicon.dictionary import Dictionary
from solver.rules import start_word, words_on_board


@dataclass(frozen=True)
class _Step:
    """The moves between two stages: their cells, their number, and the words they may have made."""

    cells: Cells
    moves: int
    candidates: frozenset[str]


def find_suspects(
    board: Board,
    stages: tuple[Cells, ...],
    known: Mapping[str, Cells],
    dictionary: Dictionary,
    diagonal: bool,
) -> frozenset[str]:
    """Return every word that may have been played, apart from the known ones.

    `stages` are the filled cells at each moment seen, growing up to those of `board`. `known`
    gives, for each played word, the cells that were filled when it came to be known.
    """
    start = start_word(board, dictionary)
    steps = _steps(board, stages, _start_cells(board, start), dictionary, diagonal)
    words = {word: cells for word, cells in known.items() if word != start}
    unexplained = _unexplained(steps, words)
    return frozenset(word for step in unexplained for word in step.candidates) - {start, *known}


def _steps(
    board: Board, stages: tuple[Cells, ...], start: Cells, dictionary: Dictionary, diagonal: bool
) -> list[_Step]:
    steps = []
    for before, after in zip((start, *stages), stages, strict=False):
        then, cells = restricted(board, after), after - before
        words = (words_on_board(then, dictionary, diagonal, through=cell) for cell in cells)
        moves = len(after) - max(len(before), board.size)
        if moves > 0:
            steps.append(_Step(cells, moves, frozenset().union(*words)))
    return steps


def _unexplained(steps: list[_Step], words: dict[str, Cells]) -> list[_Step]:
    """Strike out each step whose moves are accounted for by words that fit no other step."""
    for step in steps:
        own = {word for word, cells in words.items() if _fitting(steps, word, cells) == [step]}
        if len(own) >= step.moves:
            rest = {word: cells for word, cells in words.items() if word not in own}
            return _unexplained([other for other in steps if other is not step], rest)
    return steps


def _fitting(steps: list[_Step], word: str, known_at: Cells) -> list[_Step]:
    return [step for step in steps if word in step.candidates and step.cells & known_at]


def _start_cells(board: Board, start: str | None) -> Cells:
    """Return the start word's cells, or none if the board does not show where it lies."""
    middles = {(board.size - 1) // 2, board.size // 2}
    rows = [[(middle, index) for index in range(board.size)] for middle in middles]
    columns = [[(index, middle) for index in range(board.size)] for middle in middles]
    lines = [line for line in rows + columns if "".join(board[cell] for cell in line) == start]
    return frozenset(lines[0] if len(lines) == 1 else ())
