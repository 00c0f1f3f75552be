"""However the user slips, nothing is stated against the pictures, and a whole one mends all."""

import json
import os

import pytest

from balda_vision.game.events import Passed, Played, TurnClaimed
from balda_vision.game.stored import game_from_json, game_to_json
from tests.game.simulation import User
from tests.game.table import score_of

SEEDS = range(int(os.environ.get("BALDA_VISION_GAMES", 10)))


def assert_nothing_against_the_pictures(user):
    summary, last = user.table.summary, user.table.game.record.pictures[-1]
    pictured = [m for m in user.app.moves if m.move.word in last.used]
    tells_players = len(last.lists) == 2 or last.shown_score
    for made in pictured:
        for ply in summary.plies:
            if ply.word == made.move.word and tells_players:
                assert ply.mine in (None, made.player == 0), ply
            if ply.cell == made.move.cell:
                assert ply.word in (None, made.move.word), ply
    if tells_players and summary.my_score and len(summary.plies) == len(pictured):
        for stated, true, is_floor in zip(
            summary.my_score, score_of(pictured), summary.by_user.may_be_more, strict=True
        ):
            assert stated <= true if is_floor else stated == true


def assert_true_game(user):
    summary, made = user.table.summary, user.app.made
    assert (summary.board, summary.doubtful) == (made[-1].after, ())
    assert set(user.table.told("word", "mine")) == {(m.move.word, m.player == 0) for m in made}
    assert (summary.my_score, summary.complete) == (score_of(made), True)


@pytest.mark.parametrize("seed", SEEDS)
def test_slips_never_outweigh_the_pictures(seed):
    user = User(seed)
    app, table, random = user.app, user.table, user.random
    # The first move is entered as it should be, so that the user's side is known.
    first = app.moves[0].move
    app.count = 1
    table.then(TurnClaimed(True), Played(first.cell, first.letter, first.word), app.screenshot())
    while app.count < len(app.moves):
        if app.moves[app.count].player == app.made[-1].player and random.random() < 0.5:
            user.do(Passed())
        for slip in random.sample(user.slips, random.choice([0, 1, 1, 2])):
            slip()
            assert_nothing_against_the_pictures(user)
        app.count = min(len(app.moves), app.count + random.choice([1, 2, 2]))
        table.then(app.screenshot(asking=True))
        assert_true_game(user)
    stored = json.loads(json.dumps(game_to_json(table.game)))
    assert game_from_json(stored, table.game.rules) == table.game
