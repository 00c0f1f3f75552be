"""Ranks the candidate moves by their margins in one pass of a search."""

from abc import ABC, abstractmethod
from bisect import insort
from collections.abc import Iterable, Mapping
from math import inf
from typing import NamedTuple

from solver.kernel.constants import NO_VALUE
from solver.kernel.forecast import Forecast
from solver.kernel.moves import length_of, word_of
from solver.kernel.search import Search
from solver.lexicon.compiled import FOLDS_YO
from solver.search.plan import Pass
from solver.search.root import Candidate

_GUESSES = 6


class Evaluation(NamedTuple):
    """A candidate with its margin and the word of the reply to expect. The best sorts first.

    `rank` is the negated margin, with the refusal cost where that counts. `raw_margin` is the
    margin before any cost or rounding.
    """

    rank: int
    tie_break: tuple[float, ...]
    candidate: Candidate
    margin: int
    raw_margin: float
    reply: int | None = None


class Ranker(ABC):
    """Ranks candidates in one pass, and remembers the `evaluations` that it has made."""

    def __init__(self, this_pass: Pass) -> None:
        self._pass = this_pass
        self.evaluations: dict[Candidate, Evaluation] = {}

    def best(self, candidates: Iterable[Candidate], count: int) -> list[Evaluation]:
        """The `count` best of `candidates`, each word once. It is quickest if good ones come first.

        Only these get their exact margin. The rest are merely shown not to belong among them.
        """
        ranked: list[Evaluation] = []
        by_word: dict[int, Evaluation] = {}
        for candidate in candidates:
            rival = by_word.get(candidate.word) or (ranked[-1] if len(ranked) == count else None)
            if candidate not in self.evaluations:
                if rival and not self._may_beat(candidate, rival):
                    continue
                self.evaluations[candidate] = self._evaluate(candidate)
            evaluation = self.evaluations[candidate]
            if rival:
                if rival < evaluation:
                    continue
                ranked.remove(rival)
                del by_word[rival.candidate.word]
            insort(ranked, evaluation)
            by_word[candidate.word] = evaluation
        return ranked

    @abstractmethod
    def _may_beat(self, candidate: Candidate, rival: Evaluation) -> bool:
        """A quick test, which is False only if `candidate` ranks below `rival`."""

    @abstractmethod
    def _evaluate(self, candidate: Candidate) -> Evaluation: ...


class ForecastRanker(Ranker):
    """Ranks by the expected margin minus the refusal cost, rounded to whole points.

    A tie goes to the move with fewer `_drawbacks`, and then by the fraction.
    """

    def __init__(self, forecast: Forecast, this_pass: Pass) -> None:
        super().__init__(this_pass)
        self._forecast = forecast

    def _may_beat(self, candidate: Candidate, rival: Evaluation) -> bool:
        if self._pass.depth > 2:
            return True
        return self._with_margin(candidate, self._forecast.at_most(candidate.packed)) < rival

    def _evaluate(self, candidate: Candidate) -> Evaluation:
        depth = self._pass.depth
        # Beyond depth 2, the forecast also looks at what is left for our move after the last.
        raw_margin = self._forecast.margin(candidate.packed, depth + (depth > 2))
        return self._with_margin(candidate, raw_margin)._replace(reply=_word(self._forecast.reply))

    @staticmethod
    def _with_margin(candidate: Candidate, raw_margin: float) -> Evaluation:
        net = raw_margin - candidate.refusal_cost
        margin = round(net)
        return Evaluation(-margin, (*_drawbacks(candidate), -net), candidate, margin, raw_margin)


class MinimaxRanker(Ranker):
    """Ranks by the margin with best play. A tie goes by the `forecast`, then to the surer word.

    With `counts_costs`, each move's refusal cost is subtracted for the ranking. The margins from
    the `earlier` pass serve as first guesses.
    """

    def __init__(
        self,
        search: Search,
        forecast: Mapping[Candidate, Evaluation],
        counts_costs: bool,
        this_pass: Pass,
        earlier: Iterable[Evaluation],
    ) -> None:
        super().__init__(this_pass)
        self._search = search
        self._forecast = forecast
        self._counts_costs = counts_costs
        self._guesses = {evaluation.candidate: evaluation.margin for evaluation in earlier}

    def _may_beat(self, candidate: Candidate, rival: Evaluation) -> bool:
        at_zero = self._with_margin(candidate, 0)
        wins_tie = (at_zero.tie_break, candidate) < (rival.tie_break, rival.candidate)
        to_beat = at_zero.rank - rival.rank - wins_tie
        at_least = self._margin(candidate, to_beat, to_beat + 1)
        if at_least > to_beat:
            self._guesses[candidate] = max(at_least, self._guesses.get(candidate, at_least))
        return at_least > to_beat

    def _evaluate(self, candidate: Candidate) -> Evaluation:
        margin = self._exact_margin(candidate)
        return self._with_margin(candidate, margin)._replace(reply=_word(self._search.best_move))

    def _with_margin(self, candidate: Candidate, margin: int) -> Evaluation:
        cost = round(candidate.refusal_cost) if self._counts_costs else 0
        expected = self._forecast.get(candidate)
        tie_break = (
            expected.tie_break if expected else (*_drawbacks(candidate), inf, candidate.mark)
        )
        return Evaluation(cost - margin, tie_break, candidate, margin, margin)

    def _exact_margin(self, candidate: Candidate) -> int:
        """Testing a few guesses in the narrowest window is much quicker than one open search."""
        if (guess := self._guesses.get(candidate)) is not None:
            for _ in range(_GUESSES):
                margin = self._margin(candidate, guess - 1, guess + 1)
                if margin == guess:
                    return margin
                guess = margin
        return self._margin(candidate, -NO_VALUE, NO_VALUE)

    def _margin(self, candidate: Candidate, alpha: int, beta: int) -> int:
        depth, width = self._pass.depth, self._pass.width
        return self._search.margin(candidate.packed, max(depth, 2), width, alpha, beta)


def _drawbacks(candidate: Candidate) -> tuple[int, int]:
    """What loses a tie: crossing a doubtful cell, and then needing Ё to be folded."""
    return candidate.is_unsafe, candidate.mark & FOLDS_YO


def _word(move: int) -> int | None:
    return word_of(move) if length_of(move) else None
