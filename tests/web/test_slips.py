"""A player's slips on the page. The rules behind them are tested in tests/game."""

from itertools import product

import pytest
from playwright.sync_api import expect

from balda_vision.errors import NoBoardError
from balda_vision.reading import BoardWarning, Doubt, Reading, Reason, WarningCode
from balda_vision.web import service
from dictionaries import saved_words
from solver.board import Board
from solver.errors import Message
from tests.web.serving import AFTER_KASKA, MIDGAME, OPENING, screenshot

AFTER_BOTH = "...../.Л.../МАСКА/.К.../....."
WHOLE_SCREEN = ((0, 0), (360, 0), (360, 640), (0, 640))
CUT_OFF = BoardWarning(WarningCode.NO_START_WORD, Message("Cut off"))


def reading(board, *lists, **more):
    lists = tuple(tuple(words.split()) for words in lists)
    return Reading(Board.parse(board), WHOLE_SCREEN, used=sum(lists, ()), lists=lists, **more)


@pytest.fixture
def send(player, monkeypatch):
    """Uploads a picture that the reader takes for the given reading."""

    def upload(*arguments, **more):
        monkeypatch.setattr(service, "read", lambda *_: reading(*arguments, **more))
        player.upload()

    return upload


def test_the_same_opening_after_many_entered_moves_is_a_new_game(player, send):
    send(AFTER_KASKA)
    for _ in range(5):
        player.tap("Play it")
    send(OPENING)
    expect(player.problem).to_have_text("This is a new game")
    assert (player.board(), player.score()) == (OPENING, (0, 0))


def test_a_cut_picture_gets_its_remedy_and_the_game_goes_on(player, send):
    send(OPENING)
    send(AFTER_BOTH, "КАСКА", "ЛАСКА")
    before = player.board(), player.played()
    send("..../.Л../МАСК/.К..", warnings=(CUT_OFF,))
    expect(player.problem).to_contain_text("may be cut off")
    assert (player.board(), player.played()) == before
    player.tap("New game from it")
    assert player.board() == "..../.Л../МАСК/.К.."
    player.tap("Undo")
    assert (player.board(), player.played()) == before


def test_the_app_s_words_overrule_a_correction(player, send):
    send(AFTER_BOTH, "КАСКА")
    player.pick(1, 1, ".")
    assert player.board() == AFTER_KASKA
    send(AFTER_BOTH, "КАСКА", "ЛАСКА")
    assert player.board() == AFTER_BOTH
    player.pick(3, 1, "Щ")
    expect(player.alerts).to_contain_text("a word that the app lists needs it")
    assert player.board() == AFTER_BOTH


def test_a_correction_reaches_the_reading(player, monkeypatch):
    def misread(_, settings, __):
        if settings.corrections:
            return reading(AFTER_KASKA, "КАСКА")
        return reading("...../...../МАС.А/.К.../.....", warnings=(CUT_OFF,))

    monkeypatch.setattr(service, "read", misread)
    monkeypatch.setattr("balda_vision.game.rereading.read", misread)
    player.upload()
    expect(player.alerts).to_contain_text("No start word")
    player.click(player.cell(2, 3))
    player.page.get_by_label("Not a new move").check()
    player.tap("К")
    for _ in range(2):
        assert (player.board(), player.played()) == (AFTER_KASKA, {"КАСКА": "Opponent"})
        expect(player.alerts).to_be_empty()
        expect(player.button("Save the hint")).to_be_visible()
        player.upload()


def test_the_listed_word_counts_and_the_hint_that_it_passed_over_is_asked_about(player, send):
    send(OPENING)
    player.choose("КАСКА")
    hinted = player.words()[0]
    player.tap("Play it")
    upper = player.board().split("/")[1][1] == "К"
    send("...../.К.../МАСКА/.Л.../....." if upper else AFTER_BOTH, "МАК", "ЛАСКА")
    assert (player.played(), player.score()) == ({"МАК": "You", "ЛАСКА": "Opponent"}, (3, 5))
    expect(player.alerts).to_contain_text("Did your app refuse")
    while player.alerts.get_by_text(f"Did your app refuse {hinted}?").count() == 0:
        player.tap("No")
    player.tap("Yes, never offer it")
    assert saved_words.load().banned == (hinted,)
    player.reload()
    expect(player.alerts).to_be_empty()


@pytest.fixture
def three_moves(player):
    player.type_game("маска")
    for _ in range(3):
        player.tap("Play it")
    return player.played()


def test_tapping_the_other_side_asks_whether_it_was_a_pass(player, three_moves):
    score = player.score()
    player.click(player.page.locator("#turn-me"))
    player.tap("Yes, it was a pass")
    assert (player.score(), player.played()) == (score, three_moves)
    expect(player.page.locator("#question-title")).to_have_text("The opponent passed")
    assert player.sees("#question")
    player.click(player.page.locator("#turn-opponent"))
    player.tap("No, the sides are the wrong way round")
    assert player.score() == score[::-1]


def test_giving_a_word_away_or_emptying_its_letter_changes_only_that_move(player, three_moves):
    word = next(word for word, by in three_moves.items() if by == "Opponent")
    player.tap(f"{word}, Opponent")
    player.click(player.page.get_by_label("My move"))
    assert player.played() == three_moves | {word: "You"}
    player.tap("Undo")
    cell = player.page.evaluate("import('./static/js/store/session.js').then(m => m.state.shown)")
    player.pick(*cell["account"]["played"][1]["cell"], ".")
    assert player.played() == {other: by for other, by in three_moves.items() if other != word}


def test_a_word_is_not_played_twice(player):
    player.type_game("балда")
    player.key_in(1, 3, "Е")
    expect(player.page.locator("#question-title")).to_have_text("You: ЕДА +3")
    assert player.sees("#question")
    player.key_in(3, 3, "Е")
    expect(player.complaint).to_contain_text("ЕДА was already played")
    player.tap("Cancel")
    assert (player.played(), player.score()) == ({"ЕДА": "You"}, (3, 0))


def test_an_older_picture_gets_a_notice_with_undo(player, send):
    later = "...../.Л.../МАСКА/.КС../..АТ."
    for board in (AFTER_KASKA, AFTER_BOTH, later, AFTER_KASKA):
        send(board)
    expect(player.problem).to_contain_text("an earlier moment")
    player.click(player.page.locator("#problem").get_by_role("button", name="Undo"))
    assert player.board() == later


def test_avoiding_a_covered_cell_keeps_the_word_and_check_goes_through_every_doubt(player, send):
    board = "...../...../СЛОВО/...../....."
    send(board)
    word = player.headline.text_content()
    cell = next(each for each in product((1, 3), range(5)) if player.cell(*each).text_content())
    send(board, doubtful=tuple(Doubt(each, ".", (), Reason.COVERED) for each in [cell, (0, 0)]))
    if player.cell(*cell).text_content():  # The engine may have chosen the safe cell by itself.
        player.tap(f"Avoid it: {word}")
    expect(player.headline).to_have_text(word)
    expect(player.cell(4 - cell[0], cell[1])).to_contain_class("new")
    player.click(player.alerts.get_by_role("button", name="Check all"))
    while player.page.locator("#board .doubtful").count():
        player.tap("empty")
    expect(player.page.locator("#picker")).to_be_hidden()


def test_a_typed_letter_is_left_out_until_it_is_played(player, send):
    send(AFTER_BOTH, "КАСКА", doubtful=(Doubt((1, 1), "Л", (".",), Reason.UNCONFIRMED),))
    expect(player.alerts).to_contain_text("Л is typed but not played yet")
    assert player.board() == AFTER_KASKA
    player.tap("It is played")
    assert player.board() == AFTER_BOTH


@pytest.mark.parametrize(("code", "has_sizes"), [("no-board", True), ("illegible", False)])
def test_sizes_are_offered_only_where_no_grid_was_found(player, monkeypatch, code, has_sizes):
    def refuse(*_):
        raise NoBoardError("Some cause.", code=code)

    monkeypatch.setattr(service, "read", refuse)
    player.upload()
    expect(player.button("5×5")).to_have_count(int(has_sizes))


def test_back_closes_a_pop_up_and_stays_on_the_page(player):
    player.type_game(MIDGAME)
    for _ in range(2):
        player.click(player.cell(1, 1))
        player.page.evaluate("history.back()")
        expect(player.page.locator("#picker")).to_be_hidden()
    player.click(player.cell(1, 1))
    player.tap("Close")
    player.page.wait_for_function("() => history.state === null")
    assert player.board() == MIDGAME


def test_a_word_that_explains_no_letter_can_be_given_its_player(player):
    player.type_game("маска")
    word = player.headline.text_content()
    player.tap("Already played")
    player.tap(f"{word}, Player unknown")
    player.click(player.page.get_by_label("My move"))
    assert (player.played(), player.score()) == ({word: "You"}, (0, 0))


def test_a_server_that_never_answers_leaves_the_kept_game_and_changes_nothing(player):
    player.type_game("маска")
    player.tap("Play it")
    before = player.board(), player.played(), player.words()
    for pattern in ("**/api/**", "**/logo.svg"):
        player.page.route(
            pattern, lambda route: route.request.resource_type == "fetch" or route.continue_()
        )
    player.reload()
    expect(player.problem).to_contain_text("does not answer")
    player.tap("My app refuses it")
    assert (player.board(), player.played(), player.words()) == before
    assert saved_words.load().banned == ()


def test_new_game_while_following_begins_with_the_present_board(player, phone):
    phone.screen = screenshot(OPENING)
    player.tap("Follow a phone on adb")
    expect(player.page.locator("#board .new")).to_have_count(1)
    # Nobody has said whose turn it is, so the hinted letter is taken for a move.
    shown = "".join(text or "." for text in player.page.get_by_role("gridcell").all_text_contents())
    later = "/".join(shown[start : start + 5] for start in range(0, 25, 5))
    phone.screen = screenshot(later)
    expect(player.page.locator("#board .filled")).to_have_count(6)
    player.tap("Mine")
    player.tap("New game")
    assert player.board() == later
    expect(player.page.locator("#whose-turn")).to_be_visible()
    player.tap("Live")
