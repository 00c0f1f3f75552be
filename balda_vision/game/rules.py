"""The rules that a game is played by, and the error for a move that breaks them."""

from dataclasses import dataclass

from solver.board import Cell
from solver.errors import InputError, Message
from solver.lexicon.dictionary import Dictionary

Cells = frozenset[Cell]
Score = tuple[int, int]

PASSES_TO_END = 2


@dataclass(frozen=True)
class Rules:
    """Which words there are, and whether their paths may step diagonally."""

    dictionary: Dictionary
    diagonal: bool = False


class MoveError(InputError):
    """An event that cannot be so. `cell` is the place at fault, if there is one."""

    code: str | None = None

    def __init__(
        self, message: str | Message, /, *, cell: Cell | None = None, **values: object
    ) -> None:
        super().__init__(message, **values)
        self.cell = cell


class AlreadyPlayedError(MoveError):
    """The move repeats a word."""

    code = "already-played"

    def __init__(self, word: str, cell: Cell | None = None) -> None:
        text = Message("{word} was already played. Give another word.", word=word)
        super().__init__(text, cell=cell)
