"""Draws the pictures that the command is timed on: `python -m tools.bench.pictures FOLDER`."""

import sys
from pathlib import Path
from random import Random

from samples.generator.apps.screens import draw_screen
from samples.generator.camera import photograph
from solver.board import Board

MID_GAME = Board.parse("...../.ФАКД/МАСКА/.КС../.....")
PLAYED = ("КАСКА", "ФАКС", "КАСКАД", "ФАСКА", "КАССА")
SEED = 3  # The first skin that lists the played words, so that every stage has work.


def main(folder: Path) -> None:
    """Save a phone's screenshot in mid-game, and a simulated 12 MP photo of that screen."""
    scene = draw_screen(MID_GAME, SEED, PLAYED, screen=(1080, 2400))
    scene.image.save(folder / "screenshot-1080x2400.png")
    photo = photograph(scene, Random(SEED), of_screen=True, frame=(3000, 4000), tilt=20)
    photo.image.save(folder / "photo-12mp.jpg", quality=90)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
