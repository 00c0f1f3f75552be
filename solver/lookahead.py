"""Iterative deepening: ranks the options again and again, looking further each time."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from solver.checkpoint import BudgetSpentError
from solver.effort import EVERY_MOVE, Pass, Reach
from solver.kernel.game import Game
from solver.kernel.search import Search
from solver.options import Option
from solver.ranking import Line, Ranker

_LEAST_GROWTH = 1.5  # Of the work from one pass to the next.


class Contest(NamedTuple):
    """Asks for the best `places` words among `options`, which are in their sorted order.

    A narrow pass looks only at the `shortlist` longest, and as many that do best two moves ahead.
    """

    options: Sequence[Option]
    places: int
    shortlist: int


class Standings(NamedTuple):
    """The winners of each contest, best first, after one whole pass."""

    reach: Reach
    winners: Mapping[str, Sequence[Line]]


def look_ahead(
    game: Game, contests: Mapping[str, Contest], passes: Iterable[Pass], table_bits: int
) -> Iterator[Standings]:
    """The standings after each of `passes`, until one cannot be finished within its limit."""
    search = Search(game, table_bits)
    entrants = {name: set(contest.options) for name, contest in contests.items()}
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
            # All contests draw on one field, so that their winners never contradict each other.
            field = [line.option for line in lines] + shortlist
            winners = {}
            for name, contest in contests.items():
                options = [option for option in field if option in entrants[name]]
                if reach.width == EVERY_MOVE and reach.depth > 2:
                    options += contest.options
                winners[name] = ranker.best(dict.fromkeys(options), contest.places)
        except BudgetSpentError:
            return
        lines = sorted(ranker.lines.values())
        last_cost = game.meter.work - start
        yield Standings(reach, winners)


def _shortlist(ranker: Ranker, contests: Iterable[Contest]) -> list[Option]:
    """The options that are worth a deep search, by the first pass, which weighs every one."""
    best: list[Line] = []
    longest: list[Option] = []
    for options, _, count in contests:
        best += ranker.best(options, count)
        longest += options[:count]
    return [line.option for line in sorted(best)] + longest
