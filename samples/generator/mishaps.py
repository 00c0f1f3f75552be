"""Screenshots that went wrong. The label of each is the true position, or none if not Russian."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

import numpy as np
from PIL import Image, ImageOps

from balda_vision.advice import advise_board
from balda_vision.hint.drawing.compose import draw_hint
from balda_vision.i18n import Language
from balda_vision.picture import load_picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.vision.geometry import Lattice
from balda_vision.vision.letters.legality import wordless_cells
from samples.generator.apps.screens import draw_screen
from samples.generator.camera import resend
from samples.generator.colours import any_colour
from samples.generator.covers import cover
from samples.generator.fonts import Family
from samples.generator.games import Games
from samples.generator.scene import Sample, Scene
from solver.alphabet import ALPHABET, EMPTY
from solver.board import Board, neighbours

_FOREIGN_GAMES = (
    "...../..ІД./ЛІКАР/.СЄ../.....",
    "....Ї/..ВІД/КНИГА/...../.....",
    "...../.Т.../ЇЖАКИ/..Є../.....",
    "...../.SL../HOUSE/..DW./.....",
    "..G../..RI./BLADE/.N.../.....",
    "...../...F./STONE/..W../.....",
)


@dataclass(frozen=True)
class Mishaps:
    """Each public method spoils one game in one way."""

    games: Games
    families: Sequence[Family]
    random: Random

    def draw(self, kind: str, size: int) -> Sample:
        board, used = self.games.position(self.random, size)
        sample: Sample = getattr(self, kind)(board, used)
        return replace(sample, scene=resend(sample.scene, self.random))

    def cut(self, board: Board, used: Sequence[str]) -> Sample:
        """Cropped a row and a column short, along the inner lines or near them."""
        scene, random = self._screen(board.rows, used), self.random
        lattice, box = Lattice.from_corners(scene.corners, board.size), [0, 0, *scene.image.size]
        for axis in range(2):
            far_side = random.randrange(2)
            line = (board.size - 1 if far_side else 1) + random.gauss(0, 0.06)
            box[axis + 2 * far_side] = round(lattice.to_pixels([line, line])[axis])
        left, top, right, bottom = box
        return Sample(scene.cropped((left, top, right, bottom)), board)

    def covered(self, board: Board, used: Sequence[str]) -> Sample:
        scene = self._screen(board.rows, used)
        return Sample(cover(scene, board.size, self.random, self.families), board)

    def unconfirmed(self, board: Board, used: Sequence[str]) -> Sample:
        """A letter has been typed that makes no word."""
        letters = [cell for cell in board.cells() if board[cell] != EMPTY]
        free = {n for cell in letters for n in neighbours(cell, board.size) if board[n] == EMPTY}
        tries = [(cell, letter) for cell in sorted(free) for letter in ALPHABET]
        typed = (
            board.with_letter(cell, letter)
            for cell, letter in self.random.sample(tries, len(tries))
            if cell
            in wordless_cells(
                board.with_letter(cell, letter), self.games.dictionary, diagonal=False
            )
        )
        return Sample(self._screen(next(typed, board).rows, used), board)

    def mirrored(self, board: Board, used: Sequence[str]) -> Sample:
        scene = self._screen(board.rows, used)
        mirror = np.array([[-1.0, 0, scene.image.width], [0, 1, 0], [0, 0, 1]])
        return Sample(scene.moved(ImageOps.mirror(scene.image), mirror), board)

    def doubled(self, board: Board, used: Sequence[str]) -> Sample:
        """Beside the game's opening position, in the same app or another."""
        seed, random = self.random.getrandbits(32), self.random
        start = Board.opening(board.rows[(board.size - 1) // 2])
        now, before = (
            draw_screen(each, skin, words, families=self.families, screen=(720, 1280))
            for each, skin, words in ((board, seed, used), (start, seed + random.randrange(2), ()))
        )
        step = 720 + random.randint(0, 60)
        image = Image.new("RGB", (step + 720, 1280), any_colour(random))
        left = random.choice([0, step])
        image.paste(now.image, (left, 0))
        image.paste(before.image, (step - left, 0))
        return Sample(now.shifted(image, left, 0), board)

    def hinted(self, board: Board, used: Sequence[str]) -> Sample:
        """Our own hint picture, come back under another name."""
        scene = self._screen(board.rows, used)
        a, b, c, d = ((x, y) for x, y in scene.corners.tolist())
        reading, dictionary = Reading(board, (a, b, c, d), used=tuple(used)), self.games.dictionary
        advice = advise_board(board, Settings(depth=1), reading, dictionary=dictionary)
        hint = draw_hint(load_picture(scene.image), advice, Language.RU)
        return Sample(replace(scene, image=Image.fromarray(hint)), board)

    def foreign(self, board: Board, used: Sequence[str]) -> Sample:
        """A Ukrainian or an English game."""
        rows = self.random.choice(_FOREIGN_GAMES).split("/")
        return Sample(self._screen(rows, ()), None)

    def _screen(self, rows: Sequence[str], used: Sequence[str]) -> Scene:
        return draw_screen(rows, self.random.getrandbits(32), used, families=self.families)


KINDS = ("cut", "covered", "unconfirmed", "mirrored", "doubled", "covered", "hinted", "foreign")
