"""The words that may be played: how common each is, and which the user has added or banned."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import StrEnum

from solver.lexicon.compiled import Buffer, Lexicon


class Tier(StrEnum):
    """How likely an app is to accept a word, likeliest first."""

    COMMON = "common"
    STANDARD = "standard"
    RARE = "rare"


class Vocabulary(StrEnum):
    """How rare a word may be. Each choice admits one more tier."""

    COMMON = "common"
    STANDARD = "standard"
    ALL = "all"


_TIERS = tuple(Tier)  # A word's grade in a lexicon is the place of its tier here.
_COMMON = _TIERS.index(Tier.COMMON)
_NO_WORDS = Lexicon.compile({})


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """An immutable set of folded words, safe to share between threads.

    Words are numbered commonest first. Those that the user added go in a second, small lexicon
    and are numbered after the rest, so that amending never recompiles the large one.
    """

    main: Lexicon
    extra: Lexicon = _NO_WORDS
    added: tuple[str, ...] = ()
    banned: frozenset[str] = frozenset()
    yo: bool = False  # Ё is a letter of its own

    @staticmethod
    def from_words(words: Iterable[tuple[str, Tier]]) -> "Dictionary":
        """Compile folded words, given commonest first. Of a repeated word the first counts."""
        grades: dict[str, int] = {}
        for word, tier in words:
            grades.setdefault(word, _TIERS.index(tier))
        return Dictionary(Lexicon.compile(dict(sorted(grades.items(), key=lambda item: item[1]))))

    @staticmethod
    def from_buffer(buffer: Buffer) -> "Dictionary":
        """Use what `to_bytes` gave, without copying it. Raises ValueError if it is damaged."""
        return Dictionary(Lexicon(buffer))

    def to_bytes(self) -> bytes:
        """The compiled words, without the amendments."""
        return bytes(self.main.data)

    def amended(self, add: Iterable[str] = (), ban: Iterable[str] = ()) -> "Dictionary":
        """This dictionary with more folded words added, as common ones, and banned. A ban wins."""
        added = tuple(dict.fromkeys((*self.added, *add)))
        new = {word: _COMMON for word in added if self.main.find(word) is None}
        return Dictionary(self.main, Lexicon.compile(new), added, self.banned.union(ban))

    def __contains__(self, word: object) -> bool:
        """Whether `word` is a word of any tier, banned or not."""
        return isinstance(word, str) and self.number(word) is not None

    def __iter__(self) -> Iterator[str]:
        return map(self.word, range(len(self)))

    def __len__(self) -> int:
        return len(self.main) + len(self.extra)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self)} words>"

    def spelling(self, word: str) -> str:
        """`word` as a dictionary prints it."""
        return word

    def tier(self, word: str) -> Tier | None:
        """The tier of `word`, banned or not; None if it is no word."""
        if word in self.added:
            return Tier.COMMON
        number = self.main.find(word)
        return None if number is None else _TIERS[self.main.grades[number]]

    def number(self, word: str) -> int | None:
        """The number of `word`; None if it is no word."""
        if (number := self.main.find(word)) is not None:
            return number
        number = self.extra.find(word)
        return None if number is None else len(self.main) + number

    def numbers(self, words: Iterable[str]) -> list[int]:
        """The numbers of those of `words` that are in the dictionary."""
        return [number for number in map(self.number, words) if number is not None]

    def word(self, number: int) -> str:
        """The word with this number."""
        if number < len(self.main):
            return self.main.word(number)
        return self.extra.word(number - len(self.main))

    def grades(self) -> bytearray:
        """For each word by number, the place of its tier in `Tier`: the lower, the commoner."""
        grades = bytearray(self.main.grades) + self.extra.grades
        for number in self.numbers(self.added):
            grades[number] = _COMMON
        return grades

    def playable(self, vocabulary: Vocabulary, used: Iterable[str] = ()) -> bytearray:
        """For each word by number, 1 if it is in `vocabulary` and neither banned nor `used`."""
        rarest = tuple(Vocabulary).index(vocabulary)
        flags = self.grades().translate(bytes(grade <= rarest for grade in range(256)))
        for number in self.numbers((*self.banned, *used)):
            flags[number] = 0
        return flags
