"""The command line: `app` picks one of `commands`, and `terminal` prints the results."""

from balda_vision.cli.app import main

__all__ = ["main"]
