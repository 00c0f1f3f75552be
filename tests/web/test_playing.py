"""A game on the page: editing, choosing, the three actions, undo and the keyboard."""

from playwright.sync_api import expect

from dictionaries import saved_words
from tests.web.conftest import DESKTOP
from tests.web.serving import AFTER_KASKA, MIDGAME, OPENING

PASTE_TEXT = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {bubbles: true, clipboardData}));
}"""


def test_moves_are_listed_with_points_and_reply_and_a_tap_shows_one(player, site):
    player.type_game()
    moves = site.advise(board=MIDGAME).json["moves"]
    assert player.words()[: len(moves)] == [move["word"] for move in moves]
    move = moves[1]
    expect(player.moves.nth(1).locator(".points")).to_have_text(f"+{move['score']}")
    expect(player.moves.nth(1).locator(".reply")).to_contain_text(move["reply"])
    player.choose(move["word"])
    expect(player.headline).to_have_text(move["word"])
    assert "".join(player.cell(*cell).text_content() for cell in move["path"]) == move["word"]
    expect(player.cell(*move["cell"])).to_contain_class("new")
    expect(player.page.locator("#board .path")).to_have_count(move["score"])
    expect(player.page.locator("#board-arrows .arrow")).to_have_count(move["score"] - 1)


def test_a_typed_game_takes_the_opponents_letter_and_word(player):
    player.type_game(" маска ")
    assert player.board() == OPENING
    opening_moves = player.words()
    player.pick(3, 1, "К")
    assert player.board() == AFTER_KASKA
    assert player.words() != opening_moves
    player.tap("КАСКА")
    assert (player.played(), player.score()) == ({"КАСКА": "opponent"}, (0, 5))
    player.tap("КАСКА, 5, opponent")
    player.tap("КАСКА, 5, player unknown")
    assert player.score() == (5, 0)
    player.pick(3, 1, ".")
    assert (player.board(), player.score()) == (OPENING, (0, 0))


def test_play_it_scores_for_each_side_in_turn_and_is_undone(player):
    player.type_game("маска")
    mine = player.headline.text_content()
    player.tap("Play it")
    expect(player.page.locator("#headline-title")).to_have_text("Opponent's best")
    theirs = player.headline.text_content()
    player.tap("Play it")
    assert player.played() == {mine: "you", theirs: "opponent"}
    assert player.score() == (len(mine), len(theirs))
    player.tap("Undo")
    player.tap("Undo")
    assert (player.board(), player.score()) == (OPENING, (0, 0))
    expect(player.headline).to_have_text(mine)


def test_already_played_takes_the_word_out_and_is_undone(player):
    player.type_game()
    word = player.headline.text_content()
    player.tap("Already played")
    assert word not in player.words()
    assert (player.board(), list(player.played())) == (MIDGAME, [word])
    player.tap("Undo")
    expect(player.headline).to_have_text(word)


def test_a_refused_word_is_saved_and_is_undone_even_after_a_reload(player):
    player.type_game()
    word = player.headline.text_content()
    player.tap("My app refuses it")
    expect(player.headline).not_to_have_text(word)
    assert saved_words.load().banned == (word,)
    player.reload()
    player.tap("Undo")
    expect(player.headline).to_have_text(word)
    assert saved_words.load().banned == ()


def test_a_played_word_can_be_typed_if_it_is_on_the_board(player):
    player.type_game()
    for text, complaint in [("<b>", "Russian letters"), ("слон", "not on the board")]:
        player.page.fill("#played-word", text)
        player.tap("Add")
        expect(player.problem).to_contain_text(complaint)
    player.page.fill("#played-word", "ка\u0301ска")
    player.tap("Add")
    assert list(player.played()) == ["КАСКА"]
    player.tap("КАСКА was not played")
    assert player.played() == {}


def test_a_game_is_played_from_the_keyboard_alone(visit):
    player = visit(DESKTOP)

    def press(*keys):
        for key in keys:
            player.page.keyboard.press(key)
        player.settle()

    press("Tab", "Tab", "Tab")
    player.page.keyboard.type("маска")
    press("Enter")
    press("Tab", "Tab", "Tab", "Tab", "ArrowDown")
    expect(player.headline).to_have_text(player.words()[1])
    press("3")
    expect(player.headline).to_have_text(player.words()[2])
    press("Tab", "ArrowDown", "ArrowDown", "ArrowDown", "ArrowRight", "r")  # К is on the R key.
    assert player.board() == AFTER_KASKA
    press("Enter", "ArrowRight", "Enter")
    expect(player.cell(3, 1)).to_have_text("Л")
    expect(player.cell(3, 1)).to_be_focused()
    press("Enter", "Escape", "Delete")
    assert player.board() == OPENING
    press("Control+Enter")
    assert player.score()[0] > 0
    press("Control+z")
    assert player.board() == OPENING


def test_a_pasted_board_starts_a_game_and_a_new_game_can_be_taken_back(player):
    player.page.evaluate(PASTE_TEXT, MIDGAME.replace("/", "\r\n").lower() + "\nused: каска")
    player.settle()
    assert (player.board(), list(player.played())) == (MIDGAME, ["КАСКА"])
    player.tap("New game")
    player.tap("Back to the last game")
    assert player.board() == MIDGAME


def test_the_rules_can_be_changed_and_are_kept(player, site):
    player.type_game()
    player.tap("Settings")
    player.page.get_by_label("Diagonal too").check()
    player.page.get_by_label("Common").check()
    player.reload()
    moves = site.advise(board=MIDGAME, diagonal=True, words="common").json["moves"]
    assert player.words()[: len(moves)] == [move["word"] for move in moves]


def test_a_finished_game_offers_nothing(player):
    player.type_game("ДОМ/КОТ/СОН")
    expect(player.headline).to_have_text("The board is full: the game is over.")
    expect(player.page.locator("#play")).to_be_hidden()


def test_markup_in_typed_text_stays_text(player):
    player.type_game("<i>x</i>")
    expect(player.problem).to_contain_text("<")
    expect(player.page.locator("i")).to_have_count(0)


def test_advice_for_an_earlier_board_is_neither_shown_nor_played(player, site):
    player.type_game("маска")
    held = []
    player.page.route("**/api/advice", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/api/advice"):
        player.cell(1, 0).press("r")
    player.page.click("#play")
    assert player.played() == {}
    expect(player.page.locator("#board .path")).to_have_count(0)
    with player.page.expect_event("requestfailed"):
        player.cell(3, 4).press("h")
    player.settle()
    held[0].continue_()
    best = site.advise(board="...../К..../МАСКА/....Р/.....").json["moves"][0]
    expect(player.headline).to_have_text(best["word"])


def test_a_lost_server_is_reported_and_the_game_goes_on_when_it_is_back(player):
    player.type_game("маска")
    player.page.route("**/api/advice", lambda route: route.abort(), times=1)
    player.cell(3, 1).press("r")
    expect(player.problem).to_contain_text("does not answer")
    player.tap("Try again")
    expect(player.problem).to_be_hidden()
    assert player.board() == AFTER_KASKA
