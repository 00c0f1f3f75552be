"""Mend a misread word against the few words that lie on the board."""

from collections.abc import Iterable
from itertools import permutations

# Characters that Tesseract takes for one another, in capitals, small letters or italics.
_LOOK_ALIKES = "ИЙНП ЛПД ЛАД БВЬЪ6 БЫ ЬЫ ВЗ8 ЗЭ3 ОСЕЭ О0Ю ОФ ШЩ ЦЩ ЦИ ГТ ЧУ4 ЖХК МНИ Я9 АЗ"
_CONFUSED = frozenset(pair for group in _LOOK_ALIKES.split() for pair in permutations(group, 2))
SLIP = 2  # the cost of one look-alike
BLUNDER = 5  # of any other wrong, missing or extra character


def mend(text: str, words: Iterable[str]) -> tuple[str, int] | None:
    """The one word that `text` is plainly a misreading of, with the cost of its errors."""
    costs = sorted((cost, word) for word in words if (cost := _cost(text, word)) <= _limit(word))
    if not costs or (len(costs) > 1 and costs[1][0] - costs[0][0] < SLIP):
        return None
    cost, word = costs[0]
    return word, cost


def _limit(word: str) -> int:
    """The longer a word, the more errors leave no doubt of it."""
    if len(word) <= 3:
        return SLIP * (len(word) - 2)
    return BLUNDER + SLIP * (len(word) > 4)


def _cost(text: str, word: str) -> int:
    """The cost of the substitutions, and at most one lost or extra character, between the two."""
    if len(text) == len(word):
        pairs = zip(text, word, strict=True)
        return sum(SLIP if (a, b) in _CONFUSED else BLUNDER for a, b in pairs if a != b)
    shorter, longer = sorted((text, word), key=len)
    if len(longer) > len(shorter) + 1 or len(set(shorter) - set(longer)) > 1:
        return 2 * BLUNDER
    return BLUNDER + min(_cost(longer[:i] + longer[i + 1 :], shorter) for i in range(len(longer)))
