"""The page as a player handles it."""

import re

from tests.web.serving import MIDGAME, screenshot

GAME_KEY = "balda-vision.game"

UNTIL_SETTLED = """async () => {
    const busy = `body:not([data-screen]), .loading, [aria-busy="true"]`;
    // A closed pop-up leaves the history a moment later, and that puts the scroll position back.
    const isGoingBack = () => history.state?.isPopUp && !document.querySelector("dialog[open]");
    for (let waited = 0; document.querySelector(busy) || isGoingBack(); waited += 10) {
        if (waited > 60_000) throw new Error("The page is still busy.");
        await new Promise(resume => setTimeout(resume, 10));
    }
}"""
WIPE = """key => {
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    document.getElementById("problem").hidden = true;
    for (const told of document.querySelectorAll("#problem-text, #toast")) told.replaceChildren();
    localStorage.clear();
    sessionStorage.clear();
    dispatchEvent(new StorageEvent("storage", {key}));
    const isFollowing = document.querySelector('.dock [aria-pressed="true"]');
    return document.documentElement.lang !== "en" || Boolean(isFollowing);
}"""
# The page tells a double tap by the times of its clicks, so the machine's speed must not set them.
CLICK_CLOCK = """{
    const [SEPARATE_MS, DOUBLE_MS] = [450, 150];
    let now = 0;
    globalThis.clickCount = 0;
    addEventListener("click", click => {
        now += globalThis.isSecondTap ? DOUBLE_MS : SEPARATE_MS;
        globalThis.isSecondTap = false;
        globalThis.clickCount += 1;
        Object.defineProperty(click, "timeStamp", {value: now});
    }, {capture: true});
}"""
TWO_FRAMES = "new Promise(drawn => requestAnimationFrame(() => requestAnimationFrame(drawn)))"
IS_UNCOVERED = """element => {
    const {left, top, right, bottom} = element.getBoundingClientRect();
    const middle = (left + right) / 2;
    return [top + 2, bottom - 2].every(y => element.contains(document.elementFromPoint(middle, y)));
}"""


def picture_file(data, name="shot.png"):
    return {"name": name, "mimeType": "image/png", "buffer": data}


class Player:
    def __init__(self, page):
        self.page = page
        self.headline = page.locator("#headline-word")
        self.title = page.locator("#headline-title")
        self.alerts = page.locator("#alerts")
        self.problem = page.locator("#problem-text")
        self.complaint = page.locator(".complaint:visible")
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

    def wait_for_layout(self):
        """The board takes its size two frames after the cards around it have changed."""
        self.page.evaluate(TWO_FRAMES)

    def sees(self, selector):
        """Whether the element is in view from top to bottom, with nothing over it."""
        self.wait_for_layout()
        return self.page.locator(selector).evaluate(IS_UNCOVERED)

    def start_over(self):
        """Leave the tab as a new visitor finds it. Loading the page again would cost a second."""
        page = self.page
        page.unroute_all()
        for other in page.context.pages[1:]:
            other.close()
        page.context.clear_cookies()
        self.settle()
        if page.evaluate(WIPE, GAME_KEY):
            page.reload()
        self.settle()

    def type_game(self, text=MIDGAME):
        self.page.fill("#start-word", text)
        self.page.press("#start-word", "Enter")
        self.settle()

    def upload(self, data=None, name="shot.png"):
        self.upload_all([picture_file(screenshot() if data is None else data, name)])

    def upload_all(self, files):
        self.page.set_input_files("#file", files)
        self.settle()

    def click(self, control):
        self.wait_for_layout()
        control.click()
        self.settle()

    def double_tap(self, control):
        self.wait_for_layout()
        x, y, width, height = control.bounding_box().values()
        middle = x + width / 2, y + height / 2
        self._touch(middle)
        self.page.evaluate("globalThis.isSecondTap = true")
        self._touch(middle)
        self.settle()

    def _touch(self, point):
        """The browser makes a click of a touch only after the touch has been handled."""
        clicks = self.page.evaluate("clickCount")
        self.page.touchscreen.tap(*point)
        self.page.wait_for_function("clicks => clickCount > clicks", arg=clicks)

    def button(self, name):
        dialog = self.page.locator("dialog[open]")
        within = dialog if dialog.count() else self.page
        return within.get_by_role("button", name=name, exact=True).first

    def tap(self, name):
        self.click(self.button(name))

    def reload(self):
        self.page.reload()
        self.settle()

    def cell(self, row, column):
        return self.page.locator("#board > *").nth(row).locator(".cell").nth(column)

    def pick(self, row, column, letter):
        self.click(self.cell(row, column))
        self.click(self.page.locator(f'#picker [value="{letter}"]').first)

    def key_in(self, row, column, letter):
        """Quicker than `pick`, as a player with a Russian keyboard does it."""
        self.cell(row, column).dispatch_event("keydown", {"key": letter})
        self.settle()

    def name_word(self, word):
        """Type into the open pop-up of a move."""
        self.page.fill("#played-word", word)
        self.page.press("#played-word", "Enter")
        self.settle()

    def choose(self, word):
        named = self.page.locator(".word", has_text=re.compile(f"^{word}$"))
        self.click(self.moves.filter(has=named).first)

    def board(self):
        """The letters that are on the board, without the one that the hint would add."""
        rows = self.page.locator("#board > *").evaluate_all(
            """rows => rows.map(row => [...row.children]
                .map(cell => cell.matches(".filled") ? cell.textContent : ".").join(""))"""
        )
        return "/".join(rows)

    def words(self):
        return self.moves.locator(".word").all_text_contents()

    def played(self):
        """Each known word with its player."""
        labels = self.page.locator(".played .chip:not(.unknown)").evaluate_all(
            "buttons => buttons.map(button => button.ariaLabel)"
        )
        return dict(label.split(", ") for label in labels)

    def score(self):
        shown = self.page.locator(".score b").all_text_contents()
        return tuple(int(points) if points.isdigit() else points for points in shown)
