"""The first stage: where the board is, and how many cells it has."""
