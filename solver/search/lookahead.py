"""Iterative deepening: ranks the candidates again and again, looking further each time."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from solver.kernel.meter import Meter
from solver.search.plan import EVERY_MOVE, BudgetSpentError, Pass
from solver.search.ranking import Evaluation, Ranker
from solver.search.root import Candidate

NewRanker = Callable[[Pass, Sequence[Evaluation]], Ranker]
"""Sets up a pass, given the evaluations of the one before."""


@dataclass(frozen=True)
class RankingTask:
    """Asks for the best `places` words among `candidates`, which are in their sorted order.

    A selective pass takes only the `shortlist` longest, and as many that do best at depth 2.
    """

    candidates: Sequence[Candidate]
    places: int
    shortlist: int

    def among(self, favourites: Iterable[Candidate], exhaustive: bool = False) -> list[Candidate]:
        """This task's candidates among `favourites`, in that order; if `exhaustive`, then all."""
        first = [candidate for candidate in favourites if candidate in self._members]
        return list(dict.fromkeys(chain(first, self.candidates) if exhaustive else first))

    @cached_property
    def _members(self) -> frozenset[Candidate]:
        return frozenset(self.candidates)


class Ranking(NamedTuple):
    """The winners of each task, best first, after one whole pass."""

    finished: Pass
    tasks: Mapping[str, RankingTask]
    winners: Mapping[str, Sequence[Evaluation]]
    evaluations: Mapping[Candidate, Evaluation]


def look_ahead(
    new_ranker: NewRanker, meter: Meter, tasks: Mapping[str, RankingTask], passes: Iterable[Pass]
) -> Iterator[Ranking]:
    """The ranking after each of `passes`, until one cannot be finished within its limit."""
    shortlist: list[Candidate] = []
    evaluations: list[Evaluation] = []
    last_cost = 0
    for each in passes:
        start = meter.work
        if start + each.growth * last_cost > each.limit.work:
            return
        meter.checkpoint = each.limit
        ranker = new_ranker(each, evaluations)
        try:
            shortlist = shortlist or _shortlist(ranker, tasks.values())
            favourites = [evaluation.candidate for evaluation in evaluations] + shortlist
            exhaustive = each.width == EVERY_MOVE and each.depth > 2
            for task in tasks.values():
                ranker.best(task.among(favourites, exhaustive), task.places)
        except BudgetSpentError:
            return
        evaluations = sorted(ranker.evaluations.values())
        last_cost = meter.work - start
        yield Ranking(each, tasks, _winners(ranker, tasks), ranker.evaluations)


def _winners(ranker: Ranker, tasks: Mapping[str, RankingTask]) -> dict[str, list[Evaluation]]:
    """Settle all tasks on the same margins, so that their winners cannot contradict each other.

    A selective search is not quite consistent: one task may evaluate a move that another pruned.
    """
    return {
        name: ranker.best(task.among(ranker.evaluations), task.places)
        for name, task in tasks.items()
    }


def _shortlist(ranker: Ranker, tasks: Iterable[RankingTask]) -> list[Candidate]:
    """The candidates that are worth a deep search, by the first pass, which weighs every one."""
    best: list[Evaluation] = []
    longest: list[Candidate] = []
    for task in tasks:
        best += ranker.best(task.candidates, task.shortlist)
        longest += task.candidates[: task.shortlist]
    return [evaluation.candidate for evaluation in sorted(best)] + longest
