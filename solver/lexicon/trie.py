"""Builds the two tries from which a word can be spelled outwards from any of its letters.

The *backward* trie holds every prefix of every word, reversed. The *forward* trie holds the words.
A walk starts at some letter, reads backward to the word's beginning, follows the link to the same
prefix in the forward trie, and reads on to the word's end.

Both lie in one flat array. A node is three numbers, and is known by the index of the first:

    MASK    bit n is set when letter n of the alphabet leads to a child
    FIRST   the first child; the others follow it in alphabetical order
    LINK    backward: the forward node of this prefix; forward: the word's number + 1; 0 for none

The forward root is node 0, and the backward root comes after all forward nodes.
"""

from array import array
from collections.abc import Sequence

from solver.alphabet import ALPHABET

MASK, FIRST, LINK = range(3)
NODE_SIZE = 3

_CODES = str.maketrans({letter: code for code, letter in enumerate(ALPHABET)})


def spell(word: str) -> bytes:
    """The numbers in the alphabet of a word's letters."""
    return word.translate(_CODES).encode("ascii")


def child(nodes: Sequence[int], node: int, letter: int) -> int:
    """The node that `letter` leads to from `node`, or 0."""
    mask, bit = nodes[node + MASK], 1 << letter
    return nodes[node + FIRST] + NODE_SIZE * (mask & (bit - 1)).bit_count() if mask & bit else 0


def build_tries(words: Sequence[str]) -> tuple["array[int]", int]:
    """The nodes for these distinct words, numbered in their order, and the backward root."""
    nodes = array("I")
    links = {spell(word): number + 1 for number, word in enumerate(words)}
    _append_trie(nodes, links)
    # `_append_trie` lays nodes out by length, then alphabetically, which tells each prefix's node.
    prefixes = sorted({word[:end] for word in links for end in range(1, len(word) + 1)})
    prefixes.sort(key=len)
    backward_root = len(nodes)
    _append_trie(nodes, {key[::-1]: NODE_SIZE * n for n, key in enumerate(prefixes, start=1)})
    return nodes, backward_root


def _append_trie(nodes: "array[int]", links: dict[bytes, int]) -> None:
    """Add a trie of these keys level by level, which keeps the busy top levels close together."""
    levels = [array("I") for _ in range(max(map(len, links), default=0) + 2)]
    levels[0].extend((0, 0, 0))
    previous = b""
    for key in sorted(links):
        shared = 0
        while shared < len(previous) and key[shared] == previous[shared]:
            shared += 1
        # In sorted order, the parent of a new node is always the last node of the level above.
        for depth in range(shared, len(key)):
            levels[depth][MASK - NODE_SIZE] |= 1 << key[depth]
            levels[depth + 1].extend((0, len(levels[depth + 2]), 0))
        levels[len(key)][LINK - NODE_SIZE] = links[key]
        previous = key
    for level in levels:
        next_level = len(nodes) + len(level)
        level[FIRST::NODE_SIZE] = array("I", [next_level + at for at in level[FIRST::NODE_SIZE]])
        nodes.extend(level)
