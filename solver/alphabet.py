"""The letters and limits of the game. Ё counts as Е, unless `yo` makes it a 33rd letter."""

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


def fold_yo(text: str, yo: bool = False) -> str:
    """Capitals as the game spells them: with Е for Ё, unless `yo`."""
    return text if yo else text.replace(YO, "Е")
