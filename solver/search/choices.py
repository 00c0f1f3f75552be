"""What the player may choose from: a board with its rules, and the options that they leave."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.alphabet import EMPTY, LETTERS
from solver.board import Board, Cell
from solver.bridge import new_finder, too_many_paths
from solver.kernel.constants import THEIRS
from solver.kernel.finder import Finder
from solver.kernel.moves import cell_of, length_of, letter_of, word_of
from solver.kernel.variation import Variation
from solver.lexicon.compiled import FOLDS_YO
from solver.lexicon.dictionary import Dictionary, Grade, grade_of
from solver.move import Move
from solver.rules import trace
from solver.search.caution import CHANCES, Caution

_NEGLIGIBLE = 0.002  # A chance too small to move a gain by a hundredth of a point.


class Option(NamedTuple):
    """A legal move in the kernel's numbers. Options sort longest first, then surest first."""

    cost: int
    mark: int  # Of its word, in `Dictionary.marks`.
    packed: int
    word: int
    maybe_played: bool
    handicap: int

    @property
    def grade(self) -> int:
        """The `Grade` of its word."""
        return self.mark & ~FOLDS_YO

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
        """Every move of the offered grades, longest first, then surest."""
        return self._options(self.caution.offered)

    @cached_property
    def safe_options(self) -> list[Option]:
        """The options that can be played without touching a cell to avoid."""
        return self._options(self.caution.offered, self.avoid) if self.avoid else self.options

    @cached_property
    def bold_options(self) -> list[Option]:
        """The moves whose only risk is that their word is rarer than a headline's."""
        if self.caution.boldest <= self.caution.headline:
            return []
        options = self._options(self.caution.boldest, self.avoid, beyond=self.caution.headline)
        return [option for option in options if not option.maybe_played]

    def new_variation(self, cache_bits: int) -> Variation:
        """The game from here on, in which neither side counts on a maybe-played word."""
        unplayable = (*self.played, *self.maybe_played)
        finder = self._finder(
            self.dictionary.playable(self.caution.planned, self.caution.theirs, unplayable)
        )
        return Variation(finder, finder.all_moves(), len(self.dictionary), cache_bits)

    def likely_gain(self, option: Option) -> float:
        """The option's points less the longest reply, on average over the words an app may know."""
        board = self.board.with_letter(self._cell(option), LETTERS[letter_of(option.packed)])
        replies = new_finder(board, self.dictionary, self.diagonal, self._unplayed).all_moves()
        gain, unanswered, seen = float(option.length), 1.0, {option.word}
        for reply in replies.to_list():
            if (word := word_of(reply)) not in seen:
                seen.add(word)
                chance = CHANCES[self.dictionary.marks[word] & ~FOLDS_YO]
                gain -= unanswered * chance * length_of(reply)
                unanswered *= 1 - chance
                if unanswered < _NEGLIGIBLE:
                    break
        return gain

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
        tier, spelling = grade_of(option.mark).tier, self.dictionary.spelling(word)
        return Move(
            word, letter, cell, path, len(word), tier, option.maybe_played, listed_as=spelling
        )

    def _cell(self, option: Option) -> Cell:
        return divmod(cell_of(option.packed), self.board.size)

    @cached_property
    def _unplayed(self) -> bytearray:
        theirs = self.caution.theirs
        return self.dictionary.playable(theirs, theirs, (*self.played, *self.maybe_played))

    def _options(
        self, rarest: Grade, avoid: Collection[Cell] = (), beyond: Grade | None = None
    ) -> list[Option]:
        """The moves up to the `rarest` grade; if `beyond` is given, only those rarer than it."""
        playable = self.dictionary.playable(beyond or rarest, rarest, self.played)
        moves = self._finder(playable, avoid).all_moves().to_list()
        if beyond:
            moves = [move for move in moves if move & THEIRS]
        marks, risky = self.dictionary.marks, set(self.dictionary.numbers(self.maybe_played))
        handicaps = self.caution.handicaps
        return sorted(
            Option(
                -length_of(move),
                marks[word],
                move,
                word,
                word in risky,
                handicaps[marks[word] & ~FOLDS_YO],
            )
            for move, word in zip(moves, map(word_of, moves), strict=True)
        )

    def _finder(self, playable: bytearray, avoid: Collection[Cell] = ()) -> Finder:
        return new_finder(self.board, self.dictionary, self.diagonal, playable, avoid)
