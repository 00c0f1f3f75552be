"""Which letters a word can have been played through.

A move's word runs through its new letter on the board as it then stood. So of the letters on a
path, only those of the latest step can have made the word, each after the others.
"""

from balda_vision.game.state import Cells, Game
from solver.board import Cell, neighbours
from solver.rules import Path

# For one word. Real boards stay far below both; one of a repeated letter has no end of paths.
_MOST_TRACING = 400  # cells tried
_MOST_PATHS = 16

Origins = dict[Cell, set[Cells]]
"""For each letter that can have made a word: for each path, the letters of the same step on it."""


class Tracer:
    """Traces words on one game's board."""

    def __init__(self, game: Game, diagonal: bool) -> None:
        self._grid = game.board.size, diagonal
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
        paths = self._paths(choices) if all(choices) else []
        if paths is None:  # Too many to rule any letter out.
            return {cell: {frozenset()} for cell in set().union(*choices) - self._start}
        found: Origins = {}
        for path in paths:
            step = max(self._steps[cell] for cell in path)
            latest = frozenset(cell for cell in path if self._steps[cell] == step) - self._start
            for cell in latest:
                found.setdefault(cell, set()).add(latest - {cell})
        return found

    def _paths(self, choices: list[set[Cell]]) -> list[Path] | None:
        """Every path that takes its cells from `choices` in turn; None if there is no end."""
        stack: list[Path] = [(cell,) for cell in choices[0]]
        paths: list[Path] = []
        for _ in range(_MOST_TRACING):
            if not stack or len(paths) > _MOST_PATHS:
                break
            path = stack.pop()
            if len(path) == len(choices):
                paths.append(path)
            else:
                steps = choices[len(path)].intersection(neighbours(path[-1], *self._grid))
                stack += [(*path, cell) for cell in steps if cell not in path]
        return None if stack else paths
