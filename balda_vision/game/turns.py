"""What the user has said of passes, and of which player they are.

A *slot* is a place in the order of moves, counted from 0. Passes have no slot of their own.
"""

from collections import Counter
from typing import NamedTuple

from solver.board import Cell


class Anchor(NamedTuple):
    """Tells which player the user is: the one due to move at `slot`, or else the other."""

    slot: int
    is_other: bool


class Turns:
    """The turns of one game.

    Attributes:
        passes: For each slot, how many passes came just before it.
        is_assumed: The anchor rests only on the user's having asked for a hint.
        credits: Letters and words that the user said were theirs, or were not.
    """

    def __init__(self) -> None:
        self.passes: Counter[int] = Counter()
        self.anchor: Anchor | None = None
        self.is_assumed = False
        self.credits: dict[Cell | str, bool] = {}
        self._may_assume = True

    def assume_mine(self, slot: int, *, is_weak: bool) -> None:
        """Take it to be the user's turn, for want of better. A weak guess yields to the next."""
        if self._may_assume:
            self._anchor_at(slot, mine=True)
            self.is_assumed, self._may_assume = True, is_weak

    def claim(self, slot: int, mine: bool, *, is_assumed: bool) -> None:
        """Take the user's word for whose turn it is."""
        self._anchor_at(slot, mine)
        self.is_assumed, self._may_assume = is_assumed, False

    def note_move(self, slot: int, *, is_whole: bool) -> None:
        """The user enters a move, and so accepts the sides. Whoever takes a hint is the user."""
        if self.anchor:
            self._settle()
        elif is_whole and not self.credits:
            self.assume_mine(slot, is_weak=False)

    def credit(self, move: Cell | str, mine: bool) -> None:
        self.credits[move] = mine
        self._settle()

    def swap(self) -> None:
        if self.anchor:
            self.anchor = self.anchor._replace(is_other=not self.anchor.is_other)
        self.credits = {move: not mine for move, mine in self.credits.items()}
        self._settle()

    def cut_to(self, count: int) -> None:
        """Only `count` moves stand, so the passes after any later move are gone."""
        self.passes = Counter({slot: n for slot, n in self.passes.items() if slot <= count})

    def shift(self, first: int, by: int) -> None:
        """A picture had a letter too many or too few, so the slots from `first` on were wrong."""

        def moved(slot: int) -> int:
            return max(0, slot + by) if slot >= first else slot

        self.passes = Counter(map(moved, self.passes.elements()))
        if self.anchor:
            self.anchor = self.anchor._replace(slot=moved(self.anchor.slot))

    def _anchor_at(self, slot: int, mine: bool) -> None:
        self.anchor = Anchor(slot, is_other=bool(self.passes[slot] % 2) == mine)

    def _settle(self) -> None:
        self.is_assumed = self._may_assume = False
