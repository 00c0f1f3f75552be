"""The score: the app's own where a picture shows it, and otherwise the sum of the known words."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from balda_vision.game.plies import Ply
from balda_vision.game.rules import Score

Sides = Sequence[int | None]
"""For each ply, the side that made it: 0, 1, or None if that is not known."""


class Outcome(StrEnum):
    """How a game ended for one side."""

    WON = "won"
    LOST = "lost"
    DRAW = "draw"


@dataclass(frozen=True)
class Tally:
    """The points of two sides, which are either the two players or the user and the opponent.

    Attributes:
        known: The points that each side surely has. None if moves were made and none is counted.
        may_be_more: For each side, whether it may have further points.
        outcome: How side 0 stands, unless the unknown words and players could turn it.
        is_shown: Whether it rests on a score that the app showed.
    """

    known: Score | None = None
    may_be_more: tuple[bool, bool] = (True, True)
    outcome: Outcome | None = None
    is_shown: bool = False


def tally(plies: Sequence[Ply], sides: Sides, shown: Score | None = None, count: int = 0) -> Tally:
    """Add up the points. `shown` is the app's score for these sides after `count` moves."""
    known, more = list(shown or (0, 0)), [False, False]
    least = most = known[0] - known[1]
    for ply, side in zip(plies, sides, strict=True):
        first, last = ply.slots
        if shown and last < count:
            continue
        is_extra = not shown or first >= count  # If not, the app's score may include it already.
        low, high = ply.points if is_extra else (0, ply.points[1])
        least += low if side == 0 else -high
        most += -low if side == 1 else high
        if side is not None and ply.word and is_extra:
            known[side] += low
        else:
            more = [more[each] or side in (None, each) for each in (0, 1)]
    outcome = Outcome.WON if least > 0 else Outcome.LOST if most < 0 else None
    return Tally(
        (known[0], known[1]) if shown or any(known) or not plies else None,
        (more[0], more[1]),
        Outcome.DRAW if least == most == 0 else outcome,
        shown is not None,
    )


def nearest_way_round(plies: Sequence[Ply], sides: Sides, shown: Score, count: int) -> Score | None:
    """The app's two numbers in the sides' order: the one that suits the known words better."""

    def distance(points: int, side: int) -> int:
        made = [(ply, by) for ply, by in zip(plies, sides, strict=True) if ply.slots[0] < count]
        least = sum(ply.points[0] for ply, by in made if by == side)
        most = sum(ply.points[1] for ply, by in made if by in (side, None))
        return max(0, least - points, points - most)

    first, second = shown
    straight = distance(first, 0) + distance(second, 1)
    crossed = distance(second, 0) + distance(first, 1)
    if straight == crossed and first != second:
        return None
    return shown if straight <= crossed else (second, first)
