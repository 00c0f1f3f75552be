"""Which letters a word can have been played through.

A move's word runs through its new letter on the board as it then stood. So of the letters on a
path, only those of the latest step can have made the word, each after the others.
"""

from collections.abc import Iterator

from balda_vision.game.state import Cells, Game
from solver.board import Cell, neighbours

_MOST_TRACING = 600
"""Cells tried for one word. Real boards need under 100; one of a repeated letter has no end."""

Origins = dict[Cell, set[Cells]]
"""For each letter that can have made a word: for each path, the letters of the same step on it."""


class Tracer:
    """Traces words on one game's board."""

    def __init__(self, game: Game, diagonal: bool) -> None:
        self._size, self._diagonal = game.board.size, diagonal
        self._steps = {cell: n for n, step in enumerate(game.steps) for cell in step.cells}
        self._doubted = game.doubted & self._steps.keys()
        self._start = frozenset(game.start)
        self._cells: dict[str, set[Cell]] = {}
        for cell in self._steps:
            self._cells.setdefault(game.board[cell], set()).add(cell)

    def origins(self, word: str, *, lenient: bool = False) -> Origins:
        """Where `word` can have been made. If `lenient`, a doubtful letter stands for any."""
        wild = self._doubted if lenient else frozenset()
        choices = [self._cells.get(letter, set()) | wild for letter in word]
        found: Origins = {}
        for tried, path in enumerate(self._beginnings(choices, ()) if all(choices) else ()):
            if tried > _MOST_TRACING:  # Too many to rule any letter out.
                return {cell: {frozenset()} for cell in set().union(*choices) - self._start}
            if len(path) == len(word):
                step = max(self._steps[cell] for cell in path)
                latest = frozenset(cell for cell in path if self._steps[cell] == step) - self._start
                for cell in latest:
                    found.setdefault(cell, set()).add(latest - {cell})
        return found

    def _beginnings(
        self, choices: list[set[Cell]], path: tuple[Cell, ...]
    ) -> Iterator[tuple[Cell, ...]]:
        """Every path that goes on from `path` and spells a beginning of the word, or all of it."""
        cells = choices[len(path)]
        if path:
            cells = cells.intersection(neighbours(path[-1], self._size, self._diagonal))
        for cell in cells.difference(path):
            yield (longer := (*path, cell))
            if len(longer) < len(choices):
                yield from self._beginnings(choices, longer)
