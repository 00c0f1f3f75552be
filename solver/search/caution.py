"""How careful to be with rarer words, judged by what is known of the app.

An app is *wide*, with a whole dictionary, or *narrow*, with everyday words only. Each word that it
took or refused speaks for one of the two.
"""

from collections.abc import Collection
from math import fsum
from typing import NamedTuple

from solver.lexicon.dictionary import RAREST, Dictionary, Grade, Vocabulary

CHANCES = (0.96, 0.9, 0.85, 0.35, 0.55, 0.33, 0.1)
"""For each grade, the share of its playable words that a wide app knows."""

# How much one word of each grade says for a narrow app, in log-odds, and last a word that we lack.
_IF_TAKEN = (0.35, 0.0, -0.8, -0.5, -1.5, -2.0, -2.0, -2.0)
_IF_REFUSED = (0.9, 1.3, 1.3, 0.3, 0.8, 0.5, 0.1, 0.0)
# Saved words pile up over many games, so however many there are, they weigh as this many do.
_MOST_SAVED_WORDS = 4
_NARROW_FROM = 1.5  # Log-odds.
_MOST_FROM_TAKEN = 1.2  # People play everyday words in any app, so those alone never settle it.
# Single moves to look ahead. A longer plan rests on so many rare words that it loses points.
_HORIZON = 4
_HORIZON_IF_WIDE = 2


class Caution(NamedTuple):
    """Which words to count on. Each grade here is the rarest that is admitted.

    Attributes:
        offered: For the moves that are listed.
        headline: For the first of them, as far as possible.
        boldest: For the moves to try before the headline. If it is `headline`, there are none.
        planned: For our later moves.
        theirs: For the opponent's moves.
        handicaps: For each grade, the points by which a move must do better to rank level.
        horizon: How many single moves are worth looking ahead, if that is limited.
    """

    offered: Grade
    headline: Grade
    boldest: Grade
    planned: Grade
    theirs: Grade
    handicaps: tuple[int, ...] = (0,) * len(Grade)
    horizon: int | None = None

    @staticmethod
    def as_told(words: Vocabulary) -> "Caution":
        """Just the words of this vocabulary, all alike and for both sides."""
        rarest = RAREST[words]
        return Caution(rarest, rarest, rarest, rarest, rarest)


def caution_for(dictionary: Dictionary, words: Vocabulary, played: Collection[str]) -> Caution:
    """The caution that suits the app in which these words were `played`, the start word aside."""
    told = Caution.as_told(words)
    if words is Vocabulary.ALL or not dictionary.is_graded:
        return told
    if (odds := narrowness(dictionary, played)) >= _NARROW_FROM:
        return told._replace(
            planned=Grade.COMMON, theirs=Grade.COMMON, handicaps=(0, 0, 1, 2, 2, 2, 2)
        )
    if words is Vocabulary.COMMON:
        return told._replace(theirs=Grade.FRINGE)
    horizon = _HORIZON_IF_WIDE if odds < 0 else _HORIZON
    return Caution(
        told.offered,
        Grade.STANDARD,
        Grade.OBSCURE,
        Grade.OBSCURE,
        Grade.FRINGE,
        horizon=horizon,
    )


def narrowness(dictionary: Dictionary, played: Collection[str]) -> float:
    """The log-odds that the app is narrow, by the played, the added and the banned words."""

    def weigh(words: Collection[str], weights: tuple[float, ...]) -> float:
        grades = map(dictionary.grade, words)
        return fsum(weights[-1 if grade is None else grade] for grade in grades)

    def weigh_saved(words: Collection[str], weights: tuple[float, ...]) -> float:
        return weigh(words, weights) * _MOST_SAVED_WORDS / max(len(words), _MOST_SAVED_WORDS)

    added = set(dictionary.added).difference(dictionary.banned, played)
    taken = weigh(played, _IF_TAKEN) + weigh_saved(added, _IF_TAKEN)
    return min(taken, _MOST_FROM_TAKEN) + weigh_saved(dictionary.banned, _IF_REFUSED)
