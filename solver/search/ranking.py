"""Ranks the player's options by what each comes to, at one depth."""

from bisect import insort
from collections.abc import Iterable
from typing import NamedTuple

from solver.kernel.constants import NO_VALUE
from solver.kernel.moves import length_of, word_of
from solver.kernel.search import Search
from solver.search.choices import Option
from solver.search.effort import Reach

_GUESSES = 6


class Valuation(NamedTuple):
    """An option with its margin, and the word of the best reply.

    The best sorts first, by its margin less its handicap. A tie goes to the surer word.
    """

    loss: int
    mark: int
    option: Option
    reply: int | None

    @property
    def margin(self) -> int:
        """The points gained minus the points conceded."""
        return self.option.handicap - self.loss


class Ranker:
    """One pass of the search. The `earlier` valuations, of the last pass, are its guesses."""

    def __init__(self, search: Search, reach: Reach, earlier: Iterable[Valuation] = ()) -> None:
        self._search = search
        self._reach = reach
        self._guesses = {valuation.option: valuation.margin for valuation in earlier}
        self.valuations: dict[Option, Valuation] = {}

    def best(self, options: Iterable[Option], count: int) -> list[Valuation]:
        """The `count` best of `options`, each word once. It is quickest if good ones come first.

        Only these get their exact margin. The rest are merely shown not to belong among them.
        """
        ranked: list[Valuation] = []
        by_word: dict[int, Valuation] = {}
        for option in options:
            rival = by_word.get(option.word) or (ranked[-1] if len(ranked) == count else None)
            if rival and not self._may_beat(option, rival):
                continue
            valuation = self._valuation(option)
            if rival:
                if rival < valuation:
                    continue
                ranked.remove(rival)
                del by_word[rival.option.word]
            insort(ranked, valuation)
            by_word[option.word] = valuation
        return ranked

    def _may_beat(self, option: Option, rival: Valuation) -> bool:
        if option in self.valuations:
            return True
        wins_tie = (option.mark, option) < (rival.mark, rival.option)
        bar = option.handicap - rival.loss - wins_tie
        at_least = self._margin(option, bar, bar + 1)
        if at_least > bar:
            self._guesses[option] = max(at_least, self._guesses.get(option, at_least))
        return at_least > bar

    def _valuation(self, option: Option) -> Valuation:
        if option not in self.valuations:
            margin = self._exact_margin(option)
            reply = self._search.best_move
            word = word_of(reply) if length_of(reply) else None
            self.valuations[option] = Valuation(option.handicap - margin, option.mark, option, word)
        return self.valuations[option]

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
