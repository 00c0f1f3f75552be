"""From a board to its best moves. `analysis` is the way in."""
