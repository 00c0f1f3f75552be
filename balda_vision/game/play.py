"""The one way in which a game changes: (game, event) → game."""

from dataclasses import replace
from typing import assert_never

from balda_vision.game import events
from balda_vision.game.account import PASSES_TO_END, account_of
from balda_vision.game.origins import Tracer
from balda_vision.game.sequel import Change, change_between, joined, see, take_back
from balda_vision.game.state import MOST_WORDS, Fix, Game, MoveError, Rules, Step, begin
from solver.alphabet import EMPTY
from solver.board import Cell, neighbours


def apply(game: Game | None, event: events.GameEvent, rules: Rules) -> tuple[Game, Change]:
    """The game after `event`, and what became of its board. Raises MoveError if it cannot be."""
    if isinstance(event, events.Started):
        fresh = begin(event.board, frozenset(event.used[:MOST_WORDS]), rules.dictionary)
        return replace(fresh, my_ply=fresh.plies(), turn_assumed=True), Change.NEW_GAME
    if isinstance(event, events.Seen):
        after, change = see(game, event, rules.dictionary)
    elif game is None:
        raise MoveError("There is no game yet. Give a picture or a start word first.")
    else:
        after = _told(game, event, rules).with_start(rules.dictionary)
        change = change_between(game.board, after.board)
    return (_with_fitting_names(after, rules) if change is Change.AMENDED else after), change


def _told(game: Game, event: events.Remark, rules: Rules) -> Game:
    match event:
        case events.Played(cell, letter, word):
            if game.my_ply is None and not game.credits:  # Whoever takes a hint is the user.
                game = replace(game, my_ply=game.plies(), turn_assumed=True)
            return _named(_moved(game, _on_board(game, cell), letter, rules), word, cell, rules)
        case events.Entered(cell, letter):
            is_free = game.board[_on_board(game, cell)] == EMPTY and cell not in game.doubted
            if is_free and letter != EMPTY and cell not in game.fixes:
                return _moved(game, cell, letter, rules)
            return _corrected(game, cell, letter)
        case events.Corrected(cell, letter):
            return _corrected(game, _on_board(game, cell), letter)
        case events.Withdrawn(cell):
            is_filled = game.board[_on_board(game, cell)] != EMPTY
            return take_back(game, frozenset([cell])) if is_filled else game
        case events.Named(word, place):
            return _named(game, word, place and _on_board(game, place), rules)
        case events.Marked(word):
            return _marked(game, word)
        case events.Unnamed(word):
            return _unnamed(game, word)
        case events.Credited(move, mine):
            return _credited(game, move, mine, rules)
        case events.TurnClaimed(mine):
            credits = {} if account_of(game, rules).my_turn is (not mine) else game.credits
            ply = game.plies() + (not mine)
            return replace(game, my_ply=ply, turn_assumed=False, credits=credits)
        case events.Passed():
            if game.trailing_passes >= PASSES_TO_END:
                raise MoveError("Both players have passed, so the game is over.")
            return replace(game, steps=(*game.steps, Step()))
        case _:
            assert_never(event)


def _on_board(game: Game, cell: Cell) -> Cell:
    if not all(0 <= index < game.board.size for index in cell):
        raise MoveError(
            "Cell {row},{column} is off the board. Rows and columns run from 1 to {size}.",
            row=cell[0] + 1,
            column=cell[1] + 1,
            size=game.board.size,
        )
    return cell


def _moved(game: Game, cell: Cell, letter: str, rules: Rules) -> Game:
    board = game.board
    if board[cell] != EMPTY or letter == EMPTY:
        raise MoveError("A move puts a letter in an empty cell.", cell=cell)
    if all(board[other] == EMPTY for other in neighbours(cell, board.size, rules.diagonal)):
        raise MoveError("A new letter must stand next to another. Choose such a cell.", cell=cell)
    return replace(
        game,
        board=board.with_letter(cell, letter),
        steps=(*game.steps, Step(frozenset([cell]), assumed=True)),
        doubtful=tuple(doubt for doubt in game.doubtful if doubt.cell != cell),
    )


def _corrected(game: Game, cell: Cell, letter: str) -> Game:
    """The game as if the pictures had shown `letter` in `cell`."""
    after, is_read = game, cell not in game.assumed
    if (letter == EMPTY) != (game.board[cell] == EMPTY):
        if letter == EMPTY:
            index, after = game.step_of(cell), game.without(frozenset([cell]))
            after = after.with_words(game.words)
        else:
            seen = (n for n, step in enumerate(game.steps) if step.cells and not step.assumed)
            index = max(seen, default=0)
            step = replace(game.steps[index], cells=game.steps[index].cells | {cell})
            steps = (*joined(game.steps[:index], step), *game.steps[index + 1 :])
            after = replace(game, steps=steps)
        if is_read and game.my_ply is not None and game.my_ply >= game.plies(index + 1):
            # The user's turn was told by a picture with a letter too many or too few.
            after = replace(after, my_ply=game.my_ply + after.plies() - game.plies())
    if game.shown and is_read:
        after = replace(after, fixes={**game.fixes, cell: Fix(game.shown[cell], letter)})
    doubtful = tuple(doubt for doubt in game.doubtful if doubt.cell != cell)
    return replace(after, board=game.board.with_letter(cell, letter), doubtful=doubtful)


def _named(game: Game, word: str, cell: Cell | None, rules: Rules) -> Game:
    if word == game.start_word:
        raise MoveError("{word} is the start word, which cannot be played.", word=word, cell=cell)
    given = [ply for ply in account_of(game, rules).plies if ply.word and not ply.deduced]
    if any(ply.word == word and (cell is None or ply.cell not in (None, cell)) for ply in given):
        raise MoveError("{word} has been played already. Give another word.", word=word, cell=cell)
    origins = Tracer(game, rules.diagonal).origins(word, lenient=True)
    if cell is None:
        if not origins:
            raise MoveError("{word} is not on the board. Put its letter there first.", word=word)
        if origins.keys() <= {ply.cell for ply in given}:
            raise MoveError(
                "Each letter that can have made {word} has its word. Change that word instead.",
                word=word,
                cell=min(origins),
            )
        return _marked(game, word)
    if cell not in origins:
        raise MoveError(
            "{word} does not run through this letter on the board as it then stood.",
            word=word,
            cell=cell,
        )
    for ply in given:
        if ply.cell == cell and ply.word != word and ply.word in game.words:
            game = _unnamed(game, ply.word)
    if cell in game.doubted and game.board[cell] in word:
        game = _corrected(game, cell, game.board[cell])
    named = {other: name for other, name in game.named.items() if name != word}
    return replace(game, named={**named, cell: word}, dismissed=game.dismissed - {word})


def _marked(game: Game, word: str) -> Game:
    marked = game.marked | ({word} - game.words)
    game = game.with_words(frozenset([word]))
    return replace(game, marked=marked, dismissed=game.dismissed - {word})


def _unnamed(game: Game, word: str) -> Game:
    return replace(
        game,
        steps=tuple(replace(step, words=step.words - {word}) for step in game.steps),
        named={cell: name for cell, name in game.named.items() if name != word},
        marked=game.marked - {word},
        dismissed=game.dismissed | {word},
    )


def _credited(game: Game, move: Cell | str, mine: bool, rules: Rules) -> Game:
    """A credit that goes against what is known says that we had the players the wrong way round."""
    plies = account_of(game, rules).plies
    ply = next((ply for ply in plies if move in (ply.cell, ply.word)), None)
    if ply is None:
        raise MoveError("That is not a move of this game.")
    key = (ply.cell if ply.deduced else None) or move
    if ply.mine is (not mine):
        return replace(game, credits={key: mine}, my_ply=None, turn_assumed=False)
    return replace(game, credits={**game.credits, key: mine})


def _with_fitting_names(game: Game, rules: Rules) -> Game:
    """A word stays with a letter that has changed only if it still fits."""
    tracer = Tracer(game, rules.diagonal)
    named = game.named.items()
    fitting = {cell: word for cell, word in named if cell in tracer.origins(word, lenient=True)}
    return replace(game, named=fitting)
