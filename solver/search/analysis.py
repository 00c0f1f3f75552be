"""The solver's entry point: from a board to its best moves."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from solver.board import Board, Cell
from solver.errors import InputError
from solver.kernel.search import Search
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.move import Analysis
from solver.search.lookahead import Ranking, RankingTask, look_ahead
from solver.search.plan import EVERY_MOVE, Limit, Plan, choose_plan
from solver.search.ranking import Evaluation, ForecastRanker, MinimaxRanker
from solver.search.risk import estimate_risk
from solver.search.root import Candidate, Root

RANKED_WORDS = 10
"""How many words get a margin. It is fixed, so that `top` cannot change the headline."""

_BOLDER_MOVES = 2
_BOLDER_SHORTLIST = 6
_SHORTLIST = 14
_SIDE_SHORTLIST = 3
_FORECAST_CACHE_BITS = 12
_PERFT_CACHE_BITS = 8


class SearchInterrupted(KeyboardInterrupt):
    """Ctrl-C during the look-ahead. `analysis` is the answer as far as the search had come."""

    def __init__(self, analysis: Analysis) -> None:
        super().__init__()
        self.analysis = analysis


def analyse(
    board: Board,
    dictionary: Dictionary,
    *,
    used: Collection[str] = (),
    suspects: Collection[str] | None = None,
    words: Vocabulary = Vocabulary.STANDARD,
    diagonal: bool = False,
    depth: int | None = None,
    think: float | None = None,
    top: int = 10,
    avoid: Collection[Cell] = (),
) -> Analysis:
    """The best moves on `board`. The same arguments give the same answer, unless `think` is one.

    Args:
        used: The played words in capitals, with Ё as seen. The start word may be left out.
        suspects: When given, those of these words that lie on the board are the maybe-played.
        words: How rare a word we may play. The opponent may play any that the app may know.
        diagonal: Whether paths may step diagonally.
        depth: How many single moves to look ahead; 1 is simply the longest word.
        think: How many seconds to look for. With neither, a fixed amount of work is done.
        top: How many different words to list; 0 lists every place of every word.
        avoid: Doubtful cells. `Analysis.safe` keeps off them, and between equals so do the rest.
    """
    root = Root.of(board, dictionary, words.rarest, diagonal, used, suspects, avoid)
    if depth != 1 and words is not Vocabulary.ALL:
        root = replace(root, risk=estimate_risk(root.dictionary, set(root.played) - {root.start}))
    if not root.candidates:
        wider = replace(root, offered=Tier.RARE)
        return Analysis(
            (), root.played, rarer=next(map(wider.move, wider.candidates), None), yo=root.yo
        )
    plan, ranking = choose_plan(root.risk, board.empty_count, diagonal, depth, think), None
    try:
        for finished in _search(root, plan):
            ranking = finished
    except KeyboardInterrupt:
        raise SearchInterrupted(_analysis(root, ranking, top)) from None
    return _analysis(root, ranking, top)


def _search(root: Root, plan: Plan) -> Iterator[Ranking]:
    """The ranking after each pass of `plan` that is finished."""
    tasks = _tasks(root)
    expected: Mapping[Candidate, Evaluation] = {}
    if plan.forecast:
        forecast = root.forecast(_FORECAST_CACHE_BITS)
        meter = forecast.line.meter
        for ranking in look_ahead(
            lambda each, _: ForecastRanker(forecast, each), meter, tasks, plan.forecast
        ):
            expected = ranking.evaluations
            yield ranking
    if plan.minimax:
        line = root.variation(plan.table_bits, plan.least_reply_chance)
        ranker = partial(MinimaxRanker, Search(line, plan.table_bits), expected, plan.counts_costs)
        yield from look_ahead(ranker, line.meter, tasks, plan.minimax)


def perft(
    board: Board,
    depth: int,
    dictionary: Dictionary,
    *,
    used: Collection[str] = (),
    words: Vocabulary = Vocabulary.STANDARD,
    diagonal: bool = False,
) -> int:
    """The number of sequences of `depth` moves, with no word twice and none of those `used`."""
    if depth < 0:
        raise InputError("The depth cannot be negative, but it is {depth}.", depth=depth)
    if depth == 0:
        return 1
    if depth > board.empty_count:
        return 0
    root = Root.of(board, dictionary, words.rarest, diagonal, used, suspects=())
    variation = root.variation(_PERFT_CACHE_BITS)
    variation.meter.checkpoint = Limit()
    return variation.perft(variation.root, depth)


def _tasks(root: Root) -> dict[str, RankingTask]:
    """What each pass must find. The root has at least one candidate."""
    sure = _surest(root.candidates)
    longest = [candidate for candidate in sure if candidate.length == sure[0].length]
    return {
        "table": RankingTask(root.candidates, RANKED_WORDS, _SHORTLIST),
        "headline": RankingTask(sure, 1, RANKED_WORDS),
        "longest": RankingTask(longest, 1, _SIDE_SHORTLIST),
        "safe": RankingTask(
            _surest([each for each in root.candidates if not each.is_unsafe]), 1, _SIDE_SHORTLIST
        ),
        "bolder": RankingTask(root.bolder_candidates, _BOLDER_MOVES + 1, _BOLDER_SHORTLIST),
    }


def _longest_first(root: Root, top: int) -> Analysis:
    """The analysis without a look-ahead, where there is at least one candidate."""
    headline = _surest(root.candidates)[0]
    best = next(each for each in root.candidates if each.e_for_yo <= headline.e_for_yo)
    safe = _surest([each for each in root.candidates if not each.is_unsafe])
    return Analysis(
        moves=tuple(map(root.move, _listed(root, [headline], top))),
        used=root.played,
        yo=root.yo,
        if_unplayed=root.move(best) if best.length > headline.length else None,
        safe=root.move(safe[0]) if safe else None,
    )


def _analysis(root: Root, ranking: Ranking | None, top: int) -> Analysis:
    """The analysis by the last ranking of the look-ahead, if there was one."""
    if ranking is None:
        return _longest_first(root, top)
    winners = ranking.winners
    table, (headline,), (longest,) = winners["table"], winners["headline"], winners["longest"]
    bolder = _bolder(winners["bolder"], headline)
    safe = [_same_word_if_equal(each, headline, ranking) for each in winners["safe"]]
    ranked = {
        each.candidate: replace(
            root.move(each.candidate),
            margin=each.margin,
            reply=None if each.reply is None else root.word(each.reply),
        )
        for each in (headline, longest, *table, *safe, *bolder)
    }
    leaders = {each.candidate: ranked[each.candidate] for each in (headline, *table)}
    listed = _listed(root, list(leaders), top)
    risky = (
        each
        for each in table
        if each.rank < headline.rank and each.candidate.maybe_played and not each.candidate.e_for_yo
    )
    depth, width = ranking.finished.depth, ranking.finished.width
    return Analysis(
        moves=tuple(leaders.get(candidate) or root.move(candidate) for candidate in listed),
        used=root.played,
        yo=root.yo,
        depth=min(depth, root.board.empty_count),
        exact=width == EVERY_MOVE and depth == root.board.empty_count,
        if_unplayed=next((ranked[each.candidate] for each in risky), None),
        safe=next((ranked[each.candidate] for each in safe), None),
        longest=ranked[longest.candidate]
        if longest.candidate.length > headline.candidate.length
        else None,
        bolder=tuple(ranked[each.candidate] for each in bolder),
    )


def _bolder(tries: Sequence[Evaluation], headline: Evaluation) -> list[Evaluation]:
    """The tries that beat the headline even after their refusal cost."""
    return [
        each
        for each in tries
        if each.raw_margin - each.candidate.refusal_cost > headline.raw_margin
        and each.candidate.word != headline.candidate.word
    ][:_BOLDER_MOVES]


def _same_word_if_equal(safe: Evaluation, headline: Evaluation, ranking: Ranking) -> Evaluation:
    """The headline's word in a safe cell if it ranks as well as the best `safe` move, or that."""
    same = (
        each
        for each in ranking.evaluations.values()
        if (each.candidate.word, each.rank) == (headline.candidate.word, safe.rank)
        and each.candidate in ranking.tasks["safe"].candidates
    )
    return min(same, default=safe)


def _surest(candidates: Sequence[Candidate]) -> Sequence[Candidate]:
    """The candidates that are legal in any app and surely unplayed, as far as there are any."""
    legal = [each for each in candidates if not each.e_for_yo] or candidates
    return [each for each in legal if not each.maybe_played] or legal


def _listed(root: Root, leaders: Sequence[Candidate], top: int) -> list[Candidate]:
    """`leaders` and then the rest: `top` different words, or for 0 every candidate."""
    candidates = chain(leaders, root.candidates)
    if not top:
        return list(dict.fromkeys(candidates))
    by_word: dict[int, Candidate] = {}
    for candidate in candidates:
        by_word.setdefault(candidate.word, candidate)
    return list(by_word.values())[:top]
