"""Measure how far each reader can be trusted: `python -m tools.training.calibrate FOLDER`.

FOLDER holds labelled pictures from `python -m samples`, in fonts and hands kept out of training.
The weights that it prints belong in `balda_vision.vision.letters.fusion.MEASURED`.
"""

from collections.abc import Iterator
from itertools import product
from pathlib import Path

import numpy as np
import typer
from numpy.typing import NDArray

from balda_vision.errors import NoBoardError
from balda_vision.evaluation import load_case
from balda_vision.picture import load_picture
from balda_vision.vision.letters.cells import SYMBOLS
from balda_vision.vision.letters.fusion import MEASURED, Weights, fuse
from balda_vision.vision.networks import softmax
from balda_vision.vision.patches import Canvas
from balda_vision.vision.pipeline import Evidence, Pipeline
from dictionaries import load_dictionary

Case = tuple[Evidence, NDArray[np.intp]]  # and the true symbol of each cell


def main(folder: Path) -> None:
    cases = list(_cases(folder))
    grid = product([0.8, 1.0, 1.2, 1.4], [0.0, 0.3, 0.6, 1.0], [0.0, 0.5, 1.0], [0.0, 1.5, 3.0])
    best = min((Weights(*values) for values in grid), key=lambda w: _surprise(cases, w))
    for weights in (Weights(1, 0, 0, 0), MEASURED, best):
        print(f"{weights}: {_surprise(cases, weights):.3f} nats a board")


def _cases(folder: Path) -> Iterator[Case]:
    pipeline = Pipeline(load_dictionary())
    for path in sorted([*folder.glob("*.png"), *folder.glob("*.jpg")]):
        label = load_case(path).board
        canvas = Canvas(load_picture(path).pixels)
        try:
            cells = pipeline.find_cells(canvas)
        except NoBoardError:
            continue
        if label and cells.size == label.size:
            truth = np.array([SYMBOLS.index(symbol) for symbol in "".join(label.rows)])
            yield pipeline.ask_tesseract(canvas, cells, cells.written), truth


def _surprise(cases: list[Case], weights: Weights) -> float:
    """The mean cross-entropy of the true boards."""
    total = 0.0
    for evidence, truth in cases:
        chances = softmax(fuse(evidence.cells, evidence.guesses, weights))
        total -= np.log(chances[np.arange(len(truth)), truth] + 1e-4).sum()
    return total / len(cases)


if __name__ == "__main__":
    typer.run(main)
