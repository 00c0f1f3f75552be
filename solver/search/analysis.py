"""The solver's front door: from a board to its best moves."""

from collections.abc import Collection, Iterable

from solver.board import Board, Cell
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary, Vocabulary
from solver.move import Analysis, Move
from solver.rules import all_known, played_words, words_on_board
from solver.search.effort import Effort
from solver.search.lookahead import Standings, look_ahead
from solver.search.turn import Turn
from solver.search.verdict import best_first, contests, longest_first

__all__ = ["Analysis", "Move", "SearchInterrupted", "analyse", "perft"]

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
        used: Folded words that have been played. The start word need not be among them.
        suspects: When given, only these words can be maybe-played.
        words: How rare a word either side may play.
        diagonal: Whether paths may step diagonally.
        depth: How many single moves to look ahead; 1 is simply the longest word.
        think: How many seconds to look for. With neither, a fixed amount of work is done.
        top: How many different words to list; 0 lists every place of every word.
        avoid: Cells that `Analysis.safe` keeps off, and that all paths keep off where they can.
    """
    played = played_words(board, dictionary, used)
    maybe_played: set[str] = set()
    if not all_known(board, dictionary, played):
        on_board = words_on_board(board, dictionary, diagonal)
        maybe_played = on_board if suspects is None else on_board.intersection(suspects)
    turn = Turn(board, dictionary, words, diagonal, played, maybe_played, avoid)
    if not turn.options:
        return Analysis((), played)
    return longest_first(turn, top) if depth == 1 else _search(turn, Effort(depth, think), top)


def _search(turn: Turn, effort: Effort, top: int) -> Analysis:
    history: list[Standings] = []

    def answer() -> Analysis:
        return best_first(turn, history[-1], top) if history else longest_first(turn, top)

    try:
        game = turn.new_game(effort.table_bits)
        passes = effort.passes(turn.board.empty_count, turn.diagonal)
        for standings in look_ahead(game, contests(turn), passes, effort.table_bits):
            history.append(standings)
    except KeyboardInterrupt:
        raise SearchInterrupted(answer()) from None
    return answer()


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
    turn = Turn(board, dictionary, words, diagonal, played_words(board, dictionary, used))
    game = turn.new_game(_PERFT_CACHE_BITS)
    return game.perft(game.root, depth)
