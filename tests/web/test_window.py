"""Follow a window: Chromium really captures another tab, in which the game is shown."""

import base64

from playwright.sync_api import expect

from tests.web.conftest import DESKTOP, GAME_TAB
from tests.web.serving import AFTER_KASKA, OPENING, screenshot

# Chromium sends a frame only when the tab is painted. So the game has a timer, as real ones do.
GAME = """<title>{title}</title><img src="{source}">
<progress id="timer" max="90" value="0" style="position: fixed; right: 0; bottom: 0"></progress>
<script>setInterval(() => timer.value = timer.value % 90 + 1, 500)</script>"""
# The board shakes for a second, as in an app's animation, and then shows the move.
ANIMATE = """async source => {
    const picture = document.querySelector("img");
    const shaking = [{translate: "0 0"}, {translate: "90px 0"}, {translate: "0 0"}];
    picture.src = source;
    await picture.animate(shaking, {duration: 500, iterations: 2}).finished;
}"""
SETTLE = """async looks => {
    const {Settling} = await import("/static/js/sources/settling.js");
    const settling = new Settling();
    const sent = [];
    looks.forEach(([board, beside], tick) => {
        const pixels = new Uint8ClampedArray(4 * 100).fill(board, 0, 4).fill(beside, 396);
        const frame = {pixels, width: 100, height: 1};
        if (!settling.isWorthSending(frame, 100 * tick)) return;
        settling.noteSent(frame, 100 * tick, [[0, 0], [0.5, 1]], sent.length === 0);
        sent.push(tick);
    });
    return sent;
}"""


def source(*scene):
    return "data:image/png;base64," + base64.b64encode(screenshot(*scene)).decode()


def open_game(player, *scene):
    """A tab beside the player's that shows the scene, and is being painted."""
    game = player.page.context.new_page()
    game.set_content(GAME.format(title=GAME_TAB, source=source(*scene)))
    expect(game.locator("#timer")).not_to_have_attribute("value", "0")
    player.page.bring_to_front()
    return game


def test_a_captured_tab_gives_a_hint_for_each_move(visit):
    player = visit(DESKTOP)
    game = open_game(player, OPENING)
    player.tap("Follow a window")
    expect(player.page.locator('[data-window][aria-pressed="true"]').first).to_be_attached()
    expect(player.page.locator("#board .filled")).to_have_count(5)
    game.evaluate(ANIMATE, source(AFTER_KASKA, ("КАСКА",)))
    expect(player.page.locator("#board .filled")).to_have_count(6)
    player.settle()
    assert (player.board(), list(player.played())) == (AFTER_KASKA, ["КАСКА"])
    following = player.button("Window")
    expect(following).to_have_attribute("aria-pressed", "true")
    game.close()
    expect(following).to_have_attribute("aria-pressed", "false")


def test_a_frame_is_sent_only_when_it_has_changed_and_settled(player):
    def sent(looks):
        return player.page.evaluate(SETTLE, looks)

    still, noise, flight = [[0, 0]] * 10, [[5, 5]] * 50, [[shade, 0] for shade in (50, 100, 150)]
    assert sent(still + noise) == [3]
    assert sent(still + flight + [[200, 0]] * 50) == [3, 16]
    clock = [[0, tick // 10 * 20 % 220] for tick in range(300)]
    assert sent(clock) == [3, 13, 33, 73, 153]
