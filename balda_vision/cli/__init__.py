"""The command line: `app` picks one of `commands`, and `terminal` shows what comes of it."""

from balda_vision.cli.app import main

__all__ = ["main"]
