"""The rules that sort nouns into tiers by how likely a game is to accept them.

The files in `review/` have the last word. Within a tier the commoner word comes first.
"""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from pathlib import Path

from solver.lexicon.dictionary import Tier

FOLDER = Path(__file__).parent

# Frequencies are on the Zipf scale: 3 is once in a million words, 2 once in ten million.
COMMON_ZIPF = 2.5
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
    listed: bool = False  # hunspell-ru has it as a headword in lower case
    listed_declining: bool = False  # and gives it endings
    marked: bool = False  # colloquial, slang, archaic or bookish in every sense
    abbreviation: bool = False
    adjective: bool = False  # also an adjective or a participle, as БЕЛЫЙ and СТОЛОВАЯ are


def tier_by_rules(noun: Noun, known: Collection[str]) -> Tier | None:
    """The noun's tier before review, or None to leave it out. `known` is every noun's spelling."""
    if noun.abbreviation:
        return tier_by_usage(noun) if noun.listed_declining else None
    doubtful = (
        noun.marked
        or noun.adjective
        or not noun.listed
        or _is_term(noun)
        or (noun.zipf < COMMON_ZIPF and _COLLOQUIAL.fullmatch(noun.word))
        or (noun.zipf < DIMINUTIVE_ZIPF and _is_diminutive(noun.word, known))
    )
    return Tier.RARE if doubtful else tier_by_usage(noun)


def tier_by_usage(noun: Noun) -> Tier:
    """The tier of a noun that games accept."""
    return Tier.COMMON if noun.zipf >= COMMON_ZIPF else Tier.STANDARD


def _is_term(noun: Noun) -> bool:
    shaped_so = _TERM.fullmatch(noun.word) and not _NOT_TERM.fullmatch(noun.word)
    return noun.zipf < TERM_ZIPF and bool(shaped_so)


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
) -> dict[Tier, list[str]]:
    """The words of each tier, commonest first."""
    ranked = sorted(nouns, key=lambda noun: (-round(noun.zipf, 2), noun.word))
    known = {noun.word for noun in ranked if noun.listed}
    tiers: dict[Tier, list[str]] = {tier: [] for tier in Tier}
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
        if tier is not None and not stop_list.fullmatch(noun.word):
            tiers[tier].append(noun.word)
    return tiers
