"""Screens with text around a blank board, and what is read from them."""

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from balda_vision.reading import Doubt, Reading
from balda_vision.settings import Settings
from balda_vision.vision.played import with_screen_text
from dictionaries import load_dictionary

CORNERS = np.array([[110, 200], [610, 200], [610, 700], [110, 700]], float)


def screen(texts, *, ink="black", ground="white", font="DejaVuSans", size=24, rules=()):
    """A phone's screen with texts at (x, y), each in `size` unless it names its own."""
    image = Image.new("RGB", (720, 1280), ground)
    draw = ImageDraw.Draw(image)
    draw.rectangle(CORNERS[[0, 2]].ravel().tolist(), outline=ink, width=2)
    for x, y, text, *own_size in texts:
        draw.text((x, y), text, ink, ImageFont.truetype(f"{font}.ttf", *own_size or [size]))
    for rule in rules:
        draw.rectangle(rule, outline=ink)
    return np.asarray(image)


def column(x, y, *texts):
    return [(x, y + 40 * row, text) for row, text in enumerate(texts)]


def row(*texts):
    return [(60 + 250 * place, 100, text, 30) for place, text in enumerate(texts)]


def reading_of(scan, board, doubtful=(), **options):
    doubts = tuple(Doubt(cell, board[cell], ()) for cell in doubtful)
    bare, settings = Reading(board, CORNERS, doubts), Settings(**options)
    return with_screen_text(bare, scan, load_dictionary(yo=settings.yo), settings)
