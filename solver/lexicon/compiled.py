"""A compiled word list: one block of bytes that is searched in place, as in a mapped file.

The block holds a checksum, a header, each word's offset in the text, each word's *mark* (a byte of
its tier's rank and flags), each word's odds code, the encoded text, and the tries' nodes.
"""

import struct
import zlib
from array import array
from collections.abc import Iterable, Mapping
from itertools import accumulate
from mmap import mmap

from solver.alphabet import MAX_WORD_LENGTH, MIN_WORD_LENGTH, YO, fold_yo, is_word
from solver.kernel.constants import END
from solver.lexicon.trie import NODE_BYTES, append_tries, decode, encode, look_up

Buffer = bytes | bytearray | memoryview | mmap

FOLDS_YO = 0x80
"""In a word's mark, beside the rank of its tier: it is here only because its Ё counts as Е."""

_CHECKSUM = struct.Struct("=I")
_HEADER = struct.Struct("=4sIIII")  # Magic, version, whether Ё is a letter, backward root, words.
_MAGIC = b"BLDA"
_VERSION = 3  # In the machine's byte order, so a file from the other kind of machine is refused.
_STARTS_AT = _CHECKSUM.size + _HEADER.size
_FOLD_CODES = bytes.maketrans(encode(YO), encode("Е"))


class Lexicon:
    """Words numbered from 0, with the tries that find them. With `yo`, Ё is a letter of its own."""

    def __init__(self, buffer: Buffer) -> None:
        """Use `buffer` without copying it. Raises ValueError if it is damaged or outdated.

        The compiled kernel does not check its indices, so the checksum is what keeps it safe.
        """
        self.data = data = memoryview(buffer).toreadonly()
        if len(data) < _STARTS_AT or data[: _CHECKSUM.size] != _checksum(data):
            raise ValueError("the compiled word list is damaged")
        magic, version, yo, backward_root, count = _HEADER.unpack_from(data, _CHECKSUM.size)
        if (magic, version) != (_MAGIC, _VERSION):
            raise ValueError("the compiled word list has another format")
        self.yo = bool(yo)
        self.backward_root: int = backward_root
        marks_at = _STARTS_AT + 4 * (count + 1)
        odds_at, text_at = marks_at + count, marks_at + 2 * count
        self._starts = data[_STARTS_AT:marks_at].cast("I")
        self.marks = data[marks_at:odds_at]
        self.odds = data[odds_at:text_at]
        self._text = data[text_at:]
        nodes_at = text_at + self._starts[count]
        self.nodes = data[nodes_at + -nodes_at % NODE_BYTES :].cast("Q")

    @staticmethod
    def compile(
        tiers: Iterable[Iterable[str]], yo: bool = False, odds: Mapping[str, int] | None = None
    ) -> "Lexicon":
        """Compile each tier's words, given in capitals. A repeated one counts once.

        `odds` has a code for every word. Without it they are all sure.
        """
        text, starts, marks, codes = _lay_out(tiers, yo, odds)
        block = bytearray().join((bytes(_STARTS_AT), starts, marks, codes, text))
        block += bytes(-len(block) % NODE_BYTES)
        root = append_tries(block, text if yo else text.translate(_FOLD_CODES), starts[:-1])
        _HEADER.pack_into(block, _CHECKSUM.size, _MAGIC, _VERSION, yo, root, len(marks))
        block[: _CHECKSUM.size] = _checksum(memoryview(block))
        return Lexicon(block)

    def __len__(self) -> int:
        return len(self.marks)

    def spelling(self, number: int) -> str:
        """The word with this number as the list spelled it, Ё and all."""
        return decode(bytes(self._text[self._starts[number] : self._starts[number + 1] - 1]))

    def find(self, word: str) -> int | None:
        """The number of `word`, or None."""
        return look_up(self.nodes, encode(fold_yo(word, self.yo)))


def _checksum(data: memoryview) -> bytes:
    return _CHECKSUM.pack(zlib.crc32(data[_CHECKSUM.size :]))


def _lay_out(
    tiers: Iterable[Iterable[str]], yo: bool, odds: Mapping[str, int] | None
) -> tuple[bytes, "array[int]", bytes, bytes]:
    """The distinct words' text, where each starts and the last ends, their marks and their odds."""
    seen: dict[str, str] = {}  # Each word's spelling: without Ё, if the list has it so as well.
    marks = bytearray()
    for rank, words in enumerate(tiers):
        for word in words:
            if yo or YO not in word:
                seen[word] = word
            else:
                seen.setdefault(fold_yo(word), word)
        marks += bytes([rank]) * (len(seen) - len(marks))
    text = encode("\n".join(["", *seen.values(), ""]))
    lengths = set(map(len, seen))
    if not lengths <= set(range(MIN_WORD_LENGTH, MAX_WORD_LENGTH + 1)) or text.translate(
        None, bytes(range(END))
    ) != bytes([END]) * (len(seen) + 1):
        invalid = next(word for word in seen.values() if not is_word(word))
        raise ValueError(f"not a folded word: {invalid!r}")
    for number, (word, spelling) in enumerate(seen.items()):
        if word != spelling:
            marks[number] |= FOLDS_YO
    starts = array("I", accumulate((len(word) + 1 for word in seen), initial=1))
    codes = bytes(odds[spelling] for spelling in seen.values()) if odds else bytes(len(seen))
    return text, starts, bytes(marks), codes
