"""The page as an installed app: its manifest, a shared picture, and opening without the server."""

import base64
import io
import socket

from PIL import Image
from playwright.sync_api import expect

from balda_vision.web.server import LOOPBACK
from tests.web.serving import AFTER_KASKA, OPENING, screenshot, serving

# What Android does: a form with the picture, posted as a navigation from no origin at all.
SHARE = """([url, field, text]) => {
    const transfer = new DataTransfer();
    const bytes = Uint8Array.from(atob(text), c => c.charCodeAt(0));
    transfer.items.add(new File([bytes], "shot.png", {type: "image/png"}));
    const make = (tag, fields) => Object.assign(document.createElement(tag), fields);
    const form = make("form", {action: url, method: "post", enctype: "multipart/form-data"});
    form.append(make("input", {type: "file", name: field, files: transfer.files}));
    document.body.append(form);
    form.submit();
}"""
UNTIL_KEPT = """async () => {
    for (let waited = 0; !(await caches.match("/")); waited += 20) {
        if (waited > 60_000) throw new Error("The page was not kept.");
        await new Promise(resume => setTimeout(resume, 20));
    }
}"""


def share(player, url, target, picture):
    player.page.goto("about:blank")
    field = target["params"]["files"][0]["name"]
    with player.page.expect_navigation():
        arguments = [url + target["action"], field, base64.b64encode(picture).decode()]
        player.page.evaluate(SHARE, arguments)


def test_the_manifest_has_its_icons_and_speaks_the_users_language(site):
    manifest = site.ask("GET", "/manifest.webmanifest", accept_language="ru").json
    assert manifest["short_name"] == "Балда"
    for icon in manifest["icons"]:
        width, height = Image.open(io.BytesIO(site.ask("GET", "/" + icon["src"]).body)).size
        assert f"{width}x{height}" == icon["sizes"]


def test_a_share_continues_the_game_and_waits_for_a_server_that_is_away(visit):
    with serving() as site:
        target = site.ask("GET", "/manifest.webmanifest").json["share_target"]
        player = visit(url=site.url, service_workers="allow")
        player.upload(screenshot(OPENING))
        player.page.evaluate(UNTIL_KEPT)
        devtools = player.page.context.new_cdp_session(player.page)
        faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        word = player.headline.text_content()

    player.reload()
    expect(player.problem).to_contain_text("Your game is kept")
    assert (player.board(), player.headline.text_content()) == (OPENING, word)
    share(player, site.url, target, screenshot(AFTER_KASKA, ("КАСКА",)))
    expect(player.page).to_have_url(site.url)
    expect(player.problem).to_contain_text("does not answer")
    player.settle()

    with serving(port=site.port):
        player.tap("Try again")
        expect(player.page.locator("#board .filled")).to_have_count(6)
        assert player.played() == {"КАСКА": "Opponent"}


def test_a_share_that_no_service_worker_catches_still_arrives(player, site):
    target = site.ask("GET", "/manifest.webmanifest").json["share_target"]
    share(player, site.url, target, screenshot(AFTER_KASKA))
    expect(player.page.locator("#board .filled")).to_have_count(6)
    expect(player.page).to_have_url(site.url)


def test_an_empty_share_says_that_the_hint_is_the_old_one(visit, site):
    player = visit(service_workers="allow")
    player.upload(screenshot(OPENING))
    player.page.evaluate(UNTIL_KEPT)
    share(player, site.url, site.ask("GET", "/manifest.webmanifest").json["share_target"], b"")
    player.settle()
    expect(player.problem).to_contain_text("no picture")
    expect(player.problem).to_contain_text("earlier position")
    assert player.board() == OPENING


def test_a_server_that_accepts_and_never_answers_holds_nothing_up(visit):
    with serving() as site:
        player = visit(url=site.url, service_workers="allow")
        player.type_game(OPENING)
        player.page.evaluate(UNTIL_KEPT)
    with socket.create_server((LOOPBACK, site.port)):
        player.page.reload()
        expect(player.problem).to_contain_text("does not answer")
        assert player.board() == OPENING


def test_a_slow_answer_is_waited_for_while_the_server_is_alive(visit):
    player, held = visit(), []
    player.page.route("**/api/game", lambda route: held.append(route))
    player.page.fill("#start-word", "МАСКА")
    player.page.press("#start-word", "Enter")
    for _ in range(2):  # The second is asked for later than a silent server is given up.
        player.page.wait_for_event("response", lambda response: response.request.method == "HEAD")
    held[0].continue_()
    expect(player.page.locator("#board .filled")).to_have_count(5)
