"""The stored game: it survives a reload, and what cannot be used is never lost silently."""

import json
from pathlib import Path

from playwright.sync_api import expect

from dictionaries import saved_words
from tests.game.test_stored import VERSION_2 as STORED_GAMES
from tests.web.player import GAME_KEY, Player
from tests.web.serving import OPENING

# As the first release's page stored it: a picture, Play it, the opponent's letter and word,
# a refusal and a setting. Browsers hold such records, so every later release must open it.
VERSION_1 = json.loads(Path(__file__).with_name("version-1.json").read_bytes())
VERSION_2 = STORED_GAMES[1][:5]
VERSION_1_BOARD = "...../.Л.../МАСКА/.К.../....."


def with_game(**changes):
    return json.dumps(VERSION_1 | {"game": VERSION_1["game"] | changes})


def stored(player):
    return json.loads(player.page.evaluate(f"localStorage['{GAME_KEY}']"))


def reload_with(player, text):
    player.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [GAME_KEY, text])
    player.reload()


def test_the_game_survives_a_reload(player):
    player.type_game()
    player.tap("Play it")
    before = player.board(), player.played(), player.score(), player.words()
    player.reload()
    assert (player.board(), player.played(), player.score(), player.words()) == before
    assert stored(player)["version"] == 3


def test_a_version_1_game_opens_with_its_undo_steps(player):
    saved_words.ban([VERSION_1["history"][-1]["refused"]])
    reload_with(player, json.dumps(VERSION_1))
    assert (player.board(), player.score()) == (VERSION_1_BOARD, (5, 5))
    assert player.played() == {"ЛАСКА": "You", "КАСКА": "Opponent"}
    player.reload()
    assert stored(player)["rules"] == {"words": "common"}
    player.tap("Undo")
    assert saved_words.load().banned == ()
    player.tap("Undo")
    expect(player.page.locator("#question-title")).to_have_text("Which word did К make?")
    player.tap("Undo")
    assert player.score() == (5, 0)
    player.tap("Undo")
    assert (player.board(), player.score()) == (OPENING, (0, 0))
    player.tap("Undo")
    expect(player.page.locator("#welcome")).to_be_visible()


def test_a_version_2_game_opens_with_its_undo_steps(player):
    steps = [
        {"version": 2, "game": game, "picture": None, "warnings": {}, "latest": []}
        for game, _ in VERSION_2
    ]
    history = [{"step": step, "listed": None} for step in [None, *steps[:-1]]]
    history += [{"step": steps[-1], "listed": {"list": "refused", "word": "КОТ"}}]
    saved_words.ban(["КОТ"])
    reload_with(
        player,
        json.dumps({"version": 2, "step": steps[-1], "history": history, "rules": {"yo": False}}),
    )
    assert stored(player)["rules"] == {}
    for _, told in reversed(VERSION_2):
        player.tap("Undo")
        assert player.board() == "/".join(told["board"])
    assert saved_words.load().banned == ()
    player.tap("Undo")
    expect(player.page.locator("#welcome")).to_be_visible()


def test_a_game_opens_whatever_became_of_its_history(player):
    history = [7, {"game": {"board": 3}, "refused": None}]
    reload_with(player, json.dumps(VERSION_1 | {"history": history, "rules": {"words": "none"}}))
    expect(player.button("Undo")).to_have_attribute("aria-disabled", "true")
    assert (player.board(), player.score()) == (VERSION_1_BOARD, (5, 5))


def test_an_unusable_game_is_set_aside_and_offered(player):
    records = {
        json.dumps(VERSION_1)[:-20]: "damaged",
        with_game(board=["<b>", "...", "..."]): "damaged",
        with_game(unnamed=[{"cell": [9, 9], "by": None}]): "damaged",
        json.dumps({"version": 4, "anything": []}): "another version",
    }
    for text, cause in records.items():
        reload_with(player, text)
        expect(player.problem).to_contain_text(cause)
    with player.page.expect_download() as started:
        player.tap("Download it")
    assert started.value.path().read_text() == text
    player.type_game()
    assert set(records) < set(player.page.evaluate("Object.values(localStorage)"))


def test_without_storage_the_game_works_and_says_so(visit):
    player = visit(script="Storage.prototype.setItem = () => { throw new Error('full'); }")
    player.type_game("маска")
    expect(player.problem).to_contain_text("A reload will lose it")
    player.tap("Play it")
    assert player.score()[0] > 0


def test_two_tabs_keep_one_game(player, site):
    player.type_game("маска")
    other = Player.arrive(player.page.context.new_page(), site.url)
    other.tap("Play it")
    expect(player.page.locator(".played .chip")).to_have_count(1)
    assert player.board() == other.board()
