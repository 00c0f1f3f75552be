"""The parts of a request that are about a game: the stored game, and the events."""

from dataclasses import dataclass
from typing import Any

from balda_vision.advice import dictionary_for
from balda_vision.errors import RequestError
from balda_vision.game import events
from balda_vision.game.log import Game
from balda_vision.game.migration import Snapshot, migrated
from balda_vision.game.opponent import LEVELS, random_start_word
from balda_vision.game.rules import Rules
from balda_vision.game.stored import EVENT_TYPES, game_from_json
from balda_vision.parsing import bad_field, check_count, parse
from balda_vision.settings import Settings
from balda_vision.web.requests import ReadingJson
from solver.board import MAX_SIZE, MIN_SIZE, USUAL_SIZE, Board, parse_position
from solver.errors import InputError
from solver.notation.text import parse_word

MAX_EVENTS = 80
"""In one request: a picture after every move on the largest board takes 73."""

MAX_REMARKS = 4
"""Events other than pictures in one request. Each may have the whole game worked out anew."""

_MOST_SNAPSHOTS = 100
_LONGEST_NAME = 40
_BOARD_SIGNS = frozenset("/\n._|")

_EVENT_TYPES: dict[str, type[events.Event]] = {
    **{name: kind for name, kind in EVENT_TYPES.items() if kind is not events.Hinted},
    "entered": events.Entered,
    "replied": events.Replied,
    "undone": events.Undone,
}


class StoredGameError(RequestError):
    """A stored game that cannot be opened. The page sets it aside."""

    code = "damaged-game"


@dataclass(frozen=True)
class _StoredJson:
    """A game, which in the formats 1 and 2 may come with the page's snapshots for Undo."""

    game: Any = None
    history: tuple[Any, ...] = ()


@dataclass(frozen=True)
class _EventJson:
    """The fields that are not simply those of the event's class."""

    type: str
    text: str = ""
    level: int | None = None
    live: bool = False
    asking: bool = False
    picture: str | None = None


def stored_game(fields: dict[str, Any], settings: Settings) -> Game:
    """The request's game, in whichever format it was stored; an empty one if there is none."""
    rules, stored = Rules(dictionary_for(settings), settings.diagonal), parse(_StoredJson, fields)
    check_count(len(stored.history), _MOST_SNAPSHOTS)
    if stored.game is None and not stored.history:
        return Game(rules)
    try:
        if isinstance(stored.game, dict) and "log" in stored.game:
            game = game_from_json(stored.game, rules)
        else:
            game = migrated(stored.history, parse(Snapshot, fields), rules)
        _ = game.record and game.summary
    except Exception:  # Anyone may have written it, so it can be at fault in any way.
        raise StoredGameError("The saved game is damaged, so it was set aside.") from None
    return game


def parse_events(listed: tuple[dict[str, Any], ...], rules: Rules) -> list[events.Event]:
    check_count(len(listed), MAX_EVENTS)
    check_count(sum(each.get("type") != "seen" for each in listed), MAX_REMARKS)
    return [_event(each, rules) for each in listed]


def _event(fields: dict[str, Any], rules: Rules) -> events.Event:
    """Events keep their Ё whatever the rules say, so that a change of the rules loses nothing."""
    event = parse(_EventJson, fields)
    if event.level not in (None, *LEVELS):
        raise bad_field("level")
    if event.type == "seen":
        reading = parse(ReadingJson, fields).reading(yo=True)
        if max(map(len, (event.picture or "", *reading.names))) > _LONGEST_NAME:
            raise bad_field("events")
        return events.Seen.of(reading, live=event.live, asking=event.asking, picture=event.picture)
    if event.type == "started":
        if event.level and not event.text.strip():
            word = random_start_word(rules.dictionary, USUAL_SIZE)
            return events.Started(Board.opening(word), level=event.level)
        return _started(event.text.strip(), event.level)
    if event.type not in _EVENT_TYPES:
        raise bad_field("events")
    return parse(_EVENT_TYPES[event.type], fields)


def _started(text: str, level: int | None) -> events.Started:
    """A lone word gets a word's messages, not those about the lines and rows of a board."""
    if _BOARD_SIGNS.isdisjoint(text) and text.count(" ") < MIN_SIZE - 1:
        if " " in text:
            raise InputError("Type one start word.")
        if not MIN_SIZE <= len(parse_word(text)) <= MAX_SIZE:
            raise InputError(
                "A start word fills the board's middle row, so it has {least} to {most} letters.",
                least=MIN_SIZE,
                most=MAX_SIZE,
            )
    position = parse_position(text, yo=True)
    return events.Started(position.board, position.used, level)
