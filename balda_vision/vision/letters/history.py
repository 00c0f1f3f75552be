"""Prefers the reading that a legal game could have produced.

A position has a history: a start word in the middle, and then one letter at a time, each making a
new word with the letters before it. Players choose long words, so a history of long words is
likelier than one that needs АД and ЯР, and a letter that no word explains is least likely of all.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from balda_vision.vision.geometry import Floats
from balda_vision.vision.letters.margins import Margins
from balda_vision.vision.letters.symbols import (
    CLEAR,
    CLOSE,
    SYMBOLS,
    board_of,
    middle_indices,
    start_readings,
)
from balda_vision.vision.networks import softmax
from solver.alphabet import EMPTY
from solver.board import Board, Cell, neighbours
from solver.lexicon.dictionary import Dictionary, Tier
from solver.rules import filled_cells, middle_lines, start_word, words_on_board

MOST_TIES, MOST_RIVALS, MOST_PASSES = 14, 8, 3
MOST_PATHS = 3000  # followed on one board: a board of one letter has millions
_CLEAR_WITHOUT_START = 0.85  # a board with no start word may be another game's

# Worths are log odds against an empty cell.
_START_WORD = 7.0
_MOVE = {2: -1.5, 3: -0.7, 4: 0.0, 5: 0.55, 6: 0.9, 7: 1.15}  # by its word's length
_UNEXPLAINED = -3.0
_RARE_WORD = -0.7


@dataclass(frozen=True)
class Historian:
    """Judges readings by the rules in force, and by the words seen beside the board."""

    dictionary: Dictionary
    diagonal: bool
    margins: Margins = field(default_factory=Margins)
    _worths: dict[str, float] = field(default_factory=dict, init=False)

    def settle(self, scores: Floats, size: int) -> Floats:
        """`scores`, with each unclear cell's close readings weighed by the history they give."""
        chances = softmax(scores)
        starts = start_readings(chances, size, self.dictionary)
        rivals = {
            index: [
                s for s in np.argsort(-chances[index])[:MOST_RIVALS] if chances[index, s] > CLOSE
            ]
            for index in _unclear_cells(chances, CLEAR if starts else _CLEAR_WITHOUT_START)
        }
        chosen, settled, worth = scores.argmax(axis=1), scores.copy(), cache(self.worth)
        for line, word in starts[:1]:
            chosen[line] = [SYMBOLS.index(letter) for letter in word]
        chosen = np.where(np.isin(range(size**2), list(rivals)), chosen, scores.argmax(axis=1))
        for _ in range(MOST_PASSES):  # ties lean on each other
            before = chosen.copy()
            for index, symbols in rivals.items():
                worths = []
                for symbol in symbols:
                    chosen[index] = symbol
                    worths.append(worth(board_of(chosen, size)))
                settled[index] = scores[index] + min(worths)
                settled[index, symbols] = scores[index, symbols] + worths
                chosen[index] = settled[index].argmax()
            if (chosen == before).all():
                break
        return settled

    def worth(self, board: Board) -> float:
        """The log odds of a history for `board`, in which each move is the best one left."""
        letters = "".join(board.rows)
        lines = {"".join(letters[i] for i in line): line for line in middle_indices(board.size)}
        start = max(lines, key=lambda word: (word in self.dictionary, -word.count(EMPTY)))
        total = _START_WORD * (start in self.dictionary) + _UNEXPLAINED * start.count(EMPTY)
        left = sum(1 << i for i, x in enumerate(letters) if x != EMPTY and i not in lines[start])
        words = words_on_board(board, self.dictionary, self.diagonal) - {start}
        worths = self._worths
        worths.update({word: self._move_worth(word) for word in words if word not in worths})
        paths = sorted(self._paths(board, words), key=lambda path: (-worths[path[0]], path))
        while move := next((path for path in paths if (path[1] & left).bit_count() == 1), None):
            total += worths[move[0]]
            left &= ~move[1]
            paths = [path for path in paths if path[1] & left and path[0] != move[0]]
        return total + _UNEXPLAINED * left.bit_count()

    def _move_worth(self, word: str) -> float:
        is_rare = self.dictionary.tier(word) is Tier.RARE
        return _MOVE[min(len(word), max(_MOVE))] + _RARE_WORD * is_rare + self.margins.worth(word)

    def _paths(self, board: Board, words: set[str]) -> Iterator[tuple[str, int]]:
        """Each way to trace one of the `words`, with a bit for each of its cells."""
        letters, steps = "".join(board.rows), _steps(board.size, self.diagonal)
        beginnings = {word[:end] for word in words for end in range(1, len(word) + 1)}
        stack = [(letter, at, 1 << at) for at, letter in enumerate(letters) if letter in beginnings]
        for _ in range(MOST_PATHS):
            if not stack:
                return
            text, at, cells = stack.pop()
            if text in words:
                yield text, cells
            for step in steps[at]:
                if not cells >> step & 1 and (longer := text + letters[step]) in beginnings:
                    stack.append((longer, step, cells | 1 << step))


def wordless_cells(board: Board, dictionary: Dictionary, *, diagonal: bool) -> set[Cell]:
    """The letters added to a start word that no other word runs through."""
    start = start_word(board, dictionary)
    for line in middle_lines(board.size):
        if "".join(board[cell] for cell in line) == start:
            added = filled_cells(board) - set(line)
            return {
                c for c in added if not words_on_board(board, dictionary, diagonal, c) - {start}
            }
    return set()


def _unclear_cells(chances: Floats, clear: float) -> list[int]:
    """The cells that the game may settle, the clearest first."""
    best = chances.max(axis=1)
    return [int(index) for index in np.argsort(-best) if best[index] < clear][-MOST_TIES:]


@cache
def _steps(size: int, diagonal: bool) -> list[list[int]]:
    around = (neighbours(divmod(index, size), size, diagonal) for index in range(size * size))
    return [[row * size + column for row, column in cells] for cells in around]
