"""The stored game: it survives a reload, and what cannot be used is never lost silently."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.player import GAME_KEY, Player
from tests.web.serving import AFTER_KASKA

# Browsers hold records of this form, so every later release must still open it.
VERSION_1 = {
    "version": 1,
    "game": {
        "board": AFTER_KASKA.split("/"),
        "doubtful": [{"cell": [2, 0], "alternatives": ["Н"]}],
        "played": [{"word": "КАСКА", "by": "opponent", "cell": [3, 1], "letter": "К"}],
        "unnamed": [],
        "dismissed": [],
        "fixes": [{"cell": [3, 1], "read": ".", "letter": "К"}],
        "suspects": None,
        "turn": "me",
        "picture": "gone",
    },
    "history": [{"game": None, "refused": None}],
    "rules": {},
}


def with_game(**changes):
    return json.dumps(VERSION_1 | {"game": VERSION_1["game"] | changes})


def reload_with(player, text):
    player.page.evaluate("([key, text]) => localStorage.setItem(key, text)", [GAME_KEY, text])
    player.reload()


def test_the_game_survives_a_reload(player):
    player.type_game()
    player.tap("Play it")
    before = player.board(), player.played(), player.score(), player.words()
    player.reload()
    assert (player.board(), player.played(), player.score(), player.words()) == before
    assert json.loads(player.page.evaluate(f"localStorage['{GAME_KEY}']"))["version"] == 1


@pytest.mark.parametrize("damage", [{}, {"history": [7], "rules": {"words": "none"}}])
def test_a_version_1_game_opens_whatever_became_of_its_history(player, damage):
    reload_with(player, json.dumps(VERSION_1 | damage))
    assert (player.board(), player.score()) == (AFTER_KASKA, (0, 5))
    expect(player.cell(2, 0)).to_contain_class("doubtful")


def test_an_unusable_game_is_set_aside_and_offered(player):
    records = {
        json.dumps(VERSION_1)[:-20]: "damaged",
        with_game(board=["<b>", "...", "..."]): "damaged",
        with_game(unnamed=[{"cell": [9, 9], "by": None}]): "damaged",
        json.dumps({"version": 2, "anything": []}): "another version",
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
    player.type_game()
    expect(player.problem).to_contain_text("A reload will lose it")
    player.tap("Play it")
    assert player.score()[0] > 0


def test_two_tabs_keep_one_game(player, site):
    player.type_game()
    other = Player.arrive(player.page.context.new_page(), site.url)
    other.tap("Play it")
    expect(player.page.locator("#played .chip")).to_have_count(1)
    assert player.board() == other.board()
