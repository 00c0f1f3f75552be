"""Whether a picture shows this game, an earlier moment of it, another game, or nothing to go by."""

from enum import StrEnum

from balda_vision.game.events import Seen
from balda_vision.game.letters import UNREADABLE, is_same
from balda_vision.game.record import Record
from balda_vision.reading import Reason
from solver.alphabet import EMPTY
from solver.board import Board
from solver.rules import filled_cells

_UNDO_LETTERS = 2
"""An app's Undo takes back the player's move and the computer's answer. Two games from one start
word often share as many letters by chance."""


class Change(StrEnum):
    """What an event did to the game."""

    SAME = "same"
    GROWN = "grown"
    """Letters were added: one move, or several if some were missed."""
    AMENDED = "amended"
    """Letters were taken off or replaced."""
    ENTERING = "entering"
    """The hint's letter is typed in the app, which may yet refuse the word. The hint stands."""
    WENT_BACK = "went-back"
    """The picture is of an earlier moment of this game."""
    RETURNED = "returned"
    """The picture carries on the game as it was before it last went back or was replaced."""
    NEW_GAME = "new-game"
    COVERED = "covered"
    """Something hides a part of a followed board. The frame was not taken."""
    SUSPECT = "suspect"
    """The picture does not fit the game, and has a warning that may say why. It was not taken."""


NOT_TAKEN = (Change.COVERED, Change.SUSPECT)


def change_between(old: Board, new: Board) -> Change:
    """What happened between two boards of one game."""
    if old == new:
        return Change.SAME
    return Change.GROWN if all(old[c] == new[c] for c in filled_cells(old)) else Change.AMENDED


def classify(record: Record | None, seen: Seen) -> Change:
    """How a picture stands to the game. Any picture that simply carries it on gives SAME."""
    if seen.live and _has_new_cover(record, seen):
        return Change.COVERED
    if record is None:
        return Change.NEW_GAME
    letters = record.letters
    if seen.board.size == letters.board.size:
        if not (lost := letters.contradicted_by(seen)):
            return Change.SAME
        pictured = sum(map(letters.is_pictured, lost))
        kept = len(filled_cells(letters.board) - lost - set(letters.start))
        is_vouched_for = pictured <= _UNDO_LETTERS and kept > _UNDO_LETTERS * max(1, pictured)
        gained = len(filled_cells(seen.board) - filled_cells(letters.board)) if pictured else 0
        is_slip = len(lost) <= _UNDO_LETTERS and gained <= 2 * _UNDO_LETTERS
        is_near = is_vouched_for or (is_slip and lost.isdisjoint(letters.start))
        was_shown = any(is_same(str(each.board), str(seen.board)) for each in record.pictures)
        # On a followed screen, letters are typed and taken back all the time.
        if was_shown and not (is_near and (seen.live or not pictured)):
            return Change.WENT_BACK
        if seen.live and not was_shown and _hides_letters(record, seen):
            return Change.COVERED
        if is_near:
            return Change.SAME
    return Change.SUSPECT if seen.warnings else Change.NEW_GAME


def returns_to(earlier: Record, record: Record, seen: Seen, change: Change) -> bool:
    """Whether the picture carries on `earlier`, and is no single move in the present game."""
    then, now = earlier.letters.board, record.letters.board
    if seen.board.size != then.size or earlier.letters.contradicted_by(seen):
        return False
    if change is not Change.SAME:
        return change is Change.NEW_GAME
    is_leap = seen.board.empty_count < now.empty_count - 1
    return is_leap and not filled_cells(then) <= filled_cells(now)


def _has_new_cover(record: Record | None, seen: Seen) -> bool:
    """A cover is no reason to wait if the user has corrected the cell, or has taken it as it is."""
    covered = seen.doubted(Reason.COVERED)
    if record:
        covered -= record.letters.corrections.keys()
        for picture in record.pictures[-1:]:
            covered -= picture.doubted(Reason.COVERED)
    return bool(covered)


def _hides_letters(record: Record, seen: Seen) -> bool:
    """Whether letters have given way to a blank or to scraps, as they do under a menu."""
    letters, filled = record.letters, filled_cells(seen.board)
    lost = frozenset(filter(letters.is_pictured, letters.contradicted_by(seen)))
    scraps = seen.doubted(*UNREADABLE)
    if lost & scraps:
        return len(lost & filled - scraps) <= 1
    lines = (*seen.board.rows, *zip(*seen.board.rows, strict=True))
    is_opening = len(filled) == seen.board.size and any(EMPTY not in line for line in lines)
    is_blanked = bool(lost - filled) and len(lost & filled) <= 1 and not is_opening
    return is_blanked and filled <= filled_cells(letters.board) and not letters.are_latest(lost)
