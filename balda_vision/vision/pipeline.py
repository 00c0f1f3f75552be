"""Puts the stages in order: picture → grid → cells → letters → reading."""

from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from types import MappingProxyType

import numpy as np
from numpy.typing import NDArray

from balda_vision.errors import NoBoardError, ToolError
from balda_vision.picture import Picture
from balda_vision.reading import Corners, Reading
from balda_vision.settings import Ocr
from balda_vision.vision import played, tesseract
from balda_vision.vision.checks.doubt import decide
from balda_vision.vision.checks.refusal import require_board, require_legible
from balda_vision.vision.debug import Sketchbook
from balda_vision.vision.grid.search import find_board
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.letters.fusion import fuse, tesseract_alone
from balda_vision.vision.letters.second_look import look_again
from balda_vision.vision.letters.ties import settle_ties
from balda_vision.vision.letters.typeset import Guess, read_page, set_page
from balda_vision.vision.patches import Canvas
from solver.board import Board, Cell
from solver.errors import Message
from solver.lexicon.dictionary import Dictionary

NO_CORRECTIONS: Mapping[Cell, str] = MappingProxyType({})


@dataclass(frozen=True)
class Evidence:
    """What both readers saw in the cells. `failure` is why Tesseract took no part."""

    cells: Cells
    guesses: Mapping[int, Guess]
    failure: Message | None = None


@dataclass(frozen=True)
class Pipeline:
    """The stages, with the choices that hold for all of them."""

    dictionary: Dictionary
    size: int | None = None
    ocr: Ocr = Ocr.BOTH
    diagonal: bool = False
    read_used: bool = True
    sketchbook: Sketchbook | None = None

    def find_cells(self, canvas: Canvas) -> Cells:
        """Find the grid, and read it with the model."""
        if self.ocr is Ocr.TESSERACT and (problem := tesseract.problem()):
            raise ToolError(problem.template, **problem.values)
        candidate = find_board(canvas, self.dictionary, self.size)
        if self.sketchbook:
            self.sketchbook.draw_grid(canvas, candidate.cells if candidate else None)
        try:
            cells = require_board(candidate).cells
        except NoBoardError as error:
            if self.size is None:
                raise
            raise NoBoardError(
                "{why}\nOnly {size}×{size} boards were looked for. Try without --size.",
                why=error.message,
                size=self.size,
            ) from None
        return look_again(canvas, cells)

    def ask_tesseract(self, canvas: Canvas, cells: Cells, chosen: NDArray[np.bool_]) -> Evidence:
        """Add Tesseract's reading of the `chosen` cells."""
        if self.ocr is Ocr.BUILTIN or not chosen.any():
            return Evidence(cells, {})
        page = set_page(canvas, cells, np.flatnonzero(chosen))
        if self.sketchbook:
            self.sketchbook.draw_page(page)
        try:
            return Evidence(cells, read_page(page))
        except ToolError as error:
            if self.ocr is Ocr.TESSERACT:
                raise
            return Evidence(cells, {}, error.message)

    def start_scan(self, picture: Picture, cells: Cells) -> Callable[[Board], tuple[str, ...]]:
        """Begin to read the word lists on a thread. The result gives a board's played words."""
        if not self.read_used:
            return lambda _: ()
        pool = ThreadPoolExecutor(1)
        corners = cells.lattice.corners(cells.size)
        scan = pool.submit(played.scan_text, picture.pixels, corners, cells.size)
        pool.shutdown(wait=False)

        def played_on(board: Board) -> tuple[str, ...]:
            try:
                return played.played_words(scan.result(), board, self.dictionary, self.diagonal)
            except ToolError:  # the lists are a help, not a need
                return ()

        return played_on

    def conclude(
        self, picture: Picture, evidence: Evidence, corrections: Mapping[Cell, str]
    ) -> Reading:
        """Weigh the evidence, let the game settle ties, and apply the player's corrections."""
        cells = evidence.cells
        if self.ocr is Ocr.TESSERACT:
            seen = settled = tesseract_alone(cells, evidence.guesses)
        else:
            seen = fuse(cells, evidence.guesses)
            settled = settle_ties(seen, cells.size, self.dictionary, diagonal=self.diagonal)
        board, doubts = decide(cells, seen, settled, self.dictionary, diagonal=self.diagonal)
        if self.sketchbook:
            self.sketchbook.write_scores(cells, evidence.guesses, settled)
        for cell, letter in corrections.items():
            if max(cell) < board.size:
                board = board.with_letter(cell, letter)
        doubts = tuple(doubt for doubt in doubts if doubt.cell not in corrections)
        if self.ocr is not Ocr.TESSERACT:
            require_legible(board, doubts)
        notes = []
        if evidence.failure and self.read_used:
            notes.append(
                Message(
                    "The built-in reader read alone, and it cannot read played words. {why}",
                    why=evidence.failure,
                )
            )
        elif evidence.failure:
            notes.append(Message("The built-in reader read alone. {why}", why=evidence.failure))
        return Reading(board, _corners(picture, cells), doubts, notes=tuple(notes))


def read_picture(
    picture: Picture,
    dictionary: Dictionary,
    *,
    size: int | None = None,
    ocr: Ocr = Ocr.BOTH,
    diagonal: bool = False,
    read_used: bool = True,
    corrections: Mapping[Cell, str] = NO_CORRECTIONS,
    debug: Path | None = None,
) -> Reading:
    """Read the board in `picture`. Raises NoBoardError, or ToolError under `Ocr.TESSERACT`."""
    sketchbook = Sketchbook(debug) if debug else None
    pipeline = Pipeline(dictionary, size, ocr, diagonal, read_used, sketchbook)
    canvas = Canvas(picture.pixels)
    cells = pipeline.find_cells(canvas)
    played_on = pipeline.start_scan(picture, cells)
    evidence = pipeline.ask_tesseract(canvas, cells, cells.written)
    reading = pipeline.conclude(picture, evidence, corrections)
    return replace(reading, used=played_on(reading.board))


def _corners(picture: Picture, cells: Cells) -> Corners:
    a, b, c, d = ((x, y) for x, y in (cells.lattice.corners(cells.size) * picture.scale).tolist())
    return a, b, c, d
