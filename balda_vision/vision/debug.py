"""Saves what each stage saw, for `--debug`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Pixels, cell_centres
from balda_vision.vision.grid.candidate import Candidate
from balda_vision.vision.grid.search import OVERVIEWS, board_view, overview
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.letters.ocr_sheet import Guess, OcrSheet
from balda_vision.vision.letters.symbols import SYMBOLS
from balda_vision.vision.networks import ON_BOARD, STRIDE, detect, sigmoid, softmax
from balda_vision.vision.patches import Canvas, letter_patches
from dictionaries.files import write_atomically
from solver.errors import InputError, cause_of


@dataclass(frozen=True)
class DebugFolder:
    """A folder of numbered files, one for each stage that was reached."""

    folder: Path

    def draw_search(self, canvas: Canvas, board: Candidate | None) -> None:
        """What the networks saw, and what they found."""
        view = overview(canvas, *OVERVIEWS[0])
        found = detect(canvas, view)
        chances = sigmoid(found.log_odds[:, ON_BOARD]).reshape(-1, found.columns)
        light = np.kron(0.35 + 0.65 * chances, np.ones((STRIDE, STRIDE)))
        self._save("1-overview.png", np.asarray(view.pixels * light[..., None], np.uint8))
        if board is None:
            return
        cells = board.cells
        centres, sketch = cell_centres(cells.size, cells.size), canvas.level(0).copy()
        grid = np.hstack([centres, np.ones_like(centres)])
        for boxes, colour in ((grid, (255, 0, 255)), (cells.boxes[cells.written], (0, 200, 0))):
            outlines = boxes[:, None, :2] + (UNIT_SQUARE - 0.5) * boxes[:, None, 2:]
            points = np.round(cells.lattice.to_pixels(outlines)).astype(np.int32)
            cv2.polylines(sketch, list(points), True, colour, 1 + canvas.width // 1000)
        self._save("2-grid.png", sketch)
        self._save("3-cells.png", board_view(canvas, board.region).pixels)
        letters = letter_patches(canvas, cells.lattice, cells.boxes)
        letters[~cells.written] = 128
        self._save("4-letters.png", _tiled(letters, cells.size))

    def draw_ocr_sheet(self, sheet: OcrSheet) -> None:
        self._save("5-tesseract.png", sheet.image)

    def write_scores(self, cells: Cells, guesses: Mapping[int, Guess], scores: Floats) -> None:
        lines = ["row\tcolumn\tcovered\tmodel\ttesseract\tresult"]
        for index, chances in enumerate(softmax(scores)):
            row, column = divmod(index, cells.size)
            guess = guesses.get(index)
            fields = [
                str(row + 1),
                str(column + 1),
                f"{cells.covered[index]:.2f}",
                _likeliest(cells.classes[index]),
                f"{guess.letter} {guess.confidence:.2f}" if guess else "",
                _likeliest(chances),
            ]
            lines.append("\t".join(fields))
        self._write("6-scores.tsv", "\n".join([*lines, ""]).encode())

    def _save(self, name: str, pixels: Pixels) -> None:
        self._write(
            name,
            cv2.imencode(".png", pixels[..., ::-1] if pixels.ndim == 3 else pixels)[1].tobytes(),
        )

    def _write(self, name: str, data: bytes) -> None:
        try:
            self.folder.mkdir(parents=True, exist_ok=True)
            write_atomically(self.folder / name, data)
        except OSError as error:
            raise InputError(
                "Cannot write to {folder} ({reason}). Give --debug another folder.",
                folder=self.folder,
                reason=cause_of(error),
            ) from error


def _tiled(patches: Pixels, size: int) -> Pixels:
    return np.vstack([np.hstack(list(row)) for row in np.split(patches, size)])


def _likeliest(chances: Floats) -> str:
    best = np.argsort(-chances, kind="stable")[:2]
    return " ".join(f"{(SYMBOLS + '?#')[i]} {chances[i]:.2f}" for i in best)
