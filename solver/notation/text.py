"""Text as people bring it: any usual encoding, either case, stress marks, Latin look-alikes."""

import re
import unicodedata

from solver.alphabet import LETTERS, fold_yo, is_word
from solver.errors import InputError

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1251", "koi8_r"]
_GARBLED = 0.3  # strangeness; UTF-8 that is taken for CP1251 has about a half
_SAMPLE = 100_000  # characters
_STRESS_MARKS = "\u0300\u0301\u0340\u0341\u00b4"
_INVISIBLES = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_IGNORED = re.compile(
    f"[{_STRESS_MARKS}{_INVISIBLES}]|['`’ʼ](?<=[аеиоуыэюя\u0308].)(?=[а-я])", re.IGNORECASE
)
_LOOK_ALIKES = str.maketrans("ABCEHKMOPTXYË", "АВСЕНКМОРТХУЁ")
_LONGEST_EXCERPT = 30


def decode(data: bytes) -> str:
    """The text in `data`. Raises InputError unless all of it is in one of the usual encodings."""
    from charset_normalizer import from_bytes  # A plain hint reads no text file.

    # A board is too short and too full of dots for the library to judge: the most Russian one wins.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=1)
    match = min(matches, key=lambda each: _strangeness(str(each)), default=None)
    if match is None or ("utf" not in match.encoding and _strangeness(str(match)) > _GARBLED):
        raise InputError(
            "This is not plain text, or it mixes encodings such as UTF-8 and CP1251. "
            "Retype the lines that look garbled, and save it as UTF-8 text."
        )
    return str(match)


def _strangeness(text: str) -> float:
    """Of the characters beyond plain ASCII, the share that are no Russian letters."""
    beyond = re.sub(r"[ -~\s]+", "", text[:_SAMPLE])
    return len(re.sub("[А-яЁё]+", "", beyond)) / max(1, len(beyond))


def unstressed(text: str) -> str:
    """`text` without its stress marks, be they accents or apostrophes as in ма'ска."""
    return unicodedata.normalize("NFKC", _IGNORED.sub("", unicodedata.normalize("NFD", text)))


def fold(text: str, yo: bool = False) -> str:
    """`text` in the game's spelling: capitals, no stress, Russian for Latin twins, Е for Ё."""
    return fold_yo(unstressed(text).upper().translate(_LOOK_ALIKES), yo)


def parse_word(text: str, yo: bool = False) -> str:
    """The folded word in `text`. Raises InputError unless it is one Russian word."""
    word = fold(text, yo).strip()
    if is_word(word):
        return word
    if stranger := next((character for character in word if character not in LETTERS), None):
        raise InputError(
            "“{word}” is not a word of the game: “{character}” is not a Russian letter.",
            word=excerpt(text),
            character=excerpt(stranger),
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
