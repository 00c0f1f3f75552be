"""Finds the board: cues propose lattices, the spotter surveys them, and the letters choose.

The search is bounded by the work done, never by the clock, so a picture has one answer.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import cv2
import numpy as np

from balda_vision.vision.geometry import cell_centres
from balda_vision.vision.grid.borders import propose_bordered
from balda_vision.vision.grid.cues import Cues
from balda_vision.vision.grid.lookalikes import is_word_list, key_cells
from balda_vision.vision.grid.proposals import Proposal, propose_lattices
from balda_vision.vision.grid.survey import USUAL_SIZE, Fringe, Survey, Window, survey_lattice
from balda_vision.vision.letters.cells import Cells, examine_board
from balda_vision.vision.letters.history import wordless_cells
from balda_vision.vision.letters.specks import may_have_specks, spot_specks
from balda_vision.vision.patches import Canvas
from solver.board import MAX_SIZE
from solver.lexicon.dictionary import Dictionary

MOST_PATCHES = 2000  # that the networks are shown before the best board so far must do
_EARLY_PATCHES = 500  # of them, for the likeliest cues, and again for the pen's borders
_LIKELIEST_CUES = 4  # sets of blobs: tiles and marks, at two thresholds

# Scores are in the units of Window.score: an empty cell is worth 1.
_START_WORD_BONUS = 2.0  # for each of its letters
_SHIFT_MARGIN = 2.5  # by which a square must beat the same one a row away
_RIVALS = 3  # how many squares of one lattice may be read, and as many anchored ones
_KEYBOARD_RETRIES = 2
# These divide the score of a square that holds no game.
_BARE_PENALTY, _NO_MIDDLE_PENALTY, _LIST_PENALTY = 5, 2, 3
_ENDLESS_PENALTY = 0.6  # of the score, where the lattice goes on as paper does

_FEWEST_CELLS = 0.55  # the share of places that must be cells for a square to be read at all
_CLEAR_CELLS = 0.95  # the share of places that must be cells where no start word vouches for them
_SHOWING_CELLS = 0.8  # and where one does; with fewer, the other letters must make words
_MOST_FOREIGN = 0.1  # of the letters of a convincing board
_MOST_CLUTTER = 0.15  # the contrast in plain places, over that in lettered ones
_TILE_CONTRAST = 8  # levels between a tile and the ground
_CROPPED = 0.9  # of the picture, when a board fills it

_SECOND_BOARD_EXTENT = 0.4  # of the first board's side; anything smaller is a thumbnail
_SECOND_BOARD_CELLS = 0.6  # of the first board's share of cells; a word list on ruling has fewer
_SECOND_BOARD_PATCHES = 200


@dataclass(frozen=True)
class Candidate:
    """A square of cells that may be the board, with the evidence for it."""

    cells: Cells
    score: float
    cell_share: float  # of its places that look like cells, or lie within a pen's border
    fringe: Fringe
    least_visible: float  # the share in frame of its most hidden cell
    picture_share: float  # how much of the picture it fills
    stands_out: bool  # its empty places are plain, and it is more than a bare word
    may_be_cut: bool  # it has an unusual size, and a corner where the picture has one
    may_be_shifted: bool  # by a row, as an even board has two middle ones

    @property
    def has_start_word(self) -> bool:
        return self.cells.start_word is not None

    @property
    def is_cropped(self) -> bool:
        """Whether the picture ends at its edge. Its outer cells then have no rim to be known by."""
        return self.picture_share > _CROPPED

    @property
    def overflow(self) -> float:
        return self.fringe.overflow(has_start_word=self.has_start_word)

    @cached_property
    def is_convincing(self) -> bool:
        """Whether there is no point in looking further."""
        cells = self.cells
        if cells.size < USUAL_SIZE or self.overflow > 0.5:
            return False
        if _is_list(cells, self.cell_share):
            return False
        if not self.has_start_word:
            is_clear = self.cell_share > _CLEAR_CELLS and cells.foreign_share < _MOST_FOREIGN
            return is_clear and cells.has_full_middle
        if self.cell_share > _SHOWING_CELLS:
            return True
        added = cells.written.sum() - cells.size  # a title or a list is not joined into words
        return bool(added > 4 * len(wordless_cells(cells.board, cells.dictionary, diagonal=True)))


class BoardSearch:
    """The search of one picture, for boards of the given `size` if there is one."""

    def __init__(self, canvas: Canvas, dictionary: Dictionary, size: int | None = None) -> None:
        self._canvas, self._dictionary, self._size = canvas, dictionary, size
        self._cues = Cues(canvas)
        self._tried: list[Proposal] = []
        self._surveys: list[Survey] = []

    def likeliest(self) -> Candidate | None:
        """The likeliest board. It may still be unfit to read.

        A convincing board whose cells show ends the search at once. One that may be letters
        alone, on a lattice that is a little off, must first stand against the rest of its round.
        """
        best = None
        for proposals, patches in self._rounds():
            for survey in self._new_surveys(proposals, patches):
                for candidate in self._squares(survey):
                    if best is None or candidate.score > best.score:
                        best = candidate
                    if best.is_convincing and best.cell_share > _SHOWING_CELLS:
                        return best
            if best and best.is_convincing:
                break
        return best

    def others(self, first: Candidate) -> list[Candidate]:
        """More games beside the `first`. Only what has a board's shape and size is read."""
        if not first.has_start_word:
            return []
        found, lattice, size = [first], first.cells.lattice, first.cells.size
        least = _SECOND_BOARD_EXTENT * size * lattice.cell_sizes([0.5, 0.5]).min()
        proposals = (
            proposal
            for blobs in islice(self._cues, _LIKELIEST_CUES)
            for proposal in propose_lattices(blobs.outside(lattice, size), least / MAX_SIZE)
            if proposal.extent > least and USUAL_SIZE <= proposal.span <= MAX_SIZE
        )
        for survey in self._new_surveys(proposals, _SECOND_BOARD_PATCHES):
            for window in survey.anchored_windows()[:1]:
                candidate = self._judge(survey, window, self._read(survey, window))
                is_game = candidate.has_start_word and candidate.is_convincing
                is_drawn = candidate.cell_share >= _SECOND_BOARD_CELLS * first.cell_share
                if is_game and is_drawn and not _overlaps(candidate, found):
                    found.append(candidate)
        return found[1:]

    def _rounds(self) -> Iterator[tuple[Iterable[Proposal], int]]:
        """Proposals, the likeliest first, and the patches that each round of them may cost."""
        spaced = (propose_lattices(blobs) for blobs in self._cues)
        early = chain.from_iterable(islice(spaced, _LIKELIEST_CUES)), _EARLY_PATCHES
        bordered = propose_bordered(self._canvas), _EARLY_PATCHES
        yield from (bordered, early) if self._cues.is_photo else (early, bordered)
        for proposals in spaced:
            if (left := MOST_PATCHES - self._canvas.patches_cut) <= 0:
                return
            yield proposals, left

    def _new_surveys(self, proposals: Iterable[Proposal], patches: int) -> Iterator[Survey]:
        """Surveys of what has not been tried, until so many more `patches` have been cut."""
        limit = self._canvas.patches_cut + patches
        for proposal in proposals:
            if any(map(proposal.repeats, self._tried)):
                continue
            if proposal.border is None and any(each.covers(proposal) for each in self._surveys):
                continue
            self._tried.append(proposal)
            if survey := survey_lattice(self._canvas, proposal):
                self._surveys.append(survey)
                yield survey
            if self._canvas.patches_cut > limit:
                return

    def _squares(self, survey: Survey, retries: int = _KEYBOARD_RETRIES) -> Iterator[Candidate]:
        """The survey's best squares, as long as a start word could still put one of them first.

        A keyboard in step with the board is surveyed as part of it. Once its rows are read, they
        are struck out and the squares are ranked again.
        """
        windows: dict[tuple[int, int, int], Window] = {}
        showing = [each for each in survey.windows() if survey.cell_share(each) > _FEWEST_CELLS]
        for ranked in (showing, survey.anchored_windows()):
            for each in [each for each in ranked if self._size in (None, each.size)][:_RIVALS]:
                known = windows.setdefault(place := (each.left, each.top, each.size), each)
                windows[place] = replace(known, score=max(known.score, each.score))
        best = 0.0
        for window in windows.values():
            if window.score + _START_WORD_BONUS * window.size <= best:
                continue
            cells = self._read(survey, window)
            if keys := key_cells(cells.board, has_start_word=cells.start_word is not None):
                rest = survey.without(cells.lattice.to_pixels(np.fliplr(keys) + 0.5))
                if retries:
                    yield from self._squares(rest, retries - 1)
                return
            candidate = self._judge(survey, window, cells)
            best = max(best, candidate.score)
            yield candidate

    def _read(self, survey: Survey, window: Window) -> Cells:
        square = survey.lattice.shifted(window.left, window.top), window.size
        cells = examine_board(self._canvas, *square, self._dictionary)
        if may_have_specks(cells) and survey.fringe(window).cells < 0.5:
            closer = examine_board(self._canvas, *square, self._dictionary, spot_specks)
            return closer if closer.start_word else cells
        return cells

    def _judge(self, survey: Survey, window: Window, cells: Cells) -> Candidate:
        canvas, size, fringe = self._canvas, cells.size, survey.fringe(window)
        has_start_word = cells.start_word is not None
        score = window.score + _START_WORD_BONUS * size * has_start_word
        score -= cells.foreign_share * cells.written.sum()
        score /= _BARE_PENALTY if cells.written.sum() < size else 1
        score /= 1 if cells.has_full_middle else _NO_MIDDLE_PENALTY
        cell_share = max(cells.cell_share, survey.cell_share(window))
        score /= _LIST_PENALTY if _is_list(cells, cell_share) else 1
        score *= 1 - _ENDLESS_PENALTY * fringe.overflow(has_start_word=has_start_word)
        area = cv2.contourArea(cells.lattice.corners(size).astype(np.float32))
        beyond = size / 2 + (size + 1) / 2 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
        ends = canvas.visible_shares(cells.lattice, beyond) < 0.5
        is_unusual = size < USUAL_SIZE or size % 2 == 0
        candidate = Candidate(
            cells,
            score,
            cell_share,
            fringe,
            canvas.visible_shares(cells.lattice, cell_centres(size, size)).min(),
            area / (canvas.width * canvas.height),
            cell_share < _SHOWING_CELLS and _stands_out(canvas, cells),
            is_unusual and bool(ends.reshape(2, 2).any(axis=0).all()),
            size % 2 == 0 and window.lead < _SHIFT_MARGIN,
        )
        is_vouched_for = has_start_word and (candidate.is_convincing or candidate.stands_out)
        return candidate if is_vouched_for else replace(candidate, score=score * cell_share)


def _is_list(cells: Cells, cell_share: float) -> bool:
    return cell_share < _CLEAR_CELLS and is_word_list(cells.board, cells.dictionary)


def _stands_out(canvas: Canvas, cells: Cells) -> bool:
    """Whether letters with no cells around them are a board, and not a title."""
    written = cells.written
    if written.all() or not written.any():
        return False
    centres = cell_centres(cells.size, cells.size)
    patches = canvas.cut(cells.lattice, centres, np.ones_like(centres), 16)
    spreads, grounds = patches.std(axis=(1, 2)).max(axis=1), np.median(patches, axis=(1, 2))
    tiles = np.abs(np.median(grounds[written], axis=0) - np.median(grounds[~written], axis=0))
    is_plain = spreads[~written].mean() < _MOST_CLUTTER * spreads[written].mean()
    return bool(is_plain and (written.sum() > cells.size or tiles.max() > _TILE_CONTRAST))


def _overlaps(candidate: Candidate, others: Iterable[Candidate]) -> bool:
    size = candidate.cells.size
    centres = candidate.cells.lattice.to_pixels(cell_centres(size, size))
    return any(other.cells.lattice.holds(centres, other.cells.size).any() for other in others)
