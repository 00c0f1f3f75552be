"""The one screen that is designed and not random: for `make demo` and the README."""

from dataclasses import replace
from random import Random

from PIL import Image

from samples.generator.apps.painter import Painter
from samples.generator.apps.skin import Tile, plain_skin
from samples.generator.fonts import FONT_FOLDER, Face
from samples.generator.scene import Scene, quad_of
from solver.board import Board

BOARD = Board.parse("...../.Ф.../МАСКА/.КС../.....")
PLAYED = ("КАСКА", "ФАСКА", "ФАКС")

_INK, _FAINT = (58, 48, 38), (140, 126, 108)
_EMPTY = Tile((232, 224, 210), _INK, None, 0, 0.07, 0.16, 1, 0, 0)
_LETTERED = replace(_EMPTY, fill=(255, 253, 248))
_FACE = Face("rubik", FONT_FOLDER / "rubik" / "500-normal.ttf")
_SKIN = plain_skin((246, 241, 231), _EMPTY, _LETTERED, _FACE, height=0.42)


def draw_showcase() -> Scene:
    """A game three moves old, with each player's words under the board."""
    painter = Painter(Image.new("RGB", (1080, 1640), _SKIN.ground), _SKIN, Random(2))
    painter.text((540, 130), "Балда", 56, _INK, "ms")
    for left, player, words in (70, "Соперник", PLAYED[::2]), (590, "Вы", PLAYED[1::2]):
        painter.text((left, 1340), player, 30, _FAINT)
        painter.text((left + 420, 1340), str(sum(map(len, words))), 30, _FAINT, "rs")
        for line, word in enumerate(words):
            painter.text((left, 1430 + 80 * line), word, 34, _INK)
            painter.text((left + 420, 1430 + 80 * line), str(len(word)), 34, _INK, "rs")
    box = 40, 220, 1040, 1220
    return Scene(painter.image, quad_of(box), painter.board(box, BOARD.rows))
