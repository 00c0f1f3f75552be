"""Alpha-beta search on the difference in points.

The *value* of a position at some depth is the points that the side to move gains, minus those it
concedes, over that many single moves of best play. A side with no move ends the game.

All methods that take a window keep one contract: a result strictly between `alpha` and `beta` is
the value; one at or below `alpha` is an upper bound on it, and one at or above `beta` a lower.
"""

from solver.kernel.constants import ALL_MOVES, NO_HINT, NO_MOVE, NO_VALUE
from solver.kernel.hashing import Transpositions
from solver.kernel.moves import cell_of, length_of, word_of
from solver.kernel.ordering import Ordering
from solver.kernel.variation import Stage, Variation

LISTED_WHEN_SELECTIVE = 256  # A selective search never gets to shorter moves than these.
WORK_PER_ROOT_MOVE = 60  # For the interpreted code that asks about it.
WORK_PER_POSITION = 25
WORK_PER_MOVE = 1


class Search:
    """Values the moves at the root of `line`, and keeps what it learns from call to call."""

    def __init__(self, line: Variation, table_bits: int) -> None:
        self.line = line
        self.table = Transpositions(table_bits)
        self.ordering = Ordering(line)
        self.width = 0
        self.best_move = NO_MOVE  # Of the position last valued.
        self.best_index = NO_HINT

    def margin(self, move: int, depth: int, width: int, alpha: int, beta: int) -> int:
        """What `move` at the root comes to over `depth` moves, at least 2, itself included.

        In each later position only the `width` most promising moves are tried, or all for 0.
        When the result is within the window, `best_move` is the best reply, or `NO_MOVE`.
        """
        self.width = width
        self.line.meter.charge(WORK_PER_ROOT_MOVE)
        return self._margin(self.line.root, move, depth, alpha, beta)

    def _margin(self, stage: Stage, move: int, depth: int, alpha: int, beta: int) -> int:
        points = length_of(move)
        self.line.meter.charge(WORK_PER_MOVE)
        if depth == 2:
            # Most moves fail on a reply that stands already, and need not even be made.
            standing = stage.moves.best_remaining(cell_of(move), word_of(move), stage.next.barred)
            at_most = points - length_of(standing)
            if at_most <= alpha:
                return at_most
        self.line.play(stage, move)
        try:
            return points - self._value(stage, depth - 1, points - beta, points - alpha)
        finally:
            self.line.take_back(stage)

    def _value(self, previous: Stage, depth: int, alpha: int, beta: int) -> int:
        """The value of the position after the move made at `previous`."""
        if depth == 1:
            return self._longest(previous)
        key = previous.next.key ^ depth
        self.table.look_up(key, self.width)
        lower, upper, hint = self.table.lower, self.table.upper, self.table.hint
        if lower >= beta:
            return lower
        if upper <= alpha:
            return upper
        longest = self._longest(previous)
        if not longest or (depth == 2 and longest <= alpha):
            return longest
        if hint == NO_HINT:
            self.table.look_up(previous.next.key ^ (depth - 2), self.width)
            hint = self.table.hint
        self.line.list_replies(previous, LISTED_WHEN_SELECTIVE if self.width else ALL_MOVES)
        if not previous.next.playable.count:  # Our words were all too short to be listed.
            return longest
        self.ordering.rate(previous.next, depth, hint)
        value = self._best(previous.next, depth, alpha, beta)
        if value > alpha:
            lower, hint = value, self.best_index
            self.ordering.note_best(self.best_move, depth)
        if value < beta:
            upper = value
        self.table.store(key, self.width, lower, upper, hint)
        return value

    def _longest(self, previous: Stage) -> int:
        """The value at depth 1."""
        self.best_move = self.line.longest_reply(previous)
        self.ordering.note_opening(previous)
        return length_of(self.best_move)

    def _best(self, stage: Stage, depth: int, alpha: int, beta: int) -> int:
        """The best margin among the rated moves at `stage`."""
        self.line.meter.charge(WORK_PER_POSITION)
        best, best_index = -NO_VALUE, NO_HINT
        for turn in range(min(stage.playable.count, self.width or ALL_MOVES)):
            index = self.ordering.pick(stage.playable, depth, turn)
            move = stage.playable.moves[index]
            floor = max(alpha, best)
            # After the first move, it is quicker to ask first whether a move is any better at all.
            ceiling = floor + 1 if turn and depth > 2 else beta
            margin = self._margin(stage, move, depth, floor, ceiling)
            if ceiling <= margin < beta:
                margin = self._margin(stage, move, depth, floor, beta)
            if margin > best:
                best, best_index = margin, index
                if best >= beta:
                    break
        self.best_index = best_index
        self.best_move = stage.playable.moves[best_index]
        return best
