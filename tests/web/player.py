"""The page as a player handles it."""

import re

from tests.web.serving import MIDGAME, screenshot

GAME_KEY = "balda-vision.game"

UNTIL_SETTLED = """async () => {
    const busy = `body:not([data-screen]), .loading, [data-screen="game"] [aria-busy="true"]`;
    for (let waited = 0; document.querySelector(busy); waited += 10) {
        if (waited > 60_000) throw new Error("The page is still busy.");
        await new Promise(resume => setTimeout(resume, 10));
    }
}"""


class Player:
    def __init__(self, page):
        self.page = page
        self.headline = page.locator("#headline-word")
        self.problem = page.locator("#problem-text")
        self.moves = page.locator("#moves .move")

    @classmethod
    def arrive(cls, page, url):
        page.goto(url)
        player = cls(page)
        player.settle()
        return player

    def settle(self):
        """Wait until every request has been answered and drawn."""
        self.page.evaluate(UNTIL_SETTLED)

    def type_game(self, text=MIDGAME):
        self.page.fill("#start-word", text)
        self.page.press("#start-word", "Enter")
        self.settle()

    def upload(self, data=None, name="shot.png"):
        data = screenshot() if data is None else data
        self.page.set_input_files("#file", {"name": name, "mimeType": "image/png", "buffer": data})
        self.settle()

    def tap(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.settle()

    def reload(self):
        self.page.reload()
        self.settle()

    def cell(self, row, column):
        return self.page.get_by_role("row").nth(row).get_by_role("gridcell").nth(column)

    def pick(self, row, column, letter):
        self.cell(row, column).click()
        self.page.locator(f'#picker [value="{letter}"]').first.click()
        self.settle()

    def choose(self, word):
        self.moves.filter(has=self.page.locator(".word", has_text=re.compile(f"^{word}$"))).click()

    def board(self):
        """The letters that are on the board, without the one that the hint would add."""
        rows = self.page.get_by_role("row").evaluate_all(
            """rows => rows.map(row => [...row.children]
                .map(cell => cell.matches(".filled") ? cell.textContent : ".").join(""))"""
        )
        return "/".join(rows)

    def words(self):
        return self.moves.locator(".word").all_text_contents()

    def played(self):
        labels = self.page.locator("#played .chip > :first-child").evaluate_all(
            "buttons => buttons.map(button => button.ariaLabel)"
        )
        return {label.split(", ")[0]: label.split(", ")[-1] for label in labels}

    def score(self):
        return tuple(map(int, self.page.locator(".score b").all_text_contents()))
