"""Ranks the player's options by what each comes to, at one depth."""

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
from solver.search.choices import Option
from solver.search.effort import Reach

_GUESSES = 6


class Valuation(NamedTuple):
    """An option with its margin, and the word of the reply to expect. The best sorts first.

    `loss` is the margin turned round, with any handicap. `gain` is the margin before any toll or
    rounding.
    """

    loss: int
    tie_break: tuple[float, ...]
    option: Option
    margin: int
    gain: float
    reply: int | None = None


class Ranker(ABC):
    """One pass of a look-ahead, which keeps the `valuations` that it has made."""

    def __init__(self, reach: Reach) -> None:
        self._reach = reach
        self.valuations: dict[Option, Valuation] = {}

    def best(self, options: Iterable[Option], count: int) -> list[Valuation]:
        """The `count` best of `options`, each word once. It is quickest if good ones come first.

        Only these get their exact margin. The rest are merely shown not to belong among them.
        """
        ranked: list[Valuation] = []
        by_word: dict[int, Valuation] = {}
        for option in options:
            rival = by_word.get(option.word) or (ranked[-1] if len(ranked) == count else None)
            if option not in self.valuations:
                if rival and not self._may_beat(option, rival):
                    continue
                self.valuations[option] = self._valuation(option)
            valuation = self.valuations[option]
            if rival:
                if rival < valuation:
                    continue
                ranked.remove(rival)
                del by_word[rival.option.word]
            insort(ranked, valuation)
            by_word[option.word] = valuation
        return ranked

    @abstractmethod
    def _may_beat(self, option: Option, rival: Valuation) -> bool:
        """A quick test, which is False only if `option` ranks below `rival`."""

    @abstractmethod
    def _valuation(self, option: Option) -> Valuation: ...


class ForecastRanker(Ranker):
    """Ranks by the margin to expect, less the toll, in whole points.

    A tie goes to a word that needs no Ё, and then by the fraction.
    """

    def __init__(self, forecast: Forecast, reach: Reach) -> None:
        super().__init__(reach)
        self._forecast = forecast

    def _may_beat(self, option: Option, rival: Valuation) -> bool:
        if self._reach.depth > 2:
            return True
        return self._valued(option, self._forecast.at_most(option.packed)) < rival

    def _valuation(self, option: Option) -> Valuation:
        depth = self._reach.depth
        # Beyond depth 2, the forecast also looks at what is left for our move after the last.
        gain = self._forecast.margin(option.packed, depth + (depth > 2))
        return self._valued(option, gain)._replace(reply=_word(self._forecast.reply))

    @staticmethod
    def _valued(option: Option, gain: float) -> Valuation:
        worth = gain - option.toll
        margin = round(worth)
        return Valuation(-margin, (option.mark & FOLDS_YO, -worth), option, margin, gain)


class MinimaxRanker(Ranker):
    """Ranks by the margin with best play. A tie goes by the `forecast`, then to the surer word.

    With `handicaps`, an option must make up for its toll. The `earlier` valuations, of the last
    pass, are its guesses.
    """

    def __init__(
        self,
        search: Search,
        forecast: Mapping[Option, Valuation],
        handicaps: bool,
        reach: Reach,
        earlier: Iterable[Valuation],
    ) -> None:
        super().__init__(reach)
        self._search = search
        self._forecast = forecast
        self._handicaps = handicaps
        self._guesses = {valuation.option: valuation.margin for valuation in earlier}

    def _may_beat(self, option: Option, rival: Valuation) -> bool:
        level = self._valued(option, 0)
        wins_tie = (level.tie_break, option) < (rival.tie_break, rival.option)
        bar = level.loss - rival.loss - wins_tie
        at_least = self._margin(option, bar, bar + 1)
        if at_least > bar:
            self._guesses[option] = max(at_least, self._guesses.get(option, at_least))
        return at_least > bar

    def _valuation(self, option: Option) -> Valuation:
        margin = self._exact_margin(option)
        return self._valued(option, margin)._replace(reply=_word(self._search.best_move))

    def _valued(self, option: Option, margin: int) -> Valuation:
        handicap = round(option.toll) if self._handicaps else 0
        expected = self._forecast.get(option)
        tie_break = expected.tie_break if expected else (option.mark & FOLDS_YO, inf, option.mark)
        return Valuation(handicap - margin, tie_break, option, margin, margin)

    def _exact_margin(self, option: Option) -> int:
        """Testing a few guesses in the narrowest window is much quicker than one open search."""
        if (guess := self._guesses.get(option)) is not None:
            for _ in range(_GUESSES):
                margin = self._margin(option, guess - 1, guess + 1)
                if margin == guess:
                    return margin
                guess = margin
        return self._margin(option, -NO_VALUE, NO_VALUE)

    def _margin(self, option: Option, alpha: int, beta: int) -> int:
        depth, width = self._reach
        return self._search.margin(option.packed, max(depth, 2), width, alpha, beta)


def _word(move: int) -> int | None:
    return word_of(move) if length_of(move) else None
