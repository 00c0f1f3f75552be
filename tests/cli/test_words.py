"""`balda-vision words`, and the saved lists behind it."""

from pathlib import Path

import pytest

from dictionaries import saved_words
from tests.cli.conftest import POSITION


def offered(run):
    return run("solve", POSITION, "--depth", 1, "--json").words


def test_a_banned_word_is_never_offered_until_it_is_forgotten(run, config_folder):
    assert run("words", "ban", "каскад, Ёлка").out == "Banned: КАСКАД, ЁЛКА\n"
    assert (config_folder / "banned.txt").read_bytes().decode() == "ЁЛКА\nКАСКАД\n"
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


def test_a_saved_word_keeps_its_yo_for_the_games_that_have_it(run):
    run("words", "add", "маскаё")
    assert "МАСКАЁ" in offered(run)
    assert "МАСКАЕ" in run("solve", POSITION, "--depth", 1, "--json", "--no-yo").words
    assert run("words", "list", "--json").record["added"] == ["МАСКАЁ"]
    assert run("words", "forget", "маскае", "--json").record["added"] == []


def test_a_list_in_use_outlives_its_file_and_yields_to_the_option(run):
    mine, other = Path("mine.txt"), Path("other.txt")
    mine.write_text("Мои слова\nмаска\nмасса\nкасса\n", encoding="cp1251")
    other.write_text("каскад", encoding="utf-8")
    assert "list of 3 words" in run("words", "use", mine).out
    mine.unlink()
    run("words", "ban", "касса")
    record = run("solve", POSITION, "--json").record
    assert ([move["word"] for move in record["moves"]], record["bolder"]) == (["МАССА"], [])
    assert run("solve", POSITION, "--json", "--dictionary", other).words == ["КАСКАД"]
    assert "your own list" in run("words", "list").out
    assert run("words", "use", "builtin", "--json").record["dictionary"] is None
    assert "КАСКАД" in offered(run)


@pytest.mark.parametrize("successor", ["builtin", "other.txt"])
def test_the_only_copy_of_a_list_is_kept_when_it_goes_out_of_use(run, successor):
    mine = Path("mine.txt")
    mine.write_text("масса", encoding="utf-8")
    Path("other.txt").write_text("каскад", encoding="utf-8")
    run("words", "use", mine)
    assert "kept" not in run("words", "use", mine, "--json").record
    mine.unlink()
    kept = run("words", "use", successor).out.partition("kept as ")[2].strip()
    run("words", "use", kept)
    assert offered(run) == ["МАССА"]


def test_a_bad_list_does_not_replace_the_one_in_use(run):
    Path("good.txt").write_text("масса", encoding="utf-8")
    Path("bad.txt").write_text("масса\nк0т", encoding="utf-8")
    run("words", "use", "good.txt")
    for arguments in ["bad.txt"], ["missing.txt"], [], ["good.txt", "bad.txt"]:
        assert run("words", "use", *arguments).code == 2
    assert offered(run) == ["МАССА"]
