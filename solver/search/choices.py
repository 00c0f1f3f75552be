"""What the player may choose from: a board with its rules, and the options that they leave."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.alphabet import EMPTY, LETTERS
from solver.board import Board, Cell
from solver.bridge import new_finder, too_many_paths
from solver.kernel.finder import Finder
from solver.kernel.forecast import Forecast
from solver.kernel.moves import cell_of, length_of, letter_of, word_of
from solver.kernel.variation import Variation
from solver.lexicon.dictionary import Dictionary, Tier, tier_of
from solver.move import Move
from solver.rules import trace
from solver.search.caution import Caution, Risk

_NO_RISK = Risk()


class Option(NamedTuple):
    """A legal move in the kernel's numbers. Options sort longest first, then surest first."""

    cost: int
    mark: int  # Of its word, in `Dictionary.marks`.
    packed: int
    word: int
    maybe_played: bool
    toll: float  # What the risk of a refusal costs, in points.

    @property
    def length(self) -> int:
        """The points that the move scores."""
        return -self.cost


@dataclass(frozen=True)
class Choices:
    """`played` words cannot be played; `maybe_played` ones can, at a risk."""

    board: Board
    dictionary: Dictionary
    caution: Caution
    diagonal: bool
    played: tuple[str, ...]
    maybe_played: Collection[str] = ()
    avoid: Collection[Cell] = ()

    @cached_property
    def options(self) -> list[Option]:
        """Every move of the offered tiers, longest first, then surest."""
        return self._options(self.caution.offered)

    @cached_property
    def safe_options(self) -> list[Option]:
        """The options that can be played without touching a cell to avoid."""
        return self._options(self.caution.offered, self.avoid) if self.avoid else self.options

    @cached_property
    def bold_options(self) -> list[Option]:
        """The moves that may be given a try: their only risk is that the word is not common."""
        options = (
            self._options(Tier.RARE, self.avoid, as_tries=True) if self.caution.is_bold else []
        )
        return [
            option
            for option in options
            if not option.maybe_played and tier_of(option.mark) is not Tier.COMMON
        ]

    def likely_game(self, cache_bits: int, any_reply: bool = False) -> Variation:
        """The game from here on, with the words that each side can count on."""
        playable = self.caution.likely_words(self.dictionary, self._spent, any_reply)
        return self._game(playable, cache_bits)

    def new_forecast(self, cache_bits: int) -> Forecast:
        """The game from here on, with every word at its chance."""
        caution = self.caution
        game = self._game(caution.possible_words(self.dictionary, self._spent), cache_bits)
        tolls = [risk.try_toll if caution.is_bold else risk.toll for risk in caution.risks]
        chances = [risk.chance for risk in caution.risks]
        return Forecast(game, self.dictionary.odds_codes, chances, tolls)

    def move(self, option: Option) -> Move:
        """`option` spelled out, along a path that keeps off the cells to avoid if one does."""
        word, letter = self.dictionary.word(option.word), LETTERS[letter_of(option.packed)]
        cell = self._cell(option)
        board = clear = self.board.with_letter(cell, letter)
        for doubtful in self.avoid:
            clear = clear.with_letter(doubtful, EMPTY)
        path = trace(clear, word, self.diagonal, cell) or trace(board, word, self.diagonal, cell)
        if path is None:
            raise too_many_paths()
        tier, spelling = tier_of(option.mark), self.dictionary.spelling(word)
        return Move(
            word, letter, cell, path, len(word), tier, option.maybe_played, listed_as=spelling
        )

    def _cell(self, option: Option) -> Cell:
        return divmod(cell_of(option.packed), self.board.size)

    @property
    def _spent(self) -> tuple[str, ...]:
        """In a look-ahead, neither side counts on a maybe-played word."""
        return (*self.played, *self.maybe_played)

    def _game(self, playable: bytearray, cache_bits: int) -> Variation:
        finder = self._finder(playable)
        return Variation(finder, finder.all_moves(), len(self.dictionary), cache_bits)

    def _options(
        self, rarest: Tier, avoid: Collection[Cell] = (), as_tries: bool = False
    ) -> list[Option]:
        finder = self._finder(self.dictionary.playable(rarest, rarest, self.played), avoid)
        marks, odds, risks = self.dictionary.marks, self.dictionary.odds_codes, self.caution.risks
        unsure = set(self.dictionary.numbers(self.maybe_played))

        def option(move: int) -> Option:
            word = word_of(move)
            risk = risks[odds[word]] if risks else _NO_RISK
            toll = risk.try_toll if as_tries else risk.toll
            return Option(-length_of(move), marks[word], move, word, word in unsure, toll)

        return sorted(map(option, finder.all_moves().to_list()))

    def _finder(self, playable: bytearray, avoid: Collection[Cell] = ()) -> Finder:
        return new_finder(self.board, self.dictionary, self.diagonal, playable, avoid)
