"""What kernel modules share that is never compiled. Each copies the numbers into C variables."""

NO_MOVE = 127 << 40  # A packed move of no length: it scores nothing and sorts after all others.
NO_VALUE = 30_000  # Beyond any margin.
NO_HINT = -1
ALL_MOVES = 0x7FFFFFFF


def carry_on(work: int) -> None:
    """The checkpoint of a job without limits. Only interpreted code lets Ctrl-C and threads in."""
