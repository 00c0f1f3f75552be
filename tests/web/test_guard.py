"""Who is let in. Other names and sites are played by headers, over loopback."""

import stat
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from balda_vision.web import lan
from balda_vision.web.guard import LOOPBACK_NAMES, Access
from dictionaries import saved_words
from solver.errors import InputError
from tests.web.serving import serving

TOKEN = "a-token-of-twenty-two-letters"
LAN_ADDRESS = "192.168.1.20"
REFUSE_KASKA = "/api/refused/%D0%9A%D0%90%D0%A1%D0%9A%D0%90"


@pytest.fixture(scope="module")
def lan_site():
    with serving(access=Access(LOOPBACK_NAMES | {LAN_ADDRESS}, TOKEN)) as site:
        yield site


@pytest.mark.parametrize("host", ["127.0.0.1", "localhost:8642", "LOCALHOST", "[::1]:9"])
def test_own_names_are_served(site, host):
    assert site.ask("GET", "/", host=host).status == 200


@pytest.mark.parametrize(
    "host", ["other.example", "localhost.other.example", "127.0.0.1:1@x", LAN_ADDRESS, ""]
)
@pytest.mark.parametrize("path", ["/", "/static/js/main.js"])
def test_a_foreign_host_is_refused(site, host, path):
    reply = site.ask("GET", path, host=host)
    assert reply.status == 403
    assert "not served under this name" in reply.text


@pytest.mark.parametrize("origin", ["http://other.example", "null", "http://127.0.0.1:1"])
def test_a_foreign_origin_changes_nothing(site, origin):
    assert site.ask("PUT", REFUSE_KASKA, origin=origin).status == 403
    assert saved_words.load().banned == ()


def test_the_own_origin_may_act(site):
    assert site.ask("PUT", REFUSE_KASKA, origin=site.url.rstrip("/")).status == 200
    assert saved_words.load().banned == ("КАСКА",)


@pytest.mark.parametrize("path", ["/api/live", "/api/read", REFUSE_KASKA])
def test_nothing_acts_on_a_get(site, path):
    assert site.ask("GET", path).status == 405


@pytest.mark.parametrize("path", ["/", "/static/js/main.js", "/missing"])
def test_every_response_carries_the_policy(site, path):
    headers = site.ask("GET", path).headers
    assert "default-src 'self'" in headers["Content-Security-Policy"]
    assert "unsafe" not in headers["Content-Security-Policy"]
    assert headers["X-Content-Type-Options"] == "nosniff"


@pytest.mark.parametrize("path", ["/static/../templates/page.html", "/static/%2e%2e/guard.py"])
def test_only_the_static_folder_is_served(site, path):
    assert site.ask("GET", path).status == 404


@pytest.mark.parametrize(
    "path", ["/", "/?token=", "/?token=wrong", "/?token=%D1%8F%ff", "/static/css/../js/main.js"]
)
def test_the_lan_needs_the_token(lan_site, path):
    reply = lan_site.ask("GET", path, host=LAN_ADDRESS, cookie="balda-vision-token=wrong")
    assert reply.status == 403
    assert "needs its token" in reply.text
    assert TOKEN not in reply.text


def test_the_link_leaves_a_cookie(lan_site):
    reply = lan_site.ask("GET", f"/?token={TOKEN}", host=LAN_ADDRESS)
    cookie, *attributes = reply.headers["Set-Cookie"].split("; ")
    assert {"HttpOnly", "SameSite=lax"} <= set(attributes)
    assert lan_site.ask("GET", "/", host=LAN_ADDRESS, cookie=cookie).status == 200


def test_the_token_does_not_excuse_a_foreign_site(lan_site):
    path = f"{REFUSE_KASKA}?token={TOKEN}"
    assert lan_site.ask("PUT", path, host="other.example").status == 403
    assert lan_site.ask("PUT", path, host=LAN_ADDRESS, origin="http://other.example").status == 403
    assert lan_site.ask("PUT", path, host=LAN_ADDRESS).status == 200


def test_a_typed_token_opens_the_page_and_its_address_opens_another_browser(visit, lan_site):
    scanner = visit(url=lan_site.url)
    expect(scanner.page.locator("h2")).to_have_text("This page needs its token")
    scanner.page.get_by_label("Token").fill(TOKEN)
    with scanner.page.expect_navigation():
        scanner.page.keyboard.press("Enter")
    scanner.settle()
    player = visit(url=scanner.page.url)
    player.type_game("балда")
    assert player.words()


def test_the_token_is_private_and_outlives_a_restart():
    token = lan.saved_token()
    assert lan.saved_token() == token
    assert stat.S_IMODE(lan.token_path().stat().st_mode) == 0o600
    lan.token_path().unlink()
    assert lan.saved_token() != token


@pytest.mark.parametrize("damage", [b"", b"short\n", b"\xff" * 30])
def test_a_damaged_token_is_replaced(config_folder, damage):
    config_folder.mkdir()
    lan.token_path().write_bytes(damage)
    token = lan.saved_token()
    assert len(token) == 22
    assert lan.saved_token() == token


def test_a_token_that_cannot_be_saved_has_a_remedy(config_folder):
    config_folder.write_text("a file where the folder should be")
    with pytest.raises(InputError, match="Make that folder writable"):
        lan.saved_token()


def test_the_home_network_comes_before_virtual_ones(monkeypatch):
    listed = {
        "lo": ["127.0.0.1", ("::1", 0, 0)],
        "virbr0": ["192.168.122.1"],
        "eth0": ["169.254.3.4", "10.0.0.7"],
        "wlan0": [LAN_ADDRESS],
    }
    adapters = [
        SimpleNamespace(nice_name=name, ips=[SimpleNamespace(ip=ip) for ip in ips])
        for name, ips in listed.items()
    ]
    monkeypatch.setattr(lan.ifaddr, "get_adapters", lambda: adapters)
    assert lan.own_addresses() == [LAN_ADDRESS, "10.0.0.7", "192.168.122.1"]
