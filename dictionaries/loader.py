"""From the built-in word data or a user's list to a dictionary that is ready to search."""

from os import PathLike
from pathlib import Path

from dictionaries.cache import cached
from dictionaries.wordlist import parse_file, read_file
from solver.alphabet import fold_yo
from solver.errors import InputError, expect
from solver.lexicon.dictionary import Dictionary, Tier

DATA_FOLDER = Path(__file__).parent / "data"


def load_dictionary(path: str | Path | None = None, *, yo: bool = False) -> Dictionary:
    """The built-in dictionary, or the word list at `path`, all of whose words count as common.

    A list is compiled on first use and mapped from the user's cache folder after that.
    Raises InputError when the list cannot be read, is ambiguous or holds no word.
    """
    expect(str | PathLike | None, path=path)
    return _load_built_in() if path is None else _load_list(Path(path))


def _load_built_in() -> Dictionary:
    tiers = {tier: (DATA_FOLDER / f"{tier}.txt").read_bytes() for tier in Tier}
    words = ((word, tier) for tier, data in tiers.items() for word in data.decode().split())
    return cached(tiers.values(), lambda: Dictionary.from_words(words))


def _load_list(path: Path) -> Dictionary:
    data = read_file(path)

    def compile_list() -> Dictionary:
        words = [fold_yo(word) for word in parse_file(path, data)]
        if not words:
            raise InputError(
                "{path} holds no words. Write Russian words in it, one to a line.", path=str(path)
            )
        return Dictionary.from_words((word, Tier.COMMON) for word in words)

    return cached([data], compile_list)
