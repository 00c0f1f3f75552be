"""The position at the root of a search: its candidate moves, and the kernel set up for it."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from solver.alphabet import LETTERS, YO, fold_yo
from solver.board import Board, Cell
from solver.bridge import new_finder, too_many_paths
from solver.kernel.forecast import Forecast
from solver.kernel.moves import cell_of, length_of, letter_of, word_of
from solver.kernel.variation import Variation
from solver.lexicon.compiled import FOLDS_YO, HAS_YO
from solver.lexicon.dictionary import Dictionary, Tier, tier_of
from solver.move import Move
from solver.rules import choose_start, detect_yo, has_word_for_each_letter, trace, words_on_board
from solver.search.risk import NO_RISK, WordRisk

_LIKELY_WORD = 0.5  # Minimax plans our later moves with the words that are at least so likely.
# The further cost of a bolder move that uses Е for Ё, in points. Many apps refuse all such moves.
_E_FOR_YO_COST = 3.0


class Candidate(NamedTuple):
    """A legal move in the kernel's numbers. They sort longest first, then safe, then commonest."""

    minus_length: int
    is_unsafe: bool  # It cannot be played without touching a cell to avoid.
    mark: int  # Its word's entry in `Dictionary.marks`, without `HAS_YO`.
    packed: int
    word: int
    maybe_played: bool
    e_for_yo: bool
    refusal_cost: float

    @property
    def length(self) -> int:
        """The points that the move scores."""
        return -self.minus_length


@dataclass(frozen=True)
class Root:
    """A board with its rules. Words up to the tier `offered` are listed, unless `played`.

    While `yo` is None the search folds Ё, which allows the moves of both kinds of app.
    """

    board: Board
    dictionary: Dictionary
    offered: Tier
    diagonal: bool = False
    start: str | None = None
    played: tuple[str, ...] = ()
    maybe_played: Collection[str] = ()
    avoid: Collection[Cell] = ()
    yo: bool | None = False
    risk: WordRisk = NO_RISK

    @staticmethod
    def of(
        board: Board,
        dictionary: Dictionary,
        offered: Tier,
        diagonal: bool = False,
        used: Collection[str] = (),
        suspects: Collection[str] | None = None,
        avoid: Collection[Cell] = (),
    ) -> "Root":
        """The root with its start word and its maybe-played words found. See `analyse`."""
        yo = detect_yo(board, used, dictionary)
        board, dictionary = board.spelled(yo), dictionary.with_yo(bool(yo))
        start, _ = choose_start(board, dictionary, diagonal) or (None, ())
        played = tuple(dict.fromkeys(map(dictionary.meant, filter(None, (start, *used)))))
        if suspects is None and has_word_for_each_letter(board, played, start):
            suspects = ()
        unsure = words_on_board(board, dictionary, diagonal)
        if suspects is not None:
            unsure.intersection_update(map(dictionary.meant, suspects))
        return Root(board, dictionary, offered, diagonal, start, played, unsure, avoid, yo)

    @cached_property
    def candidates(self) -> list[Candidate]:
        """Every move that may be listed, sorted."""
        return self._candidates(self.offered, self.risk.costs)

    @cached_property
    def bolder_candidates(self) -> list[Candidate]:
        """The moves whose only risk is that the word is not a common one, or uses Е for Ё."""
        if not self._tries_bolder:
            return []
        return [
            each._replace(refusal_cost=each.refusal_cost + _E_FOR_YO_COST * each.e_for_yo)
            for each in self._candidates(Tier.RARE, self.risk.bolder_costs)
            if not (each.maybe_played or each.is_unsafe)
            and (each.e_for_yo or tier_of(each.mark) is not Tier.COMMON)
        ]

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
        spelling, cell = self.dictionary.spelling(word), self._cell(candidate.packed)
        if self.yo is None and spelling != word and not candidate.e_for_yo:
            word, letter = spelling, YO
        board = self.board.with_letter(cell, letter)
        paths = (trace(b, word, self.diagonal, cell) for b in (board.without(self.avoid), board))
        if (path := next(filter(None, paths), None)) is None:
            raise too_many_paths()
        return Move(
            word,
            letter,
            cell,
            path,
            len(word),
            tier_of(candidate.mark),
            candidate.maybe_played,
            e_for_yo=candidate.e_for_yo,
            listed_as=spelling,
        )

    def word(self, number: int) -> str:
        """The word with this number, with its Ё unless the app is known to fold that."""
        return fold_yo(self.dictionary.spelling(self.dictionary.word(number)), self.yo)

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
        return Variation(finder, finder.all_moves(), len(playable), cache_bits)

    def _candidates(self, rarest: Tier, costs: Sequence[float]) -> list[Candidate]:
        playable = self.dictionary.playable(rarest, rarest, self.played)
        find = partial(new_finder, self.board, self.dictionary, self.diagonal, playable)
        moves = find().all_moves().to_list()
        safe = set(find(self.avoid).all_moves().to_list() if self.avoid else moves)
        marks, odds = self.dictionary.marks, self.dictionary.odds_codes
        unsure = set(self.dictionary.numbers(self.maybe_played))
        folded = FOLDS_YO if self.yo is None else 0
        return sorted(
            Candidate(
                -length_of(move),
                move not in safe,
                marks[word] & ~HAS_YO,
                move,
                word,
                word in unsure,
                bool(marks[word] & folded) and not self._writes_yo(move),
                costs[odds[word]],
            )
            for move, word in zip(moves, map(word_of, moves), strict=True)
        )

    def _writes_yo(self, move: int) -> bool:
        """Whether the new letter of this folded word can be its Ё, so that any app accepts it."""
        if LETTERS[letter_of(move)] != "Е":
            return False
        board = self.board.with_letter(self._cell(move), YO)
        return bool(trace(board, self.word(word_of(move)), self.diagonal))

    def _cell(self, move: int) -> Cell:
        return divmod(cell_of(move), self.board.size)
