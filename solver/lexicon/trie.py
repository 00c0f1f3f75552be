"""Builds the two tries from which a word can be spelled outwards from any of its letters.

The *backward* trie holds every prefix of every word, reversed. The *forward* trie holds the words.
A walk starts at some letter, reads backward to the word's beginning, follows the link to the same
prefix in the forward trie, and reads on to the word's end.

Both lie in one flat array, level by level, the forward trie first. A node is one 64-bit number:

    LETTER_BITS   bit n is set when letter n leads to a child
    LINK_BIT      a key ends here
    FIRST_SHIFT   from here up, the first child; the others follow it in alphabetical order

Where a key ends, the number before the first child holds its *link* above `FIRST_SHIFT`: forward,
the word's number, and backward, the forward node of this prefix.
"""

from array import array
from collections.abc import Sequence
from itertools import compress

from solver.alphabet import LETTERS
from solver.kernel.builder import allocate_children, descend, mark_letters
from solver.kernel.constants import END, FIRST_SHIFT, LINK_BIT

NODE_BYTES = 8

_CHARACTERS = (LETTERS + "\n").encode("cp1251")
_NO_LETTER = 63
_TO_CODES = bytes(_CHARACTERS.find(byte) % (_NO_LETTER + 1) for byte in range(256))
_FROM_CODES = bytes.maketrans(bytes(range(END + 1)), _CHARACTERS)


def encode(text: str) -> bytes:
    """The numbers of the letters in `text`: `END` for a line's end, and more for anything else."""
    return text.encode("cp1251", "replace").translate(_TO_CODES)


def decode(codes: bytes) -> str:
    """The text that `encode` made these numbers from."""
    return codes.translate(_FROM_CODES).decode("cp1251")


def child(nodes: Sequence[int], node: int, letter: int) -> int:
    """The node that `letter` leads to, or 0."""
    if letter >= END or not node >> letter & 1:
        return 0
    return nodes[(node >> FIRST_SHIFT) + (node & ((1 << letter) - 1)).bit_count()]


def look_up(nodes: Sequence[int], codes: bytes) -> int | None:
    """The number of the word that is spelled so, or None."""
    node = nodes[0]
    for letter in codes:
        node = child(nodes, node, letter)
    return nodes[(node >> FIRST_SHIFT) - 1] >> FIRST_SHIFT if node & LINK_BIT else None


def append_tries(block: bytearray, text: bytes, starts: "array[int]") -> int:
    """Append to `block` the tries of the distinct words at these places in the encoded `text`.

    Each word has an `END` before and after it. Returns the backward root.
    """
    base = len(block)
    ends = _zeros(len(text) + 1)  # For each forward node, the place of its last letter, or 0.
    _append_trie(block, base, text, starts[:], array("I", range(len(starts))), 1, ends)
    backward_root = (len(block) - base) // NODE_BYTES
    del ends[backward_root:]
    prefixes = array("I", compress(range(backward_root), ends))
    ends = array("I", filter(None, ends))
    _append_trie(block, base, text, ends, prefixes, -1, _zeros(1))
    return backward_root


def _append_trie(
    block: bytearray,
    base: int,
    text: bytes,
    places: "array[int]",
    links: "array[int]",
    step: int,
    ends: "array[int]",
) -> None:
    """Add the keys that are read by `step` from these `places`. This uses up both arrays."""
    start = (len(block) - base) // NODE_BYTES
    end, count = start + 1, len(links)
    heads = array("I", [start]) * count
    block += bytes(NODE_BYTES)
    while count:
        with memoryview(block)[base:].cast("Q") as nodes:
            mark_letters(nodes, text, places, heads, count)
            start, end = end, allocate_children(nodes, start, end)
        block += bytes(NODE_BYTES * (end - start))
        with memoryview(block)[base:].cast("Q") as nodes:
            count = descend(nodes, text, places, heads, links, count, step, ends)


def _zeros(count: int) -> "array[int]":
    return array("I", [0]) * count
