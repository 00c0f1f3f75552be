import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.sources.fake_adb import FakeAdb, Phone
from tests.web.player import CLICK_CLOCK, Player
from tests.web.serving import QUICK, serving

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1366, "height": 768}}
GAME_TAB = "A game of Balda"

_BROWSERS = ("chromium", "chromium-browser", "google-chrome")
_OFFLINE_FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
_CAPTURE_FLAG = f"--auto-select-tab-capture-source-by-title={GAME_TAB}"


@pytest.fixture(scope="package", autouse=True)
def fake_adb():
    """Every test has adb aimed at a fake, so that none can reach a real phone."""
    with FakeAdb() as fake, pytest.MonkeyPatch.context() as patch:
        patch.setenv("ADB_SERVER_SOCKET", fake.address)
        yield fake


@pytest.fixture
def phone(fake_adb):
    fake_adb.phones[:] = [Phone()]
    yield fake_adb.phone
    fake_adb.phones.clear()


@pytest.fixture(scope="package")
def site():
    with serving(QUICK) as site:
        yield site


@pytest.fixture(scope="package")
def browser():
    program = next(filter(None, map(shutil.which, _BROWSERS)), None)
    if program is None:
        pytest.fail("These tests need Chromium on PATH. On Debian: apt install chromium")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=program, args=[*_OFFLINE_FLAGS, _CAPTURE_FLAG]
        )


@pytest.fixture(scope="package")
def faults():
    """Script errors and blocked resources, on any page."""
    return []


@pytest.fixture(scope="package")
def new_profile(browser, faults):
    def create(device, locale="en-GB", **options):
        options.setdefault("service_workers", "block")
        context = browser.new_context(**device, locale=locale, reduced_motion="reduce", **options)
        context.add_init_script(CLICK_CLOCK)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Security Policy" in line.text and faults.append(line))
        return context

    return create


@pytest.fixture
def no_faults(faults):
    faults.clear()
    yield
    assert faults == []


@pytest.fixture
def visit(new_profile, site, no_faults):
    """Opens the page in a fresh profile."""
    with ExitStack() as profiles:

        def open_page(device=PHONE, *, url=None, script="", **options):
            profile = profiles.enter_context(new_profile(device, **options))
            profile.add_init_script(f"{script};")
            return Player.arrive(profile.new_page(), url or site.url)

        yield open_page


@pytest.fixture(scope="package")
def phone_tab(new_profile, site):
    return Player.arrive(new_profile(PHONE).new_page(), site.url)


@pytest.fixture(scope="package")
def desktop_tab(new_profile, site):
    return Player.arrive(new_profile(DESKTOP).new_page(), site.url)


@pytest.fixture
def player(phone_tab, no_faults):
    """A player on a phone. One tab serves all such tests: wiping it is far quicker."""
    yield phone_tab
    phone_tab.start_over()


@pytest.fixture
def desktop_player(desktop_tab, no_faults):
    yield desktop_tab
    desktop_tab.start_over()
