"""Finds the words that pass through one cell, by walking the board and the tries in step.

`solver.lexicon.trie` describes the tries. The cell where a walk starts is its *anchor*.
"""

from solver.kernel.constants import FIRST_SHIFT, LETTER_BITS, LINK_BIT, THEIRS
from solver.kernel.grid import Grid
from solver.kernel.meter import Meter
from solver.kernel.moves import MoveList, pack

NOWHERE = -1
STEPS_PER_CHARGE = 4096


def count_bits(bits: int) -> int:
    """As `int.bit_count` for a set of letters, which Cython would call through a Python object."""
    last = bits >> 32  # The masks below take in 32 letters. A wider one would be a Python object.
    bits -= (bits >> 1) & 0x55555555
    bits = (bits & 0x33333333) + ((bits >> 2) & 0x33333333)
    bits = (bits + (bits >> 4)) & 0x0F0F0F0F
    return (((bits * 0x01010101) >> 24) & 0xFF) + last


class Walker:
    """Walks one lexicon, whose words are numbered from `first_word`, for the `playable` ones.

    A word is flagged there with 1, or with 2 if its moves are to carry the `THEIRS` bit.
    """

    def __init__(
        self,
        grid: Grid,
        meter: Meter,
        nodes: memoryview,
        backward_root: int,
        first_word: int,
        playable: bytes | bytearray,
    ) -> None:
        self.grid = grid
        self.meter = meter
        self.nodes = nodes
        self.backward_root = backward_root
        self.first_word = first_word
        self.playable = playable
        self.found = MoveList()
        self.anchor = NOWHERE
        self.new_cell = NOWHERE  # Where this path has its new letter, once it has one.
        self.new_bit = 0
        self.steps = 0

    def walk(self, anchor: int, add_letter: bool, found: MoveList) -> None:
        """Add to `found` the moves whose path crosses `anchor`, be it filled or empty.

        Without `add_letter`, find the words that are there already, as moves in the anchor.
        """
        self.found = found
        self.anchor = anchor
        bit = self.grid.letters[anchor]
        self.new_cell = NOWHERE if add_letter else anchor
        self.new_bit = bit
        if not bit:
            self._try_letters(anchor, self.backward_root, 0)
        elif bit & self.nodes[self.backward_root]:
            self._step(anchor, self.backward_root, 0)
        self._charge()

    def _step(self, cell: int, node: int, length: int) -> None:
        """Go from `node` through the letter in `cell`, which is hidden so as not to be reused."""
        bit = self.grid.letters[cell]
        earlier_children = count_bits(self.nodes[node] & (bit - 1))
        self.grid.letters[cell] = 0
        try:
            self._visit(cell, (self.nodes[node] >> FIRST_SHIFT) + earlier_children, length + 1)
        finally:
            self.grid.letters[cell] = bit

    def _visit(self, cell: int, node: int, length: int) -> None:
        """Go on in every way from a path of `length` letters that has reached `cell` and `node`."""
        self.steps += 1
        if self.steps >= STEPS_PER_CHARGE:
            self._charge()
        mask = self.nodes[node]
        if mask & LINK_BIT:
            link = self.nodes[(mask >> FIRST_SHIFT) - 1] >> FIRST_SHIFT
            if node > self.backward_root:  # At the word's beginning: turn, and read forward.
                self._visit(self.anchor, link, length)
            elif self.new_cell != NOWHERE:
                self._record(self.first_word + link, length)
        mask &= LETTER_BITS
        filled = self.grid.filled_degree[cell]
        if mask & self.grid.letters_around[cell]:
            for index in range(filled):
                neighbour = self.grid.neighbours[cell][index]
                if mask & self.grid.letters[neighbour]:
                    self._step(neighbour, node, length)
        if self.new_cell == NOWHERE and mask:
            for index in range(filled, self.grid.degree[cell]):
                self._try_letters(self.grid.neighbours[cell][index], node, length)

    def _try_letters(self, cell: int, node: int, length: int) -> None:
        """Write in the empty `cell` each letter that can follow `node`."""
        self.new_cell = cell
        onward = self.grid.letters_around[cell] | LINK_BIT
        untried = self.nodes[node] & LETTER_BITS
        child = self.nodes[node] >> FIRST_SHIFT
        while untried:
            rest = untried & (untried - 1)
            # Most letters end nothing and lead nowhere, and are not worth a visit.
            if self.nodes[child] & onward:
                self.new_bit = untried - rest
                self._visit(cell, child, length + 1)
            untried = rest
            child += 1
        self.new_cell = NOWHERE

    def _record(self, word: int, length: int) -> None:
        if self.playable[word]:
            move = pack(length, word, self.new_cell, count_bits(self.new_bit - 1))
            self.found.add(move | THEIRS * (self.playable[word] - 1))

    def _charge(self) -> None:
        steps = self.steps
        self.steps = 0
        self.meter.charge(steps)
