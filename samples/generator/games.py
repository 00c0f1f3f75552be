"""Positions from games that the solver plays against itself."""

from random import Random

from solver.alphabet import ALPHABET
from solver.board import Board
from solver.lexicon.dictionary import Dictionary, Tier
from solver.search.analysis import analyse


def random_word(random: Random) -> str:
    """Random letters, about as many as a played word has."""
    return "".join(random.choices(ALPHABET + "Ё", k=random.randint(3, 7)))


class Games:
    """A source of positions."""

    def __init__(self, dictionary: Dictionary) -> None:
        self.dictionary = dictionary
        self._starts = sorted(word for word in dictionary if dictionary.tier(word) is Tier.COMMON)

    def position(
        self, random: Random, size: int, *, start: str | None = None, by_people: bool = False
    ) -> tuple[Board, tuple[str, ...]]:
        """A board after a random number of fair moves, and the words that were played.

        People miss the longest words more often than an app's players, who have hints.
        """
        top = 40 if by_people else 12
        start = start or random.choice([word for word in self._starts if len(word) == size])
        board = Board.parse(start)
        played: list[str] = []
        for _ in range(random.randint(0, min(size * (size - 1) - 1, 30))):
            moves = analyse(board, self.dictionary, used=played, depth=1, top=top).moves
            if not moves:
                break
            move = random.choice(moves)
            board = board.with_letter(move.cell, move.letter)
            played.append(move.word)
        return board, tuple(played)
