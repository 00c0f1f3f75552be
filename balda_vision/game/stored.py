"""A game as JSON, and back. What comes back is checked, as anyone may have written it."""

from dataclasses import astuple, dataclass, replace
from typing import Any

from balda_vision.game import events
from balda_vision.game.log import Entry, Game, fits
from balda_vision.game.rules import Rules
from balda_vision.parsing import BoardCell, Letter, converter
from balda_vision.reading import Doubt, Reason
from solver.board import Board

VERSION = 3

EVENT_TYPES: dict[str, type[events.LoggedEvent]] = {
    "seen": events.Seen,
    "started": events.Started,
    "ended": events.Ended,
    "played": events.Played,
    "corrected": events.Corrected,
    "named": events.Named,
    "marked": events.Marked,
    "unnamed": events.Unnamed,
    "credited": events.Credited,
    "turn": events.TurnClaimed,
    "passed": events.Passed,
    "swapped": events.Swapped,
    "yo-kept": events.YoKept,
    "listed": events.Listed,
    "hinted": events.Hinted,
}
_TYPE_NAMES = {kind: name for name, kind in EVENT_TYPES.items()}


@dataclass(frozen=True)
class _CheckedDoubt:
    cell: BoardCell
    read: Letter
    alternatives: tuple[Letter, ...]
    reason: Reason = Reason.UNCLEAR


_converter = converter.copy(omit_if_default=True)
_converter.register_structure_hook(
    Doubt, lambda fields, _: Doubt(*astuple(converter.structure(fields, _CheckedDoubt)))
)
_converter.register_unstructure_hook(Board, lambda board: "/".join(board.rows))
_converter.register_structure_hook(Board, lambda text, _: Board(tuple(text.split("/"))))
_converter.register_unstructure_hook_func(
    lambda kind: kind == events.LoggedEvent,
    lambda event: {"type": _TYPE_NAMES[type(event)], **_converter.unstructure(event)},
)
_converter.register_structure_hook_func(
    lambda kind: kind == events.LoggedEvent,
    lambda fields, _: _converter.structure(fields, EVENT_TYPES[fields["type"]]),
)


def game_to_json(game: Game) -> dict[str, Any]:
    """`game` as plain lists and objects, with a list of entries for each step of Undo.

    The first list holds the entries that came before any step.
    """
    steps: list[list[object]] = [[]]
    for entry in game.entries:
        if entry.begins_step:
            steps.append([])
        steps[-1].append(_converter.unstructure(replace(entry, begins_step=False)))
    return {"version": VERSION, "log": steps}


def game_from_json(record: Any, rules: Rules) -> Game:
    """The game that `game_to_json` wrote. Anything else raises an error, of whatever type."""
    entries = tuple(
        replace(entry, begins_step=number > 0 and place == 0)
        for number, step in enumerate(_converter.structure(record["log"], list[list[Entry]]))
        for place, entry in enumerate(step)
    )
    if record["version"] != VERSION or not fits(entries):
        raise ValueError("The log is of another version, or too long.")
    if not all(0 <= entry.back <= index for index, entry in enumerate(entries)):
        raise ValueError("An entry follows one that is not there.")
    return Game(rules, entries)
