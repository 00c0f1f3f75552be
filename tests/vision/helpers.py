"""Pictures with known boards, for the reader's tests."""

from dataclasses import replace
from functools import cache
from random import Random

import numpy as np
from PIL import Image

from balda_vision.picture import load_picture
from balda_vision.settings import Correction, Settings
from balda_vision.vision.pipeline import read_picture
from dictionaries import load_dictionary
from samples.generator.apps.painter import Painter
from samples.generator.apps.skin import Lines, Tile, plain_skin
from samples.generator.fonts import SYSTEM_FAMILIES
from samples.generator.scene import Scene, quad_of
from solver.board import Board

BOARD = Board.parse("...../.Ф..Д/МАСКА/.КС../.....")

TILE = Tile((235, 225, 200), (30, 30, 30), None, 0, 0.08, 0.12, 1, 0, 0)
FLAT = replace(TILE, fill=(255, 255, 255), gap=0, radius=0)
HAIRLINES = Lines((205, 205, 205), 0, outer=False, dashed=False)
PLAIN = plain_skin((255, 255, 255), TILE, TILE, SYSTEM_FAMILIES[0][0], height=0.5)


def skin_of(tile=TILE, **changes):
    tiles = {"empty": tile, "lettered": tile, "start": tile, "highlights": (tile, tile)}
    return replace(PLAIN, **{**tiles, **changes})


def draw(rows=BOARD.rows, skin=PLAIN, cell=90, margin=150):
    """A board alone on its ground."""
    wide, tall = cell * len(rows) * skin.aspect, cell * len(rows)
    image = Image.new("RGB", (round(wide) + 2 * margin, tall + 2 * margin), skin.ground)
    box = margin, margin, margin + wide, margin + tall
    return Scene(image, quad_of(box), Painter(image, skin, Random(1)).board(box, rows))


@cache
def dictionary():
    return load_dictionary()


def read(image, corrections=None, read_used=False, **options):
    changes = tuple(Correction(*each) for each in (corrections or {}).items())
    settings = Settings(corrections=changes, read_used=read_used, **options)
    return read_picture(load_picture(image), dictionary(), settings)


def corner_error(reading, scene):
    """The farthest that a corner is from its true place, in cells."""
    cell = np.linalg.norm(scene.corners[3] - scene.corners[0]) / reading.board.size
    return np.linalg.norm(np.array(reading.corners) - scene.corners, axis=1).max() / cell


def reasons(reading):
    return {doubt.cell: doubt.reason for doubt in reading.doubtful}


def warnings(reading):
    return [warning.code for warning in reading.warnings]
