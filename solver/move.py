"""A move, and the engine's analysis of a position."""

from dataclasses import dataclass, field

from solver.board import Cell
from solver.lexicon.dictionary import Tier


@dataclass(frozen=True)
class Move:
    """Write `letter` in `cell` and spell `word` along `path`, for `score` points.

    `maybe_played` says that the word already lies on the board, so it may have been played.
    `e_for_yo` says that it uses an Е on the board as Ё, in an app that may not allow that.
    A move that the look-ahead ranked has a `margin`, the points gained minus the points conceded
    over the depth searched, and the `reply` to expect, unless the move ends the game.
    """

    word: str
    letter: str
    cell: Cell
    path: tuple[Cell, ...]
    score: int
    tier: Tier = Tier.COMMON
    maybe_played: bool = False
    margin: int | None = None
    reply: str | None = None
    e_for_yo: bool = False
    listed_as: str | None = field(default=None, compare=False, repr=False)

    @property
    def doubt(self) -> tuple[bool, bool]:
        """The reasons why the move may be against the rules, as a key to sort by."""
        return self.e_for_yo, self.maybe_played

    @property
    def spelling(self) -> str:
        """The word as a dictionary prints it, with any Ё."""
        return self.listed_as or self.word


@dataclass(frozen=True)
class Analysis:
    """What to play in a position.

    Attributes:
        moves: Best first, except that the first, the *headline*, is the best of those with the
            least `doubt`. Moves with a margin come before the rest, which are longest first.
        used: The words taken as played, the start word first.
        depth: How many single moves the margins cover; 1 when there was no look-ahead.
        exact: Every line was searched to the game's end.
        if_unplayed: The best maybe-played move, if it beats the headline.
        safe: The best move, surely unplayed if possible, that touches none of the cells to avoid.
        longest: The best of the longest moves with no more doubt than the headline, if longer.
        bolder: Rarer words to try first, best first: they beat the headline if the app knows them.
        rarer: Where there is no move, the longest that a wider vocabulary would give.
        yo: Whether Ё was taken as a letter of its own; None if the game has not shown that.
    """

    moves: tuple[Move, ...]
    used: tuple[str, ...] = ()
    depth: int = 1
    exact: bool = False
    if_unplayed: Move | None = None
    safe: Move | None = None
    longest: Move | None = None
    bolder: tuple[Move, ...] = ()
    rarer: Move | None = None
    yo: bool | None = None
