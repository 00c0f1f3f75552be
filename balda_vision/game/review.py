"""Goes through a game's moves: what was best each time, and what the move made gave away."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace

from balda_vision.advice import SCHEMA, Json, move_json
from balda_vision.game.account import Account, Ply, account_of
from balda_vision.game.state import Game, Rules
from solver.board import Board, Cell
from solver.lexicon.dictionary import Vocabulary
from solver.move import Analysis, Move
from solver.search.analysis import analyse

COSTLIEST = 3

# Two moves are compared over so many single moves, every line searched.
_HORIZON = 4
_CROWDED_HORIZON = 2  # With diagonal steps, or past `_USUAL_SIZE`, four take up to a second.
_USUAL_SIZE = 5


@dataclass(frozen=True)
class Verdict:
    """A move that was made, the hint for its position, and the margin given away against that.

    `best` is None if the position cannot be told, and `loss` also if the word cannot.
    """

    ply: Ply
    best: Move | None = None
    loss: int | None = None


@dataclass(frozen=True)
class Review:
    """A game with a verdict on each of its moves, in the order of play."""

    board: Board
    account: Account
    verdicts: tuple[Verdict, ...]

    @property
    def costliest(self) -> tuple[int, ...]:
        """The places in `verdicts` of the few moves that gave away most, the worst first.

        A word that both players overlooked for long is shown once.
        """
        losses = {place: each.loss for place, each in enumerate(self.verdicts) if each.loss}
        worst: dict[str | None, int] = {}
        for place in sorted(losses, key=lambda place: -losses[place]):
            best = self.verdicts[place].best
            worst.setdefault(best.word if best else None, place)
        return tuple(worst.values())[:COSTLIEST]

    @property
    def me(self) -> int | None:
        """Which player the user is, if that is known."""
        plies = self.account.plies
        known = [(ply.player, ply.mine) for ply in plies if ply.mine is not None]
        seats = {player ^ (not mine) for player, mine in known if player is not None}
        return seats.pop() if len(seats) == 1 else None

    def to_json(self) -> Json:
        """The object that `review --json` prints."""
        account = self.account
        return {
            "schema": SCHEMA,
            "start": account.start,
            "board": list(self.board.rows),
            "score": account.score and list(account.score),
            "winner": account.winner,
            "finished": account.over,
            "played": [_verdict_json(verdict) for verdict in self.verdicts],
            "costliest": list(self.costliest),
        }


def review(
    game: Game,
    rules: Rules,
    *,
    words: Vocabulary = Vocabulary.STANDARD,
    depth: int | None = None,
    think: float | None = None,
    progress: Callable[[Sequence[int]], Iterable[int]] | None = None,
) -> Review:
    """Judge each move of `game`. `words`, `depth` and `think` are as for a hint.

    `progress` is handed the moves' places and gives them back, as a progress bar does.
    """
    account = account_of(game, rules)
    judge, places = _Judge(rules, words, depth, think), range(len(account.plies))
    verdicts = (judge.verdict(account, place) for place in (progress or iter)(places))
    return Review(game.board, account, tuple(verdicts))


@dataclass(frozen=True)
class _Judge:
    rules: Rules
    words: Vocabulary
    depth: int | None
    think: float | None
    used: tuple[str, ...] = ()
    suspects: frozenset[str] = frozenset()

    def verdict(self, account: Account, place: int) -> Verdict:
        ply, earlier = account.plies[place], account.plies[:place]
        if ply.before is None:
            return Verdict(ply)
        then = replace(
            self,
            used=tuple(filter(None, (account.start, *(each.word for each in earlier)))),
            suspects=frozenset(word for each in earlier for word in each.candidates),
        )
        hint = then._analyse(ply.before, self.depth, self.think)
        best = next(iter(hint.moves), None)
        if not (best and ply.word and ply.cell and ply.letter):
            return Verdict(ply, best)
        if (ply.word, ply.cell) == (best.word, best.cell):
            return Verdict(ply, best, 0)
        is_usual = ply.before.size <= _USUAL_SIZE and not self.rules.diagonal
        horizon = _HORIZON if is_usual else _CROWDED_HORIZON
        horizon = hint.depth if self.depth or hint.exact else horizon
        better = then._margin(ply.before, best.cell, best.letter, best.word, horizon)
        made = then._margin(ply.before, ply.cell, ply.letter, ply.word, horizon)
        return Verdict(ply, best, max(0, better - made))

    def _margin(self, board: Board, cell: Cell, letter: str, word: str, horizon: int) -> int:
        """The move's points, less what the other side then gains, with words of any tier."""
        if horizon == 1:
            return len(word)
        after = replace(self, used=(*self.used, word), words=Vocabulary.ALL)
        replies = after._analyse(board.with_letter(cell, letter), horizon - 1).moves
        gains = (reply.score if reply.margin is None else reply.margin for reply in replies)
        return len(word) - next(gains, 0)

    def _analyse(self, board: Board, depth: int | None, think: float | None = None) -> Analysis:
        return analyse(
            board,
            self.rules.dictionary,
            used=self.used,
            suspects=self.suspects,
            words=self.words,
            diagonal=self.rules.diagonal,
            depth=depth,
            think=think,
            top=1,
        )


def _verdict_json(verdict: Verdict) -> Json:
    ply = verdict.ply
    record: Json = {
        "word": ply.word,
        "letter": ply.letter,
        "cell": ply.cell and list(ply.cell),
        "player": ply.player,
        "best": verdict.best and move_json(verdict.best),
        "loss": verdict.loss,
    }
    if ply.word is None:
        record["candidates"] = list(ply.candidates)
    if ply.deduced:
        record["deduced"] = True
    return record
