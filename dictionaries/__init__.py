"""The word data, the reader of users' word lists, and the cache of compiled dictionaries."""

from dictionaries.loader import load_dictionary

__all__ = ["load_dictionary"]
