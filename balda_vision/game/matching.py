"""Pairing things off one to one: letters with words, and both with turns.

A graph is a list of bit masks: bit `right` of `edges[left]` says that the two may be paired.
"""

from collections.abc import Iterator, Sequence


def bits(mask: int) -> Iterator[int]:
    """The numbers of the set bits, lowest first."""
    while mask:
        yield lowest(mask)
        mask &= mask - 1


def lowest(mask: int) -> int:
    """The number of the lowest set bit."""
    return (mask & -mask).bit_length() - 1


def largest_matching(edges: Sequence[int]) -> dict[int, int]:
    """As many pairs as there can be, from right to left, by augmenting paths."""
    partners: dict[int, int] = {}
    tried = 0

    def place(left: int) -> bool:
        nonlocal tried
        while untried := edges[left] & ~tried:
            right = next((bit for bit in bits(untried) if bit not in partners), lowest(untried))
            tried |= 1 << right
            if right not in partners or place(partners[right]):
                partners[right] = left
                return True
        return False

    for left in range(len(edges)):
        tried = 0
        place(left)
    return partners


def contested(edges: Sequence[int]) -> set[int]:
    """The left nodes that some largest matching leaves out."""
    partners = largest_matching(edges)
    queue = list(set(range(len(edges))) - set(partners.values()))
    found = set(queue)
    for left in queue:
        rivals = {partners[right] for right in bits(edges[left])} - found
        found |= rivals
        queue += rivals
    return found


def usable(edges: Sequence[int]) -> list[int]:
    """Of a graph with as many nodes on each side, the edges that lie in a perfect matching.

    Those are the edges of any one such matching, and those on a cycle that alternates with it.
    """
    partners = largest_matching(edges)
    if len(partners) < len(edges):
        return [0] * len(edges)
    reach = [edges[partners[right]] for right in range(len(edges))]
    for via in range(len(edges)):
        reach = [mask | reach[via] if mask >> via & 1 else mask for mask in reach]
    own = {left: right for right, left in partners.items()}
    return [
        sum(1 << right for right in bits(mask) if reach[right] >> own[left] & 1)
        for left, mask in enumerate(edges)
    ]
