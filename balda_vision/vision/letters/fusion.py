"""Weighs the two readers against each other. `tools.training.calibrate` measures the weights."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from balda_vision.vision.geometry import Floats
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.letters.ocr_sheet import Guess
from balda_vision.vision.letters.symbols import SYMBOLS
from balda_vision.vision.networks import BLANK, LETTERS, TAUGHT_TWICE

# Shares of a board's letters on which both readers agree. Italic print may lie between the two.
PRINT = 0.8  # From this share on, the letters are taken for print.
_NO_VOTE = 0.6  # Up to this share Tesseract is ignored: it guesses, and differently by version.

_PLAIN = 0.99  # the chance from which a letter is not weighed by how common it is
_COULD_BE = {"И": "ИЙ", "Е": "ЕЁ"}  # Tesseract often overlooks a breve, and dots

# Each letter's count in a thousand, over the common nouns of up to seven letters.
_PER_MILLE = (
    *(119, 23, 26, 20, 30, 67, 8, 18, 62, 7, 69, 48, 28, 52, 85, 34),  # А to П
    *(70, 45, 57, 31, 9, 9, 9, 13, 12, 3, 1, 8, 17, 3, 4, 15),  # Р to Я
    8,  # Ё
)


@dataclass(frozen=True)
class Weights:
    """The worth, in log odds, of the model's log odds, of a letter's rarity and of Tesseract."""

    model: float
    model_on_print: float  # on top of that, as it is right about print more often than it thinks
    frequency: float
    vote: float
    confidence: float


MEASURED = Weights(model=0.8, model_on_print=0.7, frequency=0.45, vote=0.5, confidence=3.0)


def fuse(cells: Cells, guesses: Mapping[int, Guess], weights: Weights = MEASURED) -> Floats:
    """The log odds of each of SYMBOLS in each cell.

    Tesseract reads print well and handwriting badly. So its vote counts by its confidence, and by
    how often it agrees with the model on this board. That also tells print from handwriting, on
    which the model is too sure of itself.
    """
    vote_weight = reliability(cells, guesses)
    trust = weights.model + vote_weight * weights.model_on_print if guesses else 1
    scores = trust * np.log(cells.chances + 1e-9)
    scores[cells.chances.max(axis=1) < _PLAIN, :BLANK] += weights.frequency * _commonness()
    for index, guess in guesses.items():
        worth = weights.vote + weights.confidence * guess.confidence
        scores[index, _symbols(guess)] += vote_weight * worth
    return scores


def agreement(cells: Cells, guesses: Mapping[int, Guess]) -> float:
    """The share of the board's letters on which both readers agree."""
    named = cells.chances.argmax(axis=1)
    agreed = sum(named[index] in _symbols(guess) for index, guess in guesses.items())
    return agreed / max(1, int(cells.written.sum()))


def reliability(cells: Cells, guesses: Mapping[int, Guess]) -> float:
    """How much Tesseract counts on this board, from 0 to 1."""
    return max(0, agreement(cells, guesses) - _NO_VOTE) / (1 - _NO_VOTE)


def tesseract_alone(cells: Cells, guesses: Mapping[int, Guess]) -> Floats:
    """Log odds under which Tesseract's letter always wins, and a cell it cannot read is empty.

    The model only says how narrowly, so that a likely mistake is still shown as doubtful.
    """
    scores = np.log(cells.chances + 1e-9)
    for index, row in enumerate(scores):
        choice = max(_symbols(guesses[index]), key=row.item) if index in guesses else BLANK
        row[choice] = row.max() + 0.1
    return scores


def _symbols(guess: Guess) -> list[int]:
    return [SYMBOLS.index(letter) for letter in _COULD_BE.get(guess.letter, guess.letter)]


def _commonness() -> Floats:
    """How much commoner each letter is in games than it was in training, in log odds."""
    taught = np.array([1 + (letter in TAUGHT_TWICE) for letter in LETTERS])
    return np.asarray(np.log(np.divide(_PER_MILLE, 1000) / (taught / taught.sum())), np.float64)
