"""The 32 letters of the game. Ё is played as Е."""

ALPHABET = "АБВГДЕЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯ"
EMPTY = "."
MIN_WORD_LENGTH = 2
MAX_WORD_LENGTH = 81  # A word cannot have more letters than the largest board has cells.

_LETTERS = frozenset(ALPHABET)


def is_word(text: str) -> bool:
    """Whether `text` has the form of a playable word: capitals only, and neither 1 nor too many."""
    return MIN_WORD_LENGTH <= len(text) <= MAX_WORD_LENGTH and _LETTERS.issuperset(text)
