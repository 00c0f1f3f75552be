"""A line of play that is made and taken back move by move, with the moves open at each stage.

The moves after a move are those before it, less the ones in its cell or of its word, plus the
*fresh* ones, which use its letter. Only the fresh ones need a walk in the tries.
"""

from solver.kernel.constants import ALL_MOVES, NO_MOVE, THEIRS
from solver.kernel.finder import Finder
from solver.kernel.hashing import MoveCache
from solver.kernel.moves import MoveList, cell_of, letter_of, placing_of, word_of

WORK_PER_LOOK_UP = 4
MOVES_PER_WORK = 8
LOW_64_BITS = 0xFFFFFFFFFFFFFFFF
MULTIPLIER = 0xBF58476D1CE4E5B9


def _scramble(number: int) -> int:
    """A 63-bit key that looks random. The key of a set is the exclusive or of its members' keys."""
    number = ((number + 1) * MULTIPLIER) & LOW_64_BITS
    number = ((number ^ number >> 29) * MULTIPLIER) & LOW_64_BITS
    return (number ^ number >> 32) >> 1


class Stage:
    """One stage of the line. Stages are chained once and for all, so their lists are reused."""

    def __init__(self, following: "Stage | None", ours: bool) -> None:
        self.next: Stage = following or self
        self.barred = THEIRS if ours else 0  # The bit of the moves that this side does not play.
        self.moves = MoveList()
        self.playable = MoveList() if ours else self.moves
        self.played = NO_MOVE  # The move that leads to the next stage.
        self.board_key = 0
        self.key = 0  # Of the board together with the words played.


class Variation:
    """The line of play from the position on the finder's grid, which is the `root`."""

    def __init__(self, finder: Finder, moves: MoveList, word_count: int, cache_bits: int) -> None:
        """`moves` are those that either side may go on to play; the root may try any other."""
        self.finder = finder
        self.grid = finder.grid
        self.meter = finder.meter
        self.cache = MoveCache(cache_bits)
        self.is_played = bytearray(word_count)
        self.fresh = MoveList()
        self.best_fresh = NO_MOVE
        self.root = Stage(None, self.grid.empty_count % 2 == 0)
        for _ in range(self.grid.empty_count):
            self.root = Stage(self.root, not self.root.barred)
        self.root.moves = moves

    def play(self, stage: Stage, move: int) -> None:
        """Make `move` at the last stage of the line. This leaves `stage.next.moves` unlisted."""
        self.grid.put(cell_of(move), letter_of(move))
        self.is_played[word_of(move)] = True
        stage.played = move
        placing_key = _scramble(placing_of(move))
        stage.next.board_key = stage.board_key ^ placing_key
        stage.next.key = stage.key ^ placing_key ^ _scramble(move - placing_of(move))

    def take_back(self, stage: Stage) -> None:
        """Undo the last move of the line, which was made at `stage`."""
        self.grid.erase(cell_of(stage.played))
        self.is_played[word_of(stage.played)] = False

    def longest_reply(self, stage: Stage) -> int:
        """Find the `fresh` replies to the move at `stage`; return the longest of all replies."""
        cell = cell_of(stage.played)
        key = stage.next.board_key ^ cell
        if not self.cache.fetch(key, self.fresh):
            self.finder.moves_through(cell, self.fresh)
            self.cache.store(key, self.fresh)
        self.meter.charge(WORK_PER_LOOK_UP + self.fresh.count // MOVES_PER_WORK)
        self.fresh.drop_words(self.is_played)
        standing = stage.moves.best_remaining(cell, word_of(stage.played), stage.next.barred)
        self.best_fresh = self.fresh.best_remaining(-1, -1, stage.next.barred)
        return min(standing, self.best_fresh)

    def list_replies(self, stage: Stage, most: int) -> None:
        """Straight after `longest_reply`, fill `stage.next.moves` with the `most` longest."""
        replies = stage.next.moves
        replies.merge(stage.moves, self.fresh, cell_of(stage.played), word_of(stage.played), most)
        if stage.next.barred:
            stage.next.playable.select(replies, stage.next.barred)
        self.meter.charge(replies.count // MOVES_PER_WORK)

    def perft(self, stage: Stage, depth: int) -> int:
        """The number of sequences of `depth` moves, at least 1, from the last stage of the line."""
        if depth == 1:
            return stage.moves.count
        total = 0
        for index in range(stage.moves.count):
            self.play(stage, stage.moves.moves[index])
            self.longest_reply(stage)
            self.list_replies(stage, ALL_MOVES)
            total += self.perft(stage.next, depth - 1)
            self.take_back(stage)
        return total
