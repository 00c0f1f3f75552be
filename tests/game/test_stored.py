import json
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest

from balda_vision.game import events
from balda_vision.game.rules import MoveError
from balda_vision.game.stored import game_from_json, game_to_json
from balda_vision.reading import Doubt, Reason
from balda_vision.settings import Settings
from balda_vision.web.game_requests import StoredGameError, stored_game
from solver.board import Board
from tests.game.table import Table, lists_of, picture, random_game, rules

# Games as the second release stored them step by step, each with what that release told of it.
VERSION_2 = json.loads(Path(__file__).with_name("version-2.json").read_bytes())
VERSION_1 = {
    "board": [".....", ".Л...", "МАСКА", "ЯКТ..", "....."],
    "doubtful": [{"cell": [3, 2], "alternatives": ["Г"]}],
    "played": [
        {"word": "КАСКА", "by": "me", "cell": [3, 1], "letter": "К"},
        {"word": "ЛАСКА", "by": "opponent", "cell": [1, 1], "letter": "Л"},
        {"word": "ЯМА", "by": "me", "cell": None, "letter": None},
        {"word": "ПАСТА", "by": "me", "cell": [0, 0], "letter": "П"},
    ],
    "unnamed": [{"cell": [3, 2], "by": "opponent"}],
    "dismissed": ["МАК"],
    "fixes": [{"cell": [1, 1], "read": "П", "letter": "Л"}],
    "suspects": None,
    "turn": "me",
    "picture": "a1",
}


def opened(game, **more):
    table = Table()
    table.game = stored_game({"game": game, **more}, Settings())
    return table


def test_game_of_the_first_release_opens_whole():
    table = opened(VERSION_1, version=1)
    assert set(table.told("word", "mine")) == {
        ("КАСКА", True),
        ("ЛАСКА", False),
        ("ЯМА", True),
        (None, False),
    }
    assert (table.summary.my_score, table.summary.my_turn) == ((8, 5), True)
    assert table.summary.doubtful == (Doubt((3, 2), "Т", ("Г",)),)
    table.then(picture("...../.П.../МАСКА/ЯКТ../.....", "МАК"))
    assert table.summary.board[1, 1] == "Л"
    assert "МАК" not in table.summary.used


def test_first_release_keeps_its_credits_even_if_they_do_not_alternate():
    played = [{**entry, "by": "opponent"} for entry in VERSION_1["played"]]
    summary = opened({**VERSION_1, "played": played}, version=1).summary
    assert (summary.my_score, summary.my_turn) == ((0, 13), True)


def as_the_release_told(summary):
    told = {
        "board": summary.board.rows,
        "words": sorted([ply.word or "", str(ply.mine)] for ply in summary.plies),
        "doubt": [doubt.cell for doubt in summary.doubtful],
    }
    told |= {
        key: getattr(summary, key) for key in ("my_score", "score", "my_turn", "barred", "over")
    }
    return json.loads(json.dumps(told))


@pytest.mark.parametrize("steps", VERSION_2, ids=range(len(VERSION_2)))
def test_game_of_the_second_release_opens_with_each_of_its_undo_steps(steps):
    *earlier, (game, told) = steps
    table = opened(game, history=[{"game": each} for each, _ in earlier])
    assert as_the_release_told(table.summary) == told
    for _, told in reversed(earlier):
        assert as_the_release_told(table.then(events.Undone()).summary) == told


def random_event(random, made):
    count = random.randint(1, min(8, len(made)))
    move, board = made[count - 1].move, made[count - 1].after
    cell = random.choice([move.cell, (random.randrange(board.size), random.randrange(board.size))])
    letter = random.choice([move.letter, ".", "О"])
    board = random.choice([board, board, board.with_letter(cell, letter)])
    doubts = random.choice([[], [Doubt(cell, board[cell], ("О",), random.choice(list(Reason)))]])
    lists, flag = lists_of(made[:count])[: random.randint(0, 2)], random.random() < 0.5
    return random.choice(
        [picture(board, *lists, doubtful=doubts, live=flag, asking=not flag)] * 4
        + [
            events.Played(cell, letter, move.word),
            events.Entered(cell, letter),
            events.Corrected(cell, letter),
            events.Undone(),
            events.Named(move.word, random.choice([cell, None])),
            events.Marked(move.word),
            events.Unnamed(move.word),
            events.Credited(flag, random.choice([cell, None]), move.word),
            events.TurnClaimed(flag),
            events.Passed(),
            events.Swapped(),
            events.Listed(move.word, events.WordList.REFUSED, flag),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_events_leaves_a_game_that_can_be_stored_and_told(seed):
    random, (opening, made) = Random(seed), random_game(seed)
    table = Table(events.Started(opening))
    for _ in range(40):
        with suppress(MoveError):
            table.then(random_event(random, made))
        if table.game.record:
            assert len(table.summary.plies) <= table.game.record.letters.move_count
            table.hint()
    stored = json.loads(json.dumps(game_to_json(table.game)))
    assert game_from_json(stored, rules()) == table.game


def damaged(value, random):
    """`value` with one part of it, at any depth, replaced by junk."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = damaged(value[key], random)
        return value
    junk = [None, True, -1, 3, 10**30, 0.5, "", "Я", "ЯМА", "\ud800", [], {}, [0, 0], [[4, 4]]]
    return random.choice([*junk, [["ЯМА"] * 300]])


@pytest.mark.parametrize("version", [1, 2, 3])
def test_damaged_game_is_refused_or_still_works(version):
    random, refused = Random(1), 0
    records = {1: VERSION_1, 2: VERSION_2[0][4][0]}
    record = records.get(version) or game_to_json(opened(VERSION_1, version=1).game)
    for _ in range(150):
        try:
            table = opened(damaged(record, random), version=version)
        except StoredGameError:
            refused += 1
        else:
            assert table.then(picture("...../.П.../МАСКА/ЯКТ../.А...")).summary.plies
    assert 75 < refused < 150


def test_board_of_one_letter_and_many_long_words_is_told_in_bounded_work():
    words = [" ".join("А" * length + end for length in range(2, 70)) for end in ("", "Б")]
    board = Board(("А" * 9,) * 8 + ("АААААААБ.",))
    assert len(Table(picture(board, *words), diagonal=True).summary.plies) == 71
