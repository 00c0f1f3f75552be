"""Boards and words as people type them."""
