"""Reads a Balda board from a screenshot or a photo and shows the move that wins.

The names in `__all__` are the public API. Each is imported on first use, so that the command
starts quickly and typed boards never load OpenCV.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from balda_vision.api import perft, read_board, suggest
    from balda_vision.errors import NoBoardError, ToolError
    from dictionaries import load_dictionary
    from solver.board import Board
    from solver.errors import BaldaError, InputError

__version__ = "1.0.0"
__all__ = [
    "BaldaError",
    "Board",
    "InputError",
    "NoBoardError",
    "ToolError",
    "load_dictionary",
    "perft",
    "read_board",
    "suggest",
]

_HOMES = {
    "BaldaError": "solver.errors",
    "Board": "solver.board",
    "InputError": "solver.errors",
    "NoBoardError": "balda_vision.errors",
    "ToolError": "balda_vision.errors",
    "load_dictionary": "dictionaries",
    "perft": "balda_vision.api",
    "read_board": "balda_vision.api",
    "suggest": "balda_vision.api",
}

if not TYPE_CHECKING:  # A type checker would otherwise accept any misspelt name.

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(_HOMES[name]), name)

    def __dir__() -> list[str]:
        return [*__all__, "__version__"]
