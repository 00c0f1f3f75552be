"""The routes that judge moves: the review of a game, and a move that the player tries out."""

import io
from dataclasses import dataclass, replace
from typing import Any

from balda_vision.advice import Json
from balda_vision.game.events import Played
from balda_vision.game.log import Game
from balda_vision.game.review import Position, line_json, review
from balda_vision.hint.standing import caveat, result
from balda_vision.i18n import Language, translate
from balda_vision.parsing import bad_field, parse
from balda_vision.settings import Settings
from balda_vision.web.answers import data_url, links
from balda_vision.web.game_requests import stored_game
from balda_vision.web.games import ply_json
from solver.board import USUAL_SIZE

_VISITORS_DEPTH = 2
"""A larger board has up to 72 moves, so a visitor's review of it looks only this far ahead."""


@dataclass(frozen=True)
class _ReviewRequest:
    lead: bool = True


@dataclass(frozen=True)
class _TrialRequest:
    """A `move` to try before the played move at `place`, or in the present position."""

    move: Played
    place: int | None = None
    against: Played | None = None


def review_json(fields: dict[str, Any], settings: Settings, language: Language) -> Json:
    """What `balda-vision review` says of the stored game, and what is needed to draw each move."""
    game = _game(fields, settings)
    reviewed = review(game, _bounded(settings, game))
    summary, record = reviewed.summary, reviewed.to_json()
    better = (verdict.best.word for verdict in reviewed.verdicts if verdict.best)
    note = caveat(summary)
    record |= {
        "played": [
            verdict.to_json()
            | ply_json(verdict.ply, game)
            | {
                "before": verdict.ply.before and verdict.ply.before.rows,
                "made": line_json(verdict.made),
                "better": line_json(verdict.better),
            }
            for verdict in reviewed.verdicts
        ],
        "verdict": translate(result(summary), language),
        "caveat": note and translate(note, language),
        "links": links((*summary.used, *better), game.rules.dictionary),
    }
    if parse(_ReviewRequest, fields).lead:
        from balda_vision.hint.lead import draw_lead  # Brings in NumPy and Pillow.

        picture = io.BytesIO()
        draw_lead(reviewed, language).save(picture, "PNG")
        record["lead"] = data_url(picture.getvalue(), "image/png")
    return record


def trial_json(fields: dict[str, Any], settings: Settings, _: Language) -> Json:
    """A move's margin and the reply that it allows; and its `loss` against another, if given."""
    request, game = parse(_TrialRequest, fields), _game(fields, settings)
    if request.place is not None and not 0 <= request.place < len(game.summary.plies):
        raise bad_field("place")
    position = Position(game, _bounded(settings, game), request.place)
    move = position.move(request.move)
    position.check(move)
    line, *other = position.lines(move, *map(position.move, filter(None, [request.against])))
    loss = max(0, other[0].margin - line.margin) if other else None
    return {"line": line_json(line), "loss": loss}


def _game(fields: dict[str, Any], settings: Settings) -> Game:
    if (game := stored_game(fields, settings)).record is None:
        raise bad_field("game")
    return game


def _bounded(settings: Settings, game: Game) -> Settings:
    is_dear = settings.saved is not None and game.summary.board.size > USUAL_SIZE
    return replace(settings, depth=_VISITORS_DEPTH) if is_dear else settings
