"""Grows a trie a level at a time, in time that is linear in its keys' letters.

`solver.lexicon.trie` describes the nodes and drives these steps. Each key that has not yet ended
has its `place` in the text, where its next letter stands, and its `head`, the node it has reached.
"""

from array import array

from solver.kernel.constants import END, FIRST_SHIFT, LETTER_BITS, LINK_BIT
from solver.kernel.walker import count_bits


def mark_letters(
    nodes: memoryview, text: bytes, places: "array[int]", heads: "array[int]", count: int
) -> None:
    """Note in the heads of the first `count` keys the letter, or the end, that comes next."""
    for key in range(count):
        bit = 1  # In two steps, so that C shifts a 64-bit number.
        bit <<= text[places[key]]
        nodes[heads[key]] |= bit


def allocate_children(nodes: memoryview, start: int, end: int) -> int:
    """Give the nodes from `start` to `end` their places in the next level; return its end."""
    free = end
    for node in range(start, end):
        mask = nodes[node] & (LETTER_BITS | LINK_BIT)
        if mask:  # And not a link.
            free += mask >> END
            nodes[node] |= free << FIRST_SHIFT
            free += count_bits(mask & LETTER_BITS)
    return free


def descend(
    nodes: memoryview,
    text: bytes,
    places: "array[int]",
    heads: "array[int]",
    links: "array[int]",
    count: int,
    step: int,
    ends: "array[int]",
) -> int:
    """Move each key to its next node, or store its link if it ends. Return how many go on.

    Reading forward, note in `ends` where the letter of each node stands.
    """
    kept = 0
    for key in range(count):
        node = nodes[heads[key]]
        letter = text[places[key]]
        link = links[key]
        if letter == END:
            nodes[(node >> FIRST_SHIFT) - 1] = link << FIRST_SHIFT
        else:
            bit = 1
            bit <<= letter
            heads[kept] = (node >> FIRST_SHIFT) + count_bits(node & (bit - 1))
            if step > 0:
                ends[heads[kept]] = places[key]
            places[kept] = places[key] + step
            links[kept] = link
            kept += 1
    return kept
