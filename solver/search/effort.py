"""How hard to look: which passes the search makes, and when it must stop."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from solver.kernel import is_compiled

# Work is counted by `solver.kernel.meter`. Compiled, a unit takes some 30 ns.
DEFAULT_WORK = 2_800_000
EXHAUSTIVE_WORK = 30_000_000
INTERPRETED_SLOWDOWN = 60

ENDGAME_CELLS = 6
NARROW_ENDGAME_CELLS = 2  # A narrow app leaves so many words unsure that a forecast does better.
EXHAUSTIVE_DEPTH = 4
WIDTH = 3
WIDER = (5, 8, 14)
EVERY_MOVE = 0

clock = time.monotonic


class BudgetSpentError(Exception):
    """Unwinds a search that has used up its work or its time."""


@dataclass(frozen=True)
class Limit:
    """The checkpoint of a job that ends at a total of `work`, or at a `deadline` by the `clock`."""

    work: float = inf
    deadline: float = inf

    def __call__(self, work: int) -> None:
        if work >= self.work or clock() >= self.deadline:
            raise BudgetSpentError


class Reach(NamedTuple):
    """How far a pass looks: `depth` single moves, trying the `width` likeliest at each turn."""

    depth: int
    width: int = EVERY_MOVE


class Pass(NamedTuple):
    """One round of iterative deepening. If it meets its limit, the round before it stands.

    It takes at least `growth` times the work of that round, and is not begun if it cannot finish.
    """

    reach: Reach
    limit: Limit
    growth: float = 1.5


@dataclass(frozen=True)
class Effort:
    """What the user asked for: so many moves ahead, so many seconds, both, or neither."""

    depth: int | None = None
    think: float | None = None

    @property
    def table_bits(self) -> int:
        """The size of the hash tables. Large ones would only slow a short search down."""
        return 19 if self.think or (self.depth or 0) > 8 else 16

    def passes(self, empty_count: int, diagonal: bool) -> Iterator[Pass]:
        """The passes in order, timed from now."""
        depth = min(self.depth or empty_count, empty_count)
        solvable = empty_count <= ENDGAME_CELLS and not diagonal
        if self.think is not None:
            narrow = full = Limit(deadline=clock() + self.think)
        else:
            narrow = Limit(inf if self.depth else _scaled(DEFAULT_WORK))
            full = Limit(_scaled(EXHAUSTIVE_WORK if solvable else DEFAULT_WORK))
            if self.depth and depth <= EXHAUSTIVE_DEPTH:
                full = Limit(EXHAUSTIVE_WORK)  # Unscaled, so that both kernels answer alike.
        yield Pass(Reach(min(depth, 2)), narrow)
        if depth <= 2:
            return
        # Even depths give both sides the same number of moves.
        for ahead in (*range(4, depth, 2), depth):
            yield Pass(Reach(ahead, WIDTH), narrow)
        if depth > ENDGAME_CELLS and (self.think or not self.depth):
            yield from (Pass(Reach(depth, width), narrow) for width in WIDER)
        yield Pass(Reach(depth), full)


def forecast_passes() -> list[Pass]:
    """The passes of a forecast. A deeper one rests on too many unsure words to gain much."""
    limit = Limit(_scaled(DEFAULT_WORK))
    return [Pass(Reach(2, WIDTH), limit), Pass(Reach(4, WIDTH), limit, growth=15)]


def _scaled(work: int) -> int:
    """The work that takes as long with this kernel as `work` does with the compiled one."""
    return work if is_compiled() else work // INTERPRETED_SLOWDOWN
