"""The position at the root of a search: its candidate moves, and the kernel set up for it."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from solver.alphabet import LETTERS
from solver.board import Board, Cell
from solver.bridge import new_finder, too_many_paths
from solver.kernel.forecast import Forecast
from solver.kernel.moves import cell_of, length_of, letter_of, word_of
from solver.kernel.variation import Variation
from solver.lexicon.dictionary import Dictionary, Tier, tier_of
from solver.move import Move
from solver.rules import choose_start, has_word_for_each_letter, trace, words_on_board
from solver.search.risk import NO_RISK, WordRisk

_LIKELY_WORD = 0.5  # Minimax plans our later moves with the words that are at least so likely.


class Candidate(NamedTuple):
    """A legal move in the kernel's numbers. Candidates sort longest first, then commonest."""

    minus_length: int
    mark: int  # Its word's entry in `Dictionary.marks`.
    packed: int
    word: int
    maybe_played: bool
    refusal_cost: float

    @property
    def length(self) -> int:
        """The points that the move scores."""
        return -self.minus_length


@dataclass(frozen=True)
class Root:
    """A board with its rules. Words up to the tier `offered` are listed, unless `played`."""

    board: Board
    dictionary: Dictionary
    offered: Tier
    diagonal: bool = False
    start: str | None = None
    played: tuple[str, ...] = ()
    maybe_played: Collection[str] = ()
    avoid: Collection[Cell] = ()
    risk: WordRisk = NO_RISK

    @staticmethod
    def of(
        board: Board,
        dictionary: Dictionary,
        offered: Tier,
        diagonal: bool = False,
        used: Iterable[str] = (),
        suspects: Collection[str] | None = None,
        avoid: Collection[Cell] = (),
    ) -> "Root":
        """The root with its start word and its maybe-played words found. See `analyse`."""
        board = board.spelled(dictionary.yo)
        start, _ = choose_start(board, dictionary, diagonal) or (None, ())
        played = tuple(dict.fromkeys(map(dictionary.meant, filter(None, (start, *used)))))
        if suspects is None and has_word_for_each_letter(board, played, start):
            suspects = ()
        unsure = words_on_board(board, dictionary, diagonal)
        if suspects is not None:
            unsure.intersection_update(suspects)
        return Root(board, dictionary, offered, diagonal, start, played, unsure, avoid)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every move that may be listed, sorted."""
        return self._candidates(self.offered, self.risk.costs)

    @cached_property
    def safe_candidates(self) -> list[Candidate]:
        """Those that touch none of the cells to avoid."""
        if not self.avoid:
            return self.candidates
        return self._candidates(self.offered, self.risk.costs, self.avoid)

    @cached_property
    def bolder_candidates(self) -> list[Candidate]:
        """The moves whose only risk is that the word is not a common one."""
        if not self._tries_bolder:
            return []
        found = self._candidates(Tier.RARE, self.risk.bolder_costs, self.avoid)
        return [x for x in found if not x.maybe_played and tier_of(x.mark) is not Tier.COMMON]

    def variation(self, cache_bits: int, least_reply_chance: float = 0) -> Variation:
        """The game from here on for minimax, in which each side has just its likely words."""
        return self._variation(cache_bits, _LIKELY_WORD, least_reply_chance)

    def forecast(self, cache_bits: int) -> Forecast:
        """The game from here on for a forecast, in which each word has its chance."""
        costs = self.risk.bolder_costs if self._tries_bolder else self.risk.costs
        variation = self._variation(cache_bits, 0, 0)
        return Forecast(variation, self.dictionary.odds_codes, self.risk.chances, costs)

    def move(self, candidate: Candidate) -> Move:
        """`candidate` in letters and cells. If it can, its path keeps off the cells to avoid."""
        word, letter = self.dictionary.word(candidate.word), LETTERS[letter_of(candidate.packed)]
        cell = divmod(cell_of(candidate.packed), self.board.size)
        board = self.board.with_letter(cell, letter)
        paths = (trace(b, word, self.diagonal, cell) for b in (board.without(self.avoid), board))
        if (path := next(filter(None, paths), None)) is None:
            raise too_many_paths()
        tier, spelling = tier_of(candidate.mark), self.dictionary.spelling(word)
        return Move(
            word, letter, cell, path, len(word), tier, candidate.maybe_played, listed_as=spelling
        )

    @property
    def _tries_bolder(self) -> bool:
        return self.offered is Tier.STANDARD and not (self.risk is NO_RISK or self.risk.is_narrow)

    def _variation(self, cache_bits: int, our_chance: float, their_chance: float) -> Variation:
        """Each side gets the words that are at least so likely, and no maybe-played word."""
        ours = Tier.RARE if self._tries_bolder else self.offered
        theirs = self.offered if self.risk is NO_RISK else Tier.RARE
        likely = [(chance >= our_chance, chance >= their_chance) for chance in self.risk.chances]
        playable = self.dictionary.playable(
            ours, theirs, (*self.played, *self.maybe_played), likely
        )
        finder = new_finder(self.board, self.dictionary, self.diagonal, playable)
        return Variation(finder, finder.all_moves(), len(self.dictionary), cache_bits)

    def _candidates(
        self, rarest: Tier, costs: Sequence[float], avoid: Collection[Cell] = ()
    ) -> list[Candidate]:
        playable = self.dictionary.playable(rarest, rarest, self.played)
        finder = new_finder(self.board, self.dictionary, self.diagonal, playable, avoid)
        marks, odds = self.dictionary.marks, self.dictionary.odds_codes
        unsure = set(self.dictionary.numbers(self.maybe_played))
        moves = ((move, word_of(move)) for move in finder.all_moves().to_list())
        return sorted(
            Candidate(-length_of(move), marks[word], move, word, word in unsure, costs[odds[word]])
            for move, word in moves
        )
