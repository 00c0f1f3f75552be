"""A line of play that is made and taken back move by move, with the moves open at each stage.

The moves after a move are those before it, less the ones in its cell or of its word, plus the
*fresh* ones, which use its letter. Only the fresh ones need a walk in the tries.
"""

from solver.kernel.constants import ALL_MOVES, NO_MOVE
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


class Ply:
    """One stage of the line. Stages are chained once and for all, so their lists are reused."""

    def __init__(self, following: "Ply | None") -> None:
        self.next: Ply = following or self
        self.moves = MoveList()
        self.played = NO_MOVE  # The move that leads to the next stage.
        self.board_key = 0
        self.key = 0  # Of the board together with the words played.


class Game:
    """The line of play from the position on the finder's grid, which is the `root`."""

    def __init__(self, finder: Finder, moves: MoveList, word_count: int, cache_bits: int) -> None:
        """`moves` are those that both sides may go on to play; the root may try any other."""
        self.finder = finder
        self.grid = finder.grid
        self.meter = finder.meter
        self.cache = MoveCache(cache_bits)
        self.is_played = bytearray(word_count)
        self.fresh = MoveList()
        self.root = Ply(None)
        for _ in range(self.grid.empty_count):
            self.root = Ply(self.root)
        self.root.moves = moves

    def play(self, ply: Ply, move: int) -> None:
        """Make `move` at the last stage of the line. This leaves `ply.next.moves` unlisted."""
        self.grid.put(cell_of(move), letter_of(move))
        self.is_played[word_of(move)] = True
        ply.played = move
        placing_key = _scramble(placing_of(move))
        ply.next.board_key = ply.board_key ^ placing_key
        ply.next.key = ply.key ^ placing_key ^ _scramble(move - placing_of(move))

    def take_back(self, ply: Ply) -> None:
        """Undo the last move of the line, which was made at `ply`."""
        self.grid.erase(cell_of(ply.played))
        self.is_played[word_of(ply.played)] = False

    def longest_reply(self, ply: Ply) -> int:
        """Find the `fresh` replies to the move made at `ply`; return the longest of all replies."""
        cell = cell_of(ply.played)
        key = ply.next.board_key ^ cell
        if not self.cache.fetch(key, self.fresh):
            self.finder.moves_through(cell, self.fresh)
            self.cache.store(key, self.fresh)
        self.meter.charge(WORK_PER_LOOK_UP + self.fresh.count // MOVES_PER_WORK)
        self.fresh.drop_words(self.is_played)
        return min(ply.moves.survivor(cell, word_of(ply.played)), self.best_fresh())

    def list_replies(self, ply: Ply, most: int) -> None:
        """Straight after `longest_reply`, fill `ply.next.moves` with the `most` longest replies."""
        replies = ply.next.moves
        replies.merge(ply.moves, self.fresh, cell_of(ply.played), word_of(ply.played), most)
        self.meter.charge(replies.count // MOVES_PER_WORK)

    def best_fresh(self) -> int:
        """The longest fresh move among the replies last looked for, or `NO_MOVE`."""
        return self.fresh.moves[0] if self.fresh.count else NO_MOVE

    def perft(self, ply: Ply, depth: int) -> int:
        """The number of sequences of `depth` moves, at least 1, from the last stage of the line."""
        if depth == 1:
            return ply.moves.count
        total = 0
        for index in range(ply.moves.count):
            self.play(ply, ply.moves.moves[index])
            self.longest_reply(ply)
            self.list_replies(ply, ALL_MOVES)
            total += self.perft(ply.next, depth - 1)
            self.take_back(ply)
        return total
