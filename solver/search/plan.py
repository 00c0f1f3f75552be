"""Chooses, before a search starts, which passes it makes and when each must stop."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from math import inf
from typing import NamedTuple

from solver.kernel import is_compiled
from solver.search.risk import NO_RISK, WordRisk

# Work is counted by `solver.kernel.meter`. Compiled, a unit takes about 30 ns.
DEFAULT_WORK = 2_800_000
EXHAUSTIVE_WORK = 30_000_000
INTERPRETED_SLOWDOWN = 60

ENDGAME_CELLS = 6
NARROW_ENDGAME_CELLS = 2  # In a narrow app so many words are unsure that a forecast does better.
EXHAUSTIVE_DEPTH = 4
FORECAST_DEPTH = 4  # A deeper forecast rests on too many unsure words to gain much.
WIDTH = 3
WIDER = (5, 8, 14)
EVERY_MOVE = 0
LIKELY_REPLY = 0.3

clock = time.monotonic


class BudgetSpentError(Exception):
    """Unwinds a search that has used up its work or its time."""


@dataclass(frozen=True)
class Limit:
    """A checkpoint for the kernel's meter: stops at a total of `work`, or at a `deadline`."""

    work: float = inf
    deadline: float = inf

    def __call__(self, work: int) -> None:
        if work >= self.work or clock() >= self.deadline:
            raise BudgetSpentError


class Pass(NamedTuple):
    """One round of iterative deepening: `depth` single moves, trying the `width` best at each turn.

    It takes at least `growth` times the work of the pass before, and is skipped if that would
    exceed its `limit`.
    """

    depth: int
    width: int
    limit: Limit
    growth: float = 1.5


class Plan(NamedTuple):
    """The passes of a forecast, and then those of minimax. The last one to finish gives the hint.

    Attributes:
        least_reply_chance: Minimax lets the opponent play the words that are at least so likely.
        counts_costs: Whether minimax ranks a move by its margin minus its refusal cost.
        table_bits: The size of minimax's hash tables. Large ones would slow a short search down.
    """

    forecast: tuple[Pass, ...] = ()
    minimax: tuple[Pass, ...] = ()
    least_reply_chance: float = LIKELY_REPLY
    counts_costs: bool = True
    table_bits: int = 16


def choose_plan(
    risk: WordRisk, empty_count: int, diagonal: bool, depth: int | None, think: float | None
) -> Plan:
    """The plan for a board with so many empty cells. `think` seconds are counted from now."""
    if depth == 1:
        return Plan()
    minimax = tuple(_minimax_passes(empty_count, diagonal, depth, think))
    table_bits = 19 if think or (depth or 0) > 8 else 16
    if depth or risk is NO_RISK:
        return Plan((), minimax, 0, risk.is_narrow, table_bits)
    limit = Limit(_scaled(DEFAULT_WORK))
    forecast = Pass(2, WIDTH, limit), Pass(FORECAST_DEPTH, WIDTH, limit, growth=15)
    if think or empty_count <= (NARROW_ENDGAME_CELLS if risk.is_narrow else ENDGAME_CELLS):
        return Plan(forecast, minimax, table_bits=table_bits)
    return Plan(forecast)


def _minimax_passes(
    empty_count: int, diagonal: bool, depth: int | None, think: float | None
) -> Iterator[Pass]:
    """Two moves in full, selective passes that go ever deeper and then wider, and a full pass."""
    last = min(depth or empty_count, empty_count)
    is_solvable = empty_count <= ENDGAME_CELLS and not diagonal
    selective = Limit(inf if depth else _scaled(DEFAULT_WORK))
    full = Limit(_scaled(EXHAUSTIVE_WORK if is_solvable else DEFAULT_WORK))
    if think:
        selective = full = Limit(deadline=clock() + think)
    elif depth and last <= EXHAUSTIVE_DEPTH:
        full = Limit(EXHAUSTIVE_WORK)  # Not scaled, so that both kernels give the same answer.
    yield Pass(min(last, 2), EVERY_MOVE, selective)
    if last > 2:
        # Even depths give both sides the same number of moves.
        yield from (Pass(each, WIDTH, selective) for each in (*range(4, last, 2), last))
        if last > ENDGAME_CELLS and (think or not depth):
            yield from (Pass(last, width, selective) for width in WIDER)
        yield Pass(last, EVERY_MOVE, full)


def _scaled(work: int) -> int:
    """The work that takes as long with this kernel as `work` does with the compiled one."""
    return work if is_compiled() else work // INTERPRETED_SLOWDOWN
