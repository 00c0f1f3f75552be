"""`serve --public`. The proxy and its clients are played by headers, over loopback."""

import json
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from itertools import count

import pytest
from PIL import Image
from playwright.sync_api import expect

from balda_vision.web import limits, reviews, routes
from balda_vision.web.guard import public_access
from balda_vision.web.limits import PUBLIC_LIMITS
from dictionaries import saved_words
from solver.errors import InputError
from tests.web.serving import MIDGAME, encoded, screenshot, serving

HOST = "balda.example.org"
PROXY = ("127.0.0.1",)
QUESTION = json.dumps({"board": MIDGAME}).encode()
VISITORS = (f"192.0.2.{number}" for number in count(1))


@pytest.fixture(scope="module")
def public():
    with serving(access=public_access(f"https://{HOST}", PROXY)) as site:
        yield site


@pytest.fixture
def ask(public):
    """Asks as a new visitor, through the proxy."""
    usual = {"host": HOST, "x_forwarded_for": next(VISITORS)}
    return lambda *request, **headers: public.ask(*request, **usual | headers)


@pytest.fixture
def strict(monkeypatch):
    """Limits that a test reaches in a few requests."""
    few = replace(PUBLIC_LIMITS, pictures_a_minute=2, upload_bytes=2**20)
    monkeypatch.setattr(routes, "PUBLIC_LIMITS", few)
    monkeypatch.setattr(limits, "_REFUSAL_SECONDS", 0)
    monkeypatch.setattr(limits, "_MINUTE_SECONDS", 3600)  # A slow test must not outlast it.


def words_for(ask, **question):
    reply = ask("POST", "/api/advice", json.dumps({"board": MIDGAME, **question}).encode())
    return [move["word"] for move in reply.json["moves"]]


@pytest.mark.parametrize(
    ("url", "origin"),
    [
        ("https://Balda.example.org:443/", "https://balda.example.org"),
        ("https://example.org:8443", "https://example.org:8443"),
        ("https://пример.example", "https://xn--e1afmkfd.example"),
        ("http://localhost:9000", "http://localhost:9000"),
    ],
)
def test_the_address_is_spelt_as_browsers_send_it(url, origin):
    assert public_access(url, PROXY).origin == origin


@pytest.mark.parametrize(
    "url",
    [
        "",
        "example.org",
        "http://example.org",
        "https://example.org/balda",
        "https://a:99999",
        "https://..",
    ],
)
def test_an_address_that_cannot_work_is_refused(url):
    with pytest.raises(InputError, match="--public takes"):
        public_access(url, PROXY)


def test_only_its_host_and_origin_are_accepted(ask):
    assert ask("POST", "/api/advice", QUESTION, origin=f"https://{HOST}").status == 200
    for host in ("127.0.0.1", "localhost", "other.example"):
        assert ask("GET", "/", host=host, x_forwarded_host=HOST).status == 403
    for origin in (f"http://{HOST}", f"https://{HOST}:8443", "https://other.example", "null"):
        assert ask("POST", "/api/advice", QUESTION, origin=origin).status == 403


def test_the_hosts_phone_and_words_are_closed(ask, config_folder):
    word = "%D0%9A%D0%9E%D0%A2"
    assert ask("POST", "/api/live").status == 403
    assert ask("GET", "/api/words").status == 403
    for method in ("PUT", "DELETE"):
        assert {ask(method, f"/api/{n}/{word}").status for n in ("refused", "added")} == {403}
    assert not config_folder.exists()


def test_a_visitors_words_count_for_them_alone_and_the_hosts_for_nobody(ask):
    best = words_for(ask)[0]
    saved_words.ban([best])
    assert best not in words_for(ask, refused=[best])
    assert "ФМАСКА" not in words_for(ask)
    assert "ЫФАСКА" in words_for(ask, added=["ЫФАСКА"])
    assert words_for(ask)[0] == best
    assert "ЫФАСКА" not in words_for(ask)


def test_too_much_in_one_request_gets_413(ask):
    giant = str(PUBLIC_LIMITS.upload_bytes + 1)
    assert ask("POST", "/api/read", content_length=giant).status == 413
    assert ask("POST", "/api/read", encoded(Image.new("1", (8100, 8100)), mode="1")).status == 413
    many = json.dumps({"board": MIDGAME, "refused": ["КОТ"] * 2001}).encode()
    assert ask("POST", "/api/advice", many).status == 413
    remarks = json.dumps({"events": [{"type": "passed"}] * 5}).encode()
    assert ask("POST", "/api/game", remarks).status == 413


def test_a_whole_game_of_pictures_is_within_the_rate(ask):
    assert {ask("POST", "/api/read", b"x").status for _ in range(80)} == {400}


def test_a_visitor_is_not_told_to_install_things(ask, monkeypatch):
    monkeypatch.setitem(sys.modules, "pillow_heif", None)
    error = ask("POST", "/api/read", b"\0\0\0\x18ftypheic\0\0\0\0mif1heic").json["error"]
    assert error.endswith("Save the photo as a JPEG.")


def test_a_review_is_worked_out_once_and_no_move_waits_for_it(public, ask, monkeypatch):
    started, may_finish, worked_out = threading.Semaphore(0), threading.Event(), []

    def held_up(*_):
        worked_out.append(started.release())
        may_finish.wait(60)
        return ThreadPoolExecutor(1)

    monkeypatch.setattr(reviews, "ProcessPoolExecutor", held_up)
    start = json.dumps({"events": [{"type": "started", "text": "кот"}]})
    question = json.dumps({"game": ask("POST", "/api/game", start).json["game"]})
    with ThreadPoolExecutor(2) as visitors:
        replies = [
            visitors.submit(ask, "POST", "/api/review", question, x_forwarded_for=next(VISITORS))
            for _ in range(2)
        ]
        assert started.acquire(timeout=60)
        assert ask("POST", "/api/advice", QUESTION).status == 200
        may_finish.set()
    reopened = [ask("POST", "/api/review", question) for _ in range(30)]
    assert {reply.status for reply in (*reopened, *(each.result() for each in replies))} == {200}
    assert len(worked_out) == 1


def test_a_client_has_only_so_many_requests_waiting(public, ask):
    with ExitStack() as stalled:
        for _ in range(PUBLIC_LIMITS.waiting_at_once):
            headers = {"Host": HOST, "X-Forwarded-For": "198.51.100.1", "Content-Length": "8"}
            stalled.enter_context(public.connect()).request("POST", "/api/read", b"half", headers)
        assert ask("POST", "/api/read", b"x").status == 400
        assert ask("POST", "/api/read", b"x", x_forwarded_for="198.51.100.1").status == 429


@pytest.mark.parametrize(
    ("proxies", "clients", "last_status"),
    [
        (PROXY, ["192.0.2.1"] * 3, 429),
        (PROXY, ["192.0.2.1", "192.0.2.1", "192.0.2.2"], 400),
        (PROXY, [f"192.0.2.{forged}, 192.0.2.9" for forged in (1, 2, 3)], 429),
        (PROXY, [f"2001:db8::{device}" for device in (1, 2, 3)], 429),
        (("127.0.0.2",), ["192.0.2.1", "192.0.2.2", "192.0.2.3"], 429),
    ],
)
def test_the_rate_is_per_client_as_the_proxy_alone_tells(strict, proxies, clients, last_status):
    with serving(access=public_access(f"https://{HOST}", proxies)) as site:
        *early, last = (
            site.ask("POST", "/api/read", b"x", host=HOST, x_forwarded_for=client)
            for client in clients
        )
    assert [reply.status for reply in (*early, last)] == [400, 400, last_status]
    assert ("Retry-After" in last.headers) == (last_status == 429)


def test_a_client_is_served_again_in_the_next_minute(strict, monkeypatch):
    monkeypatch.setattr(limits, "_MINUTE_SECONDS", 0)
    with serving(access=public_access(f"https://{HOST}", PROXY)) as site:
        assert {site.ask("POST", "/api/read", b"x", host=HOST).status for _ in range(4)} == {400}


def test_a_visitor_keeps_their_words_in_the_browser_and_is_told_of_limits(
    strict, visit, config_folder
):
    with serving(public_at="http://localhost:{port}") as site:
        player = visit(url=f"http://localhost:{site.port}/")
        player.upload()
        expect(player.button("Live")).to_be_hidden()
        word = player.headline.text_content()
        player.tap("My app refuses it")
        player.reload()
        assert word not in player.words()
        player.tap("Settings")
        player.tap(f"Take {word} off the list")
        expect(player.headline).to_have_text(word)
        player.tap("Close")
        player.upload(bytes(2**20 + 1))
        expect(player.problem).to_contain_text("up to 1 MB")
        player.upload(b"x")
        player.upload(screenshot())
        expect(player.problem).to_contain_text("Too many requests")
        assert player.board() == MIDGAME
    assert not config_folder.exists()
