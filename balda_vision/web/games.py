"""The page's game: a stored game and events in, the next game and all that is drawn of it out."""

from dataclasses import asdict, dataclass
from typing import Any

from balda_vision.advice import Json, doubt_json
from balda_vision.game.events import Credited, Listed, Played, Seen
from balda_vision.game.hints import advise, also_showing, overruled, passed_over
from balda_vision.game.log import Game
from balda_vision.game.play import apply
from balda_vision.game.plies import Ply
from balda_vision.game.rereading import corrections_of
from balda_vision.game.rules import PASSES_TO_END
from balda_vision.game.stored import game_to_json
from balda_vision.game.summary import Summary
from balda_vision.hint.standing import caveat, objection, result, score_line, sides_of
from balda_vision.i18n import Language, translate
from balda_vision.parsing import bad_field, parse
from balda_vision.reading import Reading, WarningCode
from balda_vision.settings import Settings
from balda_vision.web.answers import advice_json, links
from balda_vision.web.game_requests import parse_events, stored_game
from balda_vision.web.requests import WHOLE_PICTURE
from solver.rules import choose_start, trace


@dataclass(frozen=True)
class _GameRequest:
    events: tuple[dict[str, Any], ...] = ()
    showing: Played | None = None


def next_game(fields: dict[str, Any], settings: Settings, language: Language) -> Json:
    """The game after the request's events, with its account and its advice.

    If a followed screen has brought nothing new, the answer is only `change`.
    """
    request, before = parse(_GameRequest, fields), stored_game(fields, settings)
    happened = parse_events(request.events, before.rules)
    if not before.entries and not happened:
        raise bad_field("game")
    is_frame = len(happened) == 1 and isinstance(happened[0], Seen) and happened[0].live
    if is_frame and request.showing and before.record:
        before = also_showing(before, request.showing)
    game, change = apply(before, *happened)
    if is_frame and game is before:
        return {"change": change}
    drawn: Json = {}
    if game.record:
        game, drawn = _drawn(game, settings, language)
    return {"change": change, "game": game_to_json(game), "undo": _undo_json(game), **drawn}


def _drawn(game: Game, settings: Settings, language: Language) -> tuple[Game, Json]:
    """`position` is the game as `/api/advice` and `/api/hint` take it."""
    summary, record, remark = game.summary, game.present, overruled(game)
    notices = {
        "passed_over": passed_over(game),
        "overruled": remark
        and {
            "text": translate(objection(remark), language),
            "is_credit": isinstance(remark, Credited),
        },
        "entering": record.entering and record.entering.word,
        "warnings": _warnings(game),
    }
    hinted, advice = advise(game, settings, Reading(summary.board, WHOLE_PICTURE))
    offered = (*advice.tries, *advice.moves, advice.analysis.safe, advice.analysis.if_unplayed)
    words = [*(move.word for move in offered if move), *summary.used]
    return hinted, {
        "position": {
            "board": list(summary.board.rows),
            "doubtful": [doubt_json(doubt) for doubt in summary.doubtful],
            "used": (*summary.used, *summary.barred),
            "suspects": sorted(summary.suspects),
        },
        "account": _account_json(game, summary, language),
        "advice": advice_json(advice, language),
        "links": links(words, record.rules.dictionary),
        "notices": notices,
        "picture": record.pictures[-1].picture if record.pictures else None,
        "corrections": [asdict(each) for each in corrections_of(game)],
        "level": record.level,
    }


def _warnings(game: Game) -> list[WarningCode]:
    """The last picture's warnings, less a missing start word that a correction has brought back."""
    record, rules = game.present, game.present.rules
    has_start = choose_start(game.summary.board, rules.dictionary, rules.diagonal) is not None
    codes = (code for picture in record.pictures[-1:] for code in picture.warnings)
    return [code for code in codes if not (has_start and code is WarningCode.NO_START_WORD)]


def _undo_json(game: Game) -> Json | None:
    """The changes to the saved words that Undo would take back; None if it can do nothing."""
    step = [entry.event for entry in game.last_step]
    listed = [asdict(event) for event in step if isinstance(event, Listed)]
    return {"listed": listed} if step else None


def _account_json(game: Game, summary: Summary, language: Language) -> Json:
    note, letters, credits = caveat(summary), game.present.letters, game.present.turns.credits
    if not sides_of(summary).score and (summary.shown_score or summary.players > 2):
        note = score_line(summary)
    return {
        "start": summary.start,
        "played": [ply_json(ply, game) for ply in summary.plies],
        "latest": [summary.plies.index(ply) for ply in summary.latest],
        "barred": sorted(summary.barred),
        "barred_mine": {word: credits[word] for word in summary.barred if word in credits},
        "lacking": sorted(summary.lacking),
        "players": summary.players,
        "score": summary.score,
        "my_score": summary.my_score,
        "may_be_more": {
            "order": summary.by_player.may_be_more,
            "user": summary.by_user.may_be_more,
        },
        "shown_score": summary.shown_score,
        "caveat": note and translate(note, language),
        "my_turn": summary.my_turn,
        "passes": summary.passes,
        "may_pass": bool(summary.board.empty_count) and summary.passes < PASSES_TO_END,
        "is_pictured": all(map(letters.is_pictured, letters.entered)),
        "over": summary.over,
        "result": summary.result,
        "outcome": summary.outcome,
        "verdict": translate(result(summary), language),
    }


def ply_json(ply: Ply, game: Game) -> Json:
    path = None
    if ply.word and ply.cell and ply.letter:
        board = ply.before.with_letter(ply.cell, ply.letter) if ply.before else game.summary.board
        path = trace(board, ply.word, game.rules.diagonal, through=ply.cell)
    return {
        "word": ply.word,
        "letter": ply.letter,
        "cell": ply.cell,
        "path": path,
        "player": ply.player,
        "mine": ply.mine,
        "candidates": ply.candidates,
        "deduced": ply.deduced,
    }
