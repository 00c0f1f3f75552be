"""Offline: the word list of the player's app, and saving and restoring as a file."""

import json

import pytest
from playwright.sync_api import expect

from tests.web.serving import MIDGAME, OPENING

LIST = "маска\r\nкаска\r\nмасса\r\nфаска\r\nфаскат\r\n".encode("cp1251")


def choose(player, field, data, name="file.txt"):
    if not player.page.locator("#settings[open]").count():
        player.tap("Settings")
    player.page.set_input_files(field, {"name": name, "mimeType": "text/plain", "buffer": data})


def drop_list(player):
    player.tap("Settings")
    player.tap("Use the built-in words")
    expect(player.page.locator("#list-in-use")).to_contain_text("built-in")
    player.tap("Close")


def test_hints_come_from_a_loaded_list_until_it_is_dropped(player):
    player.type_game(MIDGAME)
    usual = player.words()
    choose(player, "#list-file", LIST, "<b>слова.txt")
    expect(player.page.locator("#list-in-use")).to_have_text(
        "Hints come from <b>слова.txt: 5 words."
    )
    player.reload()
    assert "ФАСКАТ" in player.words()
    assert "КАСКАД" in set(usual) - set(player.words())
    drop_list(player)
    assert player.words() == usual


def test_a_list_with_no_words_is_refused_by_its_name(player):
    choose(player, "#list-file", b"one\ntwo\n", "english.txt")
    expect(player.complaint).to_contain_text("english.txt")
    expect(player.page.locator("#list-in-use")).to_contain_text("built-in")


def test_words_list_and_game_come_back_from_a_file(player):
    player.type_game(MIDGAME)
    choose(player, "#list-file", LIST)
    expect(player.page.locator("#list-in-use")).to_contain_text("5 words")
    player.tap("Close")
    refused = player.headline.text_content()
    player.tap("My app refuses it")
    offered = player.words()
    player.tap("Settings")
    name, backup = player.saved_file("Save to a file")
    player.tap("Close")
    drop_list(player)
    player.start_over()

    choose(player, "#backup-file", backup, name)
    expect(player.page.locator("#toast")).to_have_text(f"Restored from {name}")
    assert (player.board(), player.words()) == (MIDGAME, offered)
    assert json.loads(backup)["refused"] == [refused]
    drop_list(player)


def test_a_game_in_progress_is_replaced_only_if_the_player_agrees(player):
    player.type_game(MIDGAME)
    player.tap("Settings")
    _, backup = player.saved_file("Save to a file")
    player.start_over()
    player.type_game(OPENING)
    for name, answer, board in (("a", "dismiss", OPENING), ("b", "accept", MIDGAME)):
        player.page.once("dialog", lambda dialog, answer=answer: getattr(dialog, answer)())
        choose(player, "#backup-file", backup, name)
        expect(player.page.locator("#toast")).to_have_text(f"Restored from {name}")
        assert player.board() == board


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("маска\n", "is not a file that"),
        ('{"format": "balda-vision backup", "version": 1, "game": "{"}', "damaged"),
        ('{"format": "balda-vision backup", "version": 2}', "newer version"),
    ],
)
def test_a_file_that_is_no_backup_changes_nothing(player, text, cause):
    player.type_game(OPENING)
    choose(player, "#backup-file", text.encode())
    expect(player.complaint).to_contain_text(cause)
    assert player.board() == OPENING
