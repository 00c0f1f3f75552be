"""Draws the pictures that the command is timed on: `python -m tools.bench.pictures FOLDER`."""

import sys
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from random import Random

from PIL import Image

from dictionaries import load_dictionary
from samples.generator.apps.painter import Painter
from samples.generator.apps.screens import draw_screen
from samples.generator.apps.skin import random_skin
from samples.generator.camera import photograph
from samples.generator.colours import any_colour, background
from samples.generator.fonts import SYSTEM_FAMILIES
from samples.generator.games import Games
from samples.generator.seeded import Generator, Medium
from samples.generator.writers import Writers
from solver.board import Board

MID_GAME = Board.parse("...../.ФАКД/МАСКА/.КС../.....")
PLAYED = ("КАСКА", "ФАКС", "КАСКАД", "ФАСКА", "КАССА")
SEED = 3  # The first skin that lists the played words, so that every stage has work.
NOTEBOOKS, PATTERNS = 20, 5


def main(folder: Path) -> None:
    """Save a screenshot in mid-game, a 12 MP photo of it, notebook photos and 4K patterns."""
    scene = draw_screen(MID_GAME, SEED, PLAYED, screen=(1080, 2400))
    scene.image.save(folder / "screenshot.png")
    photo = photograph(scene, Random(SEED), of_screen=True, frame=(3000, 4000), tilt=20)
    photo.image.save(folder / "photo-12mp.jpg", quality=90)
    generator = Generator(Games(load_dictionary(yo=False)), Writers(SYSTEM_FAMILIES))
    for seed in range(NOTEBOOKS):
        image = generator.draw(Medium.NOTEBOOK, seed).scene.image
        image.save(folder / f"notebook-{seed}.jpg", quality=85)
    for seed in range(PATTERNS):
        _patterns(Random(seed)).save(folder / f"patterns-{seed}.png", compress_level=1)


def _patterns(random: Random) -> Image.Image:
    """A 4K screen tiled with grids of digits and signs, in many skins and at many pitches."""
    image = Image.new("RGB", (3840, 2160))
    side = random.choice([240, 360, 540, 720])
    for left, top in product(range(0, 3840, side), range(0, 2160, side)):
        panel = background(random, (side, side), any_colour(random))
        painter = Painter(panel, random_skin(random, SYSTEM_FAMILIES), random)
        painter.board((10, 10, side - 10, side - 10), list(_rows(random, random.randint(4, 9))))
        image.paste(panel, (left, top))
    return image


def _rows(random: Random, size: int) -> Iterator[str]:
    return ("".join(random.choices("....1245789#%", k=size)) for _ in range(size))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
