"""Ranks the player's options by what each comes to, at one depth."""

from bisect import insort
from collections.abc import Iterable
from typing import NamedTuple

from solver.kernel.constants import NO_VALUE
from solver.kernel.moves import length_of, word_of
from solver.kernel.search import Search
from solver.search.candidates import Option
from solver.search.effort import Reach

_GUESSES = 6


class Line(NamedTuple):
    """An option with its margin, and the word of the best reply.

    The best line sorts first. Equal margins go to the commoner tier, then as options sort.
    """

    loss: int
    grade: int
    option: Option
    reply: int | None

    @property
    def margin(self) -> int:
        """The points gained minus the points conceded."""
        return -self.loss


class Ranker:
    """One pass of the search. The `earlier` lines, of the pass before, are its first guesses."""

    def __init__(self, search: Search, reach: Reach, earlier: Iterable[Line] = ()) -> None:
        self._search = search
        self._reach = reach
        self._guesses = {line.option: line.margin for line in earlier}
        self.lines: dict[Option, Line] = {}

    def best(self, options: Iterable[Option], count: int) -> list[Line]:
        """The `count` best of `options`, each word once. It is quickest if good ones come first.

        Only these get their exact margin. The rest are merely shown not to belong among them.
        """
        ranked: list[Line] = []
        by_word: dict[int, Line] = {}
        for option in options:
            rival = by_word.get(option.word) or (ranked[-1] if len(ranked) == count else None)
            if rival and not self._may_beat(option, rival):
                continue
            line = self._line(option)
            if rival:
                if rival < line:
                    continue
                ranked.remove(rival)
                del by_word[rival.option.word]
            insort(ranked, line)
            by_word[option.word] = line
        return ranked

    def _may_beat(self, option: Option, rival: Line) -> bool:
        if option in self.lines:
            return True
        wins_tie = (option.grade, option) < (rival.grade, rival.option)
        bar = rival.margin - 1 if wins_tie else rival.margin
        at_least = self._margin(option, bar, bar + 1)
        if at_least > bar:
            self._guesses[option] = max(at_least, self._guesses.get(option, at_least))
        return at_least > bar

    def _line(self, option: Option) -> Line:
        if option not in self.lines:
            margin = self._exact_margin(option)
            reply = self._search.best_move
            word = word_of(reply) if length_of(reply) else None
            self.lines[option] = Line(-margin, option.grade, option, word)
        return self.lines[option]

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
