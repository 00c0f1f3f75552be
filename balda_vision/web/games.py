"""The page's game: a stored game and events in, the next game and all that is drawn of it out."""

import io
import json
from functools import partial

from balda_vision.advice import Json, advise_board, dictionary_for, doubt_json
from balda_vision.game import events
from balda_vision.game.account import PASSES_TO_END, Account, Ply, account_of
from balda_vision.game.events import GameEvent
from balda_vision.game.play import apply
from balda_vision.game.review import review
from balda_vision.game.sequel import Change
from balda_vision.game.state import Game, Rules
from balda_vision.game.stored import game_from_json, game_from_version_1, game_to_json
from balda_vision.hint.lead import draw_lead
from balda_vision.i18n import Language
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.web.answers import advice_json, data_url, links
from balda_vision.web.exchange import RefusalError
from balda_vision.web.fields import WHOLE_PICTURE, Fields, cell, flag, items, text, typed
from solver.alphabet import fold_yo
from solver.board import MAX_SIZE, MIN_SIZE, Cell, parse_position
from solver.errors import InputError

MAX_EVENTS = 80
"""In one request: a picture after every move on the largest board takes 73."""

MAX_REMARKS = 4
"""Events other than pictures in one request. Each may have the whole game worked out anew."""

REVIEW_POSITIONS = 40
"""What a review counts as against a visitor's rate: it solves two positions or so a move."""

# A larger board has up to 72 moves, so a visitor's review of it looks only this far ahead.
_USUAL_SIZE, _VISITORS_DEPTH = 5, 2
_BOARD_SIGNS = frozenset("/\n._|")


class StoredGameError(RefusalError):
    """A stored game that cannot be opened. The page sets it aside."""

    code = "damaged-game"


def next_game(fields: Fields, settings: Settings, language: Language) -> Json:
    """The game after the request's events, with its account and its advice.

    Where a watched screen has brought nothing that calls for a new hint, there is only `change`.
    """
    rules = Rules(dictionary_for(settings), settings.diagonal)
    game = before = fields.get("game", partial(_stored_game, fields, rules), None)
    happened: list[GameEvent] = fields.get("events", partial(_events, fields), [])
    changes = []
    for event in happened:
        game, change = apply(game, event, rules)
        changes.append(change)
    if game is None:
        raise RefusalError("The request has a bad “{field}”. Reload the page.", field="game")
    match happened:
        case [events.Seen(live=True) as seen] if before:
            if game == before:
                return {"change": changes[0]}
            showing = fields.get("showing", partial(_played, fields), None)
            if showing and _is_being_entered(showing, before, seen.reading, rules):
                return {"change": "entering"}
    return {
        "change": Change.NEW_GAME if Change.NEW_GAME in changes else [Change.SAME, *changes][-1],
        "game": game_to_json(game),
        **_drawn(game, rules, settings, language),
    }


def review_json(fields: Fields, settings: Settings, language: Language) -> Json:
    """What `balda-vision review` says of the stored game, with its picture of the lead."""
    rules = Rules(dictionary_for(settings), settings.diagonal)
    game = fields.need("game", partial(_stored_game, fields, rules))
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


def _stored_game(fields: Fields, rules: Rules, record: object) -> Game:
    record = json.loads(fold_yo(json.dumps(record, ensure_ascii=False), fields.yo))
    is_old = fields.get("version", partial(typed, kind=int), None) == 1
    try:
        return game_from_version_1(record, rules.dictionary) if is_old else game_from_json(record)
    except InputError:
        raise StoredGameError("The saved game is damaged, so it was set aside.") from None


def _events(request: Fields, listed: object) -> list[GameEvent]:
    parsed = [_event(Fields(each, request.yo)) for each in items(listed, MAX_EVENTS)]
    items([event for event in parsed if not isinstance(event, events.Seen)], MAX_REMARKS)
    return parsed


def _event(fields: Fields) -> GameEvent:
    word = partial(fields.need, "word", fields.word)
    match kind := fields.need("type", text):
        case "seen":
            live, asking = (fields.get(name, flag, False) for name in ("live", "asking"))
            reading = fields.reading()
            # Nobody asks for a hint on a full board, so it says nothing of who the user is.
            return events.Seen(reading, live, asking and reading.board.empty_count > 0)
        case "started":
            return _started(fields)
        case "played":
            return events.Played(*_cell_and_letter(fields), word())
        case "entered":
            return events.Entered(*_cell_and_letter(fields))
        case "corrected":
            return events.Corrected(*_cell_and_letter(fields))
        case "named":
            return events.Named(word(), fields.get("cell", cell, None))
        case "marked":
            return events.Marked(word())
        case "unnamed":
            return events.Unnamed(word())
        case "credited":
            move = fields.get("cell", cell, None) or word()
            return events.Credited(move, fields.need("mine", flag))
        case "turn":
            return events.TurnClaimed(fields.need("mine", flag))
        case "passed":
            return events.Passed()
    raise ValueError(kind)


def _played(request: Fields, move: object) -> events.Played:
    fields = Fields(move, request.yo)
    return events.Played(*_cell_and_letter(fields), fields.need("word", fields.word))


def _cell_and_letter(fields: Fields) -> tuple[Cell, str]:
    return fields.need("cell", cell), fields.need("letter", fields.letter)


def _started(fields: Fields) -> events.Started:
    """A lone word gets a word's messages, not those about the lines and rows of a board."""
    typed_text = fields.need("text", text).strip()
    if _BOARD_SIGNS.isdisjoint(typed_text) and typed_text.count(" ") < MIN_SIZE - 1:
        if " " in typed_text:
            raise InputError("Type one start word.")
        if not MIN_SIZE <= len(fields.word(typed_text)) <= MAX_SIZE:
            raise InputError(
                "A start word fills the board's middle row, so it has {least} to {most} letters.",
                least=MIN_SIZE,
                most=MAX_SIZE,
            )
    position = parse_position(typed_text, yo=fields.yo)
    return events.Started(position.board, position.used)
