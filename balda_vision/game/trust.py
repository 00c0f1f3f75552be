"""Settles conflicts between the app and the user, in the app's favour.

A user's slip shows as evidence that no history fits, or that one fits only with a pass that nobody
reported. Then the user's remarks are left out, a kind at a time, for as long as that helps.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import islice

from balda_vision.game.evidence import Evidence, Timing, evidence_of
from balda_vision.game.histories import Deduction, Misfit
from balda_vision.game.plies import plies_of
from balda_vision.game.record import Record
from solver.board import Cell
from solver.lexicon.dictionary import Dictionary

_FLAWLESS = Misfit(), False


def deduce(record: Record) -> Deduction:
    """The deduction that fits best. Of equals, it is the one that believes the user most."""
    done: list[Deduction] = []

    def deduction_of(evidence: Evidence) -> Deduction:
        if not any(each.evidence == evidence for each in done):
            done.append(Deduction(evidence, record.rules))
        return next(each for each in done if each.evidence == evidence)

    def flaws(deduction: Deduction) -> tuple[Misfit, bool]:
        return deduction.misfit, _asks_out_of_turn(deduction, record)

    best = deduction_of(evidence_of(record))
    if flaws(best) != _FLAWLESS:
        for evidence in _with_less_trust(record, deduction_of):
            best = min(best, deduction_of(evidence), key=flaws)
            if flaws(best) == _FLAWLESS:
                break
    if best.misfit[:2] != Misfit()[:2]:
        # A letter that was typed and taken back between two pictures has put the order wrong.
        unordered = _app_only(evidence_of(record, Timing.NOBODY), record)
        best = min(best, deduction_of(unordered), key=lambda each: each.misfit[:2])
    return best


def _asks_out_of_turn(deduction: Deduction, record: Record) -> bool:
    """Whether the user's passes would have them ask for a hint on the opponent's turn.

    A pass that was a slip may still fit the app's lists, with two moves the other way round.
    """
    evidence, slot = deduction.evidence, record.asked_at
    if slot is None or slot > len(deduction.cells) or evidence.passes.get(slot):
        return False
    is_checked = bool(evidence.sides or evidence.scores) and any(evidence.passes.values())
    movers = ((each.seats[slot], each.me) for each in deduction.histories if each.seats)
    return is_checked and all(me is not None and mover != me for mover, me in movers)


def _with_less_trust(
    record: Record, deduction_of: Callable[[Evidence], Deduction]
) -> Iterator[Evidence]:
    pictured = evidence_of(record, Timing.PICTURES)
    app = deduction_of(_app_only(pictured, record))
    for evidence in (evidence_of(record), pictured):
        possible = _as_far_as_possible(evidence, app, record.rules.dictionary)
        yield possible
        yield (possible := replace(possible, credits=app.evidence.credits))
        yield possible.without_inner_passes()
    yield app.evidence
    yield app.evidence.without_inner_passes()


def _app_only(evidence: Evidence, record: Record) -> Evidence:
    """The evidence without the user's words and credits, except where nothing else can tell."""
    named = evidence.named.items()
    return replace(
        evidence,
        marked={},
        named={cell: word for cell, word in named if not record.letters.is_pictured(cell)},
        credits={} if evidence.anchor else dict(islice(evidence.credits.items(), 1)),
    )


def _as_far_as_possible(evidence: Evidence, app: Deduction, dictionary: Dictionary) -> Evidence:
    """The evidence with only those of the user's words and credits that the app's allows."""
    options = {option for each in app.histories for option in each.options}
    plies = plies_of(app, dictionary)

    def may_be(word: str, cell: Cell | None = None) -> bool:
        """A word that we lack is no option, but it may stand in for one of its length."""
        words = (other for place, other in options if cell in (None, place))
        return any(
            other in (word, None) or (other not in app.known and len(other or "") == len(word))
            for other in words
        )

    def may_be_credited(move: Cell | str, mine: bool) -> bool:
        return all(ply.mine in (None, mine) for ply in plies if move in (ply.cell, ply.word))

    return replace(
        evidence,
        marked={word: group for word, group in evidence.marked.items() if may_be(word)},
        named={cell: word for cell, word in evidence.named.items() if may_be(word, cell)},
        credits={m: mine for m, mine in evidence.credits.items() if may_be_credited(m, mine)},
    )
