"""Moves packed in integers, and sorted lists of them.

From the high bits down, a move holds how far its length falls short of the limit, its word, its
cell and its letter. So in ascending order the longest come first, and then the commonest.
"""

from array import array

LETTER_BITS = 5
CELL_BITS = 7
WORD_BITS = 28
LENGTH_LIMIT = 127

WORD_SHIFT = LETTER_BITS + CELL_BITS
LENGTH_SHIFT = WORD_SHIFT + WORD_BITS
FIRST_CAPACITY = 256


def unpack(move: int) -> tuple[int, int, int, int]:
    """A move's length, word, cell and letter."""
    return _length(move), _word(move), _cell(move), _letter(move)


def _length(move: int) -> int:
    return LENGTH_LIMIT - (move >> LENGTH_SHIFT)


def _word(move: int) -> int:
    return (move >> WORD_SHIFT) & ((1 << WORD_BITS) - 1)


def _cell(move: int) -> int:
    return (move >> LETTER_BITS) & ((1 << CELL_BITS) - 1)


def _letter(move: int) -> int:
    return move & ((1 << LETTER_BITS) - 1)


class MoveList:
    """A list that grows as needed and keeps its memory when it is emptied."""

    def __init__(self) -> None:
        self.moves = array("q", bytes(8 * FIRST_CAPACITY))
        self.capacity = FIRST_CAPACITY
        self.count = 0

    def to_list(self) -> list[int]:
        """The packed moves."""
        return [self.moves[index] for index in range(self.count)]

    def length(self, index: int) -> int:
        """The points for the move at `index`."""
        return _length(self.moves[index])

    def word(self, index: int) -> int:
        """The word of the move at `index`."""
        return _word(self.moves[index])

    def cell(self, index: int) -> int:
        """The cell that the move at `index` fills."""
        return _cell(self.moves[index])

    def letter(self, index: int) -> int:
        """The letter that the move at `index` adds."""
        return _letter(self.moves[index])

    def add(self, length: int, word: int, cell: int, letter: int) -> None:
        """Append a move. The list is out of order, and may hold repeats, until `sort`."""
        if self.count == self.capacity:
            self.sort()  # A word can have a great many paths: repeats must not fill the memory.
            self.reserve(2 * self.count)
        self.moves[self.count] = (
            (LENGTH_LIMIT - length) << LENGTH_SHIFT
            | word << WORD_SHIFT
            | cell << LETTER_BITS
            | letter
        )
        self.count += 1

    def reserve(self, capacity: int) -> None:
        """Make room for so many moves."""
        if capacity > self.capacity:
            moves = self.to_list()
            self.capacity = 2 * capacity
            self.moves = array("q", moves + [0] * (self.capacity - self.count))

    def sort(self) -> None:
        """Put the moves in order (by Shell's method, as most lists are short) and drop repeats."""
        gap = 1
        while 9 * gap < self.count:
            gap = 3 * gap + 1
        while gap:
            for index in range(gap, self.count):
                move = self.moves[index]
                place = index
                while place >= gap and self.moves[place - gap] > move:
                    self.moves[place] = self.moves[place - gap]
                    place -= gap
                self.moves[place] = move
            gap //= 3
        kept = min(self.count, 1)
        for index in range(1, self.count):
            self.moves[kept] = self.moves[index]
            kept += self.moves[kept] != self.moves[kept - 1]
        self.count = kept
