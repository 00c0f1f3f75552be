"""Reads one screen again and again, redoing only what has changed."""

from dataclasses import dataclass, replace

import numpy as np

from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.vision import played
from balda_vision.vision.geometry import Pixels, cell_centres
from balda_vision.vision.letters.cells import Cells, Mask
from balda_vision.vision.patches import Canvas
from balda_vision.vision.pipeline import Evidence, Pipeline
from solver.lexicon.dictionary import Dictionary

_THUMBNAIL_SIDE = 24  # pixels
_NOISE = 6  # grey levels
_SAME_PLACE = 0.2  # cells by which a board's corners may differ when it has not moved


@dataclass(frozen=True)
class _Memory:
    """The last frame that held a board, with each cell as it was when last read."""

    shape: tuple[int, ...]
    thumbnails: Pixels
    evidence: Evidence


class FrameReader:
    """Like `read_picture`, but for the frames of one screen.

    The networks run only if a cell has changed, and Tesseract reads only the changed cells.
    """

    def __init__(self, dictionary: Dictionary, settings: Settings) -> None:
        self._pipeline = Pipeline(dictionary, settings)
        self._memory: _Memory | None = None
        self._scan: played.Scan = ()

    def read(self, picture: Picture) -> Reading:
        canvas, pipeline = Canvas(picture.pixels), self._pipeline
        evidence, thumbnails, changed = self._find_cells(canvas)
        scan = pipeline.start_scan(picture, evidence.cells, self._scan)
        evidence = pipeline.ask_tesseract(canvas, evidence, changed & evidence.cells.written)
        reading = pipeline.conclude(picture, canvas, evidence, scan)
        self._scan = scan()
        # A warning is about the board's place, which can change while no cell does.
        self._memory = None if evidence.warnings else _Memory(canvas.shape, thumbnails, evidence)
        return reading

    def _find_cells(self, canvas: Canvas) -> tuple[Evidence, Pixels, Mask]:
        """The evidence so far, each cell as it was when last read, and which cells have changed."""
        memory = self._memory
        if memory is None or memory.shape != canvas.shape:
            return self._find_anew(canvas)
        changed = _changed_cells(canvas, memory)
        if not changed.any():  # The old thumbnails are kept, so that a slow fade adds up.
            return memory.evidence, memory.thumbnails, changed
        evidence, thumbnails, everything = self._find_anew(canvas)
        if not _is_same_place(memory.evidence.cells, evidence.cells):
            return evidence, thumbnails, everything
        kept = {i: guess for i, guess in memory.evidence.guesses.items() if not changed[i]}
        return replace(evidence, guesses=kept), thumbnails, changed

    def _find_anew(self, canvas: Canvas) -> tuple[Evidence, Pixels, Mask]:
        evidence = self._pipeline.find_cells(canvas)
        thumbnails = _thumbnails(canvas, evidence.cells)
        return evidence, thumbnails, np.ones(len(thumbnails), bool)


def _changed_cells(canvas: Canvas, memory: _Memory) -> Mask:
    thumbnails = _thumbnails(canvas, memory.evidence.cells).astype(int)
    return np.asarray(np.abs(thumbnails - memory.thumbnails).max(axis=(1, 2, 3)) > _NOISE, bool)


def _thumbnails(canvas: Canvas, cells: Cells) -> Pixels:
    centres = cell_centres(cells.size, cells.size)
    return canvas.cut(cells.lattice, centres, np.ones_like(centres), _THUMBNAIL_SIDE)


def _is_same_place(before: Cells, now: Cells) -> bool:
    corners = (before.lattice.from_pixels(x.lattice.corners(x.size)) for x in (before, now))
    return before.size == now.size and bool(np.abs(np.subtract(*corners)).max() < _SAME_PLACE)
