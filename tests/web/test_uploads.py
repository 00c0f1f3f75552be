"""Uploads are limited, never kept, and answered however many come at once."""

import json
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor

from balda_vision.settings import Ocr, Settings
from balda_vision.web import bodies, pictures, routes
from tests.web.serving import MIDGAME, encoded, scene, screenshot, serving

WITHOUT_TESSERACT = Settings(ocr=Ocr.BUILTIN, read_used=False)


def test_a_declared_giant_is_refused_unread(site):
    reply = site.ask("POST", "/api/read", content_length=str(bodies.MAX_UPLOAD_BYTES + 1))
    assert reply.status == 413
    assert "64 MB" in reply.json["error"]


def test_a_body_of_undeclared_length_is_cut_off_at_the_limit(site, monkeypatch):
    monkeypatch.setattr(bodies, "MAX_UPLOAD_BYTES", bodies.MEGABYTE)
    assert site.ask("POST", "/api/read", iter([bytes(2**16)] * 20)).status == 413


def test_a_stalled_upload_gives_up_its_place(site, monkeypatch):
    monkeypatch.setattr(bodies, "STALL_SECONDS", 0.05)
    with site.connect() as connection:
        connection.request("POST", "/api/read", b"half", {"Content-Length": "8"})
        response = connection.getresponse()
        assert response.status == 408
        assert "Wi-Fi" in json.load(response)["error"]


def test_a_large_upload_needs_no_temporary_folder(monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    with serving(WITHOUT_TESSERACT) as site:
        reply = site.ask("POST", "/api/read", encoded(scene().image.resize((720, 1280)), "BMP"))
    assert "/".join(reply.json["board"]) == MIDGAME


def test_an_upload_leaves_no_file(site, monkeypatch, tmp_path, config_folder):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    reply = site.ask("POST", "/api/read", screenshot())
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-store")
    assert list(tmp_path.iterdir()) == []
    assert not config_folder.exists()


def test_twenty_at_once_are_all_answered_with_few_in_memory(monkeypatch):
    read_body, read_upload = bodies.read_body, pictures.read_upload
    held, most_held = [], []
    may_work = threading.Event()

    async def counted_body(request, limit):
        body = await read_body(request, limit)
        if limit == bodies.MAX_UPLOAD_BYTES:
            held.append(body)
            most_held.append(len(held))
        return body

    def counted_work(*arguments):
        may_work.wait(60)
        try:
            return read_upload(*arguments)
        finally:
            held.pop()

    monkeypatch.setattr(bodies, "read_body", counted_body)
    monkeypatch.setattr(pictures, "read_upload", counted_work)
    uploads = [screenshot(), b"not a picture"] * 10
    with serving(WITHOUT_TESSERACT) as site, ThreadPoolExecutor(20) as pool:
        replies = [pool.submit(site.ask, "POST", "/api/read", upload) for upload in uploads]
        assert site.advise(board=MIDGAME).status == 200  # An edit does not wait behind them.
        may_work.set()
        assert [reply.result().status for reply in replies] == [200, 400] * 10
    assert max(most_held) <= routes.UPLOADS_AT_ONCE
