"""How a game stands, in words, for every front end. What cannot be told is said to be unknown."""

from collections.abc import Iterator
from typing import NamedTuple

from balda_vision.game import events
from balda_vision.game.plies import Ply
from balda_vision.game.review import Verdict
from balda_vision.game.rules import Score
from balda_vision.game.scores import Outcome
from balda_vision.game.summary import Summary
from balda_vision.hint.explanation import place
from solver.errors import Message

_MY_RESULTS = {Outcome.WON: Message("You won"), Outcome.LOST: Message("The opponent won")}
_RESULTS = {
    Outcome.WON: Message("The first player won"),
    Outcome.LOST: Message("The second player won"),
}


class Sides(NamedTuple):
    """The two sides as they are shown: the user first where that is known, else the first mover."""

    names: tuple[Message, Message]
    score: Score | None
    of_plies: list[int | None]


def sides_of(summary: Summary) -> Sides:
    plies = summary.plies
    if any(ply.mine is not None for ply in plies):
        names = Message("You"), Message("Opponent")
        mine = [None if ply.mine is None else int(not ply.mine) for ply in plies]
        return Sides(names, summary.my_score, mine)
    names = Message("First player"), Message("Second player")
    return Sides(names, summary.score, [ply.player for ply in plies])


def mover(ply: Ply) -> Message:
    """Who made a move."""
    if ply.mine is not None:
        return Message("You") if ply.mine else Message("Opponent")
    if ply.player is not None:
        return Message("Second player") if ply.player else Message("First player")
    return Message("Player unknown")


def result(summary: Summary) -> Message:
    """How the game ended, in a few words."""
    if not summary.over:
        return Message("Not finished")
    if Outcome.DRAW in (summary.outcome, summary.result):
        return Message("A draw")
    known = _MY_RESULTS.get(summary.outcome or Outcome.DRAW)
    return known or _RESULTS.get(
        summary.result or Outcome.DRAW, Message("The winner cannot be told")
    )


def score_line(summary: Summary) -> Message:
    """The score, or why there is none."""
    names, score, _ = sides_of(summary)
    if score:
        values = {"one": names[0], "other": names[1], "ones": score[0], "others": score[1]}
        return Message("Score: {one} {ones}, {other} {others}", **values)
    if summary.players > 2:
        return Message("No score is kept for a game of {count}", count=summary.players)
    if summary.shown_score:
        first, second = summary.shown_score
        return Message("The app shows {first}:{second}", first=first, second=second)
    return Message("Score: not known")


def caveat(summary: Summary) -> Message | None:
    """What the score rests on, if not all the words and their players are known."""
    _, score, sides = sides_of(summary)
    if summary.complete or not score:
        return None
    if summary.by_player.is_shown or summary.by_user.is_shown:
        return Message("The score is the app's own. Some words are unknown.")
    return Message(
        "The score leaves out {count} {count:move|moves} whose word or player is unknown.",
        count=sum(None in (ply.word, side) for ply, side in zip(summary.plies, sides, strict=True)),
    )


def standing(summary: Summary) -> Iterator[Message]:
    """The score, once a move is made; at the end, each player's words too."""
    if not summary.plies:
        return
    yield from filter(None, (score_line(summary), caveat(summary)))
    names, score, sides = sides_of(summary)
    for side, name in enumerate(names if summary.over and score else ()):
        own = (ply.word or "?" for ply, by in zip(summary.plies, sides, strict=True) if by == side)
        yield Message("  {name}: {words}", name=name, words=", ".join(own))


def better_move(verdict: Verdict) -> Message:
    """The better move's word, with its cell if the move that was made has that word too."""
    assert verdict.best
    word = verdict.best.word
    if word == verdict.ply.word:
        return Message("{word} at {cell}", word=word, cell=place(verdict.best.cell))
    return Message("{word}", word=word)


def objection(remark: events.Remark) -> Message:
    """Why a remark of the user's has changed nothing."""
    if isinstance(remark, events.Corrected):
        return Message("The letter stays, because a word that the app lists needs it.")
    if isinstance(remark, events.Unnamed):
        return Message("The word stays, because the app lists it.")
    if isinstance(remark, events.Credited):
        return Message("The app shows that move as the other player's.")
    return Message("The app shows another word for that letter.")
