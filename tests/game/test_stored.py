import json
from contextlib import suppress
from random import Random

import pytest

from balda_vision.game import events
from balda_vision.game.account import account_of
from balda_vision.game.state import MoveError
from balda_vision.game.stored import game_from_json, game_from_version_1, game_to_json
from balda_vision.reading import Doubt, Reason
from solver.board import Board
from solver.errors import InputError
from tests.game.table import Table, lists_of, picture, random_game, rules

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


def test_game_of_the_first_release_opens_whole():
    table = Table()
    table.game = game_from_version_1(VERSION_1)
    assert set(table.told("word", "mine")) == {
        ("КАСКА", True),
        ("ЛАСКА", False),
        ("ЯМА", True),
        (None, False),
    }
    assert (table.account.my_score, table.account.my_turn) == ((8, 5), True)
    assert table.game.doubtful == (Doubt((3, 2), "Т", ("Г",)),)
    table.then(picture("...../.П.../МАСКА/ЯКТ../.....", "МАК"))
    assert table.game.board[1, 1] == "Л"
    assert "МАК" not in table.account.used


def test_first_release_keeps_its_credits_even_if_they_do_not_alternate():
    played = [{**entry, "by": "opponent"} for entry in VERSION_1["played"]]
    account = account_of(game_from_version_1({**VERSION_1, "played": played}), rules())
    assert (account.my_score, account.my_turn) == ((0, 13), True)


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
            events.Withdrawn(cell),
            events.Named(move.word, random.choice([cell, None])),
            events.Marked(move.word),
            events.Unnamed(move.word),
            events.Credited(random.choice([cell, move.word]), flag),
            events.TurnClaimed(flag),
            events.Passed(),
        ]
    )


@pytest.mark.parametrize("seed", range(8))
def test_any_run_of_events_leaves_a_game_that_can_be_stored_and_told(seed):
    random, (opening, made) = Random(seed), random_game(seed)
    table = Table(events.Started(opening))
    for _ in range(60):
        with suppress(MoveError):
            table.then(random_event(random, made))
        assert game_from_json(json.loads(json.dumps(game_to_json(table.game)))) == table.game
        assert table.account.passes == table.game.trailing_passes


def damaged(value, random):
    """`value` with one part of it, at any depth, replaced by junk."""
    if isinstance(value, dict | list) and value and random.random() < 0.85:
        key = random.choice(list(value) if isinstance(value, dict) else range(len(value)))
        value = value.copy()
        value[key] = damaged(value[key], random)
        return value
    junk = [None, True, -1, 3, 10**30, 0.5, "", "Я", "ЯМА", "\ud800", [], {}, [0, 0], [[4, 4]]]
    return random.choice([*junk, [["ЯМА"] * 300]])


@pytest.mark.parametrize("parse", [game_from_json, game_from_version_1])
def test_damaged_game_is_refused_or_still_works(parse):
    random, refused = Random(1), 0
    record = VERSION_1
    if parse is game_from_json:
        record = game_to_json(game_from_version_1(VERSION_1))
    for _ in range(400):
        try:
            table = Table()
            table.game = parse(damaged(record, random))
        except InputError:
            refused += 1
        else:
            assert table.then(picture("...../.П.../МАСКА/ЯКТ../.А...")).account.plies
    assert 200 < refused < 400


def test_board_of_one_letter_and_many_long_words_is_told_in_bounded_work():
    words = [" ".join("А" * length + end for length in range(2, 70)) for end in ("", "Б")]
    board = Board(("А" * 9,) * 8 + ("АААААААБ.",))
    assert len(Table(picture(board, *words), diagonal=True).account.plies) == 71
