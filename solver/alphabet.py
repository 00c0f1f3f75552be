"""The letters and limits of the game.

Apps differ about Ё. Wherever `yo` is a parameter, True means that Ё is a letter of its own, False
that it is *folded* (written as Е), and None that we do not know yet, so text is kept as it came.
"""

ALPHABET = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
YO = "Ё"
LETTERS = ALPHABET + YO
EMPTY = "."
MIN_WORD_LENGTH = 2
MIN_SIZE = 3
MAX_SIZE = 9
MAX_WORD_LENGTH = MAX_SIZE**2

_LETTERS = frozenset(LETTERS)


def is_word(text: str) -> bool:
    """Whether `text` has the form of a playable word: 2 to 81 Russian capitals."""
    return MIN_WORD_LENGTH <= len(text) <= MAX_WORD_LENGTH and _LETTERS.issuperset(text)


def fold_yo(text: str, yo: bool | None = False) -> str:
    """Capitals with Е for Ё, if `yo` is False."""
    return text.replace(YO, "Е") if yo is False else text
