"""The page's game: a stored game and events in, the next game and all that is drawn of it out."""

import io
import json
from dataclasses import dataclass
from typing import Any

from balda_vision.advice import Json, advise_board, dictionary_for, doubt_json
from balda_vision.errors import RequestError
from balda_vision.game import events
from balda_vision.game.account import PASSES_TO_END, Account, Ply, account_of
from balda_vision.game.events import GameEvent
from balda_vision.game.play import apply
from balda_vision.game.review import review
from balda_vision.game.sequel import Change
from balda_vision.game.state import Game, Rules
from balda_vision.game.stored import game_from_json, game_from_version_1, game_to_json
from balda_vision.i18n import Language
from balda_vision.parsing import BoardCell, Letter, Word, bad_field, check_count, parse
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.web.answers import advice_json, data_url, links
from balda_vision.web.requests import WHOLE_PICTURE, ReadingJson
from solver.alphabet import fold_yo
from solver.board import MAX_SIZE, MIN_SIZE, parse_position
from solver.errors import InputError
from solver.notation.text import parse_word

MAX_EVENTS = 80
"""In one request: a picture after every move on the largest board takes 73."""

MAX_REMARKS = 4
"""Events other than pictures in one request. Each may have the whole game worked out anew."""

REVIEW_POSITIONS = 40
"""What a review counts as against a visitor's rate: it solves two positions or so a move."""

# A larger board has up to 72 moves, so a visitor's review of it looks only this far ahead.
_USUAL_SIZE, _VISITORS_DEPTH = 5, 2
_BOARD_SIGNS = frozenset("/\n._|")


_SIMPLE_EVENTS: dict[str, type[GameEvent]] = {
    "played": events.Played,
    "entered": events.Entered,
    "corrected": events.Corrected,
    "named": events.Named,
    "marked": events.Marked,
    "unnamed": events.Unnamed,
    "turn": events.TurnClaimed,
    "passed": events.Passed,
}


@dataclass(frozen=True)
class GameRequest:
    game: Any = None
    version: int | None = None
    events: tuple[dict[str, Any], ...] = ()
    showing: dict[str, Any] | None = None


@dataclass(frozen=True)
class EventJson:
    """The fields of all events but a picture's. Each type of event needs some of them."""

    type: str
    cell: BoardCell | None = None
    letter: Letter | None = None
    word: Word | None = None
    mine: bool | None = None
    text: str = ""
    live: bool = False
    asking: bool = False


class StoredGameError(RequestError):
    """A stored game that cannot be opened. The page sets it aside."""

    code = "damaged-game"


def next_game(fields: dict[str, Any], settings: Settings, language: Language) -> Json:
    """The game after the request's events, with its account and its advice.

    Where a watched screen has brought nothing that calls for a new hint, there is only `change`.
    """
    rules = Rules(dictionary_for(settings), settings.diagonal)
    request = parse(GameRequest, fields)
    game = before = _stored_game(request, rules)
    check_count(len(request.events), MAX_EVENTS)
    happened = [_event(each, settings.yo) for each in request.events]
    check_count(sum(not isinstance(event, events.Seen) for event in happened), MAX_REMARKS)
    changes = []
    for event in happened:
        game, change = apply(game, event, rules)
        changes.append(change)
    if game is None:
        raise bad_field("game")
    match happened:
        case [events.Seen(live=True) as seen] if before:
            if game == before:
                return {"change": changes[0]}
            showing = request.showing and _event(request.showing | {"type": "played"}, settings.yo)
            if isinstance(showing, events.Played) and _is_being_entered(
                showing, before, seen.reading, rules
            ):
                return {"change": "entering"}
    return {
        "change": Change.NEW_GAME if Change.NEW_GAME in changes else [Change.SAME, *changes][-1],
        "game": game_to_json(game),
        **_drawn(game, rules, settings, language),
    }


def review_json(fields: dict[str, Any], settings: Settings, language: Language) -> Json:
    """What `balda-vision review` says of the stored game, with its picture of the lead."""
    from balda_vision.hint.lead import draw_lead  # Brings in NumPy and Pillow.

    rules = Rules(dictionary_for(settings), settings.diagonal)
    if (game := _stored_game(parse(GameRequest, fields), rules)) is None:
        raise bad_field("game")
    is_dear = settings.saved is not None and game.board.size > _USUAL_SIZE
    depth = _VISITORS_DEPTH if is_dear else settings.depth
    reviewed = review(game, rules, words=settings.words, depth=depth, think=settings.think)
    lead = io.BytesIO()
    draw_lead(reviewed, language).save(lead, "PNG")
    better = (verdict.best.word for verdict in reviewed.verdicts if verdict.best)
    return reviewed.to_json() | {
        "me": reviewed.me,
        "lead": data_url(lead.getvalue(), "image/png"),
        "links": links((*reviewed.account.used, *better), rules.dictionary),
    }


def _is_being_entered(move: events.Played, game: Game, reading: Reading, rules: Rules) -> bool:
    """Whether the screen shows the hint's letter, and no new word: the app may yet refuse it."""
    board = game.board
    if max(move.cell) >= board.size or reading.board != board.with_letter(move.cell, move.letter):
        return False
    account = account_of(game, rules)
    return {*account.used, *account.barred}.issuperset(reading.used)


def _drawn(game: Game, rules: Rules, settings: Settings, language: Language) -> Json:
    """`position` is the game as `/api/advice` and `/api/hint` take it."""
    account = account_of(game, rules)
    reading = Reading(game.board, WHOLE_PICTURE, game.doubtful, (*account.used, *account.barred))
    advice = advise_board(game.board, settings, reading, account.suspects)
    is_opponents = account.my_turn is False
    offered = (*advice.bolder, *advice.moves, advice.analysis.safe, advice.analysis.if_unplayed)
    words = [*(move.word for move in offered if move), *account.used, *account.lacking]
    return {
        "position": {
            "board": list(game.board.rows),
            "doubtful": [doubt_json(doubt) for doubt in game.doubtful],
            "used": reading.used,
            "suspects": sorted(account.suspects),
        },
        "account": _account_json(game, account),
        # "Try this first" is said only to the user.
        "advice": advice_json(advice, language) | ({"bolder": []} if is_opponents else {}),
        "links": links(words, rules.dictionary),
    }


def _account_json(game: Game, account: Account) -> Json:
    return {
        "start": account.start,
        "played": [_ply_json(ply) for ply in account.plies],
        "barred": sorted(account.barred),
        "lacking": sorted(account.lacking),
        "score": account.score,
        "my_score": account.my_score,
        "my_turn": account.my_turn,
        "over": account.over,
        "may_pass": bool(game.board.empty_count) and account.passes < PASSES_TO_END,
        "result": account.result,
        "outcome": account.outcome,
    }


def _ply_json(ply: Ply) -> Json:
    return {
        "word": ply.word,
        "letter": ply.letter,
        "cell": ply.cell,
        "player": ply.player,
        "mine": ply.mine,
        "candidates": ply.candidates,
    }


def _stored_game(request: GameRequest, rules: Rules) -> Game | None:
    if request.game is None:
        return None
    record = json.loads(fold_yo(json.dumps(request.game, ensure_ascii=False), rules.dictionary.yo))
    is_old = request.version == 1
    try:
        return game_from_version_1(record, rules.dictionary) if is_old else game_from_json(record)
    except InputError:
        raise StoredGameError("The saved game is damaged, so it was set aside.") from None


def _event(fields: dict[str, Any], yo: bool | None) -> GameEvent:
    event = parse(EventJson, fields)
    word, letter = (each and fold_yo(each, yo) for each in (event.word, event.letter))
    match event.type:
        case "seen":
            reading = parse(ReadingJson, fields).reading(yo)
            # Nobody asks for a hint on a full board, so it says nothing of who the user is.
            return events.Seen(reading, event.live, event.asking and reading.board.empty_count > 0)
        case "started":
            return _started(event.text.strip(), yo)
        case "credited" if (move := event.cell or word) and event.mine is not None:
            return events.Credited(move, event.mine)
        case name if name in _SIMPLE_EVENTS:
            return parse(_SIMPLE_EVENTS[name], fields | {"word": word, "letter": letter})
    raise bad_field("events")


def _started(typed_text: str, yo: bool | None) -> events.Started:
    """A lone word gets a word's messages, not those about the lines and rows of a board."""
    if _BOARD_SIGNS.isdisjoint(typed_text) and typed_text.count(" ") < MIN_SIZE - 1:
        if " " in typed_text:
            raise InputError("Type one start word.")
        if not MIN_SIZE <= len(parse_word(typed_text)) <= MAX_SIZE:
            raise InputError(
                "A start word fills the board's middle row, so it has {least} to {most} letters.",
                least=MIN_SIZE,
                most=MAX_SIZE,
            )
    position = parse_position(typed_text, yo=yo)
    return events.Started(position.board, position.used)
