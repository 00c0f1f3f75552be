"""Moves packed in integers, and sorted lists of them.

From the high bits down, a move holds how far its length falls short of the limit, the `THEIRS`
bit, its word, its cell and its letter. So ascending order is longest first, then commonest.
"""

from array import array

from solver.kernel.constants import NO_MOVE

FIRST_CAPACITY = 256


def pack(length: int, word: int, cell: int, letter: int) -> int:
    """A move as one integer. It has 6 bits for the letter, 7 for the cell and 26 for the word."""
    return (127 - length) << 40 | word << 13 | cell << 6 | letter


def length_of(move: int) -> int:
    """The points that `move` scores."""
    return 127 - (move >> 40)


def word_of(move: int) -> int:
    """The word that `move` spells."""
    return move >> 13 & 0x3FFFFFF


def cell_of(move: int) -> int:
    """The cell that `move` fills."""
    return move >> 6 & 0x7F


def letter_of(move: int) -> int:
    """The letter that `move` adds."""
    return move & 0x3F


def placing_of(move: int) -> int:
    """The cell and the letter of `move` together, as a number below 8192."""
    return move & 0x1FFF


class MoveList:
    """A list that grows as needed and keeps its memory when it is emptied."""

    def __init__(self) -> None:
        self.moves = array("q", bytes(8 * FIRST_CAPACITY))
        self.capacity = FIRST_CAPACITY
        self.count = 0

    def to_list(self) -> list[int]:
        """The packed moves."""
        return [self.moves[index] for index in range(self.count)]

    def add(self, move: int) -> None:
        """Append a move. The list is out of order, and may hold repeats, until `sort`."""
        if self.count == self.capacity:
            self.sort()  # A word can have a great many paths: repeats must not fill the memory.
            self.reserve(2 * self.count)
        self.moves[self.count] = move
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

    def merge(self, first: "MoveList", second: "MoveList", cell: int, word: int, most: int) -> None:
        """Become the first `most` moves of two sorted lists, less those in `cell` or of `word`."""
        most = min(most, first.count + second.count)
        self.count = 0
        self.reserve(most)
        count = left = right = 0
        while count < most:
            one = first.moves[left] if left < first.count else NO_MOVE
            other = second.moves[right] if right < second.count else NO_MOVE
            move = min(one, other)
            if move == NO_MOVE:
                break
            left += one == move
            right += other == move
            self.moves[count] = move
            count += (cell_of(move) != cell) & (word_of(move) != word)
        self.count = count

    def drop_words(self, dropped: bytearray) -> None:
        """Remove the moves whose word is flagged in `dropped`."""
        kept = 0
        for index in range(self.count):
            self.moves[kept] = self.moves[index]
            kept += not dropped[word_of(self.moves[index])]
        self.count = kept

    def select(self, source: "MoveList", barred: int) -> None:
        """Become the moves of `source` that lack the `barred` bit."""
        self.count = 0
        self.reserve(source.count)
        count = 0
        for index in range(source.count):
            self.moves[count] = source.moves[index]
            count += not source.moves[index] & barred
        self.count = count

    def best_remaining(self, cell: int, word: int, barred: int) -> int:
        """The best move, not `barred`, once `cell` is filled and `word` played; or `NO_MOVE`."""
        for index in range(self.count):
            move = self.moves[index]
            if cell_of(move) != cell and word_of(move) != word and not move & barred:
                return move
        return NO_MOVE
