"""Builds the word data in `dictionaries/data/` from its sources."""
