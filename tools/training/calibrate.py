"""Measure how far each reader can be trusted: `python -m tools.training.calibrate FOLDER`.

FOLDER holds labelled pictures from `python -m samples`, in fonts and hands kept out of training.
The weights that it prints belong in `balda_vision.vision.letters.fusion.MEASURED`. Its table shows
what each bound for `checks.doubt.SURE` would cost in doubt, and let through in silence.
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
from balda_vision.vision.letters.fusion import MEASURED, Weights, fuse
from balda_vision.vision.letters.legality import rescore_by_legality
from balda_vision.vision.letters.side_words import SideWords
from balda_vision.vision.letters.symbols import SYMBOLS
from balda_vision.vision.networks import softmax
from balda_vision.vision.patches import Canvas
from balda_vision.vision.pipeline import Evidence, Pipeline
from dictionaries import load_dictionary

Case = tuple[Evidence, NDArray[np.intp]]  # and the true symbol of each cell


def main(folder: Path) -> None:
    cases = list(_cases(folder))
    grid = product([0.7, 0.8, 1.0], [0.0, 0.35, 0.7], [0.2, 0.45, 0.7], [0.5, 1.0], [1.5, 3.0])
    best = min((Weights(*values) for values in grid), key=lambda w: _surprise(cases, w))
    for weights in (Weights(1, 0, 0, 0, 0), MEASURED, best):
        print(f"{weights}: {_surprise(cases, weights):.3f} nats a board")
    _print_doubt(cases)


def _print_doubt(cases: list[Case]) -> None:
    dictionary, boards = load_dictionary(yo=False), []
    for evidence, truth in cases:
        seen = fuse(evidence.cells, evidence.guesses)
        chances = softmax(rescore_by_legality(seen, dictionary, SideWords(), diagonal=False))
        boards.append((chances.max(axis=1), chances.argmax(axis=1) != truth))
    print(f"{sum(wrong.any() for _, wrong in boards)} of {len(boards)} boards are misread")
    for sure in (0.7, 0.8, 0.9, 0.95, 0.97, 0.99):
        silent = sum(wrong.any() and (best[wrong] >= sure).all() for best, wrong in boards)
        needless = sum(not wrong.any() and (best < sure).any() for best, wrong in boards)
        print(f"sure from {sure}: {silent} silently wrong, {needless} right but in doubt")


def _cases(folder: Path) -> Iterator[Case]:
    pipeline = Pipeline(load_dictionary(yo=False))
    for path in sorted([*folder.glob("*.png"), *folder.glob("*.jpg")]):
        label = load_case(path).board
        canvas = Canvas(load_picture(path).pixels)
        try:
            evidence = pipeline.find_cells(canvas)
        except NoBoardError:
            continue
        if label and evidence.cells.size == label.size:
            truth = np.array([SYMBOLS.index(symbol) for symbol in "".join(label.rows)])
            yield pipeline.ask_tesseract(canvas, evidence, evidence.cells.written), truth


def _surprise(cases: list[Case], weights: Weights) -> float:
    """The mean cross-entropy of the true boards."""
    total = 0.0
    for evidence, truth in cases:
        chances = softmax(fuse(evidence.cells, evidence.guesses, weights))
        total -= np.log(chances[np.arange(len(truth)), truth] + 1e-4).sum()
    return total / len(cases)


if __name__ == "__main__":
    typer.run(main)
