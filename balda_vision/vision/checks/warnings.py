"""What is odd about a whole board, in words that say what to do about it."""

from collections.abc import Sequence
from enum import Enum, auto

from balda_vision.reading import BoardWarning, Doubt, Reason, WarningCode
from balda_vision.vision.checks.own_marks import is_own_page
from balda_vision.vision.grid.candidate import Candidate
from balda_vision.vision.letters.cells import Cells
from balda_vision.vision.networks import FOREIGN
from balda_vision.vision.patches import Canvas
from solver.board import USUAL_SIZE, Board
from solver.errors import Message
from solver.rules import choose_start, full_middle_lines

_SURELY_FOREIGN = 0.9  # the letter reader's chance
_SURE_EDGE = 0.8  # the detector's chance that a side is on the board, and that the next line is not
_SHIFT_MARGIN = 3.0  # log odds for each cell of a row, by which a square must beat the next best
_IN_FRAME = 0.5  # the share of the line beyond a side that the picture must show


class Framing(Enum):
    """What counts as a start word, given that an app may use one that the dictionary lacks."""

    WHOLE = auto()
    """The board's edge shows on every side, so any full middle line does."""
    PLAIN = auto()
    """A full middle line does if the other letters make words."""
    SUSPECT = auto()
    """Only a known word does. The board may be cut, and a cut board's letters make words too."""


def choose_board(
    canvas: Canvas, boards: Sequence[Candidate]
) -> tuple[Candidate, tuple[BoardWarning, ...]]:
    """The board in play, with the warnings about its place.

    That is never our own page beside the app, and of two positions it is the later one.
    """
    if len(boards) > 1:
        boards = [each for each in boards if not is_own_page(canvas, each.cells)] or boards[:1]
    taken = max(boards, key=lambda each: each.cells.written.sum())
    warnings = []
    if others := [each for each in boards if each is not taken]:
        message = Message(
            "The picture holds several boards, and {which} was taken, as no other has more "
            "letters. If that is not your game, crop the picture to yours.",
            which=_which(taken.cells, others[0].cells),
        )
        warnings.append(BoardWarning(WarningCode.SEVERAL_BOARDS, message))
    if taken.cells.is_mirrored:
        message = Message(
            "The picture is a mirror image, and was read the right way round. "
            "Count the columns as on the real board."
        )
        warnings.append(BoardWarning(WarningCode.MIRRORED, message))
    # Part of a start word may be a word too.
    if taken.cells.start_word and not _is_usual(taken.cells.size) and _is_in_corner(taken):
        message = Message(
            "The board has an unusual size and ends where the picture does, so it may be cut "
            "off. If yours has more cells, take the whole board again."
        )
        warnings.append(BoardWarning(WarningCode.MAYBE_CUT_OFF, message))
    if _may_be_shifted(taken):
        message = Message(
            "The board's edge does not show, and the start word may be in either middle row. "
            "Check that the move is on your board, or take a sharper picture."
        )
        warnings.append(BoardWarning(WarningCode.MAYBE_SHIFTED, message))
    return taken, tuple(warnings)


def framing_of(board: Candidate) -> Framing:
    """How much the picture says about where the board ends."""
    inside, beyond, in_frame = board.cell_map.edges(board.square)
    if min(inside.min(), 1 - beyond.max()) > _SURE_EDGE and in_frame.min() > 0:
        return Framing.WHOLE
    is_cropped_tight = in_frame.max() < _IN_FRAME
    is_lopsided = _is_in_corner(board) and not is_cropped_tight
    return Framing.PLAIN if _is_usual(board.cells.size) and not is_lopsided else Framing.SUSPECT


def letter_warnings(
    board: Board, doubts: Sequence[Doubt], cells: Cells, framing: Framing, *, diagonal: bool
) -> tuple[BoardWarning, ...]:
    """The warnings about what the board says."""
    warnings = []
    start = choose_start(board, cells.dictionary, diagonal)
    has_start_word = {
        Framing.WHOLE: bool(full_middle_lines(board)),
        Framing.PLAIN: start is not None,
        Framing.SUSPECT: start is not None and start.word in cells.dictionary,
    }[framing]
    if not has_start_word:
        message = Message(
            "Neither the middle row nor the middle column spells a word, so the board may be cut "
            "off or shifted. Check it against your game, and take the whole board again."
        )
        warnings.append(BoardWarning(WarningCode.NO_START_WORD, message))
    foreign = cells.classes[:, FOREIGN].reshape(cells.size, cells.size) > _SURELY_FOREIGN
    if any(foreign[doubt.cell] for doubt in doubts if doubt.reason is Reason.UNCLEAR):
        message = Message(
            "A letter is not Russian, and hints are for Russian Balda only. "
            "If your game is Russian, correct the marked cell."
        )
        warnings.append(BoardWarning(WarningCode.NOT_RUSSIAN, message))
    return tuple(warnings)


def _is_usual(size: int) -> bool:
    """Whether apps often have this size. A cropped board often has another."""
    return size >= USUAL_SIZE and size % 2 == 1


def _is_in_corner(board: Candidate) -> bool:
    """Whether it has a corner where the picture has one, as it has if a crop took part of it."""
    in_frame = board.cell_map.edges(board.square).in_frame
    return bool((in_frame < _IN_FRAME).reshape(2, 2).any(axis=0).all())


def _may_be_shifted(board: Candidate) -> bool:
    """Whether it could lie a row away. An even board has two middle rows for its start word."""
    if board.cells.size % 2:
        return False
    best, second = board.cell_map.squares(board.cells.size)
    return best.best_score - second.best_score < _SHIFT_MARGIN * best.size


def _which(taken: Cells, other: Cells) -> Message:
    here, there = (each.lattice.corners(each.size).mean(axis=0) for each in (taken, other))
    right, down = here - there
    if abs(right) > abs(down):
        return Message("the right one") if right > 0 else Message("the left one")
    return Message("the lower one") if down > 0 else Message("the upper one")
