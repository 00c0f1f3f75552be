"""The first visit, what can go wrong in it, and updates."""

import gzip
import hashlib
import json
import re
from threading import Event

from playwright.sync_api import expect

from tests.web.player import picture_file
from tests.web.serving import AFTER_KASKA, OPENING, screenshot
from tools.site.places import CACHE

UNTIL_INSTALL_ENDS = """async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    const worker = registration.installing ?? registration.waiting;
    while (worker?.state === "installing") await new Promise(resume => setTimeout(resume, 20));
    return worker?.state ?? "redundant";
}"""


def path_of(host, start):
    return next(path for path in host.files if path.startswith(start))


def publish_in_part(host):
    """Publish a version with a new page, but without its other new file, which is returned."""
    old, new = host.files["licences.txt"], host.files["licences.txt"].replace(b"MIT", b"mit")
    checksums = (hashlib.sha256(content).hexdigest().encode() for content in (old, new))
    script = host.files["service.js"].replace(*checksums).replace(b"<body>", b"<body data-new>")
    del host.files["licences.txt"]
    host.files["service.js"] = script
    return new


def look_for_update(player):
    """The state that the new version ends in.

    The browser also looks by itself. A request joins a look that is under way, and that one may
    have seen the host as it was before. So only the second answer counts.
    """
    player.page.evaluate(UNTIL_INSTALL_ENDS)
    return player.page.evaluate(UNTIL_INSTALL_ENDS)


def test_a_typed_game_works_during_the_download_and_a_picture_waits_its_turn(newcomer, host):
    host.held["opencv-"] = rest = Event()
    player = newcomer()
    player.type_game(OPENING)
    assert player.words()
    expect(player.download).to_have_text(re.compile(r"Pictures wait.*: \d+\.\d of \d\d\.\d MB"))
    player.page.set_input_files("#file", picture_file(screenshot(AFTER_KASKA)))
    expect(player.page.locator("body.loading")).to_be_visible()
    assert player.board() == OPENING
    rest.set()
    expect(player.page.locator("#board .filled")).to_have_count(6, timeout=120_000)
    expect(player.download).to_be_hidden()
    large = [path for path in host.asked if len(host.files.get(path, b"")) > 300_000]
    assert sorted(large) == sorted(set(large))


def test_a_broken_or_damaged_download_is_told_and_only_its_file_is_fetched_again(newcomer, host):
    path = path_of(host, "opencv-")
    whole, host.held[path] = host.files[path], Event()
    player = newcomer()
    player.type_game(OPENING)
    assert host.half_sent.wait(timeout=60)
    del host.files[path]
    host.held[path].set()
    expect(player.problem).to_contain_text("broke off")

    host.files[path] = whole[:-1] + b"!"
    host.asked.clear()
    player.tap("Try again")
    expect(player.problem).to_contain_text("damaged")
    host.files[path] = whole
    player.tap("Try again")
    player.wait_until_stored()
    expect(player.problem).to_be_hidden()
    assert set(host.asked) - {"service.js"} == {path}
    assert player.board() == OPENING


def test_with_full_storage_the_helper_says_so_and_works_while_online(newcomer, host):
    def leave_little_room(page):
        quota = {"origin": host.url.rsplit("/", 3)[0], "quotaSize": 3_000_000}
        page.context.new_cdp_session(page).send("Storage.overrideQuotaForOrigin", quota)

    player = newcomer(leave_little_room)
    player.upload(screenshot(OPENING))
    assert player.board() == OPENING
    expect(player.page.locator("#not-kept")).to_contain_text("storage is full")


def test_a_browser_that_is_too_old_is_told_so_and_downloads_nothing(newcomer, host):
    player = newcomer(lambda page: page.add_init_script("delete WebAssembly.Tag"), locale="ru-RU")
    expect(player.page.get_by_role("alert")).to_contain_text("слишком старый")
    expect(player.page.locator("#welcome")).to_be_hidden()
    assert [path for path in host.asked if path.endswith((".wasm", ".pack"))] == []


def test_a_crashed_worker_is_replaced_and_the_game_is_kept(player):
    player.type_game(OPENING)
    worker = [each for each in player.page.workers if "helper-" in each.url][-1]
    worker.evaluate("() => { self.Blob = function () { throw new RangeError('Out of memory'); }; }")
    player.upload(screenshot(AFTER_KASKA))
    expect(player.problem).to_contain_text("ran out of memory")
    assert player.board() == OPENING
    player.tap("Try again")
    assert player.board() == AFTER_KASKA


def test_an_update_comes_whole_or_not_at_all_and_waits_for_the_game(newcomer, host):
    player = newcomer()
    player.wait_until_stored()
    player.type_game(OPENING)
    is_new, offer = player.page.locator("body[data-new]"), player.page.locator("#update")
    host.asked.clear()
    changed = publish_in_part(host)
    assert look_for_update(player) == "redundant"
    assert "licences.txt" in host.asked

    host.files["licences.txt"] = changed
    assert look_for_update(player) == "installed"
    assert set(host.asked) == {"service.js", "licences.txt"}
    player.reload()
    assert (player.board(), is_new.count(), offer.is_visible()) == (OPENING, 0, False)

    player.tap("New game")
    player.page.context.set_offline(True)
    with player.page.expect_navigation():
        offer.click()
    player.upload(screenshot(AFTER_KASKA))
    assert (player.board(), is_new.count()) == (AFTER_KASKA, 1)


def test_the_site_can_be_installed_and_names_no_path_of_the_machine_that_built_it(player, files):
    devtools = player.page.context.new_cdp_session(player.page)
    faults = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
    assert json.loads(files["manifest.ru.json"])["short_name"] == "Балда"
    packs = {path: gzip.decompress(data) for path, data in files.items() if path.endswith(".pack")}
    assert [path for path, data in (files | packs).items() if bytes(CACHE) in data] == []
    for name in ("Mozilla Public License", "Apache License", "NumPy", "SIL OPEN FONT", "CoMNIST"):
        assert name in files["licences.txt"].decode()
