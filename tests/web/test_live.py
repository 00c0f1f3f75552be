"""The live view, through the real adb client and a fake phone."""

import json
import threading

from playwright.sync_api import expect

from tests.web.serving import AFTER_KASKA, OPENING, screenshot, serving


def test_the_page_follows_a_game_through_a_pulled_cable_and_a_reload(desktop_player, phone):
    phone.screen = screenshot(OPENING)
    player = desktop_player
    status = player.page.locator("#live-status")
    player.tap("Follow a phone on adb")
    expect(player.page.locator("#board .filled")).to_have_count(5)
    expect(player.page.locator("#picture")).to_be_visible()

    phone.error = "device offline"
    expect(status).to_contain_text("offline")
    phone.error = None
    expect(status).to_be_hidden()

    player.reload()
    phone.screen = screenshot(AFTER_KASKA, ("КАСКА",))
    expect(player.page.locator("#board .filled")).to_have_count(6)
    player.settle()
    assert player.board() == AFTER_KASKA
    assert (player.played(), player.score()) == ({"КАСКА": "First player"}, (5, 0))
    player.tap("Mine")
    assert (player.played(), player.score()) == ({"КАСКА": "Opponent"}, (0, 5))
    assert "КАСКА" not in player.words()

    watchers = [thread for thread in threading.enumerate() if thread.name == "adb capture"]
    player.tap("Live")
    for watcher in watchers:
        watcher.join(30)
    assert watchers
    assert not any(watcher.is_alive() for watcher in watchers)


def test_a_hint_stays_while_it_is_entered_in_the_app(player, phone):
    phone.screen = screenshot(OPENING)
    player.tap("Follow a phone on adb")
    expect(player.page.locator("#board .new")).to_have_count(1)
    player.tap("Mine")
    word = player.headline.text_content()
    shown = "".join(text or "." for text in player.page.get_by_role("gridcell").all_text_contents())
    entered = "/".join(shown[start : start + 5] for start in range(0, 25, 5))
    phone.screen = screenshot(entered)
    expect(player.alerts).to_contain_text(f"Now trace {word}")
    expect(player.headline).to_have_text(word)
    player.tap("Play it")
    assert (player.board(), player.played()) == (entered, {word: "You"})
    player.tap("Live")


def test_the_view_outlives_a_restart_of_the_server(visit, phone):
    phone.screen = screenshot(OPENING)
    with serving() as site:
        player = visit(url=site.url)
        player.tap("Follow a phone on adb")
        expect(player.page.locator("#board .filled")).to_have_count(5)
    expect(player.page.locator("#live-status")).to_contain_text("Reconnecting")
    phone.screen = screenshot(AFTER_KASKA, ("КАСКА",))
    with serving(port=site.port):
        expect(player.page.locator("#board .filled")).to_have_count(6)
        expect(player.page.locator("#live-status")).to_be_hidden()
        player.tap("Live")


def test_a_second_page_takes_the_view_over(site):
    with site.connect() as first, site.connect() as second:
        first.request("POST", "/api/live")
        stream = first.getresponse()
        assert json.loads(stream.readline())["event"] == "waiting"
        second.request("POST", "/api/live")
        assert json.loads(stream.read()) == {
            "event": "ended",
            "reason": "The live view has moved to another tab.",
        }


def test_without_adb_the_page_gives_the_remedy(player, monkeypatch, tmp_path):
    monkeypatch.setenv("PATH", str(tmp_path))
    for name in ("ANDROID_HOME", "ANDROID_SDK_ROOT", "HOME"):
        monkeypatch.setenv(name, str(tmp_path))
    player.tap("Follow a phone on adb")
    expect(player.problem).to_contain_text("adb")
    expect(player.page.locator("#live-status")).to_be_hidden()
