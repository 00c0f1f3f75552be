"""What can be told of a game: its position, its moves, its score and whose turn it is."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from balda_vision.game.evidence import evidence_of, yo_of
from balda_vision.game.histories import Deduction, Histories
from balda_vision.game.plies import Ply, agreed, plies_of
from balda_vision.game.record import Record
from balda_vision.game.rules import PASSES_TO_END, Rules, Score
from balda_vision.game.scores import Outcome, Sides, Tally, nearest_way_round, tally
from balda_vision.game.trust import deduce
from balda_vision.reading import Doubt, Reason
from solver.board import Board
from solver.lexicon.dictionary import Vocabulary
from solver.search.analysis import analyse


@dataclass(frozen=True)
class Summary:
    """All that follows from a game's events. None stands for what cannot be told.

    Attributes:
        plies: One for each added letter, in the order of play as far as that is known.
        used: The start word, and the words of the plies.
        barred: Words called played that explain no letter for certain. They are out all the same.
        suspects: The other words that may have been played.
        lacking: Those of `used` that are not in the dictionary.
        players: How many are playing. A game of three has no score and no turns here.
        me: Which player the user is.
        by_player: The points of whoever moved first, and of the other.
        by_user: The points of the user, and of the opponent.
        shown_score: The last two scores that the app showed, in reading order.
        complete: Every word is known, and whose it is, and they add up to the app's score.
        passes: How many there were in a row just now.
        stuck: No word of any tier can be played.
    """

    board: Board
    doubtful: tuple[Doubt, ...]
    start: str | None
    plies: tuple[Ply, ...]
    used: tuple[str, ...]
    barred: tuple[str, ...]
    suspects: frozenset[str]
    lacking: tuple[str, ...]
    players: int
    me: int | None
    my_turn: bool | None
    by_player: Tally
    by_user: Tally
    shown_score: Score | None
    complete: bool
    passes: int
    stuck: bool

    @property
    def over(self) -> bool:
        """Whether the game has ended. A move with a word that we lack may yet resume it."""
        return self.stuck or self.passes >= PASSES_TO_END

    @property
    def score(self) -> Score | None:
        return self.by_player.known

    @property
    def my_score(self) -> Score | None:
        return self.by_user.known

    @property
    def result(self) -> Outcome | None:
        """How the game ended for whoever moved first."""
        return self.by_player.outcome if self.over else None

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended for the user."""
        return self.by_user.outcome if self.over else None

    @property
    def winner(self) -> int | None:
        """The player who won. It is None for a draw too."""
        return {Outcome.WON: 0, Outcome.LOST: 1}.get(self.result or Outcome.DRAW)

    @property
    def latest(self) -> tuple[Ply, ...]:
        """The last move, with any others that may have come after it."""
        last = max((ply.slots[1] for ply in self.plies), default=0)
        return tuple(ply for ply in self.plies if ply.slots[1] == last)


def summarise(record: Record) -> Summary:
    """Deduce all that can be told of a game, in a bounded amount of work."""
    rules, deduction, said = record.rules, deduce(record), evidence_of(record)
    evidence, histories = deduction.evidence, deduction.histories
    is_of_two = record.words.players == 2
    me = agreed(each.me for each in histories) if evidence.start and is_of_two else None
    guessed = {d.cell for d in record.letters.doubtful if d.reason is Reason.COVERED}
    plies = []
    for ply in plies_of(deduction, rules.dictionary):
        credit = next((mine for m, mine in said.credits.items() if m in (ply.cell, ply.word)), None)
        if credit is not None and not _is_fixed_by_app(ply, deduction):
            ply = replace(ply, mine=credit, player=ply.player if me is None else me ^ (not credit))
        if ply.cell not in evidence.erased:
            ply = ply if is_of_two else replace(ply, player=None, mine=None)
            plies.append(replace(ply, cell=None, letter=None) if ply.cell in guessed else ply)
    players = [ply.player for ply in plies]
    sides = [None if ply.mine is None else int(not ply.mine) for ply in plies]
    by_player = _tally(plies, players, deduction, lambda _: 0)
    by_user = _tally(plies, sides, deduction, lambda each: each.me)
    sums = ((by_player, tally(plies, players)), (by_user, tally(plies, sides)))
    turns = (
        each.seats[-1] == each.me if each.seats and each.me is not None else None
        for each in histories
    )
    board = record.letters.board.spelled(yo_of(record))
    used = tuple(filter(None, (evidence.start_word, *(ply.word for ply in plies))))
    barred = tuple(sorted({*said.listed, *said.marked}.difference(used)))
    return Summary(
        board=board,
        doubtful=tuple(replace(doubt, read=board[doubt.cell]) for doubt in record.letters.doubtful),
        start=evidence.start_word,
        plies=tuple(plies),
        used=used,
        barred=barred,
        suspects=frozenset(word for ply in plies for word in ply.candidates) - {*used, *barred},
        lacking=tuple(word for word in used if word not in rules.dictionary),
        players=record.words.players,
        me=me,
        my_turn=agreed(turns) if is_of_two else None,
        by_player=by_player if is_of_two else Tally(),
        by_user=by_user if is_of_two else Tally(),
        shown_score=record.words.last_score,
        complete=any(
            ours.known == stated.known and not any(ours.may_be_more) for stated, ours in sums
        ),
        passes=record.turns.passes[record.letters.move_count],
        stuck=_is_stuck(board, (*used, *barred), rules),
    )


def _is_fixed_by_app(ply: Ply, deduction: Deduction) -> bool:
    """Whether the app's lists or score say who made the move, so that the user cannot."""
    evidence = deduction.evidence
    is_scored = ply.slots[1] < max(evidence.scores, default=0)
    return ply.mine is not None and (ply.word in evidence.sides or is_scored)


def _tally(
    plies: Sequence[Ply],
    sides: Sides,
    deduction: Deduction,
    first: Callable[[Histories], int | None],
) -> Tally:
    """The points of two sides, of which the `first` is that player in each history."""
    if not deduction.evidence.scores:
        return tally(plies, sides)
    count, shown = max(deduction.evidence.scores.items())

    def in_order(each: Histories) -> Score | None:
        if each.first_shown is None or first(each) is None:
            return None
        return shown if each.first_shown == first(each) else (shown[1], shown[0])

    ordered = agreed(map(in_order, deduction.histories))
    # Numbers that fit no history are taken for the score only if the app's words stand by them.
    if not ordered and (deduction.evidence.listed or not deduction.misfit.ignored_scores):
        ordered = nearest_way_round(plies, sides, shown, count)
    return tally(plies, sides, ordered, count)


def _is_stuck(board: Board, used: Sequence[str], rules: Rules) -> bool:
    return not analyse(
        board,
        rules.dictionary,
        used=used,
        suspects=(),
        words=Vocabulary.ALL,
        diagonal=rules.diagonal,
        depth=1,
        top=1,
    ).moves
