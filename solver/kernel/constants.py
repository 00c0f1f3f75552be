"""Numbers that several kernel modules share. Each copies them into C variables on import."""

NO_MOVE = 127 << 40  # A packed move of no length: it scores nothing and sorts after all others.
NO_VALUE = 30_000  # Beyond any margin.
NO_HINT = -1
ALL_MOVES = 0x7FFFFFFF
