"""The two hash tables of a search. Both forget old entries rather than grow."""

from mmap import mmap

from solver.kernel.constants import NO_HINT, NO_VALUE
from solver.kernel.moves import MoveList

MOVES_PER_SLOT = 16


def _zeros(count: int) -> memoryview:
    """So many 64-bit numbers, which take no memory until they are written to."""
    return memoryview(mmap(-1, 8 * count)).cast("q")


class Transpositions:
    """What is known of positions already searched: bounds on the value, and the best move.

    Bounds hold only for the width of search that found them; the move is a good hint for any.
    `look_up` leaves its answer in `lower`, `upper` and `hint`.
    """

    def __init__(self, bits: int) -> None:
        self.mask = (1 << bits) - 1
        self.entries = _zeros(2 << bits)  # For each slot a key, then all the rest packed.
        self.lower = -NO_VALUE
        self.upper = NO_VALUE
        self.hint = NO_HINT

    def look_up(self, key: int, width: int) -> None:
        """Fetch what is known under `key`, which may be nothing."""
        slot = 2 * (key & self.mask)
        self.lower = -NO_VALUE
        self.upper = NO_VALUE
        self.hint = NO_HINT
        if self.entries[slot] == key:
            packed = self.entries[slot + 1]
            self.hint = packed >> 40
            if packed >> 32 & 0xFF == width:
                self.upper = (packed >> 16 & 0xFFFF) - NO_VALUE
                self.lower = (packed & 0xFFFF) - NO_VALUE

    def store(self, key: int, width: int, lower: int, upper: int, hint: int) -> None:
        """Remember that the value lies within these bounds, and the index of the best move."""
        slot = 2 * (key & self.mask)
        self.entries[slot] = key
        self.entries[slot + 1] = (
            hint << 40 | width << 32 | (upper + NO_VALUE) << 16 | (lower + NO_VALUE)
        )


class MoveCache:
    """Move lists by key, in a ring. It spares the trie walk for a board that was seen before."""

    def __init__(self, bits: int) -> None:
        self.mask = (1 << bits) - 1
        self.entries = _zeros(3 << bits)  # For each slot a key, a start in the ring and a count.
        self.ring_size = MOVES_PER_SLOT << bits
        self.ring = _zeros(self.ring_size)
        self.written = 0

    def fetch(self, key: int, found: MoveList) -> bool:
        """Fill `found` with the list under `key`, if that is still there."""
        slot = 3 * (key & self.mask)
        start = self.entries[slot + 1]
        if self.entries[slot] != key or self.written - start > self.ring_size:
            return False
        count = self.entries[slot + 2]
        found.reserve(count)
        found.count = count
        for index in range(count):
            found.moves[index] = self.ring[(start + index) & (self.ring_size - 1)]
        return True

    def store(self, key: int, found: MoveList) -> None:
        """Keep a copy of `found` under `key`."""
        slot = 3 * (key & self.mask)
        self.entries[slot] = key
        self.entries[slot + 1] = self.written
        self.entries[slot + 2] = found.count
        for index in range(found.count):
            self.ring[(self.written + index) & (self.ring_size - 1)] = found.moves[index]
        self.written += found.count
