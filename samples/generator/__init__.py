"""Draws labelled pictures from seeds."""
