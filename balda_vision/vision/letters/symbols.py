"""A board as numbers: cells are counted row by row, and each holds an index into SYMBOLS."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from balda_vision.vision.geometry import Floats
from balda_vision.vision.networks import BLANK, FOREIGN, LETTERS, STRUCK
from solver.alphabet import EMPTY
from solver.board import Board
from solver.lexicon.dictionary import Dictionary
from solver.rules import middle_lines

SYMBOLS = LETTERS + EMPTY  # what a cell may hold, in the order of the reader's classes

CLEAR = 0.999  # a letter this likely is never overruled
CLOSE = 3e-4  # nor is one chosen below this, which the model gives to letters it sees nothing of

_LEAST_LIKELY_WORD = 5e-4  # below this, blots and digits would spell words too
_MOST_SPELLINGS = 60  # of one line


def symbol_chances(classes: Floats, *, yo: bool | None) -> Floats:
    """The chance of each symbol. A struck-out cell is empty, and Ё is Е if `yo` is False."""
    chances = classes[:, :FOREIGN].copy()
    chances[:, BLANK] += classes[:, STRUCK]
    if yo is False:
        chances[:, SYMBOLS.index("Е")] += chances[:, SYMBOLS.index("Ё")]
        chances[:, SYMBOLS.index("Ё")] = 0
    return chances


def board_of(symbols: NDArray[np.intp], size: int) -> Board:
    """The board of these indices into SYMBOLS."""
    letters = "".join([SYMBOLS[symbol] for symbol in symbols.tolist()])
    return Board(tuple(letters[start : start + size] for start in range(0, size * size, size)))


@cache
def middle_indices(size: int) -> list[list[int]]:
    """The cells of each line where a start word may lie."""
    return [[row * size + column for row, column in line] for line in middle_lines(size)]


def start_readings(
    chances: Floats, size: int, dictionary: Dictionary
) -> list[tuple[list[int], str]]:
    """The middle lines that may spell a word, each with that word, the likeliest first."""
    found = []
    for line in middle_indices(size):
        spellings = [(1.0, "")]
        for row in chances[line]:
            possible = np.flatnonzero(row[:BLANK] > (CLOSE if row.max() < CLEAR else 0.5))
            options = [(float(row[symbol]), SYMBOLS[symbol]) for symbol in possible]
            longer = [(p * q, text + letter) for p, text in spellings for q, letter in options]
            spellings = sorted(longer, reverse=True)[:_MOST_SPELLINGS]
        found += [(p, line, w) for p, w in spellings if p > _LEAST_LIKELY_WORD and w in dictionary]
    return [(line, word) for _, line, word in sorted(found, reverse=True)]
