"""Reads a Balda board from a screenshot or a photo and shows the move that wins."""
