"""What the player may choose from: a board with its rules, and the options that they leave."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board, Cell
from solver.bridge import new_finder, too_many_paths
from solver.kernel.finder import Finder
from solver.kernel.moves import cell_of, length_of, letter_of, word_of
from solver.kernel.variation import Variation
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.move import Move
from solver.rules import trace

_TIERS = tuple(Tier)


class Option(NamedTuple):
    """A legal move in the kernel's numbers. Options sort longest first, then commonest first."""

    cost: int
    grade: int
    packed: int
    word: int
    maybe_played: bool

    @property
    def length(self) -> int:
        """The points that the move scores."""
        return -self.cost


@dataclass(frozen=True)
class Choices:
    """`played` words cannot be played; `maybe_played` ones can, at a risk."""

    board: Board
    dictionary: Dictionary
    vocabulary: Vocabulary
    diagonal: bool
    played: tuple[str, ...]
    maybe_played: Collection[str] = ()
    avoid: Collection[Cell] = ()

    @cached_property
    def options(self) -> list[Option]:
        """Every legal move, longest first, then commonest."""
        moves = self._finder(self.played).all_moves().to_list()
        grades, risky = self.dictionary.grades(), set(self.dictionary.numbers(self.maybe_played))
        return sorted(
            Option(-length_of(move), grades[word], move, word, word in risky)
            for move, word in zip(moves, map(word_of, moves), strict=True)
        )

    @cached_property
    def safe_options(self) -> list[Option]:
        """The options that can be played without touching a cell to avoid."""
        if not self.avoid:
            return self.options
        safe = set(self._finder(self.played, self.avoid).all_moves().to_list())
        return [option for option in self.options if option.packed in safe]

    def new_variation(self, cache_bits: int) -> Variation:
        """The game from here on, in which neither side counts on a maybe-played word."""
        finder = self._finder((*self.played, *self.maybe_played))
        return Variation(finder, finder.all_moves(), len(self.dictionary), cache_bits)

    def move(self, option: Option) -> Move:
        """`option` spelled out, along a path that keeps off the cells to avoid if one does."""
        word, letter = self.dictionary.word(option.word), ALPHABET[letter_of(option.packed)]
        cell = divmod(cell_of(option.packed), self.board.size)
        board = clear = self.board.with_letter(cell, letter)
        for doubtful in self.avoid:
            clear = clear.with_letter(doubtful, EMPTY)
        path = trace(clear, word, self.diagonal, cell) or trace(board, word, self.diagonal, cell)
        if path is None:
            raise too_many_paths()
        return Move(word, letter, cell, path, len(word), _TIERS[option.grade], option.maybe_played)

    def _finder(self, unplayable: Collection[str], avoid: Collection[Cell] = ()) -> Finder:
        playable = self.dictionary.playable(self.vocabulary, unplayable)
        return new_finder(self.board, self.dictionary, self.diagonal, playable, avoid)
