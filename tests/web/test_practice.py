"""Getting better, on a 360 px phone: hints in steps, a game against the engine, and its review."""

import re

from playwright.sync_api import expect

from solver.board import Board
from solver.search.analysis import analyse
from tests.game.table import rules
from tests.web.serving import AFTER_KASKA, OPENING, screenshot


def compose(player, move, board="#table"):
    """Enter a letter and trace its word with a finger, as in an app."""
    cells = player.page.locator(f"{board} .cell")
    size = round(cells.count() ** 0.5)
    cell = lambda place: cells.nth(place[0] * size + place[1])  # noqa: E731
    player.click(cell(move["cell"]))
    player.click(player.page.locator(f'#picker-letters [value="{move["letter"]}"]'))
    expect(cell(move["cell"])).to_contain_class("new")
    touch = player.page.context.new_cdp_session(player.page)
    for number, place in enumerate(move["path"]):
        player.wait_for_layout()
        x, y, width, height = cell(place).bounding_box().values()
        point = {"x": x + width / 2, "y": y + height / 2}
        kind = "touchMove" if number else "touchStart"
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        expect(cell(place)).to_contain_class("path")
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    touch.detach()


def shortest_move(player, start):
    board, used = Board(tuple(player.board().split("/"))), [start, *player.played()]
    moves = analyse(board, rules().dictionary, used=used, suspects=(), depth=1, top=0).moves
    return moves and vars(moves[-1])


def page_text(player):
    return player.page.evaluate("document.title + document.body.innerHTML")


def test_a_hint_comes_in_steps_and_nothing_gives_it_away(player, site):
    player.tap("Settings")
    player.page.get_by_label("In steps").check()
    player.tap("Close")
    player.upload(screenshot(OPENING))
    best = site.advise(board=OPENING).json["moves"][0]
    new, marks = player.page.locator("#board .new"), player.page.locator(".arrow, .tile.new")
    player.page.keyboard.press("1")
    for step, letters in [("its length", []), ("its cell", [""]), ("its letter", [best["letter"]])]:
        player.tap(f"Hint: {step}")
        expect(player.page.locator("#headline-points")).to_have_text(f"+{best['score']}")
        expect(new).to_have_text(letters)
        expect(marks).to_have_count(0)
        assert best["word"] not in re.sub("<[^>]*>", "", page_text(player))
    expect(player.cell(*best["cell"])).to_contain_class("new")
    player.tap("Show the word")
    expect(player.headline).to_have_text(best["word"])
    player.tap("Play it")
    expect(player.button("Hint: its length")).to_be_visible()


def test_a_word_of_one_s_own_is_checked_before_it_is_played(player):
    player.tap("Settings")
    player.page.get_by_label("In steps").check()
    player.tap("Close")
    player.type_game("маска")
    compose(player, {"cell": (3, 1), "letter": "Щ", "path": [(3, 1), (2, 1), (2, 2)]})
    player.tap("Check the word")
    expect(player.complaint).to_have_text("ЩАС is not in the dictionary.")
    player.tap("Cancel")
    compose(player, {"cell": (3, 1), "letter": "К", "path": [(2, 0), (2, 1), (3, 1)]})
    player.tap("Check the word")
    expect(player.page.locator("#headline-aside")).to_contain_text("it is a word; allows")
    expect(player.page.locator("#board .reply")).to_have_count(1)
    assert player.board() == OPENING
    player.tap("Play it")
    assert (player.board(), player.played()) == (AFTER_KASKA, {"МАК": "You"})


def test_a_game_against_the_engine_begins_with_a_random_word(player):
    player.tap("Play against the engine")
    player.tap("Start the game")
    assert player.board().split("/")[2] in rules().dictionary


def test_a_whole_game_against_the_engine_and_a_mistake_tried_again(player):
    page = player.page
    player.tap("Play against the engine")
    page.get_by_label("Expert").check()
    page.fill("#practice-word", "река")
    player.tap("Start the game")
    compose(player, shortest_move(player, "РЕКА"))
    player.tap("Play it")
    reply = next(word for word, by in player.played().items() if by == "Opponent")
    expect(page.locator('#table[data-colour="theirs"] .path')).to_have_count(len(reply))
    assert player.sees("#question")
    player.tap("Undo")
    assert player.played() == {}
    while not page.locator('[data-shows="result"]').count():
        if move := shortest_move(player, "РЕКА"):
            compose(player, move)
        player.tap("Play it" if move else "Pass")
    expect(player.headline).to_have_text("The opponent won")

    played = player.played()
    with page.expect_response("**/api/review") as answered:
        player.tap("Review")
    review = answered.value.json()
    place = review["costliest"][0]
    worst = review["played"][place]
    assert {played[word] for word in page.locator("#worst .word").all_text_contents()} == {"You"}
    player.click(page.locator(".mistake").first)
    for figure, line in (("made", worst["made"]), ("better", worst["better"])):
        expect(page.locator(f"#{figure}-board .path")).to_have_count(line["move"]["score"])
        expect(page.locator(f"#{figure}-board .reply")).to_have_count(int(bool(line["reply"])))
    page.keyboard.press("ArrowRight")
    expect(page.locator("#review-caption")).to_have_text(f"Move {place + 2} · Opponent")
    page.locator("#review-chart").click(position={"x": 2, "y": 20})
    expect(page.locator("#review-caption")).to_have_text("Move 1 · You")

    player.tap("Try it again")
    for move, verdict in ((worst["made"]["move"], "no better"), (worst["best"], "as good as")):
        page.locator("#retry-board .cell:not(.filled)").first.press("Delete")
        compose(player, move, "#retry-board")
        player.click(page.locator("#retry-check"))
        expect(page.locator("#retry-verdict")).to_contain_text(verdict)
    assert player.played() == played


def test_a_review_is_shown_even_if_the_game_moves_on_while_it_loads(player):
    player.type_game("маска")
    player.tap("Play it")
    held = []
    player.page.route("**/api/review", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/api/review"):
        player.button("Review").click()
    player.page.evaluate("import('./static/js/actions.js').then(m => m.act({type: 'passed'}))")
    held[0].continue_()
    expect(player.page.locator("#review-moves tr")).to_have_count(1)
