"""Compares given moves, such as the one that a player made and the hint, at one depth."""

from collections.abc import Collection, Iterable
from typing import NamedTuple, Protocol

from solver.board import USUAL_SIZE, Board, Cell
from solver.lexicon.dictionary import Dictionary, Vocabulary
from solver.move import Move
from solver.search.analysis import analyse

_DEPTH = 4
_CROWDED_DEPTH = 2  # With diagonal steps, or on a larger board, depth 4 takes up to a second.


class AnyMove(Protocol):
    """A move, whose word need not be in the dictionary."""

    @property
    def word(self) -> str: ...
    @property
    def cell(self) -> Cell: ...
    @property
    def letter(self) -> str: ...


class Weighed(NamedTuple):
    """A move's margin, and the opponent's best reply unless the move leaves none."""

    margin: int
    reply: Move | None


def weigh(
    board: Board,
    dictionary: Dictionary,
    moves: Iterable[AnyMove],
    *,
    used: Collection[str] = (),
    suspects: Collection[str] | None = None,
    diagonal: bool = False,
    depth: int | None = None,
) -> list[Weighed]:
    """Each move's margin by minimax, with words of any tier for both sides.

    The arguments are those of `analyse`. By default the depth is one that can be searched in full.
    """
    depth = depth or (_DEPTH if board.size <= USUAL_SIZE and not diagonal else _CROWDED_DEPTH)

    def weighed(move: AnyMove) -> Weighed:
        replies = analyse(
            board.with_letter(move.cell, move.letter),
            dictionary,
            used=(*used, move.word),
            suspects=suspects,
            words=Vocabulary.ALL,
            diagonal=diagonal,
            depth=max(depth - 1, 1),
            top=1,
        ).moves
        if not replies or depth == 1:
            return Weighed(len(move.word), next(iter(replies), None))
        (reply,) = replies
        return Weighed(
            len(move.word) - (reply.score if reply.margin is None else reply.margin), reply
        )

    return [weighed(move) for move in moves]
