"""The words that may be played: how common each is, and which the user has added or banned."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import cached_property
from itertools import compress, count

from solver.alphabet import fold_yo
from solver.lexicon.compiled import FOLDS_YO, HAS_YO, TIER_BITS, Buffer, Lexicon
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
_HIDDEN = {True: FOLDS_YO, False: HAS_YO, None: 0}  # For each `yo`, the flag of what is no word.
_NO_WORDS = Lexicon.compile([])


def tier_of(mark: int) -> Tier:
    """The tier in one of `Dictionary.marks`."""
    return _TIERS[mark & TIER_BITS]


def _sides(codes: bytes, allowed: Sequence[tuple[bool, bool]]) -> int:
    """A byte for each code: 1 for us plus 2 for the opponent. As one number, `&` is quick."""
    return int.from_bytes(codes.translate(bytes(us + 2 * them for us, them in allowed)))


@dataclass(frozen=True, eq=False, repr=False)
class Dictionary:
    """An immutable set of words in capitals, safe to share between threads.

    Words are numbered commonest first. Those that the user added go in a second, small lexicon
    and are numbered after the rest, so that amending never recompiles the large one.

    If `yo` is True the dictionary has ЁЛКА, and if False ЕЛКА. If it is None, it recognises both
    but lists only ЁЛКА.
    """

    main: Lexicon
    extra: Lexicon = _NO_WORDS
    added: tuple[str, ...] = ()
    banned: frozenset[str] = frozenset()
    yo: bool | None = None

    @staticmethod
    def from_tiers(
        tiers: Mapping[Tier, Iterable[str]],
        yo: bool | None = None,
        odds: Mapping[str, int] | None = None,
    ) -> "Dictionary":
        """Compile each tier's words, given commonest first. A repeated word counts once.

        `odds` has the `Odds.code` of every word. Without it the words are those of a known app.
        """
        return Dictionary(Lexicon.compile((tiers.get(tier, ()) for tier in Tier), odds), yo=yo)

    @staticmethod
    def from_words(words: Iterable[tuple[str, Tier]], yo: bool | None = None) -> "Dictionary":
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
    def has_odds(self) -> bool:
        """Whether the app may lack some of the words. It cannot if they are its own list."""
        return self.odds_codes.count(0) < len(self.odds_codes)

    def with_yo(self, yo: bool | None) -> "Dictionary":
        """The same words for another kind of app. This compiles nothing."""
        return self if yo is self.yo else replace(self, yo=yo)

    def amended(self, add: Iterable[str] = (), ban: Iterable[str] = ()) -> "Dictionary":
        """This dictionary with words added, as common and sure ones, and banned. A ban wins."""
        added = tuple(dict.fromkeys((*self.added, *add)))
        extra = Lexicon.compile([[word for word in added if self.main.find(word) is None]])
        return replace(self, extra=extra, added=added, banned=self.banned.union(ban))

    def __contains__(self, word: object) -> bool:
        """Whether `word` is a word of any tier, banned or not."""
        return isinstance(word, str) and self.number(word) is not None

    def __iter__(self) -> Iterator[str]:
        return map(self.word, compress(count(), self._listed))

    def __len__(self) -> int:
        return self._listed.count(1)

    def __repr__(self) -> str:
        return f"<Dictionary of {len(self)} words>"

    def meant(self, typed: str) -> str:
        """The word that someone means by `typed`, as most people type Е for Ё."""
        return self.spelling(typed) if self.yo else fold_yo(typed, self.yo)

    def spelling(self, word: str) -> str:
        """`word` as a dictionary prints it: with its Ё, even where the game has none."""
        number = self._find(word)
        is_folded = number is not None and self.marks[number] & FOLDS_YO
        return self.word(number - 1) if number and is_folded else word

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
        number = self._find(fold_yo(word, self.yo))
        return None if number is None or self.marks[number] & _HIDDEN[self.yo] else number

    def numbers(self, words: Iterable[str]) -> list[int]:
        """The numbers of the words that are `meant` by these, if the dictionary has them."""
        return [number for word in words if (number := self.number(self.meant(word))) is not None]

    def word(self, number: int) -> str:
        """The word with this number."""
        if number < len(self.main):
            return self.main.word(number)
        return self.extra.word(number - len(self.main))

    @cached_property
    def marks(self) -> bytes:
        """For each word by number, its tier's rank and its flags `HAS_YO` and `FOLDS_YO`."""
        marks = bytearray(self.main.marks) + self.extra.marks
        added = set(self.added)
        for word, number in self._added_forms.items():
            # The user knows the app's spelling best, so an added ЕЛКА is a word in any app.
            marks[number] &= HAS_YO if word in added else FOLDS_YO
            if number < len(self.main) and (repeat := self.extra.find(word)) is not None:
                marks[len(self.main) + repeat] = HAS_YO | FOLDS_YO  # Hidden in either kind of app.
        return bytes(marks)

    @cached_property
    def odds_codes(self) -> bytes:
        """For each word by number, its `Odds.code`."""
        codes = bytearray(self.main.odds) + self.extra.odds
        for number in self._added_forms.values():
            codes[number] = 0
        return bytes(codes)

    @cached_property
    def every_word(self) -> bytes:
        """Flags like `playable`'s, set for every word, banned or not."""
        return self._unless_marked(_HIDDEN[self.yo])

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
        ranks = [mark & (TIER_BITS | _HIDDEN[self.yo]) for mark in range(256)]
        our_rank, their_rank = ours.rank, theirs.rank
        sides = _sides(self.marks, [(rank <= our_rank, rank <= their_rank) for rank in ranks])
        if likely:
            sides &= _sides(self.odds_codes, likely)
        flags = bytearray(sides.to_bytes(len(self.marks))).replace(b"\3", b"\1")
        for number in self.numbers((*self.banned, *used)):
            flags[number] = 0
        return flags

    @cached_property
    def _listed(self) -> bytes:
        return self._unless_marked(HAS_YO if self.yo is False else FOLDS_YO)

    @cached_property
    def _added_forms(self) -> dict[str, int]:
        """The added words with their numbers, and their folded forms unless Ё is kept apart."""
        forms = (form for word in self.added for form in (word, word if self.yo else fold_yo(word)))
        return {form: number for form in forms if (number := self._find(form)) is not None}

    def _unless_marked(self, flags: int) -> bytes:
        return self.marks.translate(bytes(not mark & flags for mark in range(256)))

    def _find(self, word: str) -> int | None:
        if (number := self.main.find(word)) is not None:
            return number
        number = self.extra.find(word)
        return None if number is None else len(self.main) + number
