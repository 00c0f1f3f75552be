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

# The flags in a mark. A word with Ё is also stored folded, so one lexicon serves every kind of app.
HAS_YO = 0x40
FOLDS_YO = 0x80  # This is only the folded form of the word before it.
TIER_BITS = HAS_YO - 1

_CHECKSUM = struct.Struct("=I")
_HEADER = struct.Struct("=4sIII")  # Magic, version, backward root, words.
_MAGIC = b"BLDA"
_VERSION = 4  # In the machine's byte order, so a file from the other kind of machine is refused.
_STARTS_AT = _CHECKSUM.size + _HEADER.size


class Lexicon:
    """Words numbered from 0, with the tries that find them."""

    def __init__(self, buffer: Buffer) -> None:
        """Use `buffer` without copying it. Raises ValueError if it is damaged or outdated.

        The compiled kernel does not check its indices, so the checksum is what keeps it safe.
        """
        self.data = data = memoryview(buffer).toreadonly()
        if len(data) < _STARTS_AT or data[: _CHECKSUM.size] != _checksum(data):
            raise ValueError("the compiled word list is damaged")
        magic, version, backward_root, count = _HEADER.unpack_from(data, _CHECKSUM.size)
        if (magic, version) != (_MAGIC, _VERSION):
            raise ValueError("the compiled word list has another format")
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
    def compile(tiers: Iterable[Iterable[str]], odds: Mapping[str, int] | None = None) -> "Lexicon":
        """Compile each tier's words, given in capitals. A repeated one counts once.

        `odds` has a code for every word. Without it they are all sure.
        """
        text, starts, marks, codes = _lay_out(tiers, odds)
        block = bytearray().join((bytes(_STARTS_AT), starts, marks, codes, text))
        block += bytes(-len(block) % NODE_BYTES)
        root = append_tries(block, text, starts[:-1])
        _HEADER.pack_into(block, _CHECKSUM.size, _MAGIC, _VERSION, root, len(marks))
        block[: _CHECKSUM.size] = _checksum(memoryview(block))
        return Lexicon(block)

    def __len__(self) -> int:
        return len(self.marks)

    def word(self, number: int) -> str:
        """The word with this number."""
        return decode(bytes(self._text[self._starts[number] : self._starts[number + 1] - 1]))

    def find(self, word: str) -> int | None:
        """The number of `word`, or None."""
        return look_up(self.nodes, encode(word))


def _checksum(data: memoryview) -> bytes:
    return _CHECKSUM.pack(zlib.crc32(data[_CHECKSUM.size :]))


def _lay_out(
    tiers: Iterable[Iterable[str]], odds: Mapping[str, int] | None
) -> tuple[bytes, "array[int]", bytes, bytes]:
    """The distinct words' text, where each starts and the last ends, their marks and their odds."""
    ranks: dict[str, int] = {}
    for rank, tier in enumerate(tiers):
        for word in tier:
            ranks.setdefault(word, rank)
    words, marks, codes = [], bytearray(), bytearray()
    folded_forms = set()
    for word, rank in ranks.items():
        words.append(word)
        marks.append(rank | HAS_YO if YO in word else rank)
        codes.append(odds[word] if odds else 0)
        if YO in word and (folded := fold_yo(word)) not in ranks and folded not in folded_forms:
            folded_forms.add(folded)
            words.append(folded)
            marks.append(rank | FOLDS_YO)
            codes.append(codes[-1])
    text = encode("\n".join(["", *words, ""]))
    fit = set(map(len, words)) <= set(range(MIN_WORD_LENGTH, MAX_WORD_LENGTH + 1))
    if not fit or text.translate(None, bytes(range(END))) != bytes([END]) * (len(words) + 1):
        invalid = next(word for word in words if not is_word(word))
        raise ValueError(f"not a word in capitals: {invalid!r}")
    starts = array("I", accumulate((len(word) + 1 for word in words), initial=1))
    return text, starts, bytes(marks), bytes(codes)
