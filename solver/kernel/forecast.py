"""Expectimax for an app whose word list is unknown: each word has a chance of being in it.

The opponent is assumed to play one of the longest words that the app knows. We try our best move,
and our second best if that is refused. A move's *worth* is its margin minus its refusal cost.

Depths here are odd, or 2. The last move of an odd depth is ours and is only estimated: we earn a
credit for each letter by which our longest word is then longer than it is at the root.
"""

from array import array
from collections.abc import Sequence

from solver.kernel.constants import NO_MOVE, NO_VALUE
from solver.kernel.moves import MoveList, cell_of, length_of, word_of
from solver.kernel.variation import Stage, Variation

# These two are also the sizes of the array in forecast.pxd.
MAX_DEPTH = 8
LISTED = 128  # The longest moves of a position. The rest hardly have a chance.

FIRST_REPLIES = 6  # The likeliest replies to follow up, after the move at the root.
LATER_REPLIES = 3
CANDIDATES = 12  # Our moves to weigh in a later position. The best two are followed up.
NEGLIGIBLE = 0.03  # A chance too small to follow.
CREDIT = 0.4  # Points for each such letter. Less than 1, as the word may open a long reply.
WORK_PER_MOVE = 60


class Forecast:
    """Evaluates the moves at the root of `line`. A word's `odds` index `chances` and `costs`.

    An exception from the line's meter leaves moves made, so the line is of no use after one.
    """

    def __init__(
        self, line: Variation, odds: bytes, chances: Sequence[float], costs: Sequence[float]
    ) -> None:
        self.line = line
        self.odds = odds
        self.chances = array("d", chances)
        self.costs = array("d", costs)
        self.shares = [[0.0] * LISTED for _ in range(MAX_DEPTH)]
        self.usual_length = self._mean_longest(self.line.root.moves, NO_MOVE, self.line.root.barred)
        self.first = self.second = self.reply = NO_MOVE

    def margin(self, move: int, depth: int) -> float:
        """What `move` at the root comes to on average. The likeliest reply is left in `reply`."""
        return self._margin(self.line.root, move, depth, FIRST_REPLIES)

    def at_most(self, move: int) -> float:
        """A quick upper bound on the margin of `move` at the root, at depth 2."""
        return length_of(move) - self._mean_longest(self.line.root.moves, move, 0)

    def _margin(self, stage: Stage, move: int, depth: int, replies: int) -> float:
        self._play(stage, move)
        margin = length_of(move) - self._mean_longest(stage.next.moves, NO_MOVE, 0)
        count = self._reply_chances(stage.next.moves, depth)
        reply = stage.next.moves.moves[self._likeliest(depth, count)] if count else NO_MOVE
        if count and depth > 2:
            margin += self._follow_up(stage.next, depth, count, replies)
        self.line.take_back(stage)
        self.reply = reply
        return margin

    def _follow_up(self, stage: Stage, depth: int, count: int, replies: int) -> float:
        """What we gain after the opponent's turn at `stage`, by so many of their `replies`."""
        gain = followed = 0.0
        for _ in range(min(count, replies)):
            index = self._likeliest(depth, count)
            share = self.shares[depth][index]
            if share < NEGLIGIBLE * followed:
                break
            self.shares[depth][index] = 0
            self._play(stage, stage.moves.moves[index])
            gain += share * self._our_turn(stage.next, depth - 2)
            self.line.take_back(stage)
            followed += share
        return gain / followed

    def _our_turn(self, stage: Stage, depth: int) -> float:
        """The worth of our best move at `stage`, or of the second if the app refuses that."""
        if not stage.playable.count:
            return 0.0
        if depth == 1:
            credit = CREDIT if self.line.grid.empty_count > 1 else 1.0
            return credit * (self._mean_longest(stage.playable, NO_MOVE, 0) - self.usual_length)
        self._choose_two(stage)
        first, second = self.first, self.second
        worth = self._net_margin(stage, first, depth)
        if second == NO_MOVE:
            return worth
        other = self._net_margin(stage, second, depth)
        chance = self._chance(first if worth >= other else second)
        return min(worth, other) + chance * abs(worth - other)

    def _choose_two(self, stage: Stage) -> None:
        """Set `first` and `second` to the two words of most worth at depth 2, at their places."""
        first = second = NO_MOVE
        best = bar = float(-NO_VALUE)
        weighed = 0
        for index in range(stage.playable.count):
            move = stage.playable.moves[index]
            at_most = length_of(move) - self._mean_longest(stage.moves, move, 0)
            if at_most - self._cost(move) <= bar:
                continue
            worth = self._net_margin(stage, move, 2)
            is_new = word_of(move) != word_of(first)
            if worth > best:
                if is_new:
                    second, bar = first, best
                first, best = move, worth
            elif worth > bar and is_new:
                second, bar = move, worth
            weighed += 1
            if weighed == CANDIDATES:
                break
        self.first, self.second = first, second

    def _net_margin(self, stage: Stage, move: int, depth: int) -> float:
        return self._margin(stage, move, depth, LATER_REPLIES) - self._cost(move)

    def _mean_longest(self, moves: MoveList, played: int, barred: int) -> float:
        """The mean length of the longest known word that `played` leaves, if not `barred`."""
        length, unknown, word = 0.0, 1.0, -1
        for index in range(moves.count):
            move = moves.moves[index]
            if word_of(move) == word or move & barred or _blocks(played, move):
                continue
            word = word_of(move)  # The places of one word stand together.
            length += unknown * self._chance(move) * length_of(move)
            unknown *= 1 - self._chance(move)
            if unknown < NEGLIGIBLE:
                return length / (1 - unknown)
        return length

    def _reply_chances(self, moves: MoveList, depth: int) -> int:
        """Fill `shares` with the chance that the opponent makes each move; return how many."""
        start, no_longer = 0, 1.0
        while start < moves.count and no_longer > NEGLIGIBLE:
            end, none_as_long, total = start, 1.0, 0.0
            length = length_of(moves.moves[start])
            while end < moves.count and length_of(moves.moves[end]) == length:
                chance = self._chance(moves.moves[end])
                if end == start or word_of(moves.moves[end]) != word_of(moves.moves[end - 1]):
                    none_as_long *= 1 - chance
                self.shares[depth][end] = chance
                total += chance
                end += 1
            for index in range(start, end):
                self.shares[depth][index] *= no_longer * (1 - none_as_long) / total
            start, no_longer = end, no_longer * none_as_long
        return start

    def _likeliest(self, depth: int, count: int) -> int:
        best = 0
        for index in range(1, count):
            if self.shares[depth][index] > self.shares[depth][best]:
                best = index
        return best

    def _play(self, stage: Stage, move: int) -> None:
        self.line.meter.charge(WORK_PER_MOVE)
        self.line.play(stage, move)
        self.line.longest_reply(stage)
        self.line.list_replies(stage, LISTED)

    def _chance(self, move: int) -> float:
        return self.chances[self.odds[word_of(move)]]

    def _cost(self, move: int) -> float:
        return self.costs[self.odds[word_of(move)]]


def _blocks(played: int, move: int) -> bool:
    return played != NO_MOVE and (
        cell_of(move) == cell_of(played) or word_of(move) == word_of(played)
    )
