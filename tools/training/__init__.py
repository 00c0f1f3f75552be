"""Trains the two networks of the built-in reader. See docs/reading.md."""
