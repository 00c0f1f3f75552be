"""The odds that an app accepts a noun."""

from random import Random

import pytest

from solver.lexicon.dictionary import Tier
from solver.lexicon.odds import CODES, Odds
from tools.dictionary.odds import MOST_DOUBLINGS, estimate_odds, fit_weights, read_weights, traits
from tools.dictionary.tiers import Noun


def test_the_shipped_weights_are_those_of_the_present_traits():
    assert list(read_weights()) == list(traits(Noun("КОТ", 4), Tier.COMMON))


def test_a_fit_finds_the_odds_by_which_two_apps_chose_their_words():
    pytest.importorskip("sklearn", reason="needs the dictionary extra")
    random = Random(1)
    nouns = [Noun(f"{number:05}", random.choice([1, 2, 3])) for number in range(6000)]

    def true_odds(noun):
        return Odds(noun.zipf, 2 * noun.zipf - 4)

    apps = (
        {noun.word for noun in nouns if random.random() < true_odds(noun).chance(narrowness)}
        for narrowness in (0, 1)
    )
    weights = fit_weights(dict.fromkeys(nouns, Tier.STANDARD), *apps)
    assert all(
        estimate_odds(noun, Tier.STANDARD, weights) == true_odds(noun) for noun in nouns[:30]
    )


def test_no_word_is_sure_and_none_is_hopeless():
    weights = dict.fromkeys(read_weights(), (50, -50))
    odds = estimate_odds(Noun("КОТ", 4), Tier.COMMON, weights)
    assert odds == (MOST_DOUBLINGS, -MOST_DOUBLINGS)
    assert 0 < odds.code < CODES
    assert Odds.from_code(odds.code) == odds
