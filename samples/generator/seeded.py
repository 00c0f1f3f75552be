"""One seed, one labelled picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from samples.generator.apps.screens import draw_screen
from samples.generator.camera import photograph
from samples.generator.fonts import Family, pick_face
from samples.generator.games import Games
from samples.generator.handwriting import Hand, font_hand
from samples.generator.paper import draw_paper
from samples.generator.scene import Scene
from solver.board import Board

_SIZES = {3: 1, 4: 2, 5: 24, 6: 4, 7: 4, 8: 1, 9: 1}  # and how common each is


class Medium(StrEnum):
    SCREEN = "screen"
    PHOTO = "photo"
    PAPER = "paper"


@dataclass(frozen=True)
class Sample:
    scene: Scene
    board: Board


@dataclass(frozen=True)
class Generator:
    """Without a `hand`, games on paper are written in the fonts."""

    games: Games
    families: Sequence[Family]
    hand: Hand | None = None

    def draw(self, medium: Medium, seed: int) -> Sample:
        random = Random(f"{medium} {seed}")
        [size] = random.choices(list(_SIZES), list(_SIZES.values()))
        board, used = self.games.position(random, size)
        if medium is Medium.PAPER:
            hand = self.hand or font_hand(pick_face(self.families, random))
            scene = draw_paper(board.rows, used, random, hand)
        else:
            scene = draw_screen(board, random.getrandbits(32), used, families=self.families)
        if medium is not Medium.SCREEN:
            frame = (1500, 2000) if scene.image.height > scene.image.width else (2000, 1500)
            scene = photograph(scene, random, of_screen=medium is Medium.PHOTO, frame=frame)
        return Sample(scene, board)
