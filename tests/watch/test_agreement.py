"""The terminal's watcher and the page's route make the same game of the same frames."""

import json
from dataclasses import replace

import pytest

from balda_vision.game.events import TurnClaimed
from balda_vision.game.stored import game_from_json
from balda_vision.i18n import Language
from balda_vision.reading import BoardWarning, Reading
from balda_vision.settings import Settings
from balda_vision.watch.coach import Coach
from balda_vision.watch.follower import Follower
from balda_vision.web import service
from balda_vision.web.answers import reading_json
from solver.errors import Message
from tests.game.simulation import App
from tests.game.table import CORNERS
from tests.watch.games import shot_of

SETTINGS, SHOT = Settings(depth=1), shot_of(None)


def reading_of(seen):
    warnings = tuple(BoardWarning(code, Message("Cut off")) for code in seen.warnings)
    fields = {name: getattr(seen, name) for name in ("used", "lists", "names", "shown_score")}
    return Reading(seen.board, CORNERS, seen.doubtful, warnings=warnings, **fields)


def frames_of(app, hinted):
    """What a screen shows in a game: typed letters, hinted or not, covers, cut boards, an Undo."""
    while app.count < 8:
        seen = app.screenshot()
        yield seen
        move = hinted()
        typed = replace(seen, board=seen.board.with_letter(move.cell, move.letter))
        others = [typed, app.with_typed_letter(), app.with_covered_cell(), app.cut_off()]
        yield from app.random.sample([*others, app.screenshot(max(0, app.count - 2))], 2)
        app.count += app.random.choice([1, 2])


@pytest.mark.parametrize("seed", range(4))
def test_watcher_and_page_follow_one_game(seed):
    follower, stored = Follower(SETTINGS), None
    coach = Coach(follower, SETTINGS)

    def page(*events):
        nonlocal stored
        request = json.dumps({"game": stored, "events": events})
        answer = json.loads(service.respond("game", request, SETTINGS, Language.EN).body)
        stored = answer.get("game", stored)

    def hinted():
        return follower.game.record.hints[-1].tries[0]

    for number, seen in enumerate(frames_of(App(seed), hinted)):
        reading = reading_of(seen)
        coach.see(reading, SHOT)
        page(
            {
                "type": "seen",
                "live": True,
                **reading_json(reading, SHOT.picture, Language.EN),
                "corners": None,
            }
        )
        if number == seed:
            coach.tell(TurnClaimed(True))
            page({"type": "turn", "mine": True})
        assert game_from_json(stored, follower.game.rules).summary == follower.game.summary
