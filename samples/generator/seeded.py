"""One seed, one labelled picture."""

from dataclasses import dataclass
from enum import StrEnum
from random import Random

from samples.generator import everyday
from samples.generator.apps.screens import draw_screen
from samples.generator.camera import phone_frame, photograph
from samples.generator.games import Games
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
    EVERYDAY = "everyday"


@dataclass(frozen=True)
class Generator:
    games: Games
    writers: Writers

    def draw(self, medium: Medium, seed: int) -> Sample:
        random = Random(f"{medium} {seed}")
        sizes = _NOTEBOOK_SIZES if medium in (Medium.NOTEBOOK, Medium.EVERYDAY) else _SIZES
        [size] = random.choices(list(sizes), list(sizes.values()))
        if medium is Medium.MISHAP:
            kind = KINDS[seed % len(KINDS)]
            return Mishaps(self.games, self.writers.families, random).draw(kind, max(5, size))
        if medium is Medium.EVERYDAY:
            kind = everyday.KINDS[seed % len(everyday.KINDS)]
            return everyday.Everyday(self.games, self.writers, random).draw(kind, size)
        board, used = self.games.position(random, size, by_people=medium is Medium.NOTEBOOK)
        if medium is Medium.PAPER:
            hands = [self.writers.comnist or self.writers.block(random)]
            scene = draw_paper(board.rows, used, random, hands, loose_sheet(random))
        elif medium is Medium.NOTEBOOK:
            hands, layout = [self.writers.anyone(random) for _ in range(2)], exercise_book(random)
            scene = draw_paper(board.rows, used, random, hands, layout, 70 * layout.squares)
        else:
            skin, bare = random.getrandbits(32), random.random() < _BARE_SHARE and size >= 5
            scene = draw_screen(board, skin, used, families=self.writers.families, bare=bare)
        if medium is not Medium.SCREEN:
            scene = photograph(
                scene, random, of_screen=medium is Medium.PHOTO, frame=phone_frame(scene)
            )
        return Sample(scene, board)
