"""The evidence about one noun that the build script's rules weigh."""

from dataclasses import dataclass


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
