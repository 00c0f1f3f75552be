"""Finds the board: cues propose lattices, the spotter surveys them, and the letters choose."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain, islice

import cv2
import numpy as np

from balda_vision.vision.checks.plausibility import has_full_middle, is_keyboard, key_cells
from balda_vision.vision.geometry import cell_centres
from balda_vision.vision.grid.cues import find_blobs
from balda_vision.vision.grid.outlines import propose_outlined
from balda_vision.vision.grid.proposals import Proposal, propose_lattices
from balda_vision.vision.grid.survey import Fringe, Survey, Window, survey_lattice
from balda_vision.vision.letters.cells import Cells, examine_board
from balda_vision.vision.letters.specks import may_have_specks, spot_specks
from balda_vision.vision.patches import Canvas
from solver.board import Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import start_word

# These bound the time that a picture full of patterns can take.
MOST_PROPOSALS, MOST_SURVEYS, MOST_OUTLINE_SURVEYS = 60, 12, 4

_START_WORD_BONUS = 2.0  # for each of its letters, in the units of Window.score
_RIVALS = 4  # how many squares of one lattice may be read


@dataclass(frozen=True)
class Candidate:
    """A square of cells that may be the board, with the evidence for it."""

    cells: Cells
    score: float
    has_start_word: bool
    fringe: Fringe
    least_visible: float  # the share in frame of its most hidden cell
    picture_share: float  # how much of the picture it fills

    @property
    def is_cropped(self) -> bool:
        """Whether the picture ends at its edge. Its outer cells then have no rim to be known by."""
        return self.picture_share > 0.9

    @property
    def is_convincing(self) -> bool:
        """Whether there is no point in looking further. Small squares occur by chance."""
        cells = self.cells
        looks_played = self.has_start_word or (
            has_full_middle(cells.board) and cells.foreign_share < 0.1 and cells.cell_share > 0.95
        )
        return (
            cells.size >= 5 and looks_played and cells.cell_share > 0.8 and self.fringe.cells < 0.5
        )


def find_board(canvas: Canvas, dictionary: Dictionary, size: int | None = None) -> Candidate | None:
    """The likeliest board, of the given size if any. It may still be unfit to read."""
    best = None
    spaced = (proposal for blobs in find_blobs(canvas) for proposal in propose_lattices(blobs))
    surveys = chain(
        islice(_surveys(canvas, spaced), MOST_SURVEYS),
        islice(_surveys(canvas, propose_outlined(canvas)), MOST_OUTLINE_SURVEYS),
    )
    for survey in surveys:
        for candidate in _candidates(canvas, survey, dictionary, size):
            if best is None or candidate.score > best.score:
                best = candidate
            if best.is_convincing:
                return best
    return best


def _surveys(canvas: Canvas, proposals: Iterator[Proposal]) -> Iterator[Survey]:
    done: list[Survey] = []
    tried: list[Proposal] = []
    for proposal in proposals:
        if any(map(proposal.repeats, tried)) or any(survey.covers(proposal) for survey in done):
            continue
        tried.append(proposal)
        if survey := survey_lattice(canvas, proposal):
            done.append(survey)
            yield survey
        if len(tried) == MOST_PROPOSALS:
            return


def _candidates(
    canvas: Canvas, survey: Survey, dictionary: Dictionary, size: int | None, retries: int = 2
) -> Iterator[Candidate]:
    """The survey's best squares, as long as a start word could still put one of them first.

    A keyboard in step with the board is surveyed as part of it. Once its rows are read, they are
    struck out and the squares are ranked again.
    """
    windows = [window for window in survey.windows() if size in (None, window.size)]
    best = 0.0
    for window in windows[:_RIVALS]:
        if window.score <= 0 or window.score + _START_WORD_BONUS * window.size <= best:
            continue
        lattice = survey.lattice.shifted(window.left, window.top)
        cells = examine_board(canvas, lattice, window.size, dictionary)
        if may_have_specks(cells):
            closer = examine_board(canvas, lattice, window.size, dictionary, spot_specks)
            cells = closer if start_word(closer.board, dictionary) else cells
        if keys := _keys(cells, dictionary):
            rest = survey.without(cells.lattice.to_pixels(np.fliplr(keys) + 0.5))
            if retries:
                yield from _candidates(canvas, rest, dictionary, size, retries - 1)
            return
        candidate = _judge(canvas, survey, window, cells, dictionary)
        best = max(best, candidate.score)
        yield candidate


def _keys(cells: Cells, dictionary: Dictionary) -> list[Cell]:
    """The cells that belong to a keyboard. In a game letters may be in order by chance."""
    keys = sorted(key_cells(cells.board))
    if start_word(cells.board, dictionary) and len(keys) <= cells.size:
        return []
    return keys or (list(cells.board.cells()) if is_keyboard(cells.board) else [])


def _judge(
    canvas: Canvas, survey: Survey, window: Window, cells: Cells, dictionary: Dictionary
) -> Candidate:
    has_start_word = start_word(cells.board, dictionary) is not None
    score = window.score + _START_WORD_BONUS * window.size * has_start_word
    score -= cells.foreign_share * cells.written.sum()
    if cells.written.sum() < cells.size:  # bare squares, as of notebook paper, come last
        score /= 5
    # A word list on squared paper fills more cells than a board does, but has no end and no middle.
    fringe = survey.fringe(window)
    score *= 1 - 0.6 * fringe.going_on(has_start_word)
    if not has_full_middle(cells.board):
        score /= 2
    visible = canvas.visible_shares(cells.lattice, cell_centres(cells.size, cells.size))
    area = cv2.contourArea(cells.lattice.corners(cells.size).astype(np.float32))
    share = area / (canvas.width * canvas.height)
    return Candidate(cells, score, has_start_word, fringe, visible.min(), share)
