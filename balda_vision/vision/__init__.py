"""From pixels to a board: find the lattice, cut the cells, read the letters."""
