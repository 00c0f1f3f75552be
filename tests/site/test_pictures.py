"""Offline: every way in which a picture comes, and the hint as a picture."""

import base64
import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from balda_vision import read_board
from tests.web.serving import AFTER_KASKA, MIDGAME, OPENING, SCREEN, encoded, scene, screenshot
from tests.web.test_installed import SHARE
from tests.web.test_window import open_game

PASTE = """text => {
    const clipboardData = new DataTransfer();
    const bytes = Uint8Array.from(atob(text), c => c.charCodeAt(0));
    clipboardData.items.add(new File([bytes], "image.png", {type: "image/png"}));
    document.body.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true}));
}"""


def as_text(picture):
    return base64.b64encode(picture).decode()


def share(player, picture):
    manifest = player.page.evaluate(
        "fetch(document.querySelector('[rel=manifest]').href).then(file => file.json())"
    )
    target = manifest["share_target"]
    field = target["params"]["files"][0]["name"]
    player.page.goto("about:blank")
    with player.page.expect_navigation():
        player.page.evaluate(SHARE, [player.url + target["action"], field, as_text(picture)])
    expect(player.page).to_have_url(player.url)
    player.settle()


def turned_by_exif(factor=1):
    exif = Image.Exif()
    exif[274] = 6
    image = scene().image.resize([side * factor for side in SCREEN]).rotate(90, expand=True)
    return encoded(image, "JPEG", quality=95, exif=exif)


def light_ink_on_nothing():
    ink = scene().image.convert("L").point(lambda grey: 255 * (grey < 128))
    return encoded(Image.merge("LA", [Image.new("L", ink.size, 255), ink]), mode="LA")


def animation():
    later = {"save_all": True, "append_images": [scene().image], "lossless": True}
    return encoded(scene(OPENING).image, "WEBP", **later)


def past_the_pixel_limit():
    return turned_by_exif(7)


@pytest.mark.parametrize(
    "make", [turned_by_exif, light_ink_on_nothing, animation, past_the_pixel_limit]
)
def test_the_browser_decodes_a_picture_as_the_command_does(player, make):
    data = make()
    media_type = Image.open(io.BytesIO(data)).get_format_mimetype()
    player.upload_all([{"name": "picture", "mimeType": media_type, "buffer": data}])
    assert player.board() == MIDGAME
    preview = player.page.locator("#picture-image")
    width, height = (int(preview.get_attribute(side)) for side in ("width", "height"))
    assert width / height == pytest.approx(SCREEN[0] / SCREEN[1], abs=0.01)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "is empty"),
        (lambda: b"%PDF-1.7 and so on", "cannot open the file"),
        (lambda: screenshot()[: len(screenshot()) // 2], "cut off"),
        (lambda: turned_by_exif()[:-9000], "cut off"),
        (lambda: encoded(Image.new("1", (12_000, 10_000)), mode="1"), "12000×10000"),
        (lambda: encoded(Image.new("RGB", (1, 1))), "board"),
    ],
)
def test_a_bad_file_gets_its_cause_and_the_game_stays(player, make, cause):
    player.type_game(OPENING)
    player.upload(make())
    expect(player.problem).to_contain_text(cause)
    assert player.board() == OPENING


def test_a_pasted_picture_and_a_photo_from_the_camera(player):
    player.page.evaluate(PASTE, as_text(screenshot(OPENING)))
    expect(player.page.locator("#board .filled")).to_have_count(5)
    photo = encoded(scene(AFTER_KASKA).image, "JPEG")
    player.page.set_input_files(
        "#camera", {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo}
    )
    expect(player.page.locator("#board .filled")).to_have_count(6)


def test_a_share_continues_the_game_and_an_empty_one_says_so(player):
    player.upload(screenshot(OPENING))
    share(player, screenshot(AFTER_KASKA, ("КАСКА",)))
    assert (player.board(), player.played()) == (AFTER_KASKA, {"КАСКА": "Opponent"})
    share(player, b"")
    expect(player.problem).to_contain_text("no picture")
    expect(player.problem).to_contain_text("earlier position")
    assert player.board() == AFTER_KASKA


def test_a_followed_window(player):
    game = open_game(player, MIDGAME)
    follow = player.page.locator("#welcome [data-window]")
    follow.dispatch_event("click")
    expect(player.page.locator("#board .filled")).to_have_count(8, timeout=120_000)
    game.close()
    expect(follow).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", "png"), ("JPEG", "jpg")])
def test_the_saved_hint_has_a_caption_and_reads_as_the_board_before_it(player, kind, suffix):
    data = encoded(scene().image, kind)
    player.upload_all(
        [{"name": f"a.{suffix}", "mimeType": f"image/{kind.lower()}", "buffer": data}]
    )
    name, hint = player.saved_file("Save the hint")
    picture, (width, height) = Image.open(io.BytesIO(hint)), scene().image.size
    assert (name, picture.format, picture.width) == (f"a.hint.{suffix}", kind, width)
    caption = picture.crop((0, height, width, picture.height)).convert("L")
    assert sum(caption.histogram()[200:]) > 500  # light letters
    assert "/".join(read_board(hint).board.rows) == MIDGAME


def test_the_page_and_the_worker_speak_the_chosen_language(player):
    player.tap("Settings")
    with player.page.expect_navigation():
        player.page.get_by_label("Русский").click()
    player.settle()
    expect(player.page).to_have_title("Помощник для Балды")
    player.upload(encoded(Image.new("RGB", (300, 300), "white")))
    expect(player.problem).not_to_contain_text("board")
    expect(player.problem).to_contain_text("пол")
    expect(player.page.locator("[data-live]:visible")).to_have_count(0)
