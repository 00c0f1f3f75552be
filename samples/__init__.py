"""Labelled pictures that the project draws itself, and the seeded generator that draws them."""
