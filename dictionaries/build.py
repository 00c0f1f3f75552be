"""Rebuilds the word data from what its sources say of each noun: `python -m dictionaries.build`.

It needs the `dictionary` dependency group and Debian's hunspell-ru.
"""

import argparse
import math
import re
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import pymorphy3
import wordfreq

from dictionaries.files import write_atomically
from dictionaries.tiers import FOLDER, Noun, read_corrections, read_stop_list, sort_into_tiers

HUNSPELL_FILE = Path("/usr/share/hunspell/ru_RU.dic")
_SPELLING = re.compile(r"[а-яё]{2,}")
# OpenCorpora's marks for proper names, misspellings and poetic forms such as ЗНАНЬЕ.
_NOT_COMMON_NOUN = frozenset(
    {"Name", "Surn", "Patr", "Geox", "Orgn", "Trad", "Init", "Erro", "Dist", "V-be"}
)
_MARKED_STYLE = frozenset({"Infr", "Slng", "Arch", "Litr"})
_ADJECTIVE_ENDINGS = ("ый", "ий", "ой", "ая", "яя", "ое", "ее", "ые", "ие", "ся")
# Forms shared with other words count for at most this many times the noun's own forms.
_SHARED_FORM_LIMIT = 10


def read_nouns(hunspell_file: Path, additions: Iterable[str]) -> list[Noun]:
    """Every common noun of OpenCorpora in its dictionary form, and the additions that it lacks."""
    analyser = pymorphy3.MorphAnalyzer()
    headwords = _read_headwords(hunspell_file)
    frequencies = _read_frequencies()
    forms = _dictionary_forms(analyser)
    nouns = [
        Noun(
            word,
            zipf=_zipf(_usage(analyser, senses, frequencies)),
            listed=word in headwords,
            listed_declining=bool(headwords.get(word)),
            marked=all(sense.tag.grammemes & _MARKED_STYLE for sense in senses),
            abbreviation=all("Abbr" in sense.tag for sense in senses),
            adjective=_is_adjective(analyser, senses),
        )
        for word, senses in forms.items()
    ]
    return nouns + [
        Noun(word, _zipf(frequencies.get(word, 0.0))) for word in additions if word not in forms
    ]


def _fold(word: str) -> str:
    return word.upper().replace("Ё", "Е")


def _read_headwords(path: Path) -> dict[str, str]:
    """hunspell's lower-case headwords, each with the flags that give its endings."""
    headwords: dict[str, str] = defaultdict(str)
    for entry in path.read_text(encoding="utf-8").split():
        word, _, flags = entry.partition("/")
        if word.islower():
            headwords[_fold(word)] += flags
    return dict(headwords)


def _read_frequencies() -> dict[str, float]:
    frequencies: dict[str, float] = defaultdict(float)
    for word, frequency in wordfreq.get_frequency_dict("ru").items():
        frequencies[_fold(word)] += frequency
    return dict(frequencies)


def _dictionary_forms(analyser: Any) -> dict[str, list[Any]]:
    """The senses of each spelling. Not only lemmas: СЧАСТЬЕ is filed under СЧАСТИЕ."""
    senses: dict[str, list[Any]] = defaultdict(list)
    for word, (paradigm, index) in analyser.dictionary.words.iteritems():
        tag = analyser.dictionary.build_tag_info(paradigm, index)
        marks = tag.grammemes
        if not {"NOUN", "nomn"} <= marks or marks & _NOT_COMMON_NOUN:
            continue
        if (index == 0 or marks & {"sing", "Pltm"}) and _SPELLING.fullmatch(word):
            senses[_fold(word)] += [
                parse for parse in analyser.parse(word) if (parse.word, parse.tag) == (word, tag)
            ]
    return senses


def _usage(analyser: Any, senses: list[Any], frequencies: dict[str, float]) -> float:
    """How often the noun is used, without the uses of other words that look like its forms.

    ПЛАНЕТ is a frequent spelling, but as a form of ПЛАНЕТА. The noun ПЛАНЕТ shows how rare it
    is in the forms that are its own, such as ПЛАНЕТОМ.
    """
    lemmas = {sense.normal_form for sense in senses}
    forms = {_fold(form.word) for sense in senses for form in sense.lexeme}
    own = shared = fair_share = 0.0
    all_shared = True
    for form in sorted(forms):
        frequency = frequencies.get(form, 0.0)
        share = _share(analyser.parse(form.lower()), lemmas)
        all_shared &= share < 1
        own += frequency * (share == 1)
        shared += frequency * (share < 1)
        fair_share += frequency * share
    if all_shared:
        return fair_share
    return min(own + min(shared, _SHARED_FORM_LIMIT * own), fair_share)


def _share(parses: list[Any], lemmas: set[str]) -> float:
    """The part of a spelling's uses that OpenCorpora's tagged texts give to these nouns."""
    others = [p for p in parses if p.normal_form not in lemmas or "NOUN" not in p.tag]
    return float(1 - sum(p.score for p in others) / sum(p.score for p in parses))


def _is_adjective(analyser: Any, senses: list[Any]) -> bool:
    parses = (parse for sense in senses for parse in analyser.parse(sense.word))
    return senses[0].word.endswith(_ADJECTIVE_ENDINGS) and any(
        parse.tag.grammemes & {"ADJF", "PRTF"} and "nomn" in parse.tag for parse in parses
    )


def _zipf(frequency: float) -> float:
    return math.log10(frequency) + 9 if frequency else 0.0


def main() -> None:
    """Write the three tier files and print their sizes."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hunspell", type=Path, default=HUNSPELL_FILE, help="path of ru_RU.dic")
    hunspell_file = parser.parse_args().hunspell
    if not hunspell_file.is_file():
        parser.error(f"there is no {hunspell_file}: install hunspell-ru, or pass --hunspell")
    verdicts = read_corrections()
    additions = [word for word, verdict in verdicts.items() if verdict == "accept"]
    nouns = read_nouns(hunspell_file, additions)
    for tier, words in sort_into_tiers(nouns, verdicts, read_stop_list()).items():
        write_atomically(FOLDER / "data" / f"{tier}.txt", "\n".join([*words, ""]).encode())
        print(f"{tier}: {len(words)}")


if __name__ == "__main__":
    main()
