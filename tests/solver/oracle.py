"""An independent, brute-force account of the rules. It shares no code with the solver."""

from random import Random

from hypothesis import strategies

from solver.board import Board
from solver.lexicon.dictionary import Dictionary, Tier
from solver.lexicon.odds import Odds

# The first and the last letter of the alphabet are here for the sake of the bit masks.
LETTERS = "АКОЁ"


EVERYDAY = Tier.COMMON, Odds(6, 5)
STANDARD = Tier.STANDARD, Odds(3, -2)
RARE = Tier.RARE, Odds(0, -5)


def unsure_dictionary(kinds):
    """A dictionary from the words of each kind, which is a tier with some odds."""
    tiers = {tier: [] for tier in Tier}
    for (tier, _), words in kinds.items():
        tiers[tier] += words
    odds = {word: odds.code for (_, odds), words in kinds.items() for word in words}
    return Dictionary.from_tiers(tiers, yo=True, odds=odds)


def dictionary_of(words):
    return Dictionary.from_words(((word, Tier.COMMON) for word in words), yo=True)


def touch(one, other, diagonal):
    down, right = abs(one[0] - other[0]), abs(one[1] - other[1])
    return max(down, right) == 1 and (diagonal or down + right == 1)


def paths(rows, word, diagonal, blanks):
    """Every way to lay `word` on the board with exactly `blanks` of its letters in empty cells."""
    cells = {(r, c): letter for r, row in enumerate(rows) for c, letter in enumerate(row)}
    partial = [((), 0)]
    for letter in word:
        partial = [
            ((*path, cell), spent + (content == "."))
            for path, spent in partial
            for cell, content in cells.items()
            if (content == letter or (content == "." and spent < blanks))
            and cell not in path
            and (not path or touch(path[-1], cell, diagonal))
        ]
    return [path for path, spent in partial if spent == blanks]


def legal_moves(rows, words, diagonal=False):
    """Every (word, cell, letter), found word by word."""
    return {
        (word, (row, column), letter)
        for word in words
        for path in paths(rows, word, diagonal, blanks=1)
        for (row, column), letter in zip(path, word, strict=True)
        if rows[row][column] == "."
    }


def after(rows, cell, letter):
    return tuple(
        "".join(letter if (r, c) == cell else old for c, old in enumerate(row))
        for r, row in enumerate(rows)
    )


class Minimax:
    """Plain minimax: no pruning, and no memory but of each board's moves.

    After the first move, only the opponent may play the `rare` words.
    """

    def __init__(self, words, diagonal=False, rare=()):
        self.rare = frozenset(rare)
        self.words, self.diagonal, self.known = frozenset(words), diagonal, {}

    def moves(self, rows, played):
        if rows not in self.known:
            self.known[rows] = legal_moves(rows, self.words, self.diagonal)
        return [move for move in self.known[rows] if move[0] not in played]

    def margin(self, rows, played, move, depth, ours=True):
        word, cell, letter = move
        rows = after(rows, cell, letter)
        return len(word) - self.value(rows, {*played, word}, depth - 1, not ours)

    def value(self, rows, played, depth, ours):
        moves = self.moves(rows, {*played, *self.rare} if ours else played) if depth else []
        return max((self.margin(rows, played, move, depth, ours) for move in moves), default=0)

    def perft(self, rows, played, depth):
        if depth == 0:
            return 1
        return sum(
            self.perft(after(rows, cell, letter), {*played, word}, depth - 1)
            for word, cell, letter in self.moves(rows, played)
        )


def random_words(random, count, longest=6):
    lengths = [random.randint(2, longest) for _ in range(count)]
    return list(dict.fromkeys("".join(random.choices(LETTERS, k=length)) for length in lengths))


def random_board(random, size, empty_count):
    cells = random.choices(LETTERS, k=size * size)
    for index in random.sample(range(size * size), empty_count):
        cells[index] = "."
    return Board(tuple("".join(cells[at : at + size]) for at in range(0, size * size, size)))


randoms = strategies.integers(0, 10**6).map(Random)
