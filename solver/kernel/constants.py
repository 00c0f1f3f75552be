"""What kernel modules share that is never compiled. Each copies the numbers into C variables."""

NO_MOVE = 127 << 40  # A packed move of no length: it scores nothing and sorts after all others.
THEIRS = 1 << 39  # In a packed move: only the opponent is expected to play its word.
NO_VALUE = 30_000  # Beyond any margin.
NO_HINT = -1
ALL_MOVES = 0x7FFFFFFF

# The parts of a trie's node, which `solver.lexicon.trie` describes.
END = 33  # The number that follows the letters'.
LINK_BIT = 1 << END
LETTER_BITS = LINK_BIT - 1
FIRST_SHIFT = END + 1


def carry_on(work: int) -> None:
    """The checkpoint of a job without limits. Only interpreted code lets Ctrl-C and threads in."""
