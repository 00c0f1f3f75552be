"""Weighs the two readers against each other. `tools.training.calibrate` measures the weights."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from balda_vision.vision.cells import SYMBOLS, Cells
from balda_vision.vision.geometry import Floats
from balda_vision.vision.networks import BLANK, FOREIGN
from balda_vision.vision.typeset import Guess

_COULD_BE = {"И": "ИЙ"}  # Tesseract often overlooks the breve


@dataclass(frozen=True)
class Weights:
    """The worth, in log odds, of the model's own log odds and of Tesseract's vote."""

    model: float
    vote: float
    confidence: float


MEASURED = Weights(model=1.0, vote=1.0, confidence=2.0)


def fuse(cells: Cells, guesses: Mapping[int, Guess], weights: Weights = MEASURED) -> Floats:
    """The log odds of each of SYMBOLS in each cell.

    Tesseract reads print well and handwriting badly. So its vote counts by its confidence, and by
    how often it agrees with the model on this board.
    """
    scores = weights.model * np.log(cells.classes[:, :FOREIGN] + 1e-9)
    votes = {
        index: [SYMBOLS.index(letter) for letter in _COULD_BE.get(guess.letter, guess.letter)]
        for index, guess in guesses.items()
    }
    agreed = sum(scores[index].argmax() in vote for index, vote in votes.items())
    reliability = (agreed / max(1, cells.written.sum())) ** 2
    for index, vote in votes.items():
        worth = weights.vote + weights.confidence * guesses[index].confidence
        scores[index, vote] += reliability * worth
    return scores


def tesseract_alone(cells: Cells, guesses: Mapping[int, Guess]) -> Floats:
    """Log odds under which Tesseract's letter always wins, and a cell it cannot read is empty.

    The model only says how narrowly, so that a likely mistake is still shown as doubtful.
    """
    scores = np.log(cells.classes[:, :FOREIGN] + 1e-9)
    for index, row in enumerate(scores):
        choice = SYMBOLS.index(guesses[index].letter) if index in guesses else BLANK
        row[choice] = row.max() + 0.1
    return scores
