"""Reads one screen again and again, redoing only what has changed."""

from dataclasses import dataclass, replace

import numpy as np

from balda_vision.picture import Picture
from balda_vision.reading import Reading
from balda_vision.settings import Settings
from balda_vision.vision import played
from balda_vision.vision.geometry import Pixels, cell_centres
from balda_vision.vision.letters.cells import Cells, Mask, read_cells
from balda_vision.vision.letters.second_look import look_again
from balda_vision.vision.networks import Kind
from balda_vision.vision.patches import Canvas
from balda_vision.vision.pipeline import Evidence, Pipeline, mark_covered
from balda_vision.vision.played.scanner import Scanner
from solver.lexicon.dictionary import Dictionary

_THUMBNAIL_SIDE = 24  # pixels
_NOISE = 6  # grey levels


@dataclass(frozen=True)
class _Memory:
    """The last frame that held a board, with each cell as it was when last read."""

    shape: tuple[int, ...]
    thumbnails: Pixels
    evidence: Evidence


class FrameReader:
    """Like `read_picture`, but keeps the grid and the unchanged cells from frame to frame."""

    def __init__(self, dictionary: Dictionary, settings: Settings) -> None:
        self._pipeline = Pipeline(dictionary, settings)
        self._memory: _Memory | None = None
        self._scan: played.Scan = ()

    def read(self, picture: Picture) -> Reading:
        canvas, pipeline = Canvas(picture.pixels), self._pipeline
        scanner = Scanner(picture.pixels, self._scan)
        memory, changed = self._recall(canvas, picture) or self._start_over(
            canvas, picture, scanner
        )
        evidence, cells = memory.evidence, memory.evidence.cells
        pipeline.start_scan(scanner, cells)
        kept = {i: guess for i, guess in evidence.guesses.items() if not changed[i]}
        evidence = replace(evidence, guesses=kept)
        evidence = pipeline.ask_tesseract(canvas, evidence, changed & cells.written)
        reading = pipeline.conclude(picture, canvas, evidence, scanner)
        self._scan = scanner.result()
        self._memory = replace(memory, evidence=evidence)
        return reading

    def _start_over(
        self, canvas: Canvas, picture: Picture, scanner: Scanner
    ) -> tuple[_Memory, Mask]:
        evidence = self._pipeline.find_cells(canvas, scanner)
        memory = _Memory(picture.pixels.shape, _thumbnails(canvas, evidence.cells), evidence)
        return memory, np.ones(evidence.cells.size**2, bool)

    def _recall(self, canvas: Canvas, picture: Picture) -> tuple[_Memory, Mask] | None:
        """The memory with its changed cells read anew, or None if the board must be found again."""
        memory = self._memory
        if memory is None or memory.shape != picture.pixels.shape or memory.evidence.warnings:
            return None
        cells = memory.evidence.cells
        thumbnails = _thumbnails(canvas, cells)
        changed = np.abs(thumbnails.astype(int) - memory.thumbnails).max(axis=(1, 2, 3)) > _NOISE
        if changed.mean() > 0.5:
            return None
        if changed.any():
            fresh = read_cells(canvas, cells.lattice, cells.size, cells.dictionary, cells.detect)
            if (fresh.kinds[changed, Kind.NO_CELL] > 0.5).any():
                return None
            cells = mark_covered(canvas, look_again(canvas, fresh))
        thumbnails[~changed] = memory.thumbnails[~changed]  # so that a slow fade adds up
        return _Memory(memory.shape, thumbnails, replace(memory.evidence, cells=cells)), changed


def _thumbnails(canvas: Canvas, cells: Cells) -> Pixels:
    centres = cell_centres(cells.size, cells.size)
    return canvas.cut(cells.lattice, centres, np.ones_like(centres), _THUMBNAIL_SIDE)
