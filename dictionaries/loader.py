"""From the built-in word data or a user's list to a dictionary that is ready to search."""

from collections.abc import Callable, Iterable
from functools import cache
from os import PathLike
from pathlib import Path

from dictionaries.cache import BUILT_IN, USERS, cached
from dictionaries.files import read_list
from solver.errors import InputError, Message, expect
from solver.lexicon.dictionary import Dictionary, Tier
from solver.lexicon.odds import CODES, Odds

DATA_FOLDER = Path(__file__).parent / "data"
SLOW_LINES = 150_000  # A list this long may take a second to compile.

Progress = Callable[[Iterable[str], int, Message], Iterable[str]]
"""Passes on the words while it shows, under the label, how many of about so many have come."""


def load_dictionary(
    path: str | PathLike[str] | None = None,
    *,
    yo: bool | None = None,
    progress: Progress | None = None,
) -> Dictionary:
    """The built-in dictionary, or the word list at `path`, all of whose words count as common.

    `yo` says whether Ё is a letter of its own; by default each game tells. A list is compiled on
    first use, with `progress` if it is long, and mapped from the user's cache folder after that.
    Raises InputError when the list cannot be read, is ambiguous or holds no word.
    """
    expect(str | PathLike | None, path=path)
    expect(bool | None, yo=yo)
    if path is None:
        return _load_built_in().with_yo(yo)
    return load_list(Path(path), read_list(Path(path)), progress).with_yo(yo)


@cache
def _load_built_in() -> Dictionary:
    files = {tier: (DATA_FOLDER / f"{tier}.txt").read_bytes() for tier in Tier}

    def compile_data() -> Dictionary:
        codes = {tuple(map(str, Odds.from_code(code))): code for code in range(CODES)}
        tiers, odds = {}, dict[str, int]()
        for tier, data in files.items():  # A line is a word, then its wide and its narrow odds.
            fields = data.decode().split()
            tiers[tier], pairs = fields[::3], zip(fields[1::3], fields[2::3], strict=True)
            odds.update(zip(tiers[tier], map(codes.__getitem__, pairs), strict=True))
        return Dictionary.from_tiers(tiers, odds=odds)

    return cached(BUILT_IN, files.values(), compile_data)


def load_list(path: Path, data: bytes, progress: Progress | None) -> Dictionary:
    """The word list in `data`, which was read from `path`."""

    def compile_list() -> Dictionary:
        from dictionaries.wordlist import parse_file  # Most hints parse no list.

        words: Iterable[str] = parse_file(path, data)
        if progress and (lines := data.count(b"\n")) >= SLOW_LINES:
            words = progress(words, lines, Message("Preparing the word list, once"))
        if not (dictionary := Dictionary.from_tiers({Tier.COMMON: words})):
            raise InputError(
                "{path} holds no words. Write Russian words in it, one to a line.", path=str(path)
            )
        return dictionary

    return cached(USERS, [data], compile_list)
