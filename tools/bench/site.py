"""Measures the built `site/` in Chromium, beside the command on the same screenshots.

Run it with `python -m tools.bench.site`. Its memory figure needs Linux.
"""

import base64
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from random import Random

from playwright.sync_api import Page, sync_playwright

from balda_vision.advice import advise_board
from balda_vision.settings import Settings
from samples.generator.apps.screens import draw_screen
from samples.generator.camera import photograph
from solver.board import Board
from tools.bench.command import measure
from tools.bench.pictures import SEED
from tools.bench.site_memory import peak_memory
from tools.site.build import gzipped_bytes
from tools.site.host import hosting
from tools.site.places import SITE, files_in

ROUNDS = 7
MOVES = (2, 4, 6)  # The game that is stored, the shared screenshot, and the further one.

# Notes when each count of letters is first shown with a hint, and when a picture is chosen.
_STOPWATCH = """
    globalThis.hintedAt = {};
    const restart = () => Object.assign(globalThis, {hintedAt: {}, chosenAt: performance.now()});
    addEventListener("change", restart, true);
    new MutationObserver(() => {
        const count = selector => document.querySelectorAll(selector).length;
        if (count("#board .new")) hintedAt[count("#board .filled")] ??= performance.now();
    }).observe(document, {subtree: true, childList: true, attributes: true});
"""
_UNTIL_HINTED = """async letters => {
    while (!hintedAt[letters]) {
        if (performance.now() > 300_000) throw new Error("No hint came.");
        await new Promise(resume => setTimeout(resume, 100));
    }
    return (hintedAt[letters] - (globalThis.chosenAt ?? 0)) / 1000;
}"""
# As Android shares a picture: in a form that is posted as a navigation.
_SHARE = """([action, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(text), c => c.charCodeAt(0))], "shot.png"));
    const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
    const form = make("form", {action, method: "post", enctype: "multipart/form-data"});
    form.append(make("input", {type: "file", name: "pictures", files: transfer.files}));
    document.body.append(form);
    form.submit();
}"""


def main() -> None:
    """Print the download's size, the two waits for a hint, and the peak memory with a photo."""
    files = files_in(SITE)
    print(f"download: {sum(map(gzipped_bytes, files.values())) / 1e6:.1f} MB gzipped", flush=True)
    with tempfile.TemporaryDirectory() as name, hosting(files) as host:
        folder = Path(name)
        (before, shared, further), photo = _draw_pictures(folder)
        with _chromium(folder) as page:
            page.goto(host.url)
            _choose(page, before, MOVES[0])
            game = page.evaluate("({...localStorage})")
            page.context.set_offline(True)
            rounds = []
            for _ in range(ROUNDS + 1):
                page.evaluate("game => { Object.assign(localStorage, game); }", game)
                waits = _share(page, host.url, shared, MOVES[1]), _choose(page, further, MOVES[2])
                page.wait_for_timeout(1000)  # The browser is still compiling in the background.
                rounds.append((waits, [_command(picture) for picture in (shared, further)]))
        for index, what in enumerate(("from a share to its hint", "a further screenshot")):
            site, command = (
                statistics.median(r[side][index] for r in rounds[1:]) for side in (0, 1)
            )
            print(f"{what}: {site:.2f} s, {site / command:.2f}× the command's {command:.2f} s")
        own, resident = peak_memory(host, folder / "profile", photo)
        print(
            f"peak memory with a 12 MP photo: {own} MB, or {resident} MB with Chromium's own code"
        )


def _draw_pictures(folder: Path) -> tuple[list[Path], Path]:
    """A 1080×2400 screenshot after each count of `MOVES`, and a photo of the last."""
    board, played = Board.parse("БАЛДА"), tuple[str, ...]()
    for count in range(1, MOVES[-1] + 1):
        move = advise_board(board, Settings(used=played, depth=1)).moves[0]
        board, played = board.with_letter(move.cell, move.letter), (*played, move.word)
        if count in MOVES:
            scene = draw_screen(board, SEED, played, screen=(1080, 2400))
            scene.image.save(folder / f"{count}.png")
    photo = photograph(scene, Random(SEED), of_screen=True, frame=(3000, 4000), tilt=20)
    photo.image.save(folder / "photo.jpg", quality=90)
    return [folder / f"{count}.png" for count in MOVES], folder / "photo.jpg"


@contextmanager
def _chromium(folder: Path) -> Iterator[Page]:
    """A browser that keeps its profile on disk, as a player's does."""
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch_persistent_context(
            folder / "profile",
            executable_path=shutil.which("chromium"),
            args=["--disable-gpu"],
            viewport={"width": 360, "height": 780},
        ) as profile,
    ):
        profile.add_init_script(_STOPWATCH)
        yield profile.pages[0]


def _choose(page: Page, picture: Path, moves: int) -> float:
    page.set_input_files("#file", picture)
    return _seconds_to_hint(page, moves)


def _share(page: Page, url: str, picture: Path, moves: int) -> float:
    with page.expect_navigation():
        page.evaluate(_SHARE, [f"{url}share", base64.b64encode(picture.read_bytes()).decode()])
    return _seconds_to_hint(page, moves)


def _seconds_to_hint(page: Page, moves: int) -> float:
    """Since the picture was chosen or, if none was, since the navigation began."""
    return float(page.evaluate(_UNTIL_HINTED, 5 + moves))


def _command(picture: Path) -> float:
    return measure([sys.executable, "-m", "balda_vision", str(picture)]).wall


if __name__ == "__main__":
    main()
