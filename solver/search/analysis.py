"""The solver's front door: from a board to its best moves."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain

from solver.board import Board, Cell
from solver.errors import InputError
from solver.kernel.search import Search
from solver.lexicon.dictionary import Dictionary, Tier, Vocabulary
from solver.move import Analysis, Move
from solver.rules import all_known, played_words, start_word, words_on_board
from solver.search.caution import Caution, caution_for
from solver.search.choices import Choices, Option
from solver.search.effort import (
    ENDGAME_CELLS,
    EVERY_MOVE,
    NARROW_ENDGAME_CELLS,
    Effort,
    Limit,
    forecast_passes,
)
from solver.search.lookahead import RankingTask, Standings, look_ahead
from solver.search.ranking import ForecastRanker, MinimaxRanker, Valuation

__all__ = ["Analysis", "Move", "SearchInterrupted", "analyse", "perft"]

RANKED_WORDS = 10
"""How many words get a margin. It does not follow `top`, so that neither does the headline."""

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
    used: Iterable[str] = (),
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
        used: Words in capitals that have been played. The start word need not be among them.
        suspects: When given, those of these words that lie on the board are the maybe-played.
        words: How rare a word we may play. The opponent may play any that the app may know.
        diagonal: Whether paths may step diagonally.
        depth: How many single moves to look ahead; 1 is simply the longest word.
        think: How many seconds to look for. With neither, a fixed amount of work is done.
        top: How many different words to list; 0 lists every place of every word.
        avoid: Cells that `Analysis.safe` keeps off, and that all paths keep off where they can.
    """
    board = board.spelled(dictionary.yo)
    played = played_words(board, dictionary, used)
    maybe_played: set[str] = set()
    if suspects is not None or not all_known(board, dictionary, played):
        on_board = words_on_board(board, dictionary, diagonal)
        maybe_played = on_board if suspects is None else on_board.intersection(suspects)
    start = start_word(board, dictionary)
    caution = caution_for(dictionary, words, [word for word in played if word != start])
    if depth == 1:
        caution = Caution(words.rarest)
    choices = Choices(board, dictionary, caution, diagonal, played, maybe_played, avoid)
    if not choices.options:
        wider = replace(choices, caution=Caution(Tier.RARE))
        return Analysis((), played, rarer=next(map(wider.move, wider.options), None))
    if depth == 1:
        return _longest_first(choices, top)
    return _search(choices, Effort(depth, think), top)


def _search(choices: Choices, effort: Effort, top: int) -> Analysis:
    history: list[Standings] = []

    def answer() -> Analysis:
        return _best_first(choices, history[-1], top) if history else _longest_first(choices, top)

    try:
        for standings in _look_ahead(choices, effort):
            history.append(standings)
    except KeyboardInterrupt:
        raise SearchInterrupted(answer()) from None
    return answer()


def _look_ahead(choices: Choices, effort: Effort) -> Iterator[Standings]:
    """A forecast where the app's words are unsure; then best play, if asked for or within reach."""
    tasks, empty_count = _tasks(choices), choices.board.empty_count
    expected: Mapping[Option, Valuation] = {}
    if choices.caution.risks and not effort.depth:
        forecast = choices.new_forecast(_FORECAST_CACHE_BITS)
        for standings in look_ahead(
            lambda reach, _: ForecastRanker(forecast, reach),
            forecast.line.meter,
            tasks,
            forecast_passes(),
        ):
            expected = standings.valuations
            yield standings
        endgame = NARROW_ENDGAME_CELLS if choices.caution.is_narrow else ENDGAME_CELLS
        if empty_count > endgame and not effort.think:
            return
    game = choices.likely_game(effort.table_bits, any_reply=bool(effort.depth))
    handicaps = choices.caution.is_narrow or not effort.depth
    ranker = partial(MinimaxRanker, Search(game, effort.table_bits), expected, handicaps)
    yield from look_ahead(ranker, game.meter, tasks, effort.passes(empty_count, choices.diagonal))


def perft(
    board: Board,
    depth: int,
    dictionary: Dictionary,
    *,
    used: Iterable[str] = (),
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
    played = played_words(board, dictionary, used)
    choices = Choices(board, dictionary, Caution(words.rarest), diagonal, played)
    variation = choices.likely_game(_PERFT_CACHE_BITS)
    variation.meter.checkpoint = Limit()
    return variation.perft(variation.root, depth)


def _tasks(choices: Choices) -> dict[str, RankingTask]:
    """The questions to settle, where there is at least one option."""
    sure = _unplayed(choices.options)
    longest = [option for option in sure if option.length == sure[0].length]
    return {
        "table": RankingTask(choices.options, RANKED_WORDS, _SHORTLIST),
        "headline": RankingTask(sure, 1, RANKED_WORDS),
        "longest": RankingTask(longest, 1, _SIDE_SHORTLIST),
        "safe": RankingTask(_unplayed(choices.safe_options), 1, _SIDE_SHORTLIST),
        "bolder": RankingTask(choices.bold_options, _BOLDER_MOVES + 1, _BOLDER_SHORTLIST),
    }


def _longest_first(choices: Choices, top: int) -> Analysis:
    """The analysis without a look-ahead, where there is at least one option."""
    best, headline = choices.options[0], _unplayed(choices.options)[0]
    safe = _unplayed(choices.safe_options)
    return Analysis(
        moves=tuple(map(choices.move, _listed(choices, [headline], top))),
        used=choices.played,
        if_unplayed=choices.move(best) if best.length > headline.length else None,
        safe=choices.move(safe[0]) if safe else None,
    )


def _best_first(choices: Choices, standings: Standings, top: int) -> Analysis:
    """The analysis by the standings of the look-ahead."""
    winners = standings.winners
    table, (headline,), (longest,) = winners["table"], winners["headline"], winners["longest"]
    bolder = _bolder(winners["bolder"], headline)
    ranked = {
        each.option: replace(
            choices.move(each.option),
            margin=each.margin,
            reply=None if each.reply is None else choices.dictionary.word(each.reply),
        )
        for each in (headline, longest, *table, *winners["safe"], *bolder)
    }
    leaders = {each.option: ranked[each.option] for each in (headline, *table)}
    listed = _listed(choices, list(leaders), top)
    risky = (each for each in table if each.option.maybe_played and each.loss < headline.loss)
    depth, width = standings.reach
    return Analysis(
        moves=tuple(leaders.get(option) or choices.move(option) for option in listed),
        used=choices.played,
        depth=min(depth, choices.board.empty_count),
        exact=width == EVERY_MOVE and depth == choices.board.empty_count,
        if_unplayed=next((ranked[each.option] for each in risky), None),
        safe=next((ranked[each.option] for each in winners["safe"]), None),
        longest=ranked[longest.option] if longest.option.length > headline.option.length else None,
        bolder=tuple(ranked[each.option] for each in bolder),
    )


def _bolder(tries: Sequence[Valuation], headline: Valuation) -> list[Valuation]:
    """The tries that gain on the headline even after their toll. A small gain shows as a point."""
    return [
        each._replace(margin=max(each.margin, headline.margin + 1))
        for each in tries
        if each.gain - each.option.toll > headline.gain and each.option.word != headline.option.word
    ][:_BOLDER_MOVES]


def _unplayed(options: Sequence[Option]) -> Sequence[Option]:
    """The options that are surely unplayed, or all of them if none is."""
    return [option for option in options if not option.maybe_played] or options


def _listed(choices: Choices, leaders: Sequence[Option], top: int) -> list[Option]:
    """`leaders` and then the rest: `top` different words, or for 0 every option."""
    options = chain(leaders, choices.options)
    if not top:
        return list(dict.fromkeys(options))
    by_word: dict[int, Option] = {}
    for option in options:
        by_word.setdefault(option.word, option)
    return list(by_word.values())[:top]
