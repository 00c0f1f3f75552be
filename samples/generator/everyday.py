"""Pictures with the flaws of everyday life, none of which should change how a board is read."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from samples.generator.apps.crowded import draw_crowded
from samples.generator.apps.screens import draw_screen
from samples.generator.apps.skin import random_skin
from samples.generator.camera import phone_frame, photograph, resend, scanner_filter, striped_shadow
from samples.generator.games import Games
from samples.generator.overlays import with_pointer, with_ring
from samples.generator.paper import draw_paper, exercise_book
from samples.generator.scene import Sample, Scene
from samples.generator.writers import Writers
from solver.board import Board

KINDS = (
    *("show_through", "erased", "scanned", "ringed", "striped"),
    *("pointer", "corner_digits", "italic", "tight", "named_start"),
)
# Apps start games with names too, which the dictionary lacks.
_NAMES = {
    5: ("ЛИТВА", "ПАРИЖ", "ТОМСК", "МИНСК"),
    6: ("МОСКВА", "ЛОНДОН"),
    7: ("ИСПАНИЯ", "САРАТОВ"),
}


@dataclass(frozen=True)
class Everyday:
    """Each public method draws one game with one kind of flaw."""

    games: Games
    writers: Writers
    random: Random

    def draw(self, kind: str, size: int) -> Sample:
        start = self.random.choice(_NAMES[size]) if kind == "named_start" else None
        board, used = self.games.position(self.random, size, start=start, by_people=True)
        return Sample(getattr(self, kind)(board, used), board)

    def show_through(self, board: Board, used: Sequence[str]) -> Scene:
        return self._photo(self._page(board, used, show_through=self.random.uniform(0.05, 0.28)))

    def erased(self, board: Board, used: Sequence[str]) -> Scene:
        return self._photo(self._page(board, used, erased=0.2))

    def scanned(self, board: Board, used: Sequence[str]) -> Scene:
        return scanner_filter(self._photo(self._page(board, used)), self.random)

    def ringed(self, board: Board, used: Sequence[str]) -> Scene:
        page = self._page(board, used)
        return self._photo(with_ring(page, board.size, self.random, on_paper=True))

    def striped(self, board: Board, used: Sequence[str]) -> Scene:
        return self._photo(striped_shadow(self._page(board, used), self.random))

    def pointer(self, board: Board, used: Sequence[str]) -> Scene:
        return resend(with_pointer(self._screen(board, used), board.size, self.random), self.random)

    def corner_digits(self, board: Board, used: Sequence[str]) -> Scene:
        random, skin = self.random, random_skin(self.random, self.writers.families)
        skin = replace(skin, letter_height=0.45, letter_anchor=(0.5, 0.5), badges=False)
        corner = random.randrange(2), random.randrange(2)
        skin = replace(skin, corner_digits=corner, digits_when_empty=random.random() < 0.5)
        return draw_crowded(board.rows, skin, random, reach=5)

    def italic(self, board: Board, used: Sequence[str]) -> Scene:
        italics = [[face] for each in self.writers.families for face in each if face.is_slanted]
        skin = random_skin(self.random, italics or self.writers.families)
        return draw_crowded(board.rows, replace(skin, lower_case=True), self.random, reach=5)

    def tight(self, board: Board, used: Sequence[str]) -> Scene:
        """Cropped to the board's edge, or a little into it."""
        scene = self._screen(board, used)
        (left, top), (right, bottom) = scene.corners[::2]
        inset = (bottom - top) / board.size * self.random.uniform(-0.03, 0.08)
        return scene.cropped((left + inset, top + inset, right - inset, bottom - inset))

    def named_start(self, board: Board, used: Sequence[str]) -> Scene:
        return self._screen(board, used)

    def _screen(self, board: Board, used: Sequence[str]) -> Scene:
        return draw_screen(board, self.random.getrandbits(32), used, families=self.writers.families)

    def _page(
        self, board: Board, used: Sequence[str], *, show_through: float = 0, erased: float = 0
    ) -> Scene:
        hands = [self.writers.anyone(self.random) for _ in range(2)]
        layout = replace(
            exercise_book(self.random),
            show_through=show_through,
            erased=erased,
            struck=0,
            bold_ruling=self.random.random() < 0.5,
        )
        return draw_paper(board.rows, used, self.random, hands, layout, 70 * layout.squares)

    def _photo(self, scene: Scene) -> Scene:
        return photograph(scene, self.random, of_screen=False, frame=phone_frame(scene))
