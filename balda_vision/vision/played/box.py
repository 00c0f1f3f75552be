"""Upright rectangles, and how the text in them is arranged."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Box:
    """A rectangle in pixels; `right` and `bottom` lie just outside it."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def width(self) -> int:
        return self.right - self.left

    @property
    def height(self) -> int:
        return self.bottom - self.top

    @property
    def centre(self) -> float:
        return (self.left + self.right) / 2

    @property
    def middle(self) -> float:
        return (self.top + self.bottom) / 2


@dataclass(frozen=True)
class Phrase:
    """Characters that stand close together on one line: a word, a list entry or a sentence."""

    box: Box
    size: float  # the height of a typical letter
    baseline: float
    commas: int
    light: bool  # lighter than its background

    @property
    def length(self) -> float:
        """Its width in letter heights, which is about the number of its characters."""
        return self.box.width / self.size

    def is_like(self, other: "Phrase") -> bool:
        """Whether both may be set in one type size, tall letters and tails allowed for."""
        return max(self.size, other.size) <= 1.5 * min(self.size, other.size)

    def is_beside(self, other: "Phrase") -> bool:
        """Whether both are on one row, at any distance."""
        level = abs(self.box.middle - other.box.middle) <= 0.7 * max(self.size, other.size)
        return level and other is not self and self.is_like(other)

    def is_above(self, other: "Phrase", rows: int = 1) -> bool:
        """Whether `other` may be a later entry of the same column, at most `rows` further down."""
        size = max(self.size, other.size)
        a, b = self.box, other.box
        if not 0.9 * size < b.middle - a.middle <= 6 * size * rows:
            return False
        offset = min(abs(a.left - b.left), abs(a.centre - b.centre), abs(a.right - b.right))
        return offset <= size and self.is_like(other)

    def adjoins(self, other: "Phrase", rows: int = 1) -> bool:
        """Whether they may be neighbours in a list that runs down a column or along a row."""
        if self.is_beside(other):
            gap = max(self.box.left, other.box.left) - min(self.box.right, other.box.right)
            return 0 < gap < 4 * self.size
        return self.is_above(other, rows) or other.is_above(self, rows)
