"""Pictures on the page: the ways in, the marks on them, and what carries over."""

import base64
import io
from dataclasses import replace
from random import Random

import cv2
import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from balda_vision.errors import NoBoardError
from balda_vision.reading import BoardWarning, Doubt, Reading, WarningCode
from balda_vision.web import service
from samples.generator.camera import photograph
from solver.board import Board
from solver.errors import Message
from tests.web.player import picture_file
from tests.web.serving import AFTER_KASKA, MIDGAME, OPENING, encoded, scene, screenshot

WHOLE_SCREEN = ((0, 0), (360, 0), (360, 640), (0, 640))
SEND_FILE = """([kind, text]) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([Uint8Array.from(atob(text), c => c.charCodeAt(0))], "shot.png"));
    const options = {bubbles: true, dataTransfer: transfer, clipboardData: transfer};
    document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""
SIGNS = """badges => badges.map(badge => [badge.title, badge.querySelector("use").href.baseVal])"""
CENTRES_IN_PICTURE = """shapes => shapes.map(shape => {
    const picture = document.getElementById("picture-image").getBoundingClientRect();
    const {e, f} = shape.getScreenCTM();
    return [(e - picture.x) / picture.width, (f - picture.y) / picture.height];
})"""


@pytest.fixture
def misreading(monkeypatch):
    """The reader takes the Ф for an О, and doubts it."""
    read = service.read

    def misread(*arguments):
        reading = read(*arguments)
        board = reading.board.with_letter((1, 1), "О")
        return replace(reading, board=board, doubtful=(Doubt((1, 1), "О", ("Ф",)),))

    monkeypatch.setattr(service, "read", misread)


@pytest.mark.parametrize(
    ("button", "capture"), [("Choose a picture", None), ("Take a photo", "environment")]
)
def test_a_chosen_picture_gives_the_hint_with_no_further_tap(player, button, capture):
    with player.page.expect_file_chooser() as opened:
        player.tap(button)
    assert opened.value.element.get_attribute("capture") == capture
    opened.value.set_files({"name": "a.png", "mimeType": "image/png", "buffer": screenshot()})
    player.settle()
    assert player.board() == MIDGAME
    expect(player.headline).to_have_text(player.words()[0])


@pytest.mark.parametrize("kind", ["drop", "paste"])
def test_a_picture_can_be_dropped_or_pasted(player, kind):
    player.page.evaluate(SEND_FILE, [kind, base64.b64encode(screenshot()).decode()])
    player.settle()
    assert player.board() == MIDGAME


def test_a_bad_picture_leaves_the_game_as_it_was(player):
    player.type_game()
    player.tap("Play it")
    before = player.board(), player.words(), player.score()
    player.upload(b"not a picture")
    expect(player.problem).to_contain_text("picture")
    assert (player.board(), player.words(), player.score()) == before


def test_a_picture_s_problem_outlasts_a_game_that_is_slow_to_open(player):
    player.type_game()
    held = []
    player.page.route("**/api/game", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/api/game"):
        player.page.reload()
    with player.page.expect_event("requestfinished", lambda request: "api/read" in request.url):
        player.page.set_input_files("#file", picture_file(b"not a picture"))
    held[0].continue_()
    player.settle()
    expect(player.button("Another picture")).to_be_visible()


def test_a_giant_file_is_not_even_sent(player):
    sent = []
    player.page.on("request", lambda request: sent.append(request.url))
    player.page.evaluate(
        """import("/static/js/sources/pictures.js")
            .then(({openPictures}) => openPictures([new Blob([new ArrayBuffer(65 << 20)])]))"""
    )
    expect(player.problem).to_contain_text("64 MB")
    assert not any("/api/" in url for url in sent)


def test_a_doubtful_cell_is_marked_mended_and_stays_mended(player, misreading):
    player.upload()
    expect(player.cell(1, 1)).to_have_accessible_name("Row 2, column 2, О, doubtful cell")
    assert player.sees("#alerts")
    signs = player.moves.locator(".badge").evaluate_all(SIGNS)
    assert len({sign for _, sign in signs}) == len({meaning for meaning, _ in signs}) > 1
    player.tap("Check it")
    expect(player.page.locator("#picker-likely button")).to_have_text(["О", "Ф"])
    player.click(player.page.locator("#picker-likely").get_by_text("Ф"))
    player.settle()
    assert player.board() == MIDGAME
    player.upload()
    assert player.board() == MIDGAME
    expect(player.page.locator(".doubtful")).to_have_count(0)


def test_a_warning_stands_beside_the_headline_in_the_pages_language(player, site, monkeypatch):
    warning = BoardWarning(
        WarningCode.MIRRORED, Message("Try again")
    )  # Any text with a translation.
    reading = Reading(Board.parse(MIDGAME), WHOLE_SCREEN, warnings=(warning,))
    monkeypatch.setattr(service, "read", lambda *_: reading)
    sent = site.ask("POST", "/api/read", screenshot()).json["warnings"]
    assert sent == [{"code": "mirrored", "text": "Try again"}]
    player.upload()
    expect(player.alerts).to_contain_text("a mirror image")
    player.tap("Settings")
    player.page.get_by_label("Русский").click()
    expect(player.alerts).to_contain_text("Картинка зеркальная")
    assert player.board() == MIDGAME


def test_an_unread_picture_is_tried_again_with_its_size_and_so_is_the_next(player, monkeypatch):
    def read_if_told(_, settings, __):
        if settings.size != 5:
            raise NoBoardError("No board was found.")
        return Reading(Board.parse(next(boards)), WHOLE_SCREEN)

    boards = iter([OPENING, AFTER_KASKA])
    monkeypatch.setattr(service, "read", read_if_told)
    player.upload()
    expect(player.problem).to_contain_text("No board was found.\nCrop the picture")
    player.tap("5×5")
    player.upload()
    assert player.board() == AFTER_KASKA


def test_a_picture_replaces_the_move_that_was_only_assumed(player):
    player.upload(screenshot(OPENING))
    player.choose("КАСКА")
    player.tap("Play it")
    player.upload(screenshot("...../.Ф.../МАСКА/...../.....", ("ФАСКА",)))
    assert (player.played(), player.score()) == ({"ФАСКА": "You"}, (5, 0))


@pytest.mark.parametrize("scheme", ["dark", "light"])
def test_the_page_beside_the_app_is_not_taken_for_the_game(desktop_player, site, scheme):
    desktop_player.page.emulate_media(color_scheme=scheme)
    desktop_player.upload(screenshot(AFTER_KASKA))
    ours = Image.open(io.BytesIO(desktop_player.page.screenshot()))
    both = Image.new("RGB", (ours.width + scene().image.width, ours.height), "white")
    both.paste(ours)
    both.paste(scene(AFTER_KASKA).image, (ours.width, 0))
    reading = site.ask("POST", "/api/read", encoded(both, "JPEG", quality=70)).json
    assert "/".join(reading["board"]) == AFTER_KASKA
    assert min(x for x, _ in reading["corners"]) > ours.width / both.width


def test_a_move_is_drawn_in_the_photos_perspective(desktop_player, monkeypatch):
    photo = photograph(scene(), Random(3), of_screen=True, frame=(600, 800))
    reading = Reading(Board.parse(MIDGAME), tuple(map(tuple, photo.corners.tolist())))
    monkeypatch.setattr(service, "read", lambda *_: reading)
    player = desktop_player
    player.upload(encoded(photo.image, "JPEG"))
    player.moves.nth(1).click()
    move = player.page.evaluate("import('/static/js/store/session.js').then(m => m.state.selected)")
    square = np.float32([[0, 0], [5, 0], [5, 5], [0, 5]])
    homography = cv2.getPerspectiveTransform(square, np.float32(photo.corners / photo.image.size))
    centres = np.float32([move["path"]])[..., ::-1] + 0.5
    drawn = player.page.locator("#picture .tile").evaluate_all(CENTRES_IN_PICTURE)
    assert np.allclose(drawn, cv2.perspectiveTransform(centres, homography)[0], atol=0.003)
    expect(player.page.locator("#picture .tile.new")).to_have_text(move["letter"])
    expect(player.page.locator("#picture .arrow")).to_have_count(len(move["word"]) - 1)


def test_played_words_and_the_score_carry_over_to_the_next_picture(player):
    player.upload(screenshot(OPENING))
    word = player.headline.text_content()
    player.tap("Play it")
    board = Board.parse(player.board())
    cell = next(cell for cell in [(3, 4), (1, 4)] if board[cell] == ".")
    later = "/".join(board.with_letter(cell, "Р").rows)
    player.upload(screenshot(later))
    assert player.board() == later
    assert player.played() == {word: "You"}
    assert player.score()[0] == len(word)
    assert word not in player.words()


def test_a_picture_of_another_game_starts_afresh_and_can_be_undone(player):
    player.type_game("балда")
    player.tap("Play it")
    before = player.board(), player.score()
    player.upload(screenshot(AFTER_KASKA))
    assert (player.board(), player.played()) == (AFTER_KASKA, {})
    player.tap("Undo")
    assert (player.board(), player.score()) == before


def test_the_hint_picture_is_saved_even_after_a_reload(player):
    player.upload(name="Снимок.png")
    for name in ("Снимок.hint.png", "balda.hint.jpg"):
        with player.page.expect_download() as started:
            player.tap("Save the hint")
        assert started.value.suggested_filename == name
        with Image.open(started.value.path()) as hint:
            assert hint.width == scene().image.width
            assert hint.height > scene().image.height
        player.reload()


def test_a_slow_picture_does_not_overtake_a_later_one(player):
    held = []
    player.page.route("**/api/read*", lambda route: held.append(route), times=1)
    with player.page.expect_request("**/api/read*"):
        slow = {"name": "slow.png", "mimeType": "image/png", "buffer": screenshot(OPENING)}
        player.page.set_input_files("#file", slow)
    with player.page.expect_event("requestfailed"):
        player.upload()
    held[0].continue_()
    assert player.board() == MIDGAME
