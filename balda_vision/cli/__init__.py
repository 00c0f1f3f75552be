"""The command line. Each command is the function `command` of a module in this package."""

from balda_vision.cli.app import main

__all__ = ["main"]
