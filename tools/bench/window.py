"""Measures Follow a window: Chromium captures a tab in which a generated game is played.

Run it with `python -m tools.bench.window`.
"""

import io
import shutil
import statistics
import time
from collections.abc import Iterator

from playwright.sync_api import sync_playwright

from balda_vision.advice import advise_board
from balda_vision.settings import Settings
from balda_vision.web.answers import data_url
from samples.generator.apps.screens import draw_screen
from solver.board import Board
from tools.bench.serve import running

TITLE = "A game of Balda"
SKIN = 1
MOVES = 8
WINDOW = (1280, 720)
PAUSE_MS = 1000

_SHOW = "source => { document.querySelector('img').src = source; }"
_UNTIL_HINTED = """letters => new Promise((resolve, reject) => {
    setTimeout(reject, 30_000, new Error("No hint came."));
    const count = selector => document.querySelectorAll(selector).length;
    const check = () => count("#board .filled") === letters && count("#board .new") && resolve();
    new MutationObserver(check).observe(document.body, {subtree: true, attributes: true});
    check();
})"""


def main() -> None:
    """Print the time from each move in the captured tab to its hint on the page."""
    screens, delays = list(_screens()), []
    with running() as port, sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu", f"--auto-select-tab-capture-source-by-title={TITLE}"],
        )
        profile = browser.new_context(viewport={"width": WINDOW[0], "height": WINDOW[1]})
        game, page = profile.new_page(), profile.new_page()
        game.set_content(f"<title>{TITLE}</title><body style='margin: 0'><img>")
        page.goto(f"http://127.0.0.1:{port}/")
        page.click("#welcome [data-window]")
        for letters, source in screens:
            page.wait_for_timeout(PAUSE_MS)
            start = time.perf_counter()
            game.evaluate(_SHOW, source)
            page.evaluate(_UNTIL_HINTED, letters)
            delays.append(time.perf_counter() - start)
        _, *moves = delays  # The first warms the server up.
        print(
            f"a followed window, move to hint: median {statistics.median(moves):.2f} s, "
            f"worst {max(moves):.2f} s over {len(moves)} moves"
        )


def _screens() -> Iterator[tuple[int, str]]:
    """Each position's count of letters, and its screen. A weak move is played, not the hint."""
    board = Board.parse("БАЛДА")
    played: tuple[str, ...] = ()
    for count in range(MOVES + 1):
        file = io.BytesIO()
        draw_screen(board, SKIN, played, screen=WINDOW).image.save(file, "PNG")
        yield board.size + count, data_url(file.getvalue(), "image/png")
        move = advise_board(board, Settings(used=played, depth=1)).moves[-1]
        board, played = board.with_letter(move.cell, move.letter), (*played, move.word)


if __name__ == "__main__":
    main()
