"""The moves open to the player, in a form light enough to list tens of thousands of them."""

from collections.abc import Collection, Iterable, Iterator
from typing import NamedTuple

from solver.kernel.moves import length_of, word_of
from solver.lexicon.dictionary import Dictionary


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


def list_options(
    moves: Iterable[int], dictionary: Dictionary, maybe_played: Collection[int]
) -> list[Option]:
    """The kernel's packed moves as sorted options."""
    grades = dictionary.grades()
    options = []
    for move in moves:
        word = word_of(move)
        options.append(Option(-length_of(move), grades[word], move, word, word in maybe_played))
    return sorted(options)


def each_word_once(options: Iterable[Option]) -> Iterator[Option]:
    """The first option for each word."""
    seen = set()
    for option in options:
        if option.word not in seen:
            seen.add(option.word)
            yield option
