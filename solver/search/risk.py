"""The risk that the app refuses a word, estimated from the words that it accepted and refused.

A *wide* app has a whole dictionary and a *narrow* one only everyday words. An app's *narrowness*
runs from 0 for the first kind to 1 for the second.
"""

from collections.abc import Collection, Mapping, Sequence
from math import exp, fsum, log
from typing import NamedTuple

from solver.lexicon.dictionary import Dictionary
from solver.lexicon.odds import CODES, Odds

# The price of one refusal in points, in a wide app and in a narrow one. A refusal loses no turn,
# but it costs the player time and trust, most of all in an app that seldom refuses anything.
_REFUSAL_PRICES = (3.5, 0.5)
_BOLDER_PRICES = (0.05, 0.3)  # The player expects that a bolder move may be refused.

_PRIOR = {0.0: 0.45, 0.5: 0.1, 1.0: 0.45}  # The share of apps that have each narrowness.
_NARROW_FROM = 0.75  # The expected narrowness from which an app counts as narrow.
_UNKNOWN_WORD = Odds(-2, -6)  # The odds of a word that our dictionary lacks.
_SLIP = 0.02  # The chance that a word was mistyped, or banned for some other reason.
# A narrow app has fewer long words to choose from, so each is played more often, by this log ratio.
_LESS_CHOICE = 0.26
# People play everyday words in any app, so played words count for at most this log ratio.
_MOST_FROM_PLAYED = 2.0
_MOST_SAVED_WORDS = 6  # Saved words pile up over many games, so a list counts as at most so many.


class WordRisk(NamedTuple):
    """What to expect of the app at hand. Each sequence is indexed by a word's `Odds.code`.

    Attributes:
        chances: The chance that the app knows the word. The other fields are derived from it.
        costs: The *refusal cost*: the price of the refusals to expect for each such word accepted.
        bolder_costs: The same, for a word that is offered as a bolder move.
        is_narrow: Whether refusals have shown the app to be narrow.
    """

    chances: Sequence[float]
    costs: Sequence[float]
    bolder_costs: Sequence[float]
    is_narrow: bool = False


NO_RISK = WordRisk((1.0,) * CODES, (0.0,) * CODES, (0.0,) * CODES)
"""For an app that is taken to know every word that is offered, and no other."""


def estimate_risk(dictionary: Dictionary, played: Collection[str]) -> WordRisk:
    """The risk in the app where these words were `played`, not counting the start word."""
    if not dictionary.has_odds:
        return NO_RISK
    apps = _posterior(dictionary, played)
    chances, costs, bolder_costs = [], [], []
    for odds in map(Odds.from_code, range(CODES)):
        refusals = {each: share * (1 - odds.chance(each)) for each, share in apps.items()}
        chances.append(1 - fsum(refusals.values()))
        costs.append(_price(refusals, *_REFUSAL_PRICES) / chances[-1])
        bolder_costs.append(_price(refusals, *_BOLDER_PRICES) / chances[-1])
    narrowness = fsum(share * each for each, share in apps.items())
    is_narrow = bool(dictionary.banned) and narrowness >= _NARROW_FROM
    return WordRisk(chances, costs, bolder_costs, is_narrow)


def _price(refusals: Mapping[float, float], wide: float, narrow: float) -> float:
    """The expected price of one try, given the chance of a refusal by an app of each narrowness."""
    return fsum(share * (wide + each * (narrow - wide)) for each, share in refusals.items())


def _posterior(dictionary: Dictionary, played: Collection[str]) -> dict[float, float]:
    """The chance of each narrowness, by Bayes's rule from the played, added and banned words."""
    added = set(dictionary.added).difference(dictionary.banned, played)
    refused = [odds for odds in map(dictionary.odds, dictionary.banned) if odds]

    def log_ratio(accepted: str, narrowness: float) -> float:
        odds = dictionary.odds(accepted) or _UNKNOWN_WORD
        return log((_SLIP + odds.chance(narrowness)) / (_SLIP + odds.chance(0)))

    def log_likelihood(narrowness: float) -> float:
        accepted = fsum(log_ratio(word, narrowness) + _LESS_CHOICE * narrowness for word in played)
        accepted += _capped_sum([log_ratio(word, narrowness) for word in added])
        banned = _capped_sum([log(_SLIP + 1 - odds.chance(narrowness)) for odds in refused])
        return min(accepted, _MOST_FROM_PLAYED * narrowness) + banned

    weights = {each: share * exp(log_likelihood(each)) for each, share in _PRIOR.items()}
    return {each: weight / fsum(weights.values()) for each, weight in weights.items()}


def _capped_sum(evidence: Sequence[float]) -> float:
    return fsum(evidence) * _MOST_SAVED_WORDS / max(len(evidence), _MOST_SAVED_WORDS)
