"""Goes through a game's moves: what was best each time, and what the move made gave away."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

from balda_vision.advice import SCHEMA, Json, move_json
from balda_vision.game.events import Played
from balda_vision.game.hints import hints_for
from balda_vision.game.log import Game
from balda_vision.game.origins import as_it_lies
from balda_vision.game.plies import Ply
from balda_vision.game.rules import AlreadyPlayedError, MoveError
from balda_vision.game.summary import Summary
from balda_vision.settings import DEFAULT_TOP, Settings
from solver.alphabet import EMPTY
from solver.lexicon.dictionary import Tier
from solver.move import Analysis, Move
from solver.rules import trace
from solver.search.analysis import analyse
from solver.search.weigh import weigh

COSTLIEST = 3


@dataclass(frozen=True)
class Line:
    """A move, the other side's best reply, and the margin that the move leads to."""

    move: Move
    reply: Move | None
    margin: int


@dataclass(frozen=True)
class Verdict:
    """A move that was made, and the best that was known at that time.

    `best` is None if the position cannot be told. `loss` is the difference of the two margins,
    and None if the word cannot be told either. `made` and `better` show where a loss comes from.
    """

    ply: Ply
    best: Move | None = None
    loss: int | None = None
    made: Line | None = None
    better: Line | None = None

    def to_json(self) -> Json:
        ply = self.ply
        record: Json = {
            "word": ply.word,
            "letter": ply.letter,
            "cell": ply.cell and list(ply.cell),
            "player": ply.player,
            "best": self.best and move_json(self.best),
            "loss": self.loss,
        }
        if ply.word is None:
            record["candidates"] = list(ply.candidates)
        if ply.deduced:
            record["deduced"] = True
        return record


@dataclass(frozen=True)
class Review:
    """A game with a verdict on each of its moves, in the order of play."""

    summary: Summary
    verdicts: tuple[Verdict, ...]

    @property
    def costliest(self) -> tuple[int, ...]:
        """The places of the moves that lost most, the worst first: the user's own, if known."""
        losses = {
            place: each.loss
            for place, each in enumerate(self.verdicts)
            if each.loss and (each.ply.mine or self.summary.me is None)
        }
        return tuple(sorted(losses, key=lambda place: -losses[place]))[:COSTLIEST]

    def to_json(self) -> Json:
        """The object that `review --json` prints."""
        summary = self.summary
        return {
            "schema": SCHEMA,
            "start": summary.start,
            "board": list(summary.board.rows),
            "score": summary.score and list(summary.score),
            "my_score": summary.my_score and list(summary.my_score),
            "shown_score": summary.shown_score and list(summary.shown_score),
            "complete": summary.complete,
            "players": summary.players,
            "me": summary.me,
            "winner": summary.winner,
            "finished": summary.over,
            "played": [verdict.to_json() for verdict in self.verdicts],
            "costliest": list(self.costliest),
        }


def review(
    game: Game,
    settings: Settings,
    progress: Callable[[Sequence[int]], Iterable[int]] = iter,
) -> Review:
    """Judge each move of `game`. `progress` is given the moves' places, as a progress bar is.

    A missed word is named once, and the user's misses come first. If both players overlook a word
    for long, the app probably lacks it, and the other mistakes should not drown in that one.
    """
    plies, verdicts, named = game.summary.plies, {}, set[str]()
    for place in progress(sorted(range(len(plies)), key=lambda place: not plies[place].mine)):
        verdict = verdicts[place] = _verdict(game, settings, place, named)
        if verdict.loss and verdict.best:
            named.add(verdict.best.word)
    return Review(game.summary, tuple(verdicts[place] for place in range(len(plies))))


def _verdict(game: Game, settings: Settings, place: int, named: Collection[str]) -> Verdict:
    ply = game.summary.plies[place]
    if ply.before is None:
        return Verdict(ply)
    position = Position(game, settings, place, set(named).difference(game.summary.used))
    hinted = [move for hint in hints_for(game, ply.before) for move in reversed(hint.tries)]
    offered = [
        *(m for m in position.hint.moves for h in hinted[:1] if _is(m, h)),
        *position.hint.moves,
    ]
    best = next((move for move in offered if move.word not in named), None)
    if not (offered and ply.word and ply.cell and ply.letter):
        return Verdict(ply, best)
    made = position.move(Played(ply.cell, ply.letter, ply.word))
    if (
        best is None
        or _is(made, offered[0])
        or _is(made, best)
        or any(_is(made, h) for h in hinted)
    ):
        return Verdict(ply, next((move for move in offered if _is(move, made)), made), 0)
    lines = position.lines(made, best)
    return Verdict(ply, best, max(0, lines[1].margin - lines[0].margin), *lines)


def _is(move: Move, other: Move | Played) -> bool:
    return (move.word, move.cell) == (other.word, other.cell)


class Position:
    """A game as it stood before the move at `place`, or as it stands now if that is None.

    No reply is expected to use an `overlooked` word.
    """

    def __init__(
        self, game: Game, settings: Settings, place: int | None, overlooked: Collection[str] = ()
    ) -> None:
        summary = game.summary
        earlier = summary.plies[:place]
        board = summary.board if place is None else summary.plies[place].before
        if board is None:
            raise MoveError("The position before that move is not known.")
        self._board, self._rules, self._settings = board, game.present.rules, settings
        self._used = tuple(filter(None, (summary.start, *(ply.word for ply in earlier))))
        self._used += summary.barred if place is None else ()
        self._overlooked = overlooked
        self._suspects = frozenset(word for ply in earlier for word in ply.candidates)

    @cached_property
    def hint(self) -> Analysis:
        return analyse(
            self._board,
            self._rules.dictionary,
            used=self._used,
            suspects=self._suspects,
            words=self._settings.words,
            diagonal=self._rules.diagonal,
            depth=self._settings.depth,
            think=self._settings.think,
            top=DEFAULT_TOP,
        )

    def move(self, played: Played) -> Move:
        """The move with its path, if it has one. Raises MoveError if the cell is not free."""
        cell, diagonal = played.cell, self._rules.diagonal
        if max(cell) >= self._board.size or self._board[cell] != EMPTY or played.letter == EMPTY:
            raise MoveError("A move puts a letter in an empty cell.", cell=cell)
        after = self._board.with_letter(cell, played.letter)
        word = as_it_lies(after, played.word or "", diagonal)
        tier = self._rules.dictionary.tier(word) or Tier.RARE
        return Move(
            word, played.letter, cell, trace(after, word, diagonal, cell) or (), len(word), tier
        )

    def check(self, move: Move) -> None:
        """Raises MoveError unless the move is legal here, and its word is in the dictionary."""
        if not move.path:
            raise MoveError("{word} does not run through the new letter.", word=move.word)
        if move.word in self._used:
            raise AlreadyPlayedError(move.word)
        if move.word not in self._rules.dictionary:
            raise MoveError("{word} is not in the dictionary.", word=move.word)

    def lines(self, *moves: Move) -> list[Line]:
        """Each move with its margin: its points, less what the other side then gains."""
        hint = self.hint
        weighed = weigh(
            self._board,
            self._rules.dictionary,
            moves,
            used=(*self._used, *self._overlooked),
            suspects=self._suspects,
            diagonal=self._rules.diagonal,
            depth=hint.depth if self._settings.depth or hint.exact else None,
        )
        return [Line(m, each.reply, each.margin) for m, each in zip(moves, weighed, strict=True)]


def line_json(line: Line | None) -> Json | None:
    if line is None:
        return None
    reply = line.reply and move_json(line.reply)
    return {"move": move_json(line.move), "reply": reply, "margin": line.margin}
