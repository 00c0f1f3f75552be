"""An independent, brute-force account of the rules. It shares no code with the solver."""

from math import prod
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


class Expectimax(Minimax):
    """The forecast's model with no pruning. The app knows each word at its chance, turn by turn.

    The opponent plays one of the longest known words, and we try our two best words in order.
    """

    CREDIT = 0.4

    def __init__(self, rows, chances, costs):
        super().__init__(chances)
        self.chances, self.costs = chances, costs
        self.most_replies = 0
        self.usual_length = self.mean_longest(rows, set())

    def replies(self, rows, played):
        """Each move with the chance that the opponent makes it."""
        moves, no_longer = self.moves(rows, played), 1
        for length in sorted({len(word) for word, _, _ in moves}, reverse=True):
            group = {move: self.chances[move[0]] for move in moves if len(move[0]) == length}
            none = prod(1 - self.chances[word] for word in {word for word, _, _ in group})
            for move, chance in group.items():
                yield move, no_longer * (1 - none) * chance / sum(group.values())
            no_longer *= none

    def mean_longest(self, rows, played):
        return sum(share * len(move[0]) for move, share in self.replies(rows, played))

    def margin(self, rows, played, move, depth):
        rows, played = after(rows, *move[1:]), {*played, move[0]}
        margin, replies = len(move[0]) - self.mean_longest(rows, played), self.replies(rows, played)
        if depth == 2 or not (replies := dict(replies)):
            return margin
        self.most_replies = max(self.most_replies, len(replies))
        gains = (
            share * self.our_turn(after(rows, cell, letter), {*played, word}, depth - 2)
            for (word, cell, letter), share in replies.items()
        )
        return margin + sum(gains) / sum(replies.values())

    def our_turn(self, rows, played, depth):
        if not (moves := self.moves(rows, played)):
            return 0
        if depth == 1:
            credit = self.CREDIT if "".join(rows).count(".") > 1 else 1
            return credit * (self.mean_longest(rows, played) - self.usual_length)

        def worth(move, depth):
            return self.margin(rows, played, move, depth) - self.costs[move[0]]

        places, commonest = {}, list(self.chances)
        moves.sort(key=lambda move: (-len(move[0]), commonest.index(move[0]), move[1]))
        for move in sorted(moves, key=lambda move: -worth(move, 2)):
            places.setdefault(move[0], move)
        tries = sorted((worth(move, depth), move[0]) for move in list(places.values())[:2])
        (second, _), (best, word) = tries[0], tries[-1]
        return second + self.chances[word] * (best - second)


def random_words(random, count, longest=6):
    lengths = [random.randint(2, longest) for _ in range(count)]
    return list(dict.fromkeys("".join(random.choices(LETTERS, k=length)) for length in lengths))


def random_board(random, size, empty_count):
    cells = random.choices(LETTERS, k=size * size)
    for index in random.sample(range(size * size), empty_count):
        cells[index] = "."
    return Board(tuple("".join(cells[at : at + size]) for at in range(0, size * size, size)))


randoms = strategies.integers(0, 10**6).map(Random)
