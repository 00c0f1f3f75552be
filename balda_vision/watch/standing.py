"""How a watched game stands, in words. What cannot be told is said to be unknown."""

from collections.abc import Iterator

from balda_vision.game.account import Account, Ending
from solver.errors import Message

_MY_RESULTS = {
    Ending.WON: Message("Game over: you won"),
    Ending.LOST: Message("Game over: you lost"),
}
_RESULTS = {
    Ending.WON: Message("Game over: the first player won"),
    Ending.LOST: Message("Game over: the second player won"),
    Ending.DRAW: Message("Game over: a draw"),
    None: Message("Game over: the winner cannot be told"),
}


def result(account: Account) -> Message:
    """How a game that is over has ended."""
    return _MY_RESULTS.get(account.outcome or Ending.DRAW) or _RESULTS[account.result]


def standing(account: Account) -> Iterator[Message]:
    """The score, once a move is made; at the end, each player's words too."""
    if not account.plies:
        return
    if score := account.my_score:
        names = Message("you"), Message("opponent")
        sides = [None if ply.mine is None else int(not ply.mine) for ply in account.plies]
    elif score := account.score:
        names = Message("first player"), Message("second player")
        sides = [ply.player for ply in account.plies]
    else:
        yield Message("Score: not known")
        return
    line = Message(
        "Score: {one} {ones}, {other} {others}",
        one=names[0],
        ones=score[0],
        other=names[1],
        others=score[1],
    )
    words = [(ply.word, side) for ply, side in zip(account.plies, sides, strict=True)]
    if uncounted := sum(None in pair for pair in words):
        line = Message("{score}; unknown moves: {count}", score=line, count=uncounted)
    yield line
    for player, name in enumerate(names if account.over else ()):
        own = ", ".join(word or "?" for word, side in words if side == player)
        yield Message("  {name}: {words}", name=name, words=own)
