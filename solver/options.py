"""The moves open to the player, in a form light enough to list tens of thousands of them."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board, Cell
from solver.dictionary import Dictionary, Tier
from solver.kernel.moves import unpack
from solver.move import Move
from solver.rules import trace


class Option(NamedTuple):
    """A legal move in the kernel's numbers. Options sort longest first, then commonest first."""

    cost: int
    grade: int
    word: int
    cell: int
    letter: int
    maybe_played: bool
    packed: int

    @property
    def length(self) -> int:
        """The points that the move scores."""
        return -self.cost


def list_options(
    moves: Iterable[int], dictionary: Dictionary, maybe_played: Collection[int]
) -> list[Option]:
    """The kernel's packed moves as sorted options."""
    grades = dictionary.grades()
    options = []
    for move in moves:
        length, word, cell, letter = unpack(move)
        options.append(
            Option(-length, grades[word], word, cell, letter, word in maybe_played, move)
        )
    return sorted(options)


def each_word_once(options: Iterable[Option]) -> Iterator[Option]:
    """The first option for each word."""
    seen = set()
    for option in options:
        if option.word not in seen:
            seen.add(option.word)
            yield option


class Speller:
    """Turns options into moves, with words and paths."""

    def __init__(self, board: Board, dictionary: Dictionary, diagonal: bool) -> None:
        self._board = board
        self._dictionary = dictionary
        self._diagonal = diagonal

    def move(self, option: Option, avoid: Collection[Cell] = ()) -> Move:
        """The move for `option`, along a path that keeps off the cells to `avoid` if one does."""
        word, letter = self._dictionary.word(option.word), ALPHABET[option.letter]
        cell = divmod(option.cell, self._board.size)
        board = self._board.with_letter(cell, letter)
        clear = board
        for other in avoid:
            clear = clear.with_letter(other, EMPTY)
        path = trace(clear, word, self._diagonal, cell) or trace(board, word, self._diagonal, cell)
        assert path, "the kernel found this move along some path"
        tier = tuple(Tier)[option.grade]
        return Move(word, letter, cell, path, option.length, tier, option.maybe_played)
