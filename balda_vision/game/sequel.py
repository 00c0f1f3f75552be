"""Joins a picture to the game: is it the same game, and what has happened since?

Letters never change. So a doubtful reading gives way to what was known, and a clear one overrules
what was doubtful or only typed. Where two clear readings differ, a move was taken back, something
covers the board, or this is another game.
"""

from dataclasses import replace
from enum import StrEnum

from balda_vision.game.events import Seen
from balda_vision.game.state import MOST_WORDS, Cells, Game, Step, begin
from balda_vision.reading import Doubt, Reading, Reason
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells

_UNDO_LETTERS = 2
"""An app's undo takes back the player's move and the computer's answer."""
_LETTERS_PER_CLASH = 2
"""Games from one start word often share a few letters. One game keeps more than this many
added letters for each that it loses."""


class Change(StrEnum):
    """How a board relates to the one before it."""

    SAME = "same"
    GROWN = "grown"
    """Letters were added: one move, or several if some were missed."""
    AMENDED = "amended"
    """The same game, with a letter or two taken back or replaced."""
    COVERED = "covered"
    """A menu or a message hides letters of a watched board. The game is as it was."""
    NEW_GAME = "new-game"


def change_between(old: Board, new: Board) -> Change:
    """What happened between two boards of one game."""
    if old == new:
        return Change.SAME
    return Change.AMENDED if _clashes(old, new) else Change.GROWN


def see(game: Game | None, seen: Seen, dictionary: Dictionary) -> tuple[Game, Change]:
    """The game that a picture shows: `game` carried on, or a new one."""
    reading, live = seen.reading, seen.live
    change = _judge(game, reading, live) if game else Change.NEW_GAME
    if game and change is Change.COVERED:
        return game, change
    if game and game.previous and live and _returns_to(game.previous, game, reading, change):
        after, change = _carried_on(game.previous, reading, live), Change.AMENDED
    elif game and change is not Change.NEW_GAME:
        after = _carried_on(game, reading, live)
        change = change_between(game.board, after.board)
    else:
        fresh = begin(reading.board, _listed(reading), dictionary)
        previous = replace(game, previous=None) if game and live else None
        after = _noted(replace(fresh, doubtful=reading.doubtful, previous=previous), reading)
    if seen.asking and not after.credits and (after.my_ply is None or _is_turn_open(game, after)):
        after = replace(after, my_ply=after.plies(), turn_assumed=True)
    return after.with_start(dictionary), change


def _is_turn_open(game: Game | None, after: Game) -> bool:
    """Whether the turn was assumed at the opening, or from a picture that hid a letter."""
    if game is None or not game.turn_assumed:
        return False
    hidden = (step.hidden for n, step in enumerate(game.steps) if game.plies(n + 1) == game.my_ply)
    return game.plies() == 0 or any(cells & filled_cells(after.board) for cells in hidden)


def _judge(game: Game, reading: Reading, live: bool) -> Change:
    """COVERED, NEW_GAME, or AMENDED for any picture that carries the game on."""
    if reading.board.size != game.board.size:
        return Change.COVERED if live and not _has_full_line(reading.board) else Change.NEW_GAME
    if live and _is_covered(game, reading):
        return Change.COVERED
    board = _steadied(game, reading).board
    clashes = _firm_clashes(game, board)
    if not clashes:
        is_other_start = len(_clashes(game.board, board) & set(game.start)) > 1
        return Change.NEW_GAME if is_other_start else Change.AMENDED
    before, after = filled_cells(game.board) - game.assumed, filled_cells(board)
    if len(after) <= board.size and (len(clashes) > 1 or clashes & after):
        return Change.NEW_GAME
    written = (after - before) | (clashes & after)
    if not written and _is_taken_back(game, clashes):
        return Change.AMENDED
    if live and (not written or (after <= before and len(written) == 1 < len(clashes))):
        return Change.COVERED
    kept = len(before) - len(clashes) - board.size
    is_retyped = live and len(written) <= _UNDO_LETTERS and _is_taken_back(game, clashes)
    is_same = len(clashes) <= _UNDO_LETTERS and (
        is_retyped or kept > _LETTERS_PER_CLASH * len(clashes)
    )
    return Change.AMENDED if is_same else Change.NEW_GAME


def _is_covered(game: Game, reading: Reading) -> bool:
    """Whether known letters have given way to a blank, or to scraps that pass for letters."""
    if _has_full_line(game.board) and not _has_full_line(reading.board):
        return True
    clashes = _firm_clashes(game, reading.board)
    lost = {doubt.cell for doubt in reading.doubtful if _is_lost(game, doubt)} & clashes
    return bool(lost) and all(reading.board[cell] == EMPTY for cell in clashes - lost)


def _is_lost(game: Game, doubt: Doubt) -> bool:
    is_recalled = game.board[doubt.cell] in (doubt.read, *doubt.alternatives)
    return doubt.reason is Reason.COVERED or (doubt.reason is Reason.UNCLEAR and not is_recalled)


def _has_full_line(board: Board) -> bool:
    """Whether there is room for a start word, which every position has."""
    lines = (*board.rows, *zip(*board.rows, strict=True))
    return any(EMPTY not in line for line in lines)


def _clashes(old: Board, new: Board) -> Cells:
    return frozenset(cell for cell in filled_cells(old) if old[cell] != new[cell])


def _firm_clashes(game: Game, board: Board) -> Cells:
    """The letters that a picture showed clearly, and that `board` lacks."""
    return _clashes(game.board, board) - game.assumed - game.doubted - set(game.fixes)


def _is_taken_back(game: Game, cells: Cells) -> bool:
    """Whether `cells` are the latest letters: whole steps, or one letter of the last."""
    steps = [step.cells - set(game.start) for step in game.steps if step.cells and not step.assumed]
    endings = [frozenset[Cell]().union(*steps[index:]) for index in range(len(steps))]
    return cells in endings or (len(cells) == 1 and cells <= endings[-1])


def _returns_to(previous: Game, game: Game, reading: Reading, change: Change) -> bool:
    """Whether the board carries on the previous game, and is no single move in this one."""
    if reading.board.size != previous.board.size:
        return False
    is_leap = reading.board.empty_count < game.board.empty_count - 1
    continues = not _clashes(previous.board, _steadied(previous, reading).board)
    return continues and (is_leap or change is Change.NEW_GAME)


def _steadied(game: Game, reading: Reading) -> Reading:
    """The reading with the user's corrections made, and its doubts settled by known letters."""
    board, doubts = reading.board, {doubt.cell: doubt for doubt in reading.doubtful}
    for cell, fix in game.fixes.items():
        if board[cell] == fix.read or (cell in doubts and EMPTY not in (fix.letter, board[cell])):
            board = board.with_letter(cell, fix.letter)
            doubts.pop(cell, None)
    for cell, doubt in list(doubts.items()):
        known, guesses = game.board[cell], (doubt.read, *doubt.alternatives)
        is_recalled = known in guesses or doubt.reason is Reason.COVERED
        is_outweighed = doubt.reason is Reason.UNCLEAR and cell not in game.assumed | game.doubted
        if known == EMPTY or not (is_recalled or is_outweighed):
            continue
        board = board.with_letter(cell, known)
        others = tuple(guess for guess in guesses if guess != known)
        doubts[cell] = replace(doubt, read=known, alternatives=others)
        if is_recalled and cell not in game.doubted:
            del doubts[cell]
    return replace(reading, board=board, doubtful=tuple(doubts.values()))


def _carried_on(game: Game, reading: Reading, live: bool) -> Game:
    if live and reading.board == game.shown and _listed(reading) <= game.words | game.dismissed:
        still = {doubt.cell for doubt in reading.doubtful}
        doubtful = tuple(doubt for doubt in game.doubtful if doubt.cell in still)
        return _noted(replace(game, doubtful=doubtful), reading)
    steadied = _steadied(game, reading)
    if not live:
        steadied = _questioned(game, steadied)
    board = steadied.board
    clashes = _clashes(game.board, board)
    retyped = game.assumed | (game.steps[-1].cells if live and game.steps[1:] else frozenset())
    gone = frozenset(cell for cell in clashes if board[cell] == EMPTY or cell in retyped)
    rest = _confirmed(take_back(game, gone), reading)
    fixes = {cell: fix for cell, fix in game.fixes.items() if board[cell] == fix.letter}
    added = filled_cells(board) - filled_cells(rest.board)
    steps = joined(rest.steps, Step(added)) if added else rest.steps
    after = replace(rest, board=board, steps=steps, doubtful=steadied.doubtful, fixes=fixes)
    return _noted(after, reading)


def _questioned(game: Game, reading: Reading) -> Reading:
    """Of two clear pictures that disagree on a letter one is misread, so the cell is in doubt."""
    clashes = _firm_clashes(game, reading.board) - {doubt.cell for doubt in reading.doubtful}
    board, doubts = reading.board, list(reading.doubtful)
    for cell in sorted(clashes):
        if board[cell] != EMPTY:
            doubts.append(Doubt(cell, board[cell], (game.board[cell],)))
        elif not _is_taken_back(game, clashes) and cell not in game.steps[-1].cells:
            doubts.append(Doubt(cell, game.board[cell], (EMPTY,)))
            board = board.with_letter(cell, game.board[cell])
    return replace(reading, board=board, doubtful=tuple(doubts))


def take_back(game: Game, cells: Cells) -> Game:
    """The game without these moves, the passes after them, and words that may have been theirs."""
    if not cells:
        return game
    first = min(map(game.step_of, cells))
    later = (replace(step, words=frozenset()) for step in game.steps[first:] if step.cells)
    return replace(game, steps=(*game.steps[:first], *later)).without(cells).with_words(game.marked)


def _confirmed(game: Game, reading: Reading) -> Game:
    """The game with its assumed moves seen. A move goes if the app lists another word for it."""
    moves = len(game.assumed) + game.board.empty_count - reading.board.empty_count
    listed = _listed(reading)
    if len(listed - game.words - {game.start_word}) >= moves:
        wrong = {cell for cell, word in game.named.items() if word not in listed}
        game = game.without(game.assumed & wrong)
    return replace(game, steps=tuple(replace(step, assumed=False) for step in game.steps))


def joined(steps: tuple[Step, ...], step: Step) -> tuple[Step, ...]:
    """`steps` and then `step`, which takes in the last ones if they could not see its letters."""
    while steps and steps[-1].hidden & step.cells:
        last, steps = steps[-1], steps[:-1]
        step = replace(step, cells=step.cells | last.cells, words=step.words | last.words)
    return (*steps, step)


def _listed(reading: Reading) -> frozenset[str]:
    return frozenset(reading.used[:MOST_WORDS])


def _noted(game: Game, reading: Reading) -> Game:
    """The game with the picture's words and lists, and with the cells that it could not see."""
    listed = _listed(reading) - game.dismissed
    game = game.with_words(listed)
    hidden = game.doubted - filled_cells(game.board)
    last = game.steps[-1]
    game = game.with_step(-1, replace(last, hidden=hidden if last.cells else frozenset()))
    lists = (tuple(word for word in words if word in listed) for words in reading.lists)
    shown = tuple(filter(None, lists)) or game.lists
    columns = {word: side for word, side in game.columns.items() if word in game.words}
    if len(shown) == 2:
        sides = {word: side for side, words in enumerate(shown) for word in words}
        crossed = [sides[word] != columns[word] for word in sides.keys() & columns.keys()]
        is_swapped = 2 * sum(crossed) > len(crossed)  # As when the mover's list comes first.
        columns |= {word: side ^ is_swapped for word, side in sides.items() if word in game.words}
    return replace(
        game, shown=reading.board, marked=game.marked - listed, lists=shown, columns=columns
    )
