"""Finds the board: blobs suggest lattices, the detector maps their cells, and the letters choose.

The search is bounded by the work done, never by the clock, so a picture has one answer.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, islice

import cv2
import numpy as np

from balda_vision.vision.geometry import cell_centres
from balda_vision.vision.grid.blobs import BlobSets
from balda_vision.vision.grid.borders import propose_bordered
from balda_vision.vision.grid.cell_map import CellMap, Square, Surroundings, map_cells
from balda_vision.vision.grid.lookalikes import is_word_list, key_cells
from balda_vision.vision.grid.proposals import Proposal, propose_lattices
from balda_vision.vision.letters.cells import Cells, examine_board
from balda_vision.vision.letters.legality import wordless_cells
from balda_vision.vision.letters.tiny_letters import detect_tiny_letters, may_have_tiny_letters
from balda_vision.vision.patches import Canvas
from solver.board import MAX_SIZE, USUAL_SIZE
from solver.lexicon.dictionary import Dictionary

MOST_PATCHES = 2000  # that the networks are shown before the best board so far must do
_EARLY_PATCHES = 500  # of them, for the likeliest blobs, and again for the pen's borders
_LIKELIEST_SETS = 4  # sets of blobs: tiles and marks, at two thresholds

# Scores are in the units of Square.score: an empty cell is worth 1.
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
    surroundings: Surroundings
    least_visible: float  # the share in frame of its most hidden cell
    picture_share: float  # how much of the picture it fills
    stands_out: bool  # its empty places are plain, and it is more than a bare word
    may_be_cut: bool  # it has an unusual size, and a corner where the picture has one
    may_be_shifted: bool  # by a row, as an even board has two middle ones
    shows_edges: bool  # its cells are clear, and the picture shows where they end on every side

    @property
    def has_start_word(self) -> bool:
        return self.cells.start_word is not None

    @property
    def is_cropped(self) -> bool:
        """Whether the picture ends at its edge. Its outer cells then have no rim to be known by."""
        return self.picture_share > _CROPPED

    @property
    def overflow(self) -> float:
        return self.surroundings.overflow(has_start_word=self.has_start_word)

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
        self._blob_sets = BlobSets(canvas)
        self._tried: list[Proposal] = []
        self._maps: list[CellMap] = []

    def likeliest(self) -> Candidate | None:
        """The likeliest board. It may still be unfit to read.

        A convincing board whose cells show ends the search at once. One that may be letters
        alone, on a lattice that is a little off, must first stand against the rest of its round.
        """
        best = None
        for proposals, patches in self._rounds():
            for cell_map in self._new_maps(proposals, patches):
                for candidate in self._squares(cell_map):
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
            for blobs in islice(self._blob_sets, _LIKELIEST_SETS)
            for proposal in propose_lattices(blobs.outside(lattice, size), least / MAX_SIZE)
            if proposal.extent > least and USUAL_SIZE <= proposal.span <= MAX_SIZE
        )
        for cell_map in self._new_maps(proposals, _SECOND_BOARD_PATCHES):
            for square in cell_map.anchored_squares()[:1]:
                candidate = self._judge(cell_map, square, self._read(cell_map, square))
                is_game = candidate.has_start_word and candidate.is_convincing
                is_drawn = candidate.cell_share >= _SECOND_BOARD_CELLS * first.cell_share
                if is_game and is_drawn and not _overlaps(candidate, found):
                    found.append(candidate)
        return found[1:]

    def _rounds(self) -> Iterator[tuple[Iterable[Proposal], int]]:
        """Proposals, the likeliest first, and the patches that each round of them may cost."""
        spaced = (propose_lattices(blobs) for blobs in self._blob_sets)
        early = chain.from_iterable(islice(spaced, _LIKELIEST_SETS)), _EARLY_PATCHES
        bordered = propose_bordered(self._canvas), _EARLY_PATCHES
        yield from (bordered, early) if self._blob_sets.is_photo else (early, bordered)
        for proposals in spaced:
            if (left := MOST_PATCHES - self._canvas.patches_cut) <= 0:
                return
            yield proposals, left

    def _new_maps(self, proposals: Iterable[Proposal], patches: int) -> Iterator[CellMap]:
        """Cell maps of what has not been tried, until so many more `patches` have been cut."""
        limit = self._canvas.patches_cut + patches
        for proposal in proposals:
            if any(map(proposal.repeats, self._tried)):
                continue
            if proposal.border is None and any(each.covers(proposal) for each in self._maps):
                continue
            self._tried.append(proposal)
            if cell_map := map_cells(self._canvas, proposal):
                self._maps.append(cell_map)
                yield cell_map
            if self._canvas.patches_cut > limit:
                return

    def _squares(self, cell_map: CellMap, retries: int = _KEYBOARD_RETRIES) -> Iterator[Candidate]:
        """The map's best squares, as long as a start word could still put one of them first.

        A keyboard in step with the board is mapped as part of it. Once its rows are read, they
        are struck out and the squares are ranked again.
        """
        squares: dict[tuple[int, int, int], Square] = {}
        showing = [each for each in cell_map.squares() if cell_map.cell_share(each) > _FEWEST_CELLS]
        for ranked in (showing, cell_map.anchored_squares()):
            for each in [each for each in ranked if self._size in (None, each.size)][:_RIVALS]:
                known = squares.setdefault(place := (each.left, each.top, each.size), each)
                squares[place] = replace(known, score=max(known.score, each.score))
        best = 0.0
        for square in squares.values():
            if square.score + _START_WORD_BONUS * square.size <= best:
                continue
            cells = self._read(cell_map, square)
            if keys := key_cells(cells.board, has_start_word=cells.start_word is not None):
                rest = cell_map.without(cells.lattice.to_pixels(np.fliplr(keys) + 0.5))
                if retries:
                    yield from self._squares(rest, retries - 1)
                return
            candidate = self._judge(cell_map, square, cells)
            best = max(best, candidate.score)
            yield candidate

    def _read(self, cell_map: CellMap, square: Square) -> Cells:
        place = cell_map.lattice.shifted(square.left, square.top), square.size
        cells = examine_board(self._canvas, *place, self._dictionary)
        if may_have_tiny_letters(cells) and cell_map.surroundings(square).cells < 0.5:
            closer = examine_board(self._canvas, *place, self._dictionary, detect_tiny_letters)
            return closer if closer.start_word else cells
        return cells

    def _judge(self, cell_map: CellMap, square: Square, cells: Cells) -> Candidate:
        canvas, size, surroundings = self._canvas, cells.size, cell_map.surroundings(square)
        has_start_word = cells.start_word is not None
        score = square.score + _START_WORD_BONUS * size * has_start_word
        score -= cells.foreign_share * cells.written.sum()
        score /= _BARE_PENALTY if cells.written.sum() < size else 1
        score /= 1 if cells.has_full_middle else _NO_MIDDLE_PENALTY
        cell_share = max(cells.cell_share, cell_map.cell_share(square))
        score /= _LIST_PENALTY if _is_list(cells, cell_share) else 1
        score *= 1 - _ENDLESS_PENALTY * surroundings.overflow(has_start_word=has_start_word)
        area = cv2.contourArea(cells.lattice.corners(size).astype(np.float32))
        beyond = size / 2 + (size + 1) / 2 * np.array([[1, 0], [0, 1], [-1, 0], [0, -1]])
        in_frame = canvas.visible_shares(cells.lattice, beyond)
        is_unusual = size < USUAL_SIZE or size % 2 == 0
        candidate = Candidate(
            cells,
            score,
            cell_share,
            surroundings,
            canvas.visible_shares(cells.lattice, cell_centres(size, size)).min(),
            area / (canvas.width * canvas.height),
            cell_share < _SHOWING_CELLS and _stands_out(canvas, cells),
            is_unusual and bool((in_frame < 0.5).reshape(2, 2).any(axis=0).all()),
            size % 2 == 0 and square.lead < _SHIFT_MARGIN,
            cells.cell_share > _CLEAR_CELLS and surroundings.cells < 0.5 and bool(in_frame.all()),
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
