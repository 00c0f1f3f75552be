"""A real server on loopback, a plain HTTP client for it, and pictures to send."""

import http.client
import io
import json
import threading
from contextlib import closing, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from balda_vision.hint import drawing
from balda_vision.settings import Settings
from balda_vision.web.guard import Access, public_access
from balda_vision.web.server import LOOPBACK, Server, listen
from samples.generator.scene import Scene, quad_of

QUICK = Settings(depth=2)
SCREEN = (360, 640)
FONT = Path(drawing.__file__).with_name("manrope-extrabold.ttf")

OPENING = "...../...../МАСКА/...../....."
AFTER_KASKA = "...../...../МАСКА/.К.../....."
MIDGAME = "...../.Ф.../МАСКА/.КС../....."


@dataclass(frozen=True)
class Reply:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def json(self):
        return json.loads(self.body)

    @property
    def text(self):
        return self.body.decode()


@dataclass(frozen=True)
class Site:
    port: int

    @property
    def url(self):
        return f"http://{LOOPBACK}:{self.port}/"

    def connect(self):
        return closing(http.client.HTTPConnection(LOOPBACK, self.port, timeout=120))

    def ask(self, method, path, body=None, **headers):
        """Headers are keywords: `accept_language` is Accept-Language."""
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        with self.connect() as connection:
            connection.request(method, path, body, named)
            response = connection.getresponse()
            return Reply(response.status, response.headers, response.read())

    def advise(self, **question):
        return self.ask("POST", "/api/advice", json.dumps(question).encode())

    def hint(self, picture, **question):
        return self.ask("POST", "/api/hint", json.dumps(question).encode() + b"\n" + picture)


@contextmanager
def serving(settings=QUICK, access=None, port=0, public_at=None):
    with listen(LOOPBACK, port) as listener:
        site = Site(listener.getsockname()[1])
        if public_at:
            access = public_access(public_at.format(port=site.port), (LOOPBACK,))
        server = Server(settings, access or Access())
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            site.ask("GET", "/")  # A server that is stopped before it has started stops untidily.
            yield site
        finally:
            server.should_exit = True
            thread.join()


@cache
def scene(board=MIDGAME, *lists):
    """A plain app, since these tests are about the page and not about hard pictures."""
    image = Image.new("RGB", SCREEN, "white")
    draw = ImageDraw.Draw(image)
    rows = board.split("/")
    left, top, side = 30, 90, 60
    for row, letters in enumerate(rows):
        for column, letter in enumerate(letters):
            x, y = left + column * side, top + row * side
            draw.rectangle((x, y, x + side, y + side), "ivory", "black", width=2)
            centre = x + side / 2, y + side / 2
            draw.text(centre, letter.strip("."), "black", ImageFont.truetype(FONT, 34), "mm")
    for column, words in enumerate(lists):
        for line, word in enumerate(words):
            place = left + column * 170, 430 + line * 32
            draw.text(place, f"{word} {len(word)}", "black", ImageFont.truetype(FONT, 20))
    width = len(rows) * side
    return Scene(image, quad_of((left, top, left + width, top + width)), {})


def encoded(image, format_name="PNG", mode="RGB", **options):
    file = io.BytesIO()
    image.convert(mode).save(file, format_name, **options)
    return file.getvalue()


@cache
def screenshot(board=MIDGAME, *lists):
    return encoded(scene(board, *lists).image, compress_level=1)
