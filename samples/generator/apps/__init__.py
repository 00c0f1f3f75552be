"""Screens of imaginary apps."""
