"""Looks ahead where nobody knows which words the app has: averages over the chances of each.

The opponent is taken to play one of the longest words that their app knows. We try our moves best
first, until the app takes one. The *worth* of a move is its margin less its word's *toll*,
which stands for the refusals that it risks.

Depths here are odd, or 2. The last move of an odd depth is ours, and is not made: the words that
are left for it earn a credit, as far as they are longer than those that we have now.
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
CREDIT = 0.4  # For each letter of a word that is left for us, which may yet have its price.
WORK_PER_MOVE = 60


class Forecast:
    """Values the moves at the root of `line`, whose words' `odds` index `chances` and `tolls`.

    An exception from the line's meter leaves moves made, so the line is of no use after one.
    """

    def __init__(
        self, line: Variation, odds: bytes, chances: Sequence[float], tolls: Sequence[float]
    ) -> None:
        self.line = line
        self.odds = odds
        self.chances = array("d", chances)
        self.tolls = array("d", tolls)
        self.shares = [[0.0] * LISTED for _ in range(MAX_DEPTH)]
        self.usual_length = self._longest(self.line.root.moves, NO_MOVE, self.line.root.barred)
        self.first = self.second = self.reply = NO_MOVE

    def margin(self, move: int, depth: int) -> float:
        """What `move` at the root comes to on average. The likeliest reply is left in `reply`."""
        return self._margin(self.line.root, move, depth, FIRST_REPLIES)

    def at_most(self, move: int) -> float:
        """A quick upper bound on the margin of `move` at the root, at depth 2."""
        return length_of(move) - self._longest(self.line.root.moves, move, 0)

    def _margin(self, stage: Stage, move: int, depth: int, replies: int) -> float:
        self._play(stage, move)
        margin = length_of(move) - self._longest(stage.next.moves, NO_MOVE, 0)
        count = self._share_out(stage.next.moves, depth)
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
            return credit * (self._longest(stage.playable, NO_MOVE, 0) - self.usual_length)
        self._pick_two(stage)
        first, second = self.first, self.second
        worth = self._worth(stage, first, depth)
        if second == NO_MOVE:
            return worth
        other = self._worth(stage, second, depth)
        chance = self._chance(first if worth >= other else second)
        return min(worth, other) + chance * abs(worth - other)

    def _pick_two(self, stage: Stage) -> None:
        """Set `first` and `second` to the two words of most worth at depth 2, at their places."""
        first = second = NO_MOVE
        best = bar = float(-NO_VALUE)
        weighed = 0
        for index in range(stage.playable.count):
            move = stage.playable.moves[index]
            at_most = length_of(move) - self._longest(stage.moves, move, 0)
            if at_most - self._toll(move) <= bar:
                continue
            worth = self._worth(stage, move, 2)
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

    def _worth(self, stage: Stage, move: int, depth: int) -> float:
        return self._margin(stage, move, depth, LATER_REPLIES) - self._toll(move)

    def _longest(self, moves: MoveList, played: int, barred: int) -> float:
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

    def _share_out(self, moves: MoveList, depth: int) -> int:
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

    def _toll(self, move: int) -> float:
        return self.tolls[self.odds[word_of(move)]]


def _blocks(played: int, move: int) -> bool:
    return played != NO_MOVE and (
        cell_of(move) == cell_of(played) or word_of(move) == word_of(played)
    )
