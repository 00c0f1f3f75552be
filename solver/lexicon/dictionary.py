"""The words that may be played: how common each is, and which the user has added or banned."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property

from solver.alphabet import YO, fold_yo
from solver.lexicon.compiled import FOLDS_YO, Buffer, Lexicon
from solver.lexicon.odds import Odds


class Tier(StrEnum):
    """How common a word is, commonest first. It decides where a word is offered, not its risk."""

    COMMON = "common"
    STANDARD = "standard"
    RARE = "rare"

    @property
    def rank(self) -> int:
        """The tier's place in that order."""
        return _TIERS.index(self)


class Vocabulary(StrEnum):
    """How rare a word may be. Each choice admits one more tier."""

    COMMON = "common"
    STANDARD = "standard"
    ALL = "all"

    @property
    def rarest(self) -> Tier:
        """The last tier that is admitted."""
        return Tier.RARE if self is Vocabulary.ALL else Tier(self)


_TIERS = tuple(Tier)
_NO_WORDS = Lexicon.compile([])


def tier_of(mark: int) -> Tier:
    """The tier in one of `Dictionary.marks`."""
    return _TIERS[mark & ~FOLDS_YO]


def _sides(codes: bytes, allowed: Sequence[tuple[bool, bool]]) -> int:
    """A byte for each code: 1 for us plus 2 for the opponent. As one number, `&` is quick."""
    return int.from_bytes(codes.translate(bytes(us + 2 * them for us, them in allowed)))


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
    def from_tiers(
        tiers: Mapping[Tier, Iterable[str]], yo: bool = False, odds: Mapping[str, int] | None = None
    ) -> "Dictionary":
        """Compile each tier's words, given commonest first. A repeated word counts once.

        `odds` has the `Odds.code` of every word. Without it the words are those of a known app.
        """
        return Dictionary(Lexicon.compile((tiers.get(tier, ()) for tier in Tier), yo, odds))

    @staticmethod
    def from_words(words: Iterable[tuple[str, Tier]], yo: bool = False) -> "Dictionary":
        """As `from_tiers`, for words that come each with its tier."""
        tiers: dict[Tier, list[str]] = {}
        for word, tier in words:
            tiers.setdefault(tier, []).append(word)
        return Dictionary.from_tiers(tiers, yo)

    @staticmethod
    def from_buffer(buffer: Buffer) -> "Dictionary":
        """Use the `data` of a main lexicon without copying it. Raises ValueError if damaged."""
        return Dictionary(Lexicon(buffer))

    @property
    def yo(self) -> bool:
        """Whether Ё is a letter of its own. If not, it is taken for Е wherever it stands."""
        return self.main.yo

    @property
    def has_odds(self) -> bool:
        """Whether the app may lack some of the words: not so if they are its own list."""
        return self.odds_codes.count(0) < len(self)

    def amended(self, add: Iterable[str] = (), ban: Iterable[str] = ()) -> "Dictionary":
        """This dictionary with words added, as common and sure ones, and banned. A ban wins."""
        added = tuple(dict.fromkeys((*self.added, *(fold_yo(word, self.yo) for word in add))))
        new = [word for word in added if self.main.find(word) is None]
        widened = Dictionary(self.main, Lexicon.compile([new], self.yo), added)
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

    def odds(self, word: str) -> Odds | None:
        """The odds of `word`, ignoring added and banned words; None if the main list lacks it."""
        number = self.main.find(word)
        return None if number is None else Odds.from_code(self.main.odds[number])

    def tier(self, word: str) -> Tier | None:
        """The tier of `word`, banned or not; None if the dictionary lacks it."""
        number = self.number(word)
        return None if number is None else tier_of(self.marks[number])

    def number(self, word: str) -> int | None:
        """The number of `word`; None if the dictionary lacks it."""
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
        """For each word by number, its tier's rank and perhaps `FOLDS_YO`: lower is better."""
        return self._zero_if_added(bytearray(self.main.marks))

    @cached_property
    def odds_codes(self) -> bytes:
        """For each word by number, its `Odds.code`."""
        return self._zero_if_added(bytearray(self.main.odds))

    @cached_property
    def every_word(self) -> bytes:
        """Flags like `playable`'s, set for every word, banned or not."""
        return b"\1" * len(self)

    def playable(
        self,
        ours: Tier,
        theirs: Tier,
        used: Iterable[str] = (),
        likely: Sequence[tuple[bool, bool]] = (),
    ) -> bytearray:
        """For each word by number: 1 if we may play it, 2 if only the opponent may, otherwise 0.

        Each side may play words up to its tier, unless they are banned or `used`. If `likely` is
        given, it says for each `Odds.code` whether we, and whether the opponent, may count on it.
        """
        ranks = [mark & ~FOLDS_YO for mark in range(256)]
        our_rank, their_rank = ours.rank, theirs.rank
        sides = _sides(self.marks, [(rank <= our_rank, rank <= their_rank) for rank in ranks])
        if likely:
            sides &= _sides(self.odds_codes, likely)
        flags = bytearray(sides.to_bytes(len(self))).replace(b"\3", b"\1")
        for number in self.numbers((*self.banned, *used)):
            flags[number] = 0
        return flags

    def _zero_if_added(self, values: bytearray) -> bytes:
        values += bytes(len(self.extra))
        for number in self.numbers(self.added):
            values[number] = 0
        return bytes(values)
