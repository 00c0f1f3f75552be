"""What can be told of a game: its moves, its score, whose turn it is and how it ended."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import NamedTuple, TypeVar

from balda_vision.game.histories import Deduction, Histories, turns_of
from balda_vision.game.matching import bits
from balda_vision.game.state import Game, Rules
from solver.alphabet import EMPTY, MIN_WORD_LENGTH
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary, Vocabulary
from solver.search.analysis import analyse

PASSES_TO_END = 2

Value = TypeVar("Value")
Score = tuple[int, int]


class Ending(StrEnum):
    """How a game ended for one player."""

    WON = "won"
    LOST = "lost"
    DRAW = "draw"


@dataclass(frozen=True)
class Ply:
    """One move that was made. None stands for what cannot be told.

    Attributes:
        player: 0 for whoever added the first letter, 1 for the other.
        mine: Whether the user made it.
        candidates: The words of ours that it may have been, longest first, unless it is given.
        deduced: Nobody gave the word: it is the only one that fits.
        assumed: The user entered it, and no picture has shown it.
        before: The board that it was made on.
        points: The least and the most that it can have scored.
    """

    word: str | None
    cell: Cell | None
    letter: str | None
    player: int | None
    mine: bool | None
    candidates: tuple[str, ...]
    deduced: bool
    assumed: bool
    before: Board | None
    points: tuple[int, int]


@dataclass(frozen=True)
class Account:
    """All that follows from a game's evidence. None stands for what cannot be told.

    Attributes:
        plies: One for each added letter, in the order of play as far as that is known.
        used: The start word, and the words of the plies.
        barred: Words called played that explain no letter for certain. They are out all the same.
        suspects: The other words that may have been played.
        lacking: Those of `used` that are not in the dictionary.
        turn_assumed: `my_turn` only rests on the user's having asked for a hint.
        passes: How many there were in a row just now.
        stuck: No word of any tier can be played.
    """

    start: str | None
    plies: tuple[Ply, ...]
    used: tuple[str, ...]
    barred: tuple[str, ...]
    suspects: frozenset[str]
    lacking: tuple[str, ...]
    my_turn: bool | None
    turn_assumed: bool
    passes: int
    stuck: bool

    @property
    def over(self) -> bool:
        """Whether the game has ended. A move with a word that we lack may yet resume it."""
        return self.stuck or self.passes >= PASSES_TO_END

    @property
    def complete(self) -> bool:
        """Whether every word is known, and whose it is."""
        return all(ply.word for ply in self.plies) and (
            None not in self._players or None not in self._sides
        )

    @property
    def score(self) -> Score | None:
        """The known points of whoever moved first, and of the other."""
        return _score(self.plies, self._players)

    @property
    def my_score(self) -> Score | None:
        """The known points of the user, and of the opponent."""
        return _score(self.plies, self._sides)

    @property
    def result(self) -> Ending | None:
        """How the game ended for whoever moved first."""
        return _outcome(self.plies, self._players) if self.over else None

    @property
    def winner(self) -> int | None:
        """The player who won; None also for a draw."""
        return {Ending.WON: 0, Ending.LOST: 1}.get(self.result or Ending.DRAW)

    @property
    def outcome(self) -> Ending | None:
        """How the game ended for the user."""
        return _outcome(self.plies, self._sides) if self.over else None

    @property
    def _players(self) -> list[int | None]:
        return [ply.player for ply in self.plies]

    @property
    def _sides(self) -> list[int | None]:
        return [None if ply.mine is None else int(not ply.mine) for ply in self.plies]


class _Case(NamedTuple):
    """One way that a move can have been. `slots` is a bit mask of its places in the order."""

    cell: Cell
    word: str | None
    slots: int
    player: int
    mine: bool | None


def account_of(game: Game, rules: Rules) -> Account:
    """Deduce all that can be told of `game`, in a bounded amount of work."""
    deduction = Deduction(game, rules)
    histories = deduction.histories()
    cases = _cases(histories)
    by_slots = sorted(cases, key=lambda case: case.slots)
    last = {case.cell: case.slots.bit_length() - 1 for case in by_slots}
    plies = tuple(
        _ply(game, move, deduction.known, last, rules.dictionary)
        for move in _moves(cases, deduction)
    )
    used = tuple(filter(None, (game.start_word, *(ply.word for ply in plies))))
    barred = tuple(sorted(game.words.union(game.named.values()).difference(used)))
    turns = (None if each.me is None else each.seats[-1] == each.me for each in histories)
    return Account(
        start=game.start_word,
        plies=plies,
        used=used,
        barred=barred,
        suspects=frozenset(word for ply in plies for word in ply.candidates) - {*used, *barred},
        lacking=tuple(word for word in used if word not in rules.dictionary),
        my_turn=_agreed(turns),
        turn_assumed=game.turn_assumed,
        passes=game.trailing_passes,
        stuck=_is_stuck(game.board, (*used, *barred), rules),
    )


def _cases(histories: list[Histories]) -> set[_Case]:
    return {
        _Case(cell, word, slots & turns, player, None if each.me is None else player == each.me)
        for each in histories
        for player, turns in enumerate(turns_of(each.seats))
        for (cell, word), slots in each.options.items()
        if slots & turns
    }


def _slots(cases: list[_Case]) -> list[int]:
    return list(bits(reduce(or_, (case.slots for case in cases))))


def _moves(cases: set[_Case], deduction: Deduction) -> list[list[_Case]]:
    """Sort the cases into moves: that of each known word, of each letter with none, the rest."""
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
    game: Game,
    cases: list[_Case],
    known: frozenset[str],
    last_slots: dict[Cell, int],
    dictionary: Dictionary,
) -> Ply:
    words, slots = {case.word for case in cases}, _slots(cases)
    word, cell = _agreed(words), _agreed(case.cell for case in cases)
    candidates = sorted(
        filter(None, words - known),
        key=lambda each: (-len(each), dictionary.number(each) or 0, each),
    )
    lengths = [len(each) for each in words if each]
    if None in words:
        lengths += [MIN_WORD_LENGTH, game.board.size + slots[-1] + 1]
    said = (game.credits[move] for move in (cell, word) if move and move in game.credits)
    return Ply(
        word=word,
        cell=cell,
        letter=_agreed(game.board[case.cell] for case in cases),
        player=_agreed(case.player for case in cases) if game.start else None,
        mine=next(said, _agreed(case.mine for case in cases)),
        candidates=tuple(candidates),
        deduced=word is not None and word not in known,
        assumed=cell in game.assumed,
        before=_board_before(game.board, _agreed(slots), last_slots),
        points=(min(lengths), max(lengths)),
    )


def _board_before(board: Board, slot: int | None, last_slots: dict[Cell, int]) -> Board | None:
    later = [cell for cell, last in last_slots.items() if slot is None or last >= slot]
    if slot != len(last_slots) - len(later):
        return None
    for cell in later:
        board = board.with_letter(cell, EMPTY)
    return board


def _agreed(values: Iterable[Value]) -> Value | None:
    """The one value that all have, if there is one."""
    distinct = set(values)
    return distinct.pop() if len(distinct) == 1 else None


def _is_stuck(board: Board, used: Sequence[str], rules: Rules) -> bool:
    return not analyse(
        board,
        rules.dictionary,
        used=used,
        suspects=(),
        words=Vocabulary.ALL,
        diagonal=rules.diagonal,
        depth=1,
        top=1,
    ).moves


def _score(plies: Sequence[Ply], sides: Sequence[int | None]) -> Score | None:
    known = [(side, len(ply.word)) for ply, side in zip(plies, sides, strict=True) if ply.word]
    first, second = (sum(points for side, points in known if side == each) for each in (0, 1))
    return (first, second) if first or second or not plies else None


def _outcome(plies: Sequence[Ply], sides: Sequence[int | None]) -> Ending | None:
    """The outcome for side 0, if the unknown words and players cannot turn it."""
    least = most = 0
    for ply, side in zip(plies, sides, strict=True):
        low, high = ply.points
        least += low if side == 0 else -high
        most += -low if side == 1 else high
    if least > 0 or most < 0:
        return Ending.WON if least > 0 else Ending.LOST
    return Ending.DRAW if least == most else None
