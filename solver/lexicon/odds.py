"""How likely an app is to know a word."""

from math import exp2
from typing import NamedTuple

_SUREST = 7
_STEPS = 16
CODES = _STEPS * _STEPS


class Odds(NamedTuple):
    """A word's odds of being known, as powers of two: 0 is 1 to 1, 3 is 8 to 1 and -3 is 1 to 8.

    A *wide* app has a whole dictionary, and a *narrow* one only the words in everyday use.
    """

    wide: int = _SUREST
    narrow: int = _SUREST

    @property
    def code(self) -> int:
        """These odds as one byte, which is 0 for a word that is sure."""
        return (_SUREST - self.wide) * _STEPS + _SUREST - self.narrow

    @staticmethod
    def from_code(code: int) -> "Odds":
        """The odds that have this `code`."""
        return Odds(_SUREST - code // _STEPS, _SUREST - code % _STEPS)

    def chance(self, narrowness: float) -> float:
        """The chance in an app of this narrowness, which is 0 if wide and 1 if narrow."""
        return 1 / (1 + exp2(-self.wide - narrowness * (self.narrow - self.wide)))
