"""How careful to be with rarer words, judged by what is known of the app.

An app lies somewhere between *wide*, with a whole dictionary, and *narrow*, with everyday words
only. Each word that it took or refused tells where.
"""

from collections.abc import Collection, Iterable, Mapping, Sequence
from math import exp, fsum, log
from typing import NamedTuple

from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.lexicon.odds import CODES, Odds

# What a refusal costs, in points, in a wide app and in a narrow one. It takes no turn, but players
# stop trusting a headline that is refused, and soonest in an app that hardly refuses anything.
_REFUSAL_COSTS = (2.5, 0.5)
_TRY_COSTS = (0.05, 0.3)  # For a move that is offered as no more than a try.
# A search for best play knows no chances: it counts on the words that reach these.
_LIKELY_FOR_US, _LIKELY_FOR_THEM = 0.5, 0.3

_PRIOR = {0.0: 0.45, 0.5: 0.1, 1.0: 0.45}  # The share of the apps of each narrowness.
_NARROW_FROM = 0.75  # Narrowness, on average over the apps that fit the evidence.
_UNKNOWN_WORD = Odds(-2, -6)  # Of a word that we lack.
_SLIP = 0.02  # The chance that a word was mistyped, or banned for some other reason.
# A narrow app has fewer long words to choose from, so each is played so much more often, as a log.
_LESS_CHOICE = 0.26
_MOST_FROM_TAKEN = 2.0  # People play everyday words in any app, so those alone never settle it.
# Saved words pile up over many games, so however many there are, they weigh as this many do.
_MOST_SAVED_WORDS = 6


class Risk(NamedTuple):
    """What is known of the words of one `Odds`, in the app at hand.

    A *toll* is the cost, in points, of the refusals that such words bring for each that is taken.
    """

    chance: float = 1.0
    toll: float = 0.0
    try_toll: float = 0.0  # As a bolder move.


class Caution(NamedTuple):
    """Which words to count on.

    Attributes:
        offered: The rarest tier of the moves that are listed.
        risks: For each `Odds.code`. None, if the app is taken to have just the offered words.
        is_narrow: Whether the app has shown itself to be narrow.
    """

    offered: Tier
    risks: Sequence[Risk] = ()
    is_narrow: bool = False

    @property
    def is_bold(self) -> bool:
        """Whether words that may well be refused are worth a try."""
        return bool(self.risks) and self.offered is Tier.STANDARD and not self.is_narrow

    def possible_words(self, dictionary: Dictionary, used: Iterable[str]) -> bytearray:
        """The flags of `Dictionary.playable` for the words that each side may come to play."""
        ours = Tier.RARE if self.is_bold else self.offered
        return dictionary.playable(ours, Tier.RARE if self.risks else self.offered, used)

    def likely_words(
        self, dictionary: Dictionary, used: Iterable[str], any_reply: bool
    ) -> bytearray:
        """The same for those that we can count on, and the opponent too, unless `any_reply`."""
        if not self.risks or self.offered is Tier.COMMON:
            return self.possible_words(dictionary, used)
        theirs = 0 if any_reply else _LIKELY_FOR_THEM
        chances = (risk.chance for risk in self.risks)
        flags = (1 if each >= _LIKELY_FOR_US else 2 if each >= theirs else 0 for each in chances)
        return dictionary.playable_by_odds(bytes(flags), used)


def caution_for(dictionary: Dictionary, words: Vocabulary, played: Collection[str]) -> Caution:
    """The caution that suits the app in which these words were `played`, the start word aside."""
    if words is Vocabulary.ALL or not dictionary.has_odds:
        return Caution(words.rarest)
    apps = _likely_apps(dictionary, played)
    narrowness = fsum(share * each for each, share in apps.items())
    return Caution(
        words.rarest,
        [_risk(Odds.from_code(code), apps) for code in range(CODES)],
        is_narrow=bool(dictionary.banned) and narrowness >= _NARROW_FROM,
    )


def _risk(odds: Odds, apps: Mapping[float, float]) -> Risk:
    refusals = {each: share * (1 - odds.chance(each)) for each, share in apps.items()}
    chance = 1 - fsum(refusals.values())
    tolls = (
        fsum(share * (wide + each * (narrow - wide)) for each, share in refusals.items()) / chance
        for wide, narrow in (_REFUSAL_COSTS, _TRY_COSTS)
    )
    return Risk(chance, *tolls)


def _likely_apps(dictionary: Dictionary, played: Collection[str]) -> dict[float, float]:
    """The chance of each narrowness, by Bayes's rule from the played, added and banned words."""
    added = set(dictionary.added).difference(dictionary.banned, played)
    refused = [odds for odds in map(dictionary.odds, dictionary.banned) if odds]

    def if_taken(word: str, narrowness: float) -> float:
        odds = dictionary.odds(word) or _UNKNOWN_WORD
        return log((_SLIP + odds.chance(narrowness)) / (_SLIP + odds.chance(0)))

    def log_likelihood(narrowness: float) -> float:
        taken = fsum(if_taken(word, narrowness) + _LESS_CHOICE * narrowness for word in played)
        taken += _saved([if_taken(word, narrowness) for word in added])
        banned = _saved([log(_SLIP + 1 - odds.chance(narrowness)) for odds in refused])
        return min(taken, _MOST_FROM_TAKEN * narrowness) + banned

    weights = {each: share * exp(log_likelihood(each)) for each, share in _PRIOR.items()}
    return {each: weight / fsum(weights.values()) for each, weight in weights.items()}


def _saved(evidence: Sequence[float]) -> float:
    return fsum(evidence) * _MOST_SAVED_WORDS / max(len(evidence), _MOST_SAVED_WORDS)
