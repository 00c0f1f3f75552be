"""The moves that were made, as far as all the possible histories agree on them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeVar

from balda_vision.game.histories import Deduction, turns_of
from balda_vision.game.matching import bits
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary

Value = TypeVar("Value")


@dataclass(frozen=True)
class Ply:
    """One move that was made. None stands for what cannot be told.

    Attributes:
        player: 0 for whoever added the first letter, 1 for the other.
        mine: Whether the user made it.
        candidates: The words of ours that it may have been, longest first, unless one is given.
        deduced: Nobody gave the word, but it is the only one that fits.
        before: The board that it was made on.
        points: The least and the most that it can have scored.
        slots: The first and the last place that it can have in the order of moves.
    """

    word: str | None
    cell: Cell | None
    letter: str | None
    player: int | None
    mine: bool | None
    candidates: tuple[str, ...]
    deduced: bool
    before: Board | None
    points: tuple[int, int]
    slots: tuple[int, int]


class _Case(NamedTuple):
    """One way that a move can have been. `slots` is a bit mask of its places in the order."""

    cell: Cell
    word: str | None
    slots: int
    player: int | None
    mine: bool | None


def agreed(values: Iterable[Value]) -> Value | None:
    """The one value that all have, if there is one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def plies_of(deduction: Deduction, dictionary: Dictionary) -> list[Ply]:
    """One ply for each added letter, in the order of play as far as that is known."""
    cases = _cases(deduction)
    by_slots = sorted(cases, key=lambda case: case.slots)
    last_slots = {case.cell: case.slots.bit_length() - 1 for case in by_slots}
    return [_ply(move, deduction, last_slots, dictionary) for move in _moves(cases, deduction)]


def _cases(deduction: Deduction) -> set[_Case]:
    cases = set()
    for each in deduction.histories:
        turns = dict(enumerate(turns_of(each.seats))) if each.seats else {None: -1}
        for player, own in turns.items():
            mine = None if each.me is None else player == each.me
            options = each.options.items()
            cases |= {
                _Case(*key, slots & own, player, mine) for key, slots in options if slots & own
            }
    return cases


def _slots(cases: list[_Case]) -> list[int]:
    return list(bits(reduce(or_, (case.slots for case in cases))))


def _moves(cases: set[_Case], deduction: Deduction) -> list[list[_Case]]:
    """Sort the cases into moves: by known word, then by letter, and last all the rest together."""
    claimed = {case.cell for case in cases if case.word in deduction.known}
    moves: dict[str | Cell | None, list[_Case]] = {}
    for case in cases:
        word = case.word if case.word in deduction.known else None
        moves.setdefault(word if case.cell in claimed else case.cell, []).append(case)
    rest = moves.pop(None, [])

    def place(move: list[_Case]) -> tuple[int, Cell, str]:
        slots = _slots(move)
        return slots[0] + slots[-1], *min((case.cell, case.word or "") for case in move)

    return sorted([*moves.values(), *[rest] * (len(deduction.cells) - len(moves))], key=place)


def _ply(
    cases: list[_Case], deduction: Deduction, last_slots: dict[Cell, int], dictionary: Dictionary
) -> Ply:
    evidence = deduction.evidence
    words, slots = {case.word for case in cases}, _slots(cases)
    word = agreed(words)
    candidates = sorted(
        filter(None, words - deduction.known),
        key=lambda each: (-len(each), dictionary.number(each) or 0, each),
    )
    lengths = [length for each in words for length in deduction.lengths(each, slots[-1])]
    return Ply(
        word=word,
        cell=agreed(case.cell for case in cases),
        letter=agreed(evidence.board[case.cell] for case in cases),
        player=agreed(case.player for case in cases) if evidence.start else None,
        mine=agreed(case.mine for case in cases),
        candidates=tuple(candidates),
        deduced=word is not None and word not in deduction.known,
        before=_board_before(evidence.board, agreed(slots), last_slots),
        points=(min(lengths), max(lengths)),
        slots=(slots[0], slots[-1]),
    )


def _board_before(board: Board, slot: int | None, last_slots: dict[Cell, int]) -> Board | None:
    later = [cell for cell, last in last_slots.items() if slot is None or last >= slot]
    return board.without(later) if slot == len(last_slots) - len(later) else None
