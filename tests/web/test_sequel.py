"""How the page's script joins a new reading to the game so far."""

import pytest

from tests.web.serving import AFTER_KASKA, MIDGAME, OPENING

AFTER_FAKS = "...../.Ф.../МАСКА/.К.../....."
JOIN = """async ([readings, offered, isLive]) => {
    const {withReading} = await import("/static/js/sequel.js");
    const {playedWords} = await import("/static/js/game.js");
    let joined = {game: null};
    for (const reading of readings) {
        joined = withReading(joined.game, reading, {offered, diagonal: false, isLive});
    }
    const played = Object.fromEntries(playedWords(joined.game).map(({word, by}) => [word, by]));
    return {...joined.game, board: joined.game.board.join("/"), isNew: joined.isNew, played};
}"""


def reading(board, *used, doubtful=()):
    return {"board": board.split("/"), "used": used, "doubtful": doubtful}


@pytest.fixture
def join(player):
    return lambda *readings, offered=(), live=False: player.page.evaluate(
        JOIN, [readings, offered, live]
    )


def test_words_are_credited_to_whoever_moved(join):
    game = join(reading(OPENING, "МАСКА"), reading(AFTER_KASKA, "МАСКА", "КАСКА"))
    assert (game["played"], game["turn"]) == ({"КАСКА": "opponent"}, "me")

    game = join(reading(OPENING), reading(AFTER_KASKA, "КАСКА"), live=True)
    assert (game["played"], game["turn"]) == ({"КАСКА": "me"}, "opponent")

    later = reading("...../.Ф..Д/МАСКА/.К.../.....", "ФАСКА", "КАСКАД")
    two_moves = reading(AFTER_KASKA, "КАСКА"), later
    game = join(*two_moves, offered=[{"cell": [1, 4], "letter": "Д"}])
    assert game["played"] == {"КАСКА": "opponent", "КАСКАД": "me", "ФАСКА": "opponent"}
    assert join(*two_moves)["played"] == {"КАСКА": "opponent", "КАСКАД": None, "ФАСКА": None}


def test_a_letter_taken_back_takes_its_word_and_its_turn_back(join):
    game = join(reading(OPENING), reading(AFTER_KASKA, "КАСКА"), reading(OPENING), live=True)
    assert (game["played"], game["turn"]) == ({}, "me")


def test_another_game_is_told_from_a_misread(join):
    midgame = reading(MIDGAME, "КАСКА")
    for board in [OPENING, "...../.Ф.../БАЛДА/...../.....", ".../КОТ/..."]:
        game = join(midgame, reading(board))
        assert (game["isNew"], game["played"]) == (True, {})
    assert join(reading(OPENING), reading(OPENING.replace("М", "Л")))["isNew"]

    game = join(midgame, reading(MIDGAME.replace("Ф", "О")))
    assert (game["isNew"], game["played"]) == (False, {"КАСКА": None})
    assert game["doubtful"] == [{"cell": [1, 1], "alternatives": ["Ф"]}]


def test_a_letter_known_before_settles_a_doubt(join):
    doubt = {"cell": [1, 1], "alternatives": ["Ф"]}
    game = join(reading(AFTER_FAKS), reading(MIDGAME.replace("Ф", "О"), doubtful=[doubt]))
    assert (game["board"], game["doubtful"]) == (MIDGAME, [])
