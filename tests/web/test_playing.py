"""A game on the page: editing, choosing, the three actions, undo and the keyboard."""

from dataclasses import replace
from urllib.parse import unquote

from playwright.sync_api import expect

from balda_vision.advice import advise_board
from dictionaries import saved_words
from tests.web.serving import AFTER_KASKA, MIDGAME, OPENING

PASTE_TEXT = """text => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    document.body.dispatchEvent(new ClipboardEvent("paste", {bubbles: true, clipboardData}));
}"""


def test_moves_are_listed_with_points_and_reply_and_a_tap_shows_one(player, site):
    player.type_game("маска")
    advice = site.advise(board=OPENING).json
    moves = advice["tries"]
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


def test_a_typed_letter_scores_for_whoever_is_to_move_and_can_be_mended(player):
    player.type_game(" маска ")
    player.pick(3, 1, "К")
    assert (player.board(), player.score()) == (AFTER_KASKA, ("?", 0))
    player.tap("КАСКА")
    assert (player.played(), player.score()) == ({"КАСКА": "You"}, (5, 0))
    player.tap("КАСКА, You")
    player.click(player.page.get_by_label("The opponent's", exact=True))
    assert player.score() == (0, 5)
    player.tap("Swap the sides")
    assert player.score() == (5, 0)
    player.tap("Undo")
    player.pick(3, 1, "Л")
    assert player.played() == {"ЛАСКА": "Opponent"}
    player.pick(3, 1, ".")
    assert (player.board(), player.score()) == (OPENING, (0, 0))


def test_the_only_word_that_fits_is_taken_and_can_be_traced_as_one_that_we_lack(player):
    player.type_game("маска")
    player.key_in(3, 0, "Я")
    assert player.played() == {"ЯМА": "You"}
    player.tap("Change")
    cells = player.page.locator("#tracer .cell")
    cells.nth(15).hover()
    player.page.mouse.down()
    for index in (10, 11, 12, 13, 12):  # One too far, and back.
        cells.nth(index).hover()
    player.page.mouse.up()
    player.tap("Done")
    assert (player.played(), player.score()) == ({"ЯМАС": "You"}, (4, 0))
    player.tap("Save ЯМАС")
    assert saved_words.load().added == ("ЯМАС",)
    expect(player.button("Save ЯМАС")).to_be_hidden()


def test_a_fault_is_explained_where_it_was_made(player):
    player.type_game("да")
    expect(player.page.locator("#start + .complaint")).to_contain_text("3 to 9 letters")
    player.type_game(f"{AFTER_KASKA}\tused: каска")
    player.pick(0, 4, "К")
    expect(player.page.locator("#table .complaint")).to_contain_text("next to another")
    player.key_in(1, 1, "Л")
    player.tap("Another word")
    for word, cause in [("ка\u0301ска", "already played"), ("<b>", "“<”"), ("слон", "through")]:
        player.name_word(word)
        expect(player.page.locator("#word-sheet .complaint")).to_contain_text(cause)


def test_a_double_tap_is_one_action(player):
    player.type_game("маска")
    player.double_tap(player.button("My app refuses it"))
    assert len(saved_words.load().banned) == 1
    player.double_tap(player.cell(3, 3))
    expect(player.page.locator("#picker")).to_be_visible()
    player.tap("Close")
    assert player.board() == OPENING
    player.double_tap(player.button("Play it"))
    assert len(player.played()) == 1


def test_play_it_scores_for_each_side_in_turn_and_is_undone(player):
    player.type_game("маска")
    mine = player.headline.text_content()
    player.tap("Play it")
    expect(player.page.locator("#turn-opponent")).to_have_attribute("aria-pressed", "true")
    theirs = player.headline.text_content()
    player.tap("Play it")
    assert player.played() == {mine: "You", theirs: "Opponent"}
    assert player.score() == (len(mine), len(theirs))
    player.tap("Undo")
    player.tap("Undo")
    assert (player.board(), player.score()) == (OPENING, (0, 0))
    expect(player.headline).to_have_text(mine)


def test_two_passes_end_the_game(player):
    player.type_game("маска")
    player.tap("Play it")
    player.tap("Pass")
    player.tap("Pass")
    expect(player.headline).to_have_text("You won")
    expect(player.button("Play it")).to_be_hidden()


def test_where_nobody_can_move_there_is_a_result_and_a_pass(player):
    player.type_game("ъъъ")
    expect(player.headline).to_have_text("A draw")
    expect(player.page.locator("#lacking")).to_contain_text("ЪЪЪ is not in the dictionary")
    player.tap("Pass")
    player.tap("Pass")
    expect(player.button("Pass")).to_be_hidden()


def test_a_bolder_move_is_tried_first_and_one_tap_moves_on(player, monkeypatch):
    def with_a_bolder_move(*arguments, **options):
        advice = advise_board(*arguments, **options)
        first, second, *rest = advice.analysis.moves
        bold = replace(advice.analysis, moves=(first, *rest), bolder=(second,))
        return advice if saved_words.load().banned else replace(advice, analysis=bold)

    monkeypatch.setattr("balda_vision.game.hints.advise_board", with_a_bolder_move)
    player.type_game("маска")
    bolder, safer = player.words()[:2]
    expect(player.page.locator(".eyebrow")).to_have_text(f"Try firstif it is refused, play {safer}")
    expect(player.headline).to_have_text(bolder)
    link = player.page.get_by_role("link", name=f"{bolder} in Wiktionary")
    assert unquote(link.get_attribute("href")).endswith(f"wiktionary.org/wiki/{bolder.lower()}")
    player.tap("My app refuses it")
    expect(player.title).to_have_text("Best move")
    assert saved_words.load().banned == (bolder,)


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


def test_a_word_refused_long_ago_is_taken_off_the_list_in_settings(player):
    player.type_game("маска")
    word = player.headline.text_content()
    saved_words.ban([word, "кот"])
    player.reload()
    assert word not in player.words()
    player.tap("Settings")
    player.tap(f"Take {word} off the list")
    expect(player.page.locator("#refused-words .chip")).to_have_text(["КОТ"])
    assert word in player.words()


def test_a_played_word_can_be_typed_and_taken_back(player):
    player.type_game()
    player.tap("Add a word")
    player.name_word("каска")
    assert list(player.played()) == ["КАСКА"]
    player.click(player.page.locator(".played .chip", has_text="КАСКА"))
    player.tap("It was not played")
    assert "КАСКА" not in player.played()


def test_a_game_is_played_from_the_keyboard_alone(desktop_player):
    player = desktop_player

    def press(*keys):
        for key in keys:
            player.page.keyboard.press(key)
        player.settle()

    player.button("Settings").focus()
    press("Tab", "Tab")
    player.page.keyboard.type("маска")
    press("Enter")
    press(*["Tab"] * 5, "ArrowDown")
    expect(player.headline).to_have_text(player.words()[1])
    press("3")
    expect(player.headline).to_have_text(player.words()[2])
    press("Tab", *["ArrowDown"] * 3, "ArrowRight", "r")  # К is on the R key.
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
    player.type_game("маска")
    player.tap("Settings")
    player.page.get_by_label("Diagonal too").check()
    player.page.get_by_label("Common").check()
    player.page.get_by_label("Its own letter").check()
    player.settle()
    player.reload()
    moves = site.advise(board=OPENING, diagonal=True, words="common", yo=True).json["tries"]
    assert player.words()[: len(moves)] == [move["word"] for move in moves]
    player.pick(3, 0, "Ё")
    assert "Ё" in player.board()


def test_a_finished_game_of_unknown_words_names_no_winner(player):
    player.type_game("ДОМ/КОТ/СОН")
    expect(player.headline).to_have_text("The winner cannot be told")
    expect(player.page.locator("#play")).to_be_hidden()


def test_markup_in_typed_text_stays_text(player):
    player.type_game("<i>x</i>")
    expect(player.complaint).to_contain_text("<")
    expect(player.page.locator("i")).to_have_count(0)


def test_edits_wait_their_turn_and_an_earlier_boards_hint_is_not_played(player):
    player.type_game("маска")
    held = []
    player.page.route("**/api/game", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/api/game"):
        player.cell(1, 0).press("r")
    player.page.click("#play")
    player.cell(3, 4).press("h")
    held[0].continue_()
    player.settle()
    assert player.board() == "...../К..../МАСКА/....Р/....."


def test_a_lost_server_is_reported_and_the_game_goes_on_when_it_is_back(player):
    player.type_game("маска")
    player.page.route("**/api/game", lambda route: route.abort(), times=1)
    player.cell(3, 1).press("r")
    expect(player.problem).to_contain_text("does not answer")
    player.tap("Try again")
    expect(player.problem).to_be_hidden()
    assert player.board() == AFTER_KASKA
