"""Iterative deepening: ranks the options again and again, looking further each time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from solver.kernel.meter import Meter
from solver.search.choices import Option
from solver.search.effort import EVERY_MOVE, BudgetSpentError, Pass, Reach
from solver.search.ranking import Ranker, Valuation

NewRanker = Callable[[Reach, Sequence[Valuation]], Ranker]
"""Sets up a pass, given the valuations of the one before."""


@dataclass(frozen=True)
class RankingTask:
    """Asks for the best `places` words among `options`, which are in their sorted order.

    A narrow pass looks only at the `shortlist` longest, and as many that do best two moves ahead.
    """

    options: Sequence[Option]
    places: int
    shortlist: int

    def entrants(self, field: Iterable[Option], everyone: bool = False) -> list[Option]:
        """This task's options in `field`, in that order, and with `everyone` the rest too."""
        first = [option for option in field if option in self._members]
        return list(dict.fromkeys(chain(first, self.options) if everyone else first))

    @cached_property
    def _members(self) -> frozenset[Option]:
        return frozenset(self.options)


class Standings(NamedTuple):
    """The winners of each task, best first, after one whole pass."""

    reach: Reach
    winners: Mapping[str, Sequence[Valuation]]
    valuations: Mapping[Option, Valuation]


def look_ahead(
    new_ranker: NewRanker, meter: Meter, tasks: Mapping[str, RankingTask], passes: Iterable[Pass]
) -> Iterator[Standings]:
    """The standings after each of `passes`, until one cannot be finished within its limit."""
    shortlist: list[Option] = []
    valuations: list[Valuation] = []
    last_cost = 0
    for reach, limit, growth in passes:
        start = meter.work
        if start + growth * last_cost > limit.work:
            return
        meter.checkpoint = limit
        ranker = new_ranker(reach, valuations)
        try:
            shortlist = shortlist or _shortlist(ranker, tasks.values())
            field = [valuation.option for valuation in valuations] + shortlist
            everyone = reach.width == EVERY_MOVE and reach.depth > 2
            for task in tasks.values():
                ranker.best(task.entrants(field, everyone), task.places)
        except BudgetSpentError:
            return
        valuations = sorted(ranker.valuations.values())
        last_cost = meter.work - start
        yield Standings(reach, _winners(ranker, tasks), ranker.valuations)


def _winners(ranker: Ranker, tasks: Mapping[str, RankingTask]) -> dict[str, list[Valuation]]:
    """Settle all tasks on the same margins, so that their winners cannot contradict each other.

    A narrow search is not quite consistent: one task may value a move that another let go.
    """
    return {
        name: ranker.best(task.entrants(ranker.valuations), task.places)
        for name, task in tasks.items()
    }


def _shortlist(ranker: Ranker, tasks: Iterable[RankingTask]) -> list[Option]:
    """The options that are worth a deep search, by the first pass, which weighs every one."""
    best: list[Valuation] = []
    longest: list[Option] = []
    for task in tasks:
        best += ranker.best(task.options, task.shortlist)
        longest += task.options[: task.shortlist]
    return [valuation.option for valuation in sorted(best)] + longest
