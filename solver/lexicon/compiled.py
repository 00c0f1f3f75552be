"""A compiled word list: one block of bytes that is searched where it lies, as in a mapped file.

After a checksum and a header come the tries' nodes, where each word starts in the text, each
word's grade (one byte, the meaning of which is the caller's), and the text in CP1251.
"""

import struct
import zlib
from array import array
from collections.abc import Mapping
from itertools import accumulate
from mmap import mmap

from solver.alphabet import YO, is_word
from solver.lexicon.trie import LINK, build_tries, child, spell

Buffer = bytes | bytearray | memoryview | mmap

_CHECKSUM = struct.Struct("=I")
_HEADER = struct.Struct("=4sIIII")  # Magic, version, array length, backward root, word count.
_MAGIC = b"BLDA"
_VERSION = 1  # In the machine's byte order, so a file from the other kind of machine is refused.
_NUMBER_SIZE = 4


class Lexicon:
    """Words numbered from 0, with the tries that find them."""

    def __init__(self, buffer: Buffer) -> None:
        """Use `buffer` without copying it. Raises ValueError if it is damaged or outdated.

        The compiled kernel does not check its indices, so the checksum is what keeps it safe.
        """
        self.data = memoryview(buffer).toreadonly()
        body = self.data[_CHECKSUM.size :]
        if len(body) < _HEADER.size or _CHECKSUM.unpack_from(self.data)[0] != zlib.crc32(body):
            raise ValueError("the compiled word list is damaged")
        magic, version, length, backward_root, count = _HEADER.unpack_from(body)
        if (magic, version) != (_MAGIC, _VERSION):
            raise ValueError("the compiled word list has another format")
        numbers_end = _HEADER.size + _NUMBER_SIZE * (length + count + 1)
        numbers = body[_HEADER.size : numbers_end].cast("I")
        self.nodes = numbers[:length]
        self.backward_root: int = backward_root
        self.grades = body[numbers_end : numbers_end + count]
        self._starts = numbers[length:]
        self._text = body[numbers_end + count :]

    @staticmethod
    def compile(grades: Mapping[str, int]) -> "Lexicon":
        """Compile these folded words, numbered in their order, each with its grade."""
        words = list(grades)
        if misfits := [word for word in words if not is_word(word)]:
            raise ValueError(f"not a folded word: {misfits[0]!r}")
        nodes, backward_root = build_tries(words)
        body = b"".join(
            (
                _HEADER.pack(_MAGIC, _VERSION, len(nodes), backward_root, len(words)),
                nodes,
                array("I", accumulate(map(len, words), initial=0)),
                bytes(grades.values()),
                "".join(words).encode("cp1251"),
            )
        )
        return Lexicon(_CHECKSUM.pack(zlib.crc32(body)) + body)

    def __len__(self) -> int:
        return len(self.grades)

    def word(self, number: int) -> str:
        """The word with this number."""
        return str(self._text[self._starts[number] : self._starts[number + 1]], "cp1251")

    def find(self, word: str) -> int | None:
        """The number of `word`, or None."""
        if not is_word(word) or YO in word:
            return None
        node = 0
        for letter in spell(word):
            if not (node := child(self.nodes, node, letter)):
                return None
        link = self.nodes[node + LINK]
        return link - 1 if link else None
