"""How careful to be with rarer words, judged by what is known of the app.

An app is *wide*, with a whole dictionary, or *narrow*, with everyday words only. Each word that it
took or refused speaks for one of the two.
"""

from collections.abc import Collection, Mapping
from math import fsum
from typing import NamedTuple

from solver.lexicon.dictionary import RAREST, Dictionary, Grade, Vocabulary

# How much one word says for a narrow app, in natural log-odds. None is a word that we lack.
_IF_TAKEN: Mapping[Grade | None, float] = {
    Grade.EVERYDAY: 0.25,
    Grade.COMMON: -0.1,
    Grade.STANDARD: -1.0,
    Grade.RARE: -1.5,
    Grade.OBSCURE: -2.0,
    None: -2.0,
}
_IF_REFUSED: Mapping[Grade | None, float] = {
    Grade.EVERYDAY: 1.0,
    Grade.COMMON: 1.5,
    Grade.STANDARD: 1.5,
    Grade.RARE: 0.7,
    Grade.OBSCURE: 0.4,
    None: 0.0,
}
# Saved words pile up over many games, so however many there are, they weigh as this many do.
_MOST_SAVED_WORDS = 4
_NARROW_FROM = 1.5  # Log-odds.

_NO_HANDICAPS = (0,) * len(Grade)
_NARROW_HANDICAPS = (0, 1, 3, 3, 3)


class Caution(NamedTuple):
    """Which words to count on.

    Attributes:
        offered: The rarest grade among the moves.
        planned: The rarest grade that our later moves may need. The opponent may play any.
        boldest: The rarest grade to try before the headline. No rarer than `offered` means none.
        handicaps: For each grade, the points by which a move must do better to rank level.
    """

    offered: Grade
    planned: Grade
    boldest: Grade
    handicaps: tuple[int, ...] = _NO_HANDICAPS

    @staticmethod
    def as_told(words: Vocabulary) -> "Caution":
        """Just the words of this vocabulary, all alike."""
        return Caution(RAREST[words], RAREST[words], RAREST[words])


def caution_for(dictionary: Dictionary, words: Vocabulary, played: Collection[str]) -> Caution:
    """The caution that suits the app in which these words were `played`, the start word aside."""
    told = Caution.as_told(words)
    if words is Vocabulary.ALL:
        return told
    if narrowness(dictionary, played) >= _NARROW_FROM:
        return told._replace(planned=Grade.COMMON, handicaps=_NARROW_HANDICAPS)
    return told._replace(boldest=Grade.RARE) if words is Vocabulary.STANDARD else told


def narrowness(dictionary: Dictionary, played: Collection[str]) -> float:
    """The log-odds that the app is narrow, by the played, the added and the banned words."""
    evidence = sum(_IF_TAKEN[dictionary.grade(word)] for word in played)
    added = set(dictionary.added).difference(dictionary.banned, played)
    for words, weights in (added, _IF_TAKEN), (dictionary.banned, _IF_REFUSED):
        if words:
            total = fsum(weights[dictionary.grade(word)] for word in words)
            evidence += total * min(1, _MOST_SAVED_WORDS / len(words))
    return evidence
