"""The one way in which a game changes: `apply` checks events and adds them to its log."""

from dataclasses import replace
from typing import assert_never

from balda_vision.game import events
from balda_vision.game.events import Event, LoggedEvent, Played, Seen
from balda_vision.game.evidence import evidence_of
from balda_vision.game.log import Entry, Game
from balda_vision.game.opponent import choose_move
from balda_vision.game.origins import as_it_lies, origins
from balda_vision.game.pictures import NOT_TAKEN, Change, change_between, classify, returns_to
from balda_vision.game.plies import Ply
from balda_vision.game.rules import PASSES_TO_END, AlreadyPlayedError, MoveError
from balda_vision.reading import Reason
from solver.alphabet import EMPTY, fold_yo
from solver.board import Cell, neighbours
from solver.rules import words_on_board


def apply(game: Game, *happened: Event) -> tuple[Game, Change]:
    """The game after these events, which are one step of Undo. Raises MoveError if one cannot be.

    The change is the last one that the events made, or NEW_GAME if any of them began a game.
    """
    changes, has_begun = [Change.SAME], False
    for event in happened:
        before = game
        game, change = _after(game, event, begins_step=not has_begun)
        has_begun = has_begun or (game is not before and not _is_frame(event))
        changes += [change] if change is not Change.SAME else []
    return game, Change.NEW_GAME if Change.NEW_GAME in changes else changes[-1]


def _after(game: Game, event: Event, *, begins_step: bool) -> tuple[Game, Change]:
    after = game
    match event:
        case Seen():
            return _after_picture(game, event, begins_step)
        case events.Started() | events.Ended():
            return game.then(Entry(event, back=0, begins_step=begins_step)), Change.NEW_GAME
        case events.Undone():
            after = _undone(game)
        case events.Listed():
            after = game.then(Entry(event, min(1, len(game.entries)), begins_step))
        case events.Hinted():
            after = game.then(Entry(event))
        case _:
            for logged in _meaning(game, event):
                after = after.then(Entry(logged, begins_step=begins_step and after is game))
    return after, _change(game, after)


def _change(game: Game, after: Game) -> Change:
    old, new = (each.record and each.record.letters.board for each in (game, after))
    if old and new and old.size == new.size:
        return change_between(old, new)
    return Change.SAME if old == new else Change.AMENDED


def _is_frame(event: Event) -> bool:
    return isinstance(event, Seen) and event.live


def _after_picture(game: Game, seen: Seen, begins_step: bool) -> tuple[Game, Change]:
    record = game.record
    if record and (last := next(reversed(record.pictures), None)):
        if seen.live and replace(last, picture=None) == replace(seen, picture=None):
            return game, Change.SAME  # An unchanged screen overrules nothing that the user said.
        if seen.picture and seen.picture == last.picture:
            after = game.then(Entry(replace(seen, live=False), begins_step=begins_step))
            return after, _change(game, after)
    change, back = classify(record, seen), 1
    if change in NOT_TAKEN:
        return game, change
    left_at = next((index for index in game.line() if game.entries[index].leaves), 0)
    earlier = game.first(left_at).record
    if record and earlier and not earlier.level and returns_to(earlier, record, seen, change):
        change, back = Change.RETURNED, len(game.entries) - left_at + 1
    elif change is Change.NEW_GAME:
        back = 0
    leaves = record is not None and change in (Change.NEW_GAME, Change.WENT_BACK)
    # A followed screen is not the user's doing, so Undo takes back only its leaving a game.
    after = game.then(Entry(seen, back, begins_step and (leaves or not seen.live), leaves))
    if change is Change.SAME:
        change = Change.ENTERING if after.present.entering else _change(game, after)
    return after, change


def _undone(game: Game) -> Game:
    """The game without the user's last step. What a followed screen has shown since is kept."""
    if not (step := game.last_step):
        raise MoveError("There is nothing to undo.")
    earlier = game.first(len(game.entries) - len(step))
    if step[0].back != 1 or step[0].leaves:
        return earlier
    return apply(earlier, *(entry.event for entry in step[1:] if _is_frame(entry.event)))[0]


def _meaning(
    game: Game, event: events.Remark | events.Entered | events.Replied
) -> list[LoggedEvent]:
    """What is logged for something that the user says, given how the game stands."""
    record = game.present
    letters = record.letters
    match event:
        case events.Entered(cell, letter):
            is_empty = letters[record.on_board(cell)] == EMPTY and cell not in letters.erased
            doubts = {doubt.reason for doubt in letters.doubtful if doubt.cell == cell}
            is_move = letter != EMPTY and is_empty and doubts <= {Reason.UNCONFIRMED}
            return _meaning(game, (Played if is_move else events.Corrected)(cell, letter))
        case events.Replied(level):
            is_full = not letters.board.empty_count
            return [] if is_full else _meaning(game, _engine_move(game, level))
        case Played():
            _check_move(game, event)
        case events.Corrected(cell):
            record.on_board(cell)
        case events.Named(word, place):
            _check_word(game, word, place and record.on_board(place))
        case events.Credited():
            return _credit(game, event)
        case events.TurnClaimed(mine) if not record.turns.is_assumed and game.summary.plies:
            # The sides are known, so the turn can only have changed by a pass.
            if game.summary.my_turn is (not mine):
                return _meaning(game, events.Passed())
            if game.summary.my_turn is mine:
                return []
        case events.Passed():
            if game.summary.passes >= PASSES_TO_END:
                raise MoveError("Both players have passed, so the game is over.")
        case (
            events.TurnClaimed()
            | events.Marked()
            | events.Unnamed()
            | events.Swapped()
            | events.YoKept()
        ):
            pass
        case _:
            assert_never(event)
    return [event]


def _engine_move(game: Game, level: int) -> Played | events.Passed:
    """One position always gets one answer, so that Undo cannot be used to fish for a weaker one."""
    summary, rules = game.summary, game.present.rules
    move = choose_move(
        summary.board,
        rules.dictionary,
        level,
        used=(*summary.used, *summary.barred),
        suspects=summary.suspects,
        diagonal=rules.diagonal,
    )
    return Played(move.cell, move.letter, move.word) if move else events.Passed()


def _check_move(game: Game, move: Played) -> None:
    record, cell = game.present, move.cell
    board, rules = record.letters.board, record.rules
    if board[record.on_board(cell)] != EMPTY or move.letter == EMPTY:
        raise MoveError("A move puts a letter in an empty cell.", cell=cell)
    if all(board[other] == EMPTY for other in neighbours(cell, board.size, rules.diagonal)):
        raise MoveError("A new letter must stand next to another. Choose such a cell.", cell=cell)
    after = game.summary.board.with_letter(cell, move.letter).spelled(rules.dictionary.yo)
    if move.word:
        word = as_it_lies(after, move.word, rules.diagonal)
        _check_unplayed(game, word, cell)
        if not origins(after, word, {cell: 0}, rules.diagonal, evidence_of(record).wild):
            raise _not_through(word, cell)
        if record.level and word not in rules.dictionary:
            raise MoveError("{word} is not in the dictionary.", word=word, cell=cell)
        return
    fitting = words_on_board(after, rules.dictionary, rules.diagonal, through=cell)
    if fitting and fitting.issubset(game.summary.used):
        _check_unplayed(game, max(sorted(fitting), key=len), cell)


def _check_unplayed(game: Game, word: str, cell: Cell | None) -> None:
    """A word may be given again only for the letter that it belongs to, or may belong to."""
    summary = game.summary
    if word == summary.start:
        raise MoveError("{word} is the start word, which cannot be played.", word=word, cell=cell)
    is_new_letter = cell is not None and summary.board[cell] == EMPTY
    for ply in summary.plies:
        is_its_own = ply.deduced if cell is None else ply.cell in (None, cell) and not is_new_letter
        if ply.word == word and not is_its_own:
            raise AlreadyPlayedError(word, cell)


def _check_word(game: Game, word: str, cell: Cell | None) -> None:
    evidence, rules = evidence_of(game.present), game.rules
    word = as_it_lies(evidence.board, fold_yo(word, rules.dictionary.yo), rules.diagonal)
    _check_unplayed(game, word, cell)
    cells = origins(evidence.board, word, evidence.group_of, rules.diagonal, evidence.wild).keys()
    if cell is not None and cell not in cells:
        raise _not_through(word, cell)
    if not cells:
        raise MoveError("{word} is not on the board. Put its letter there first.", word=word)
    taken = {ply.cell for ply in game.summary.plies if ply.word and not ply.deduced}
    if cell is None and cells <= taken:
        raise MoveError(
            "Each letter that can have made {word} has its word. Change that word instead.",
            word=word,
            cell=min(cells),
        )


def _not_through(word: str, cell: Cell) -> MoveError:
    return MoveError(
        "{word} does not run through this letter on the board as it then stood.",
        word=word,
        cell=cell,
    )


def _credit(game: Game, credit: events.Credited) -> list[LoggedEvent]:
    """While the user's side is only assumed, a credit against it swaps the sides."""
    ply = credited_ply(game, credit)
    if ply is None and credit.word in game.summary.barred:
        return [events.Credited(credit.mine, word=credit.word)]
    if ply is None:
        raise MoveError("That is not a move of this game.")
    logged = events.Credited(credit.mine, *((ply.cell, None) if ply.cell else (None, ply.word)))
    swaps = game.present.turns.is_assumed and ply.mine is (not credit.mine) and not credit.alone
    return [events.Swapped(), logged] if swaps else [logged]


def credited_ply(game: Game, credit: events.Credited) -> Ply | None:
    """The move that a credit is about."""
    move = credit.cell or credit.word
    return next((ply for ply in game.summary.plies if move and move in (ply.cell, ply.word)), None)
