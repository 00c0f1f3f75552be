"""The built `site/`, hosted in a subfolder and opened in Chromium."""

from contextlib import ExitStack

import pytest

from tests.site.visitor import Visitor
from tests.web.conftest import PHONE, browser, faults, new_profile, no_faults  # noqa: F401
from tools.site.host import hosting
from tools.site.places import SITE, files_in


@pytest.fixture(scope="package")
def files():
    if not (SITE / "index.html").exists():
        pytest.fail("These tests need the built site. Run them with `make site-test`.")
    return files_in(SITE)


@pytest.fixture
def host(files):
    with hosting(files) as host:
        yield host


@pytest.fixture
def newcomer(new_profile, host, no_faults):  # noqa: F811
    """Opens the site in a fresh profile, and does not wait for its download."""
    with ExitStack() as profiles:

        def arrive(before=lambda page: None, **options):
            profile = profiles.enter_context(new_profile(PHONE, service_workers="allow", **options))
            before(page := profile.new_page())
            return Visitor.open(page, host.url)

        yield arrive


@pytest.fixture(scope="package")
def offline_tab(new_profile, files):  # noqa: F811
    """After one visit: the host is gone, the browser is offline and the page is reopened."""
    profile, addresses = new_profile(PHONE, service_workers="allow"), []
    profile.on("request", lambda request: addresses.append(request.url))
    with hosting(files) as host:
        visitor = Visitor.open(profile.new_page(), host.url)
        visitor.wait_until_stored()
    profile.set_offline(True)
    visitor.reload()
    yield visitor
    assert [url for url in addresses if url.startswith("http") and host.url not in url] == []


@pytest.fixture
def player(offline_tab, no_faults):  # noqa: F811
    yield offline_tab
    offline_tab.start_over()
