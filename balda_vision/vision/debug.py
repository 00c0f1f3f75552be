"""Saves what each stage saw, for `--debug`."""

from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from balda_vision.vision.geometry import UNIT_SQUARE, Floats, Pixels, cell_centres
from balda_vision.vision.grid.blobs import edge_strength, working_level
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.letters.ocr_sheet import Guess, OcrSheet
from balda_vision.vision.letters.symbols import SYMBOLS
from balda_vision.vision.networks import Kind, softmax
from balda_vision.vision.patches import Canvas, cell_patches, glyph_patches
from dictionaries.files import write_atomically
from solver.errors import InputError, cause_of


@dataclass(frozen=True)
class DebugFolder:
    """A folder of numbered files, one for each stage that was reached."""

    folder: Path

    def draw_grid(self, canvas: Canvas, cells: Cells | None) -> None:
        edges = edge_strength(canvas.level(working_level(canvas)))
        self._save("1-edges.png", np.asarray(255 * np.sqrt(edges / 255), np.uint8))
        if cells is None:
            return
        centres, sketch = cell_centres(cells.size, cells.size), canvas.level(0).copy()
        grid = np.hstack([centres, np.ones_like(centres)])
        for boxes, colour in ((grid, (255, 0, 255)), (cells.boxes[cells.written], (0, 200, 0))):
            outlines = boxes[:, None, :2] + (UNIT_SQUARE - 0.5) * boxes[:, None, 2:]
            points = np.round(cells.lattice.to_pixels(outlines)).astype(np.int32)
            cv2.polylines(sketch, list(points), True, colour, 1 + canvas.width // 1000)
        self._save("2-grid.png", sketch)
        self._save("3-cells.png", _tiled(cell_patches(canvas, cells.lattice, centres), cells.size))
        glyphs = glyph_patches(canvas, cells.lattice, cells.boxes)
        glyphs[~cells.written] = 128
        self._save("4-letters.png", _tiled(glyphs, cells.size))

    def draw_ocr_sheet(self, sheet: OcrSheet) -> None:
        self._save("5-tesseract.png", sheet.image)

    def write_scores(self, cells: Cells, guesses: Mapping[int, Guess], scores: Floats) -> None:
        lines = ["row\tcolumn\tis a cell\tcovered\tmodel\ttesseract\tresult"]
        for index, chances in enumerate(softmax(scores)):
            row, column = divmod(index, cells.size)
            guess = guesses.get(index)
            fields = [
                str(row + 1),
                str(column + 1),
                f"{1 - cells.kinds[index, Kind.NO_CELL]:.2f}",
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
    return " ".join(f"{(SYMBOLS + '?#')[i]} {chances[i]:.2f}" for i in np.argsort(-chances)[:2])
