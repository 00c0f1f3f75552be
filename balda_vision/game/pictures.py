"""Whether a picture shows this game, an earlier moment of it, another game, or nothing to go by."""

from enum import StrEnum

from balda_vision.game.events import Seen
from balda_vision.game.letters import UNREADABLE, is_same
from balda_vision.game.record import Record
from balda_vision.game.rules import Cells
from balda_vision.reading import Reason
from solver.alphabet import EMPTY
from solver.board import Board
from solver.rules import filled_cells

_UNDONE_LETTERS = 2
"""An app's Undo takes back the player's move and the computer's answer."""
_TELLING_LETTERS = 3
"""Two games from one start word often share an added letter or two, but hardly ever so many."""
_MOST_NEW_LETTERS = 4
"""A picture that has lost some letters and gained more than this is of another game."""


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
    another = Change.SUSPECT if seen.warnings else Change.NEW_GAME
    # A game against the engine is on no screen, whatever its board looks like.
    if record.level or seen.board.size != record.letters.board.size:
        return another
    if not (lost := record.letters.contradicted_by(seen)):
        return Change.SAME
    is_same_game = _is_same_game(record, seen, lost)
    if _is_earlier_moment(record, seen):
        is_rematch = _is_opening(seen.board) and (seen.live or not record.letters.board.empty_count)
        # Letters are typed and taken back all the time on a followed screen, and an entered move
        # gives way to any picture. Neither is worth a notice.
        if is_same_game and (seen.live or not any(map(record.letters.is_pictured, lost))):
            return Change.SAME
        return another if is_rematch else Change.WENT_BACK
    if seen.live and _hides_letters(record, seen, lost):
        return Change.COVERED
    return Change.SAME if is_same_game else another


def returns_to(earlier: Record, record: Record, seen: Seen, change: Change) -> bool:
    """Whether the picture carries on `earlier`, and is no single move in the present game."""
    then, now = earlier.letters.board, record.letters.board
    if seen.board.size != then.size or earlier.letters.contradicted_by(seen):
        return False
    if change is not Change.SAME:
        return change is Change.NEW_GAME
    is_leap = seen.board.empty_count < now.empty_count - 1
    return is_leap and not filled_cells(then) <= filled_cells(now)


def _is_same_game(record: Record, seen: Seen, lost: Cells) -> bool:
    """Whether a picture that lacks the `lost` letters is still of this game.

    It is if it keeps enough added letters to prove that, or if an app's Undo explains the loss.
    """
    letters, filled = record.letters, filled_cells(record.letters.board)
    pictured = sum(map(letters.is_pictured, lost))
    kept = len(filled - lost - set(letters.start))
    if pictured <= _UNDONE_LETTERS and kept >= max(_TELLING_LETTERS, 2 * pictured + 1):
        return True
    if pictured and len(filled_cells(seen.board) - filled) > _MOST_NEW_LETTERS:
        return False
    return len(lost) <= _UNDONE_LETTERS and lost.isdisjoint(letters.start)


def _is_earlier_moment(record: Record, seen: Seen) -> bool:
    """Whether the game has shown this board or, for an upload, passed it between two pictures."""

    def is_part(board: Board, whole: Board) -> bool:
        return all(is_same(board[cell], whole[cell]) for cell in filled_cells(board))

    before = [each.board for each in record.pictures if is_part(each.board, seen.board)]
    if any(is_part(seen.board, board) for board in before):
        return True
    letters = record.letters
    is_passed = is_part(seen.board, letters.board) and letters.came_last(
        letters.contradicted_by(seen)
    )
    return bool(before) and is_passed and not seen.live


def _is_opening(board: Board) -> bool:
    lines = (*board.rows, *zip(*board.rows, strict=True))
    return len(filled_cells(board)) == board.size and any(EMPTY not in line for line in lines)


def _has_new_cover(record: Record | None, seen: Seen) -> bool:
    """Whether to wait for a cover to go.

    There is no need if the user has corrected the cell or has taken the cover as it is. And an
    app's pop-up with the result never goes, so a frame that shows no free cell is taken too.
    """
    covered = seen.doubted(Reason.COVERED)
    if record is None:
        return bool(covered)
    letters, blank = record.letters, set(seen.board.cells()) - filled_cells(seen.board)
    has_new_words = not record.words.listed.keys() >= set(seen.used)
    if blank <= covered and (has_new_words or blank <= filled_cells(letters.board)):
        return False
    accepted = (cell for each in record.pictures[-1:] for cell in each.doubted(Reason.COVERED))
    return bool(covered.difference(letters.corrections, accepted))


def _hides_letters(record: Record, seen: Seen, lost: Cells) -> bool:
    """Whether letters have given way to a blank or to scraps, as they do under a menu.

    One scrap may pass for a clear letter. More changed letters than that are another game's.
    """
    letters, filled = record.letters, filled_cells(seen.board)
    lost, scraps = frozenset(filter(letters.is_pictured, lost)), seen.doubted(*UNREADABLE)
    if len(lost & filled - scraps) > 1:
        return False
    only_blanks = bool(lost - filled) and filled <= filled_cells(letters.board)
    is_undo = letters.are_whole_pictures(lost) or _is_opening(seen.board)
    return bool(lost & scraps) or (only_blanks and not is_undo)
