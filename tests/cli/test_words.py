"""`balda-vision words`, and the saved lists behind it."""

from dictionaries import saved_words
from tests.cli.conftest import POSITION


def offered(run):
    return run("solve", POSITION, "--depth", 1, "--json").words


def test_a_banned_word_is_never_offered_until_it_is_forgotten(run, config_folder):
    assert run("words", "ban", "каскад, Ёлка").out == "Banned: КАСКАД, ЕЛКА\n"
    assert (config_folder / "banned.txt").read_bytes().decode() == "ЕЛКА\nКАСКАД\n"
    assert "КАСКАД" not in offered(run)
    assert run("words", "forget", "каскад", "кот").out == "Forgotten: КАСКАД\n"
    assert "КАСКАД" in offered(run)


def test_adding_lifts_a_ban_and_a_later_ban_wins(run):
    run("words", "ban", "маскащ")
    run("words", "add", "маскащ")
    assert "МАСКАЩ" in offered(run)
    run("words", "ban", "маскащ")
    assert "МАСКАЩ" not in offered(run)
    assert run("words", "list").out.startswith("Added: none\nBanned: МАСКАЩ\n")
    saved_words.unban(["маскащ"])
    assert "МАСКАЩ" in offered(run)


def test_a_list_edited_by_hand_is_applied(run, config_folder):
    config_folder.mkdir()
    (config_folder / "banned.txt").write_text("каскад\r\n", encoding="utf-8-sig")
    assert run("words", "list", "--json").record["banned"] == ["КАСКАД"]


def test_a_bad_word_or_none_changes_nothing(run, config_folder):
    assert run("words", "add", "кот", "d0g").code == 2
    assert run("words", "add").code == 2
    assert not config_folder.exists()


def test_a_folder_that_cannot_be_made_is_named(run, config_folder):
    config_folder.touch()
    result = run("words", "ban", "кот")
    assert result.code == 2
    assert str(config_folder) in result.err
