"""Picks the headline and the bolder moves, given that an app knows only some of the rarer words.

A margin takes every reply to be possible. The chances tell which of the good moves is best on
average, and which is worth a refusal.
"""

from collections.abc import Sequence
from functools import cache

from solver.lexicon.compiled import FOLDS_YO
from solver.lexicon.dictionary import grade_of
from solver.search.caution import CHANCES
from solver.search.choices import Choices
from solver.search.ranking import Valuation

BOLDER_MOVES = 2

_MARGIN_WEIGHT = 0.4  # In a move's worth; the rest is what it gains on average over two moves.
_REFUSAL_COST = 0.1  # Points that a bolder move must gain for each refusal that it risks.
_HEADLINE_REFUSAL_COST = 1.5  # Points. A refused headline also costs the player's trust.


def weigh_chances(
    choices: Choices, best: Valuation, table: Sequence[Valuation], bold: Sequence[Valuation]
) -> tuple[Valuation, list[Valuation]]:
    """The headline, which is `best` or a rival in the `table`, and those of `bold` to try first."""
    caution = choices.caution
    rivals = [best, *(each for each in table if each != best and _is_rival(choices, each, best))]
    if any(caution.handicaps):  # A narrow app likelier knows the more frequent word.
        return min(rivals, key=lambda each: (each.mark, each.option.word)), []
    if caution.boldest == caution.headline:
        return best, []

    @cache
    def worth(each: Valuation) -> float:
        average = choices.likely_gain(each.option)
        return _MARGIN_WEIGHT * each.margin + (1 - _MARGIN_WEIGHT) * average

    def gain(each: Valuation) -> float:
        chance = CHANCES[each.option.grade]
        return chance * (worth(each) - worth(headline)) - (1 - chance) * _REFUSAL_COST

    headline = max(
        rivals, key=lambda each: worth(each) + _HEADLINE_REFUSAL_COST * CHANCES[each.option.grade]
    )
    bolder = [each for each in bold if each.margin > headline.margin and gain(each) > 0]
    bolder.sort(key=lambda each: (each.loss, -worth(each)))
    return headline, bolder[:BOLDER_MOVES]


def _is_rival(choices: Choices, each: Valuation, best: Valuation) -> bool:
    """Whether a move is as sure as the best, and as good for all that the search can tell."""
    if (
        each.option.maybe_played > best.option.maybe_played
        or each.option.grade > choices.caution.headline
        or each.mark & FOLDS_YO > best.mark & FOLDS_YO
    ):
        return False
    if choices.caution.horizon:  # Margins that stop short of the usual work are rough.
        return each.loss <= best.loss + 1
    return each.loss == best.loss and grade_of(each.mark).tier == grade_of(best.mark).tier
