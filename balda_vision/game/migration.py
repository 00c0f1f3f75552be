"""Opens the games that the page stored in its formats 1 and 2.

Those held a game as a snapshot of its state, and one more snapshot for each step of Undo. Each
snapshot is turned into events that lead to the same state, and so into one step of a log.
"""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Literal

from balda_vision.game import events
from balda_vision.game.events import LoggedEvent, Seen
from balda_vision.game.log import Entry, Game
from balda_vision.game.rules import Rules
from balda_vision.parsing import BoardCell, Letter, Word, converter
from balda_vision.reading import Doubt, Reason, WarningCode
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.rules import filled_cells


@dataclass(frozen=True)
class _Doubt:
    cell: BoardCell
    alternatives: tuple[Letter, ...]
    reason: Reason = Reason.UNCLEAR


@dataclass(frozen=True)
class _Fix:
    cell: BoardCell
    read: Letter
    letter: Letter


@dataclass(frozen=True)
class _Step:
    """Letters in an unknown order, or a pass if there are none. `assumed` ones were typed."""

    cells: tuple[BoardCell, ...]
    words: tuple[Word, ...] = ()
    assumed: bool = False


@dataclass(frozen=True)
class _Version2:
    board: tuple[str, ...]
    steps: tuple[_Step, ...]
    doubtful: tuple[_Doubt, ...]
    fixes: tuple[_Fix, ...]
    named: tuple[tuple[BoardCell, Word], ...]
    marked: tuple[Word, ...]
    dismissed: tuple[Word, ...]
    my_ply: int | None
    turn_assumed: bool
    credits: tuple[tuple[Any, bool], ...]
    lists: tuple[tuple[Word, ...], ...] = ()
    columns: tuple[tuple[Word, int], ...] = ()


@dataclass(frozen=True)
class _Move1:
    by: Literal["me", "opponent"] | None
    cell: BoardCell | None
    word: Word | None = None
    letter: Letter | None = None


@dataclass(frozen=True)
class _Version1:
    board: tuple[str, ...]
    doubtful: tuple[_Doubt, ...]
    played: tuple[_Move1, ...]
    unnamed: tuple[_Move1, ...]
    dismissed: tuple[Word, ...]
    fixes: tuple[_Fix, ...]
    turn: Literal["me", "opponent"]
    picture: str | None


@dataclass(frozen=True)
class _Warning:
    code: WarningCode


@dataclass(frozen=True)
class Snapshot:
    """An old game, or None for the welcome screen, with what the page kept beside it.

    `listed` is the word whose saving led from the snapshot before to this one.
    """

    game: Any = None
    version: int = 2
    picture: str | None = None
    warnings: Mapping[str, tuple[_Warning, ...]] = field(default_factory=dict)
    listed: events.Listed | None = None


def migrated(history: Iterable[Any], present: Snapshot, rules: Rules) -> Game:
    """The game of `present`, with a step of Undo for each snapshot of `history`, oldest first.

    A damaged earlier snapshot is left out. If `present` is damaged, some error is raised.
    """
    game = Game(rules)
    for record in history:
        with suppress(Exception):
            game = _with_step(game, converter.structure(record, Snapshot))
    return _with_step(game, present)


def _with_step(game: Game, snapshot: Snapshot) -> Game:
    """Log the snapshot's events. Those that it shares with the step before are not repeated."""
    wanted = [*_events(snapshot), *filter(None, [snapshot.listed])]
    line = list(game.line())[::-1]
    shared = 0
    for index, event in zip(line, wanted[:-1], strict=False):
        if game.entries[index].event != event:
            break
        shared += 1
    back = len(game.entries) - line[shared - 1] if shared else 0
    has_undo = bool(game.entries)
    for number, event in enumerate(wanted[shared:]):
        game = game.then(Entry(event) if number else Entry(event, back, begins_step=has_undo))
    _ = game.record  # Replaying raises an error if the parts of the snapshot do not agree.
    return game


def _events(snapshot: Snapshot) -> Iterator[LoggedEvent]:
    if snapshot.game is None:
        yield events.Ended()
        return
    if snapshot.version == 1:
        old = _upgraded(converter.structure(snapshot.game, _Version1))
    else:
        old = converter.structure(snapshot.game, _Version2)
    board, named = Board(old.board), dict(old.named)
    if {cell for step in old.steps for cell in step.cells} != filled_cells(board):
        raise ValueError("The steps do not add up to the board.")
    my_ply, plies = old.my_ply, 0
    for number, step in enumerate(old.steps):
        if number and not step.cells:
            yield events.Passed()
        elif step.assumed:
            yield from (events.Played(cell, board[cell]) for cell in step.cells)
        else:
            yield from _picture(old, number, snapshot)
        plies += (len(step.cells) or 1) if number else max(0, len(step.cells) - board.size)
        if my_ply is not None and (plies >= my_ply or number == len(old.steps) - 1):
            yield events.TurnClaimed((plies - my_ply) % 2 == 0, assumed=old.turn_assumed)
            my_ply = None
        yield from (events.Named(named[cell], cell) for cell in step.cells if cell in named)
        yield from (events.Marked(word) for word in step.words if word in old.marked)
    yield from map(events.Unnamed, old.dismissed)
    for move, mine in old.credits:
        key = "word" if isinstance(move, str) else "cell"
        yield converter.structure({"mine": mine, key: move}, events.Credited)


def _picture(old: _Version2, number: int, snapshot: Snapshot) -> Iterator[LoggedEvent]:
    """The picture that brought the step with this number, and the corrections made to it."""
    later = old.steps[number + 1 :]
    is_last = all(step.assumed or not step.cells for step in later)
    board = Board(old.board).without(cell for step in later for cell in step.cells)
    # A letter's correction dates from its own picture, and an emptied cell's from the last.
    fixes = [
        fix
        for fix in old.fixes
        if board[fix.cell] == fix.letter and (is_last or fix.letter != EMPTY)
    ]
    for fix in fixes:
        board = board.with_letter(fix.cell, fix.read)
    steps = old.steps if is_last else old.steps[: number + 1]
    words = tuple(word for step in steps for word in step.words if word not in old.marked)
    seen = Seen(board, used=words, lists=_lists(old, words))
    if is_last:
        doubts = (Doubt(d.cell, board[d.cell], d.alternatives, d.reason) for d in old.doubtful)
        codes = {each.code: None for warnings in snapshot.warnings.values() for each in warnings}
        seen = replace(
            seen, doubtful=tuple(doubts), warnings=tuple(codes), picture=snapshot.picture
        )
    yield seen
    for fix in fixes:
        if fix.letter == EMPTY or fix.cell in old.steps[number].cells:
            yield events.Corrected(fix.cell, fix.letter)


def _lists(old: _Version2, words: tuple[str, ...]) -> tuple[tuple[str, ...], ...]:
    """The words in their lists. Those that had scrolled away come first, in the steps' order."""
    sides, shown = dict(old.columns), [word for each in old.lists for word in each]
    ranked = sorted(words, key=lambda word: shown.index(word) if word in shown else -1)
    if sides:
        lists = (tuple(word for word in ranked if sides.get(word) == side) for side in (0, 1))
    else:
        lists = (tuple(word for word in each if word in words) for each in old.lists)
    return tuple(filter(None, lists))


def _upgraded(old: _Version1) -> _Version2:
    """Format 1 kept no order of the letters, so they all become one step."""
    board = Board(old.board)
    # A move whose letter was changed later no longer counts.
    moves = [m for m in old.played + old.unnamed if not m.cell or m.letter in (None, board[m.cell])]
    words = tuple(move.word for move in moves if move.word and not move.cell)
    cells: tuple[Cell, ...] = tuple(sorted(filled_cells(board)))
    return _Version2(
        board=old.board,
        steps=(_Step(cells, words),),
        doubtful=old.doubtful,
        fixes=old.fixes if old.picture else (),
        named=tuple((move.cell, move.word) for move in moves if move.cell and move.word),
        marked=(),
        dismissed=tuple(set(old.dismissed).difference(move.word for move in moves)),
        my_ply=max(0, len(cells) - board.size) + (old.turn == "opponent"),
        turn_assumed=False,
        credits=tuple((move.cell or move.word, move.by == "me") for move in moves if move.by),
    )
