"""Normalises users' text: any usual encoding, either case, stress marks, Latin look-alikes."""

import re
import unicodedata

from solver.alphabet import LETTERS, fold_yo, is_word
from solver.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "cp1251"]
_ENCODINGS_WITH_NUL = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]
_STRESS_MARKS = "\u0300\u0301\u0340\u0341\u00b4"
_INVISIBLES = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_IGNORED = re.compile(
    f"[{_STRESS_MARKS}{_INVISIBLES}]|['`’ʼ](?<=[аеиоуыэюя\u0308].)(?=[а-я])", re.IGNORECASE
)
_LOOK_ALIKES = str.maketrans("ABCEHKMOPTXYË", "АВСЕНКМОРТХУЁ")
_LONGEST_EXCERPT = 30


def decode(data: bytes, *more_encodings: str) -> str:
    """The text in `data`. Raises InputError unless it is in one of the usual encodings."""
    from charset_normalizer import from_bytes  # Most hints read no text file.

    encodings = _ENCODINGS_WITH_NUL if b"\0" in data else [*_ENCODINGS, *more_encodings]
    matches = from_bytes(data, cp_isolation=encodings, threshold=1)
    # They come best first, but on a few bytes the library may rank valid UTF-8 second.
    match = min(matches, key=lambda each: "utf_8" not in each.could_be_from_charset, default=None)
    if match is None:
        raise InputError(
            "This is not plain text, or it mixes encodings such as UTF-8 and CP1251. "
            "Retype the lines that look garbled, and save it as UTF-8 text."
        )
    return str(match)


def unstressed(text: str) -> str:
    """`text` without its stress marks, which are accents or apostrophes as in ма'ска."""
    return unicodedata.normalize("NFKC", _IGNORED.sub("", unicodedata.normalize("NFD", text)))


def fold(text: str, yo: bool | None = False) -> str:
    """`text` in the game's spelling: capitals, no stress, no Latin look-alikes, Е for Ё."""
    return fold_yo(unstressed(text).upper().translate(_LOOK_ALIKES), yo)


def parse_word(text: str, yo: bool | None = None) -> str:
    """The folded word in `text`. Raises InputError unless it is one Russian word."""
    word = fold(text, yo).strip()
    if is_word(word):
        return word
    if invalid := next((character for character in word if character not in LETTERS), None):
        raise InputError(
            "“{word}” is not a word of the game: “{character}” is not a Russian letter.",
            word=excerpt(text),
            character=excerpt(invalid),
        )
    raise InputError(
        "“{word}” is not a word of the game: a word has from 2 to 81 letters.", word=excerpt(text)
    )


def excerpt(text: str) -> str:
    """A user's text made fit to quote in a message: short, with control characters spelled out."""
    shown = "".join(
        character if character.isprintable() else ascii(character)[1:-1]
        for character in text[:_LONGEST_EXCERPT]
    )
    return shown + "…" if len(text) > _LONGEST_EXCERPT else shown
