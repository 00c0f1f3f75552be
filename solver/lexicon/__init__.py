"""The words that may be played, compiled for the search."""
