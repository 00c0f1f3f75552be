"""Seeded games between players, for the engine's benchmarks."""

import importlib.util
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from pathlib import Path
from random import Random
from typing import Any, Protocol

from dictionaries import load_dictionary
from solver.board import Board, Cell, Position
from solver.lexicon.dictionary import Dictionary, Tier
from solver.search.analysis import analyse


class AnyMove(Protocol):
    """What our moves and the reference's have in common."""

    @property
    def word(self) -> str: ...
    @property
    def cell(self) -> Cell: ...
    @property
    def letter(self) -> str: ...


Player = Callable[[Position, Random], AnyMove | None]


@dataclass(frozen=True)
class Arena:
    """The words and the opponents: those in the `shared` folder or, without one, our own."""

    shared: Path | None

    @cached_property
    def dictionary(self) -> Dictionary:
        """The words of every game."""
        return load_dictionary(self.shared and self.shared / "words.txt", yo=False)

    @cached_property
    def reference(self) -> Any:
        """The module `reference.py`, or None."""
        if not self.shared:
            return None
        spec = importlib.util.spec_from_file_location("reference", self.shared / "reference.py")
        assert spec is not None
        assert spec.loader is not None
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        return module

    @cached_property
    def reference_trie(self) -> Any:
        """The same words, in the form that the reference searches."""
        return self.reference.build_trie(self.dictionary)

    @cached_property
    def _start_words(self) -> list[str]:
        playable = self.dictionary.playable(Tier.STANDARD, Tier.STANDARD)
        return sorted(compress(self.dictionary, playable))

    def engine(
        self, depth: int | None = None, think: float | None = None, diagonal: bool = False
    ) -> Player:
        """The player who always takes our headline move."""

        def choose(position: Position, _: Random) -> AnyMove | None:
            board, used = position.board, position.used
            analysis = analyse(
                board, self.dictionary, used=used, depth=depth, think=think, diagonal=diagonal
            )
            return next(iter(analysis.moves), None)

        return choose

    def opponent(self, name: str) -> Player:
        """The reference's `greedy` or `two_ply`, or else our engine at the same depth."""
        if not self.reference:
            return self.engine(depth={"greedy": 1, "two_ply": 2}[name])
        choose, trie = getattr(self.reference, name), self.reference_trie
        return lambda position, random: choose(position.board.rows, trie, position.used, random)

    def game(self, seed: int, players: tuple[Player, Player], size: int = 5) -> Iterator[Position]:
        """Every position of one game, from an opening that `seed` picks to the last."""
        random = Random(seed)
        start = random.choice([word for word in self._start_words if len(word) == size])
        position = Position(Board.opening(start), (start,))
        yield position
        while move := players[(len(position.used) - 1) % 2](position, random):
            board = position.board.with_letter(move.cell, move.letter)
            position = Position(board, (*position.used, move.word))
            yield position

    def lead(self, number: int, ours: Player, theirs: Player) -> int:
        """Our points minus theirs in one game. We move first in the even-numbered ones."""
        seed, our_turn = divmod(number, 2)
        *_, end = self.game(seed, (theirs, ours) if our_turn else (ours, theirs))
        points = [len(word) for word in end.used[1:]]
        return sum(points[our_turn::2]) - sum(points[1 - our_turn :: 2])
