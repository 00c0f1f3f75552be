"""The player's turn: a board with its rules, and the options that they leave."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property

from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board, Cell
from solver.bridge import new_finder
from solver.kernel.finder import Finder
from solver.kernel.game import Game
from solver.kernel.moves import cell_of, letter_of
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.move import Move
from solver.rules import trace
from solver.search.candidates import Option, list_options

_TIERS = tuple(Tier)


@dataclass(frozen=True)
class Turn:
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
        return list_options(moves, self.dictionary, set(self.dictionary.numbers(self.maybe_played)))

    @cached_property
    def safe_options(self) -> list[Option]:
        """The options that can be played without touching a cell to avoid."""
        if not self.avoid:
            return self.options
        safe = set(self._finder(self.played, self.avoid).all_moves().to_list())
        return [option for option in self.options if option.packed in safe]

    def new_game(self, cache_bits: int) -> Game:
        """The game from here on, in which neither side counts on a maybe-played word."""
        finder = self._finder((*self.played, *self.maybe_played))
        return Game(finder, finder.all_moves(), len(self.dictionary), cache_bits)

    def move(self, option: Option) -> Move:
        """`option` spelled out, along a path that keeps off the cells to avoid if one does."""
        word, letter = self.dictionary.word(option.word), ALPHABET[letter_of(option.packed)]
        cell = divmod(cell_of(option.packed), self.board.size)
        board = clear = self.board.with_letter(cell, letter)
        for doubtful in self.avoid:
            clear = clear.with_letter(doubtful, EMPTY)
        path = trace(clear, word, self.diagonal, cell) or trace(board, word, self.diagonal, cell)
        assert path, "the kernel found this move along some path"
        return Move(word, letter, cell, path, len(word), _TIERS[option.grade], option.maybe_played)

    def _finder(self, unplayable: Collection[str], avoid: Collection[Cell] = ()) -> Finder:
        playable = self.dictionary.playable(self.vocabulary, unplayable)
        return new_finder(self.board, self.dictionary, self.diagonal, playable, avoid)
