"""The words that may be played: how common each is, and which the user has added or banned."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum, StrEnum
from functools import cached_property

from solver.alphabet import YO, fold_yo
from solver.lexicon.compiled import FOLDS_YO, Buffer, Lexicon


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


class Grade(IntEnum):
    """The tiers in finer steps, which tell a narrow app's words, and those worth a try."""

    EVERYDAY = 0
    COMMON = 1
    STANDARD = 2
    UNLISTED = 3  # Everyday too, but not in older dictionaries: recent loans, plurals, adjectives.
    RARE = 4
    OBSCURE = 5
    FRINGE = 6

    @property
    def tier(self) -> Tier:
        """The tier that users see."""
        if self <= Grade.COMMON:
            return Tier.COMMON
        return Tier.STANDARD if self <= Grade.UNLISTED else Tier.RARE


RAREST = {
    Vocabulary.COMMON: Grade.COMMON,
    Vocabulary.STANDARD: Grade.UNLISTED,
    Vocabulary.ALL: Grade.FRINGE,
}
"""The last grade that each vocabulary admits."""

_NO_WORDS = Lexicon.compile({})


def grade_of(mark: int) -> Grade:
    """The grade in one of `Dictionary.marks`."""
    return Grade(mark & ~FOLDS_YO)


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """An immutable set of words in capitals, safe to share between threads.

    Words are numbered commonest first. Those that the user added go in a second, small lexicon
    and are numbered after the rest, so that amending never recompiles the large one.
    """

    main: Lexicon
    extra: Lexicon = _NO_WORDS
    added: tuple[str, ...] = ()
    banned: frozenset[str] = frozenset()

    @staticmethod
    def from_grades(graded: Mapping[Grade, Iterable[str]], yo: bool = False) -> "Dictionary":
        """Compile each grade's words, given commonest first. A repeated word counts once."""
        return Dictionary(Lexicon.compile({grade: graded[grade] for grade in sorted(graded)}, yo))

    @staticmethod
    def from_words(words: Iterable[tuple[str, Tier]], yo: bool = False) -> "Dictionary":
        """As `from_grades`, with each word in the first grade of its tier."""
        firsts = {grade.tier: grade for grade in reversed(Grade)}
        graded: dict[Grade, list[str]] = {}
        for word, tier in words:
            graded.setdefault(firsts[tier], []).append(word)
        return Dictionary.from_grades(graded, yo)

    @staticmethod
    def from_buffer(buffer: Buffer) -> "Dictionary":
        """Use the `data` of a main lexicon without copying it. Raises ValueError if damaged."""
        return Dictionary(Lexicon(buffer))

    @property
    def yo(self) -> bool:
        """Whether Ё is a letter of its own. If not, it is taken for Е wherever it stands."""
        return self.main.yo

    @property
    def is_graded(self) -> bool:
        """Whether some words are less sure than others, which on an app's own list none are."""
        return any(map(grade_of, self.main.grades[-1:]))

    def amended(self, add: Iterable[str] = (), ban: Iterable[str] = ()) -> "Dictionary":
        """This dictionary with more words added, as everyday ones, and banned. A ban wins."""
        added = tuple(dict.fromkeys((*self.added, *(fold_yo(word, self.yo) for word in add))))
        new = [word for word in added if self.main.find(word) is None]
        widened = Dictionary(self.main, Lexicon.compile({Grade.EVERYDAY: new}, self.yo), added)
        return replace(widened, banned=self.banned.union(map(widened.meant, ban)))

    def __contains__(self, word: object) -> bool:
        """Whether `word` is a word of any tier, banned or not."""
        return isinstance(word, str) and self.number(word) is not None

    def __iter__(self) -> Iterator[str]:
        return map(self.word, range(len(self)))

    def __len__(self) -> int:
        return len(self.main) + len(self.extra)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self)} words>"

    def meant(self, typed: str) -> str:
        """The word that someone means by `typed`, as most people type Е for Ё."""
        if not self.yo or typed in self:
            return fold_yo(typed, self.yo)
        dotted = (typed[:at] + YO + typed[at + 1 :] for at, e in enumerate(typed) if e == "Е")
        return next((word for word in dotted if word in self), typed)

    def spelling(self, word: str) -> str:
        """`word` as a dictionary prints it: with its Ё, even where the game has none."""
        number = self.main.find(word)
        return word if number is None else self.main.spelling(number)

    def grade(self, word: str) -> Grade | None:
        """The grade of `word` before any amendment; None if it was no word."""
        number = self.main.find(word)
        return None if number is None else grade_of(self.main.grades[number])

    def tier(self, word: str) -> Tier | None:
        """The tier of `word`, banned or not; None if it is no word."""
        number = self.number(word)
        return None if number is None else grade_of(self.marks[number]).tier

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
            return fold_yo(self.main.spelling(number), self.yo)
        return self.extra.spelling(number - len(self.main))

    @cached_property
    def marks(self) -> bytes:
        """For each word by number, its grade and perhaps `FOLDS_YO`: the lower, the surer."""
        marks = bytearray(self.main.grades) + self.extra.grades
        for number in self.numbers(self.added):
            marks[number] = Grade.EVERYDAY
        return bytes(marks)

    @cached_property
    def every_word(self) -> bytes:
        """Flags like `playable`'s, set for every word, banned or not."""
        return b"\1" * len(self)

    def playable(self, ours: Grade, theirs: Grade, used: Iterable[str] = ()) -> bytearray:
        """For each word by number, 1 up to the grade `ours`, 2 on to `theirs`, and 0 beyond.

        Banned and `used` words have 0 too.
        """
        grades = (mark & ~FOLDS_YO for mark in range(256))
        table = bytes(1 if grade <= ours else 2 if grade <= theirs else 0 for grade in grades)
        flags = bytearray(self.marks).translate(table)
        for number in self.numbers((*self.banned, *used)):
            flags[number] = 0
        return flags
