"""What the player wants to know of a turn, and the answers put together as an `Analysis`."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, islice

from solver.kernel.moves import placing_of
from solver.move import Analysis, Move
from solver.search.candidates import Option, each_word_once
from solver.search.effort import EVERY_MOVE
from solver.search.lookahead import Contest, Standings
from solver.search.turn import Turn

RANKED_WORDS = 10
"""How many words get a margin. It does not follow `top`, so that neither does the headline."""

_SHORTLIST = 14
_SIDE_SHORTLIST = 3


def contests(turn: Turn) -> dict[str, Contest]:
    """The questions to settle, for a turn that has at least one option."""
    sure = _surest(turn.options)
    longest = [option for option in sure if option.length == sure[0].length]
    return {
        "table": Contest(turn.options, RANKED_WORDS, _SHORTLIST),
        "headline": Contest(sure, 1, RANKED_WORDS),
        "longest": Contest(longest, 1, _SIDE_SHORTLIST),
        "safe": Contest(_surest(turn.safe_options), 1, _SIDE_SHORTLIST),
    }


def longest_first(turn: Turn, top: int) -> Analysis:
    """The analysis without a look-ahead, for a turn that has at least one option."""
    best, headline = turn.options[0], _surest(turn.options)[0]
    safe = _surest(turn.safe_options)
    return Analysis(
        moves=tuple(map(turn.move, _listed(turn, [headline], top))),
        used=turn.played,
        if_unplayed=turn.move(best) if best.length > headline.length else None,
        safe=turn.move(safe[0]) if safe else None,
        same_cell=_same_cell(turn, headline),
    )


def best_first(turn: Turn, standings: Standings, top: int) -> Analysis:
    """The analysis by the standings of the look-ahead."""
    winners = standings.winners
    table, (headline,), (longest,) = winners["table"], winners["headline"], winners["longest"]
    ranked = {
        line.option: replace(
            turn.move(line.option),
            margin=line.margin,
            reply=None if line.reply is None else turn.dictionary.word(line.reply),
        )
        for line in chain.from_iterable(winners.values())
    }
    leaders = {line.option: ranked[line.option] for line in (headline, *table)}
    listed = _listed(turn, list(leaders), top)
    depth, width = standings.reach
    return Analysis(
        moves=tuple(leaders.get(option) or turn.move(option) for option in listed),
        used=turn.played,
        depth=depth,
        exact=width == EVERY_MOVE and depth == turn.board.empty_count,
        if_unplayed=ranked[table[0].option] if table[0].margin > headline.margin else None,
        safe=next((ranked[line.option] for line in winners["safe"]), None),
        longest=ranked[longest.option] if longest.option.length > headline.option.length else None,
        same_cell=_same_cell(turn, headline.option),
    )


def _surest(options: Sequence[Option]) -> Sequence[Option]:
    """The surely unplayed options, or all if there are none."""
    return [option for option in options if not option.maybe_played] or options


def _listed(turn: Turn, leaders: Sequence[Option], top: int) -> list[Option]:
    """`leaders` and then the rest: `top` different words, or for 0 every option."""
    options = chain(leaders, turn.options)
    if not top:
        return list(dict.fromkeys(options))
    return list(islice(each_word_once(options), min(top, len(turn.options))))


def _same_cell(turn: Turn, headline: Option) -> tuple[Move, ...]:
    placing = placing_of(headline.packed)
    others = [o for o in turn.options if placing_of(o.packed) == placing and o != headline]
    return tuple(map(turn.move, sorted(others, key=lambda option: option.maybe_played)))
