"""Follows a game through a stream of pictures."""
