"""Hints for a game. The game remembers them, and so can tell what the player made of each."""

from collections.abc import Iterable
from dataclasses import replace

from balda_vision.advice import Advice, advise_board
from balda_vision.game import events
from balda_vision.game.events import Hinted, Played
from balda_vision.game.letters import is_same
from balda_vision.game.log import Entry, Game
from balda_vision.game.play import credited_ply
from balda_vision.game.plies import Ply
from balda_vision.reading import Reading, Reason
from balda_vision.settings import Settings
from solver.board import Board
from solver.move import Move


def advise(game: Game, settings: Settings, reading: Reading) -> tuple[Game, Advice]:
    """The hint for the position in play, and the game with that hint in its log.

    `reading` gives the corners, warnings and notes of the picture that the hint is drawn on.
    """
    summary = game.summary
    position = replace(
        reading,
        board=summary.board,
        doubtful=tuple(each for each in summary.doubtful if each.reason is not Reason.UNCONFIRMED),
        used=(*summary.used, *summary.barred),
    )
    dictionary = game.present.rules.dictionary
    # The words that were offered here and are banned now were refused, so the next keeps its turn.
    hints = reversed(hints_for(game, summary.board))
    offered = (move.word for hint in hints for move in (*hint.tries, *hint.others))
    advice = advise_board(
        summary.board,
        settings,
        position,
        summary.suspects,
        dictionary=dictionary,
        refused=[word for word in dict.fromkeys(offered) if word and word in dictionary.banned],
    )
    if summary.my_turn is False:  # Only the user can find out whether the app takes a rare word.
        advice = replace(advice, analysis=replace(advice.analysis, bolder=()))
    if advice.best is None:
        return game, advice
    # A word that is refused over its Ё is no word to ask about, or to ban.
    first = [move for move in (*advice.bolder, advice.best) if not move.e_for_yo]
    rest = (move for move in (*advice.tries, advice.analysis.safe) if move and move not in first)
    tries, others = _as_played(first), _as_played(rest)
    return _remembering(game, Hinted(summary.board, tries, others, summary.my_turn)), advice


def also_showing(game: Game, move: Played) -> Game:
    """The game with a move that the user has picked from the list added to the present hint."""
    hint = next(iter(hints_for(game, game.present.letters.board)), None)
    if hint is None or move in (*hint.tries, *hint.others):
        return game
    return _remembering(game, replace(hint, others=(*hint.others, move)))


def hints_for(game: Game, board: Board | None) -> list[Hinted]:
    """The hints that were given for this board, the latest first."""
    return [hint for hint in reversed(game.present.hints) if is_same(str(hint.board), str(board))]


def passed_over(game: Game) -> tuple[str, ...]:
    """The hinted words that the user's last move passed over, perhaps as the app refused them.

    A word that they have passed over before is left out, so that they are asked about it once.
    """
    summary, dictionary = game.summary, game.present.rules.dictionary
    *earlier, last = [(), *(w for ply in summary.plies if (w := _passed(game, ply)) is not None)]
    settled = {*summary.used, *summary.barred, *dictionary.banned}.union(*earlier)
    return tuple(word for word in last if word not in settled)


def overruled(game: Game) -> events.Remark | None:
    """The user's last remark, if it has changed nothing because the app shows otherwise."""
    remark = next((entry.event for entry in game.last_step), None)
    summary = game.summary
    match remark:
        case events.Corrected(cell, letter) if not is_same(summary.board[cell], letter):
            return remark
        case events.Named(word, _) if not any(is_same(word, each) for each in summary.used):
            return remark
        case events.Unnamed(word) if word in summary.used:
            return remark
        case events.Credited(mine) if (ply := credited_ply(game, remark)) and ply.mine is not mine:
            return remark
    return None


def _passed(game: Game, ply: Ply) -> tuple[str, ...] | None:
    """The words to try that came before this move's; None if it is not the user's hinted move."""
    hint = next(iter(hints_for(game, ply.before)), None)
    if hint is None or ply.mine is False:
        return None

    def may_be_it(move: Played) -> bool:
        return move.word == ply.word if ply.word else ply.cell in (None, move.cell)

    # While the sides are not known, a move that we did not offer is as likely the opponent's.
    if ply.mine is None and not any(map(may_be_it, (*hint.tries, *hint.others))):
        return None
    place = next((n for n, move in enumerate(hint.tries) if may_be_it(move)), None)
    return tuple(move.word for move in hint.tries[:place] if move.word)


def _as_played(moves: Iterable[Move]) -> tuple[Played, ...]:
    return tuple(Played(move.cell, move.letter, move.word) for move in moves)


def _remembering(game: Game, hint: Hinted) -> Game:
    return game if game.present.hints[-1:] == [hint] else game.then(Entry(hint))
