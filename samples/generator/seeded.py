"""One seed, one labelled picture."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from random import Random

from samples.generator.apps.screens import draw_screen
from samples.generator.camera import photograph
from samples.generator.fonts import Family
from samples.generator.games import Games
from samples.generator.handwriting import Hand
from samples.generator.mishaps import KINDS, Mishaps
from samples.generator.paper import draw_paper, exercise_book, loose_sheet
from samples.generator.scene import Sample
from samples.generator.writers import Writers

_SIZES = {3: 1, 4: 2, 5: 24, 6: 4, 7: 4, 8: 1, 9: 1}  # and how common each is
_NOTEBOOK_SIZES = {5: 17, 6: 1, 7: 2}
_BARE_SHARE = 0.05  # of the apps


class Medium(StrEnum):
    SCREEN = "screen"
    PHOTO = "photo"
    PAPER = "paper"
    NOTEBOOK = "notebook"
    MISHAP = "mishap"


@dataclass(frozen=True)
class Generator:
    """Without `comnist`, block capitals on paper are traced from the fonts."""

    games: Games
    families: Sequence[Family]
    comnist: Hand | None = None

    def draw(self, medium: Medium, seed: int) -> Sample:
        random, writers = Random(f"{medium} {seed}"), Writers(self.families, self.comnist)
        sizes = _NOTEBOOK_SIZES if medium is Medium.NOTEBOOK else _SIZES
        [size] = random.choices(list(sizes), list(sizes.values()))
        if medium is Medium.MISHAP:
            kind = KINDS[seed % len(KINDS)]
            return Mishaps(self.games, self.families, random).draw(kind, max(5, size))
        board, used = self.games.position(random, size, by_people=medium is Medium.NOTEBOOK)
        if medium is Medium.PAPER:
            hands = [self.comnist or writers.block(random)]
            scene = draw_paper(board.rows, used, random, hands, loose_sheet(random))
        elif medium is Medium.NOTEBOOK:
            hands, layout = [writers.anyone(random) for _ in range(2)], exercise_book(random)
            scene = draw_paper(board.rows, used, random, hands, layout, 70 * layout.squares)
        else:
            skin, bare = random.getrandbits(32), random.random() < _BARE_SHARE and size >= 5
            scene = draw_screen(board, skin, used, families=self.families, bare=bare)
        if medium is not Medium.SCREEN:
            frame = (1500, 2000) if scene.image.height > scene.image.width else (2000, 1500)
            scene = photograph(scene, random, of_screen=medium is Medium.PHOTO, frame=frame)
        return Sample(scene, board)
