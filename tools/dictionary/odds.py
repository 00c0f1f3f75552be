"""The odds that an app accepts a noun, as a weighted sum of the noun's traits.

The weights in `review/weights.csv` are those of a logistic regression on two apps' word lists. No
trait singles a word out, so the lists tell only what kinds of word an app keeps.
"""

import csv
import math
import re
from collections.abc import Container, Mapping

from dictionaries.files import write_atomically
from solver.lexicon.dictionary import Tier
from solver.lexicon.odds import Odds
from tools.dictionary.tiers import FOLDER, Noun

WEIGHTS_FILE = FOLDER / "review" / "weights.csv"
MOST_DOUBLINGS = 6  # No word is surer than 64 to 1, either way: apps differ.
PLAYABLE_LETTERS = 8  # Longer words hardly ever fit a board, so they have no say in the weights.

_FULL_DECLENSION = 11  # Spellings of one noun in both numbers. More are those of several nouns.
_MOST_GAP = 1.5  # Zipf.
_SHAPES = {
    "ends in -а or -я": r"[АЯ]$",
    "ends in -ка": r"КА$",
    "ends in -ик or -ок or -ек": r"[ИОЕ]К$",
    "ends in -ие": r"ИЕ$",
    "ends in -нье": r"НЬЕ$",
    "ends in -ь": r"Ь$",
    "ends as a neuter": r"[ОЕ]$",
    "ends as a plural": r"[ЫИ]$",
    "has a prefix": r"^(ПОД?|ПРИ|ПЕРЕ|ПРО|РА[ЗС]|О[ТБ]|[ЗН]А|В[ЫЗС]|ДО|У)",
    "is spelled as a loan": r"^А|[ФЭ]|[АЕИОУ][АОУ]",
    "is spelled as a native word": r"[ЖХЦЧШЩЫЬЯ]",
}

Weights = Mapping[str, tuple[float, float]]
"""For each trait, how many times it doubles the odds in a wide app and in a narrow one."""


def traits(noun: Noun, tier: Tier) -> dict[str, float]:
    """What the odds depend on. Most traits are 0 or 1."""
    return {
        "any noun": 1,
        "common tier": tier is Tier.COMMON,
        "rare tier": tier is Tier.RARE,
        "letters": min(len(noun.word), PLAYABLE_LETTERS),
        "ever seen": noun.zipf > 0,
        "Zipf": noun.zipf,
        "Zipf if in hunspell-ru": noun.zipf * noun.listed,
        "Zipf of the spelling": noun.spelling_zipf,
        "Zipf of look-alikes": max(0, min(noun.spelling_zipf - noun.zipf, _MOST_GAP)),
        "Zipf of the instrumental": noun.instrumental_zipf,
        "Zipf of the plural": noun.plural_zipf,
        "in OpenCorpora": noun.attested,
        "in hunspell-ru": noun.listed,
        "declined in hunspell-ru": noun.listed_declining,
        "in the English Wiktionary": noun.translated,
        "in the Russian Wiktionary": noun.defined,
        "forms": min(noun.forms, _FULL_DECLENSION),
        "marked in style": noun.marked,
        "colloquial": noun.colloquial,
        "modern": noun.modern,
        "traditional": noun.traditional,
        "adjective": noun.adjective,
        "term": noun.is_term,
        **{name: bool(re.search(shape, noun.word)) for name, shape in _SHAPES.items()},
    }


def estimate_odds(noun: Noun, tier: Tier, weights: Weights) -> Odds:
    """The noun's odds, to the nearest doubling."""
    values = traits(noun, tier).items()
    sums = (math.fsum(value * weights[name][app] for name, value in values) for app in (0, 1))
    return Odds(*(max(-MOST_DOUBLINGS, min(round(each), MOST_DOUBLINGS)) for each in sums))


def fit_weights(
    tiers: Mapping[Noun, Tier], wide: Container[str], narrow: Container[str]
) -> Weights:
    """The weights that best tell which of the nouns these two apps know."""
    from sklearn.linear_model import LogisticRegression  # Only a new fit needs it.

    nouns = [noun for noun in tiers if len(noun.word) <= PLAYABLE_LETTERS]
    rows = [traits(noun, tiers[noun]) for noun in nouns]
    table = [list(row.values()) for row in rows]
    model = LogisticRegression(fit_intercept=False, solver="newton-cholesky")  # See "any noun".
    columns = [
        model.fit(table, [noun.word in app for noun in nouns]).coef_[0] / math.log(2)
        for app in (wide, narrow)
    ]
    return dict(zip(rows[0], zip(*columns, strict=True), strict=True))


def read_weights() -> Weights:
    """The weights as they were last fitted."""
    _header, *rows = csv.reader(WEIGHTS_FILE.read_text(encoding="utf-8").splitlines())
    return {name: (float(wide), float(narrow)) for name, wide, narrow in rows}


def write_weights(weights: Weights) -> None:
    """Keep the weights for later builds, which then need no app's list."""
    rows = (f"{name},{wide:.2f},{narrow:.2f}\n" for name, (wide, narrow) in weights.items())
    write_atomically(WEIGHTS_FILE, "".join(["trait,wide,narrow\n", *rows]).encode())
