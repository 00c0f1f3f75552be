"""Text as people bring it: any usual encoding, either case, stress marks, Latin look-alikes."""

import codecs
import re
import unicodedata

from solver.alphabet import LETTERS, fold_yo, is_word
from solver.errors import InputError

_BYTE_ORDER_MARKS = (  # UTF-32 comes first, as its little-endian mark starts like UTF-16's.
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
_STRESS_MARKS = "\u0300\u0301\u0340\u0341\u00b4"
_INVISIBLES = "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufeff"
_IGNORED = re.compile(f"[{_STRESS_MARKS}{_INVISIBLES}]")
_LOOK_ALIKES = str.maketrans("ABCEHKMOPTXYË", "АВСЕНКМОРТХУЁ")
_LONGEST_EXCERPT = 30


def decode(data: bytes) -> str:
    """The text in `data`, which may be UTF-8 or UTF-16, with or without a mark, or CP1251.

    Never fails: a byte that makes no sense becomes U+FFFD, for the parser to report with its line.
    """
    return data.decode(_encoding(data), errors="replace")


def _encoding(data: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return encoding
    # In UTF-16 the high byte of a Latin character is 0, and that of a Russian one is 4.
    for high_bytes, encoding in ((data[1::2], "utf-16-le"), (data[::2], "utf-16-be")):
        if 2 * (high_bytes.count(0) + high_bytes.count(4)) > len(high_bytes):
            return encoding
    text = data.decode(errors="replace")
    bad = text.count("\ufffd")
    good = len(text) - bad - len(text.encode("ascii", errors="ignore"))
    return "utf-8" if good >= bad else "cp1251"


def fold(text: str, yo: bool = False) -> str:
    """`text` in the game's spelling: capitals, no stress, Russian for Latin twins, Е for Ё."""
    plain = _IGNORED.sub("", unicodedata.normalize("NFD", text))
    return fold_yo(unicodedata.normalize("NFKC", plain).upper().translate(_LOOK_ALIKES), yo)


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
