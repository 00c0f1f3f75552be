"""Guesses which moves are best, so that the search tries those first, or only those."""

from solver.kernel.constants import NO_MOVE
from solver.kernel.moves import MoveList, cell_of, length_of, placing_of, word_of
from solver.kernel.variation import Stage, Variation

# These three are also the sizes of the arrays in ordering.pxd.
MAX_DEPTH = 82
POOL = 32
PLACINGS = 8192

POINT_MERIT = 3
REPLY_MERIT = 2  # For each point of a reply, which is less sure than a point in hand.
KILLER_MERIT = 2
HINT_MERIT = 1000
REPEAT_MERIT = -500
TAKEN = -2000


class Ordering:
    """Orders the `POOL` longest moves of one position at each depth; the rest stay as they are.

    A move's merit is its length less that of the likely reply: the longest word that it leaves
    standing, or the one that the same letter in the same cell opened when it was last tried.
    """

    def __init__(self, line: Variation) -> None:
        self.line = line
        self.opened = [[NO_MOVE] * PLACINGS for _ in range(2)]  # For each side.
        self.killers = [NO_MOVE for _ in range(MAX_DEPTH)]
        self.merits = [[0] * POOL for _ in range(MAX_DEPTH)]
        self.last_seen = [0 for _ in range(PLACINGS)]
        self.visit = 0

    def rate(self, stage: Stage, depth: int, hint: int) -> None:
        """Prepare to `pick` at `stage`, where the move at index `hint` did best before."""
        moves = stage.playable
        self.visit += 1
        for index in range(min(moves.count, POOL)):
            move = moves.moves[index]
            merit = POINT_MERIT * length_of(move) - REPLY_MERIT * self._likely_reply(stage, move)
            if index == hint:
                merit = HINT_MERIT
            elif self.last_seen[placing_of(move)] == self.visit:
                merit += REPEAT_MERIT  # A longer word leads to the same board.
            elif move == self.killers[depth]:
                merit += KILLER_MERIT
            self.last_seen[placing_of(move)] = self.visit
            self.merits[depth][index] = merit

    def pick(self, moves: MoveList, depth: int, turn: int) -> int:
        """The index of the move to try when `turn` moves have been tried."""
        if turn >= POOL:
            return turn
        best = 0
        for index in range(1, min(moves.count, POOL)):
            if self.merits[depth][index] > self.merits[depth][best]:
                best = index
        self.merits[depth][best] = TAKEN
        return best

    def note_opening(self, stage: Stage) -> None:
        """Remember the best fresh reply to the move at `stage`, which was just looked for."""
        self.opened[stage.barred != 0][placing_of(stage.played)] = self.line.best_fresh

    def note_best(self, move: int, depth: int) -> None:
        """Remember a move that did well: it often does in the positions next door."""
        self.killers[depth] = move

    def _likely_reply(self, stage: Stage, move: int) -> int:
        reply = stage.moves.best_remaining(cell_of(move), word_of(move), stage.next.barred)
        opened = self.opened[stage.barred != 0][placing_of(move)]
        if opened < reply and not (
            self.line.grid.letters[cell_of(opened)] or self.line.is_played[word_of(opened)]
        ):
            reply = opened
        return length_of(reply)
