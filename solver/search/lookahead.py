"""Iterative deepening: ranks the options again and again, looking further each time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from solver.kernel.game import Game
from solver.kernel.search import Search
from solver.search.candidates import Option
from solver.search.checkpoint import BudgetSpentError
from solver.search.effort import EVERY_MOVE, Pass, Reach
from solver.search.ranking import Line, Ranker

_LEAST_GROWTH = 1.5  # Of the work from one pass to the next.


@dataclass(frozen=True)
class Contest:
    """Asks for the best `places` words among `options`, which are in their sorted order.

    A narrow pass looks only at the `shortlist` longest, and as many that do best two moves ahead.
    """

    options: Sequence[Option]
    places: int
    shortlist: int

    def entrants(self, field: Iterable[Option], everyone: bool = False) -> list[Option]:
        """This contest's options in `field`, in that order, and with `everyone` the rest too."""
        first = [option for option in field if option in self._members]
        return list(dict.fromkeys(chain(first, self.options) if everyone else first))

    @cached_property
    def _members(self) -> frozenset[Option]:
        return frozenset(self.options)


class Standings(NamedTuple):
    """The winners of each contest, best first, after one whole pass."""

    reach: Reach
    winners: Mapping[str, Sequence[Line]]


def look_ahead(
    game: Game, contests: Mapping[str, Contest], passes: Iterable[Pass], table_bits: int
) -> Iterator[Standings]:
    """The standings after each of `passes`, until one cannot be finished within its limit."""
    search = Search(game, table_bits)
    shortlist: list[Option] = []
    lines: list[Line] = []
    last_cost = 0
    for reach, limit in passes:
        start = game.meter.work
        if start + _LEAST_GROWTH * last_cost > limit.work:
            return
        game.meter.checkpoint = limit
        ranker = Ranker(search, reach, lines)
        try:
            shortlist = shortlist or _shortlist(ranker, contests.values())
            field = [line.option for line in lines] + shortlist
            everyone = reach.width == EVERY_MOVE and reach.depth > 2
            for contest in contests.values():
                ranker.best(contest.entrants(field, everyone), contest.places)
        except BudgetSpentError:
            return
        lines = sorted(ranker.lines.values())
        last_cost = game.meter.work - start
        yield Standings(reach, _winners(ranker, contests))


def _winners(ranker: Ranker, contests: Mapping[str, Contest]) -> dict[str, list[Line]]:
    """Settle all contests on the same margins, so that their winners cannot contradict each other.

    A narrow search is not quite consistent: one contest may value a move that another let go.
    """
    return {
        name: ranker.best(contest.entrants(ranker.lines), contest.places)
        for name, contest in contests.items()
    }


def _shortlist(ranker: Ranker, contests: Iterable[Contest]) -> list[Option]:
    """The options that are worth a deep search, by the first pass, which weighs every one."""
    best: list[Line] = []
    longest: list[Option] = []
    for contest in contests:
        best += ranker.best(contest.options, contest.shortlist)
        longest += contest.options[: contest.shortlist]
    return [line.option for line in sorted(best)] + longest
