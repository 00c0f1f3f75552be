"""Prefers the reading that a legal game could have produced.

A position has a history: a start word in the middle, and then one letter at a time, each making a
new word with the letters before it. Players choose long words, so a history of long words is
likelier than one that needs АД and ЯР, and a letter that no word explains is least likely of all.
"""

from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import cache, partial
from math import isqrt, log
from typing import NamedTuple

import numpy as np

from balda_vision.vision.geometry import Floats
from balda_vision.vision.letters.side_words import SideWords
from balda_vision.vision.letters.symbols import (
    CLEAR,
    CLOSE,
    SYMBOLS,
    middle_indices,
    start_readings,
)
from balda_vision.vision.networks import softmax
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary, Tier
from solver.rules import filled_cells, middle_lines, possible_words, words_on_board

Placing = frozenset[tuple[int, str]]  # some cells, each with a symbol
Costs = Sequence[Mapping[str, float]]  # for each cell's symbols, the log odds behind its likeliest

MOST_TIES, MOST_RIVALS, MOST_WORDS_TRIED, MOST_PASSES = 14, 8, 20, 3
_USUAL_LENGTH = 4  # letters: a move is worth the log of its length over this

# Worths are log odds against an empty cell.
_START_WORD = 7.0
_UNEXPLAINED = -3.0
_RARE_WORD = -0.7
_DEAREST_WORD = 10.0  # what a word's letters may cost together


class _Trace(NamedTuple):
    """A word that may have been played along one path."""

    worth: float
    cells: int  # a bit for each
    placing: Placing
    claims: frozenset[str | int]  # what no other move can have: the word, and its line in the list


def rescore_by_legality(
    scores: Floats, dictionary: Dictionary, side_words: SideWords, *, diagonal: bool
) -> Floats:
    """The cells' log odds, with the close readings of unclear cells weighed by their history."""
    chances = softmax(scores)
    costs = _costs(chances)
    unclear = [cell for cell, symbols in enumerate(costs) if len(symbols) > 1]
    if not unclear:
        return scores
    traces = sorted(_traces(costs, dictionary, side_words, diagonal), key=lambda x: -x.worth)
    worth = cache(partial(_history_worth, traces, dictionary))
    choices = [(cell, symbol) for cell in unclear for symbol in costs[cell]]
    # Two misread letters of one word are mended only together, so whole words are tried too.
    starts = start_readings(chances, isqrt(len(scores)), dictionary)
    words = [frozenset(zip(*start, strict=True)) for start in starts[:1]]
    words += [trace.placing for trace in traces]
    distinct = dict.fromkeys(word.intersection(choices) for word in words)
    changes = [change for change in distinct if len(change) > 1][:MOST_WORDS_TRIED]
    changes += [frozenset([choice]) for choice in choices]

    reading = "".join(next(iter(symbols)) for symbols in costs)
    for change in changes * MOST_PASSES:
        rivals = reading, _changed(reading, change)
        reading = max(rivals, key=lambda r: worth(r) - sum(costs[c][r[c]] for c in unclear))

    rescored = scores.copy()
    for cell in unclear:
        worths = [worth(_changed(reading, [(cell, symbol)])) for symbol in costs[cell]]
        symbols = [SYMBOLS.index(symbol) for symbol in costs[cell]]
        rescored[cell] += min(worths)
        rescored[cell, symbols] = scores[cell, symbols] + worths
    return rescored


def wordless_cells(board: Board, dictionary: Dictionary, *, diagonal: bool) -> set[Cell]:
    """The letters added to a full middle line that no other word runs through."""
    lines = {"".join(board[cell] for cell in line): line for line in middle_lines(board.size)[::-1]}
    full = [word for word in reversed(lines) if EMPTY not in word]
    if not full:
        return set()
    start = max(full, key=lambda word: word in dictionary)
    added = filled_cells(board) - set(lines[start])
    return {c for c in added if not words_on_board(board, dictionary, diagonal, c) - {start}}


def _traces(
    costs: Costs, dictionary: Dictionary, side_words: SideWords, diagonal: bool
) -> Iterator[_Trace]:
    found = list(possible_words(costs, _DEAREST_WORD, dictionary, diagonal))
    lines = side_words.lines_of({word for word, _ in found})
    for word, path in found:
        is_rare = dictionary.tier(word) is Tier.RARE
        worth = log(len(word) / _USUAL_LENGTH) + _RARE_WORD * is_rare
        where = sum(1 << cell for cell in path), frozenset(zip(path, word, strict=True))
        yield _Trace(worth, *where, frozenset([word]))
        if word in lines:
            line, fit = lines[word]
            yield _Trace(worth + fit, *where, frozenset([word, line]))


def _history_worth(traces: Sequence[_Trace], dictionary: Dictionary, reading: str) -> float:
    """The log odds of a history for `reading`, in which each move is the best one left."""
    middles = middle_indices(isqrt(len(reading)))
    lines = {"".join(reading[cell] for cell in line): line for line in middles}
    start = max(lines, key=lambda word: (word in dictionary, -word.count(EMPTY)))
    total = _START_WORD * (start in dictionary) + _UNEXPLAINED * start.count(EMPTY)
    held = set(enumerate(reading))
    left = sum(1 << cell for cell, x in held if x != EMPTY and cell not in lines[start])
    moves = [t for t in traces if t.placing <= held and start not in t.claims]
    while move := next((t for t in moves if (t.cells & left).bit_count() == 1), None):
        total += move.worth
        left &= ~move.cells
        moves = [t for t in moves if t.cells & left and t.claims.isdisjoint(move.claims)]
    return total + _UNEXPLAINED * left.bit_count()


def _costs(chances: Floats) -> Costs:
    """Each cell's likeliest symbol, and after it the close ones where the game may settle it."""
    best = chances.max(axis=1)
    unclear = [cell for cell in np.argsort(best, kind="stable")[:MOST_TIES] if best[cell] < CLEAR]
    return [
        {
            SYMBOLS[symbol]: log(best[cell] / row[symbol])
            for symbol in np.argsort(-row, kind="stable")[: MOST_RIVALS if cell in unclear else 1]
            if row[symbol] > CLOSE
        }
        for cell, row in enumerate(chances)
    ]


def _changed(reading: str, change: Collection[tuple[int, str]]) -> str:
    symbols = list(reading)
    for cell, symbol in change:
        symbols[cell] = symbol
    return "".join(symbols)
