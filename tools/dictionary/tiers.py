"""The rules that sort nouns into tiers by how likely a game is to accept them.

The files in `review/` have the last word. Within a tier the commoner word comes first.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from solver.alphabet import fold_yo
from solver.lexicon.dictionary import Tier
from solver.lexicon.odds import Odds

FOLDER = Path(__file__).parent

# Frequencies are on the Zipf scale: 3 is once in a million words, 2 once in ten million.
COMMON_ZIPF = 2.5
LOAN_ZIPF = 2.2  # from here up, the English Wiktionary's word is enough
LOAN_LETTERS = 5  # unless it is shorter: those owe their frequency to names and abbreviations
LONG_LETTERS = 7  # from here up, a word that only hunspell-ru lists is mostly a plain derivative
LIKELY_ZIPF = 2.0  # below this, good odds are mostly those of a look-alike, as for СНИМКА
TERM_ZIPF = 1.8  # below this, a word shaped like a mineral or a chemical is one
DIMINUTIVE_ZIPF = 2.5  # above this, a diminutive has a life of its own

_TERM = re.compile(r".*(ИТ|ИН|АТ|ИЛ|ИД|ОЛ|ОЗА?|АЗА?)")
# Compounds and names of people, which only happen to end as terms do.
_NOT_TERM = re.compile(r".*([ОЕ]ВОЗ|[ОЕ]ЛАЗ|[АЯ]НИН|ОБОЛ)")
_COLLOQUIAL = re.compile(r".*[АЯЕ]НЬЕ")
_DIMINUTIVE = re.compile(
    r"(.{2,}?)([ОЕ]ЧЕК|[ОЕ]ЧК[АО]|[ОЕ]НЬКА|ИШК[АО]|[УЮЫ]ШК[АО]|ИЩ[ЕА]|[ОЕ]НКА|ЧИК)"
)
_BASE_ENDINGS = ("", "А", "Я", "О", "Е", "Ь", "КА", "КО", "ЙКА", "ОК", "ЕК")


@dataclass(frozen=True)
class Noun:
    """One spelling, standing for all the nouns that are spelled so."""

    word: str
    zipf: float  # log10 of its uses per billion words, in all its forms; 0 if never seen
    instrumental_zipf: float = 0.0  # the same in the instrumental singular, which names hardly have
    plural_zipf: float = 0.0  # and in the dative, instrumental and prepositional plural
    spelling_zipf: float = 0.0  # and of its spelling, whatever word that stood for
    spellings: tuple[str, ...] = ()  # with and without Ё
    forms: int = 0  # how many spellings OpenCorpora gives its cases and numbers
    attested: bool = True  # OpenCorpora has it as a common noun
    translated: bool = False  # the English Wiktionary has it as a noun
    defined: bool = False  # the Russian Wiktionary has it
    listed: bool = False  # hunspell-ru has it as a headword in lower case
    listed_declining: bool = False  # and gives it endings
    marked: bool = False  # colloquial, slang, archaic or bookish in every sense
    colloquial: bool = False  # the Russian Wiktionary says as much
    modern: bool = False  # it labels some sense as science, technology, sport or slang
    traditional: bool = False  # or as old, bookish, folk or figurative
    abbreviation: bool = False
    adjective: bool = False  # also an adjective or a participle, as БЕЛЫЙ and СТОЛОВАЯ are

    @property
    def votes(self) -> int:
        """How many of the three general dictionaries have it."""
        return self.listed + self.translated + self.defined

    @property
    def is_term(self) -> bool:
        """Whether it is seldom used, and shaped like a mineral or a chemical."""
        shaped_so = _TERM.fullmatch(self.word) and not _NOT_TERM.fullmatch(self.word)
        return self.zipf < TERM_ZIPF and bool(shaped_so)


def tier_by_rules(noun: Noun, known: Collection[str]) -> Tier | None:
    """The noun's tier before review, or None to leave it out. `known` is every noun's spelling."""
    if noun.abbreviation:
        return tier_by_usage(noun) if noun.listed_declining else None
    if not noun.attested and len(noun.word) < LOAN_LETTERS:
        return None  # The reader trusts a letter that makes a word, and these are too easily made.
    doubtful = (
        noun.marked
        or noun.adjective
        or noun.is_term
        or (noun.zipf < COMMON_ZIPF and _COLLOQUIAL.fullmatch(noun.word))
        or (noun.zipf < DIMINUTIVE_ZIPF and _is_diminutive(noun.word, known))
    )
    is_general = (
        noun.attested and noun.listed and (noun.votes > 1 or len(noun.word) >= LONG_LETTERS)
    )
    is_loan = noun.translated and noun.zipf >= LOAN_ZIPF and len(noun.word) >= LOAN_LETTERS
    if not doubtful and (is_general or (is_loan and not noun.colloquial)):
        return tier_by_usage(noun)
    return Tier.RARE


def tier_by_usage(noun: Noun) -> Tier:
    """The tier of a noun that games accept."""
    is_common = noun.attested and noun.zipf >= COMMON_ZIPF and noun.votes > 1
    return Tier.COMMON if is_common else Tier.STANDARD


def is_likely(noun: Noun, odds: Odds) -> bool:
    """Whether a noun is offered after all, as most apps know it though the rules make it rare."""
    is_plain = noun.listed and not (noun.marked or noun.colloquial or noun.adjective)
    return is_plain and noun.zipf >= LIKELY_ZIPF and odds.wide + odds.narrow > 0


def _is_diminutive(word: str, known: Collection[str]) -> bool:
    """Whether the word is another noun with a suffix of size or affection."""
    parts = _DIMINUTIVE.fullmatch(word)
    if not parts or (parts[2] == "ЧИК" and parts[1][-1] in "ДТЗСЖ"):  # ЛЕТЧИК, ГРУЗЧИК
        return False
    return any(parts[1] + ending in known for ending in _BASE_ENDINGS)


def read_corrections(path: Path = FOLDER / "review" / "corrections.txt") -> dict[str, str]:
    """Each reviewed word with the name of its section: accept, standard, rare or drop."""
    verdicts: dict[str, str] = {}
    section = ""
    for entry in _uncommented(path).split():
        if entry.startswith("["):
            section = entry.strip("[]")
        elif verdicts.setdefault(entry.upper(), section) != section:
            raise ValueError(f"{entry} stands in two sections of {path}")
    return verdicts


def read_stop_list(path: Path = FOLDER / "review" / "stop.txt") -> re.Pattern[str]:
    """One pattern that matches, as a whole, every word that must not be shipped."""
    return re.compile("|".join(_uncommented(path).split()))


def _uncommented(path: Path) -> str:
    return re.sub(r"#.*", "", path.read_text(encoding="utf-8"))


def sort_into_tiers(
    nouns: Iterable[Noun], verdicts: dict[str, str], stop_list: re.Pattern[str]
) -> dict[Noun, Tier]:
    """The nouns to ship, commonest first, each with its tier."""
    verdicts = {fold_yo(word): verdict for word, verdict in verdicts.items()}
    ranked = sorted(nouns, key=lambda noun: (-round(noun.zipf, 2), noun.word))
    known = {noun.word for noun in ranked if noun.listed}
    tiers = {}
    for noun in ranked:
        match verdicts.get(noun.word):
            case None:
                tier = tier_by_rules(noun, known)
            case "accept":
                tier = tier_by_usage(noun)
            case "drop":
                tier = None
            case name:
                tier = Tier(name)
        if tier and not stop_list.fullmatch(noun.word):
            tiers[noun] = tier
    return tiers
