"""Tells the score from ratings, clocks and other numbers, by its agreeing with the game."""

from collections.abc import Sequence
from itertools import combinations

from balda_vision.vision.played.numbers import Number, are_close

_SAME_HEIGHT = 1.2  # The largest ratio between the digits of two scores.
_SHORTEST_WORD, _LEAST_AVERAGE = 2, 2.5  # In letters.
_LEAST_SHARE = 0.15  # Of all points, for the player who is behind,
_BOTH_HAVE_SCORED = 2  # after so many moves.
_OPENING_MOVES = 6
_MISREAD_POINTS = 3  # By which our sum may be off, once the opening is over.

Lists = Sequence[Sequence[str]]
Score = tuple[Number, Number]


def find_score(numbers: Sequence[Number], lists: Lists, moves: range, longest: int) -> Score | None:
    """The two numbers that are the players' scores, in reading order, or None if that is unclear.

    `moves` is how many moves may have been made, and `lists` holds the words of those that are
    known. An unknown word has at most `longest` letters.
    """
    pairs = [_in_reading_order(a, b) for a, b in combinations(numbers, 2) if _are_alike(a, b)]
    return _equal_pair(pairs, lists, moves) or _only_likely_pair(pairs, lists, moves, longest)


def _equal_pair(pairs: list[Score], lists: Lists, moves: range) -> Score | None:
    """A pair that equals both lists' sums. It may be read unsurely, or look like a time."""
    sums, known = [sum(map(len, words)) for words in lists], sum(map(len, lists))
    if known == 1:
        sums.append(0)
    if len(sums) != 2:
        return None
    is_telling = min(sums) >= 10  # A single digit may be a word's points, or its place.
    equal = [
        (a, b)
        for a, b in pairs
        if sorted([a.value, b.value]) == sorted(sums)
        and (are_close(a, b) or not (a.may_be_time or b.may_be_time))
        and (is_telling or (known in moves and (_are_level(a, b) or _are_stacked(a, b))))
    ]
    return max(equal, key=lambda pair: (_are_level(*pair), pair[0].value == sums[0]), default=None)


def _only_likely_pair(pairs: list[Score], lists: Lists, moves: range, longest: int) -> Score | None:
    """The one pair, in a row or else in a column, that so many moves could have scored."""
    points, known = sum(len(word) for words in lists for word in words), sum(map(len, lists))
    is_opening = moves.stop <= _OPENING_MOVES
    slack, shortest = (0, _SHORTEST_WORD) if is_opening else (_MISREAD_POINTS, _LEAST_AVERAGE)
    least = points + shortest * max(0, moves.start - known) - slack
    most = points + longest * (moves.stop - 1 - known) + slack
    least_share = _LEAST_SHARE if moves.start >= _BOTH_HAVE_SCORED else 0
    likely = [
        (a, b)
        for a, b in pairs
        if all(each.is_sure and not each.may_be_time and each.value != 1 for each in (a, b))
        and least <= a.value + b.value <= most
        and min(a.value, b.value) >= least_share * (a.value + b.value)
    ]
    for are_aligned in (_are_level, _are_stacked):
        if found := {(a.value, b.value): (a, b) for a, b in likely if are_aligned(a, b)}:
            return found.popitem()[1] if len(found) == 1 else None
    return None


def _are_alike(a: Number, b: Number) -> bool:
    low, high = sorted((a.box.height, b.box.height))
    return high <= _SAME_HEIGHT * low + 1


def _are_level(a: Number, b: Number) -> bool:
    return abs(a.box.middle - b.box.middle) < a.box.height / 2


def _are_stacked(a: Number, b: Number) -> bool:
    return a.phrase.box.gap_to(b.phrase.box) < 0 and not _are_level(a, b)


def _in_reading_order(a: Number, b: Number) -> Score:
    is_first = a.box.top < b.box.top if _are_stacked(a, b) else a.box.left < b.box.left
    return (a, b) if is_first else (b, a)
