"""One game: its moves, its players and its score."""
