"""Uploads are limited, never kept, and answered however many come at once."""

import json
import tempfile
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial

import numpy as np

from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.settings import Ocr, Settings
from balda_vision.web import answers, exchange, routes, service
from balda_vision.web.limits import Limits, WorkerPool
from balda_vision.web.requests import WHOLE_PICTURE
from solver.board import Board
from tests.web.serving import MIDGAME, encoded, scene, screenshot, serving

READING = Reading(Board.parse(MIDGAME), WHOLE_PICTURE)
WITHOUT_TESSERACT = Settings(ocr=Ocr.BUILTIN, read_used=False)


def test_a_declared_giant_is_refused_unread(site):
    reply = site.ask("POST", "/api/read", content_length=str(Limits().upload_bytes + 1))
    assert reply.status == 413
    assert "64 MB" in reply.json["error"]


def test_a_body_of_undeclared_length_is_cut_off_at_the_limit(site):
    assert site.ask("POST", "/api/advice", iter([bytes(2**16)] * 20)).status == 413


def test_a_stalled_upload_gives_up_its_place(site, monkeypatch):
    monkeypatch.setattr(exchange, "STALL_SECONDS", 0.05)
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


def test_a_large_share_needs_no_temporary_folder(site, monkeypatch, tmp_path):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "missing"))
    picture, kind = b"\r\n" + bytes(3 * 2**20), "multipart/form-data; boundary=X"
    head = b'--X\r\nContent-Disposition: form-data; name="pictures"; filename="a.bmp"\r\n\r\n'
    page = site.ask("POST", "/share", head + picture + b"\r\n--X--\r\n", content_type=kind)
    assert answers.data_url(picture, "image/*") in page.text
    for body, content_type in ((b"--X--\r\n", kind), (b"noise", kind), (b"", "")):
        assert '"shared": []' in site.ask("POST", "/share", body, content_type=content_type).text


def test_an_upload_leaves_no_file(site, monkeypatch, tmp_path, config_folder):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    reply = site.ask("POST", "/api/read", screenshot())
    assert (reply.status, reply.headers["Cache-Control"]) == (200, "no-store")
    assert list(tmp_path.iterdir()) == []
    assert not config_folder.exists()


def test_stalled_uploads_keep_nobody_waiting(site, monkeypatch):
    monkeypatch.setattr(exchange, "STALL_SECONDS", 600)
    with ExitStack() as stalled:
        for _ in range(6):
            connection = stalled.enter_context(site.connect())
            connection.request("POST", "/api/read", b"half", {"Content-Length": "60000000"})
        assert site.ask("POST", "/api/read", screenshot()).status == 200


def test_uploads_queue_while_an_edit_passes_and_only_so_many_are_held(site, monkeypatch):
    arrived, may_work = threading.Semaphore(0), threading.Event()
    run = WorkerPool.run

    async def counted(*arguments):
        arrived.release()
        return await run(*arguments)

    monkeypatch.setattr(WorkerPool, "run", counted)
    monkeypatch.setattr(service, "read", lambda *_: may_work.wait(60) and READING)
    monkeypatch.setattr(exchange, "MAX_HELD_BYTES", 20_500)
    upload = partial(site.ask, "POST", "/api/read", bytes(1000))
    monkeypatch.setattr(routes, "load_picture", lambda *_: Picture(np.zeros((8, 8, 3), np.uint8)))
    with ThreadPoolExecutor(20) as pool:
        replies = [pool.submit(upload) for _ in range(20)]
        assert all(arrived.acquire(timeout=60) for _ in replies)
        assert site.advise(board=MIDGAME).status == 200
        assert upload().status == 429
        may_work.set()
        assert [reply.result().status for reply in replies] == [200] * 20
    assert upload().status == 200
