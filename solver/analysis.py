"""The solver's front door: from a board to its best moves."""

from collections.abc import Collection, Iterable
from itertools import islice

from solver.board import Board, Cell
from solver.bridge import new_finder
from solver.dictionary import Dictionary, Vocabulary
from solver.move import Analysis, Move
from solver.options import Speller, each_word_once, list_options
from solver.rules import all_known, played_words, words_on_board

__all__ = ["Analysis", "Move", "analyse", "perft"]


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
    """The best moves on `board`."""
    played = played_words(board, dictionary, used)
    maybe: set[str] = set()
    if not all_known(board, dictionary, played):
        maybe = words_on_board(board, dictionary, diagonal)
        maybe = maybe if suspects is None else maybe.intersection(suspects)
    finder = new_finder(board, dictionary, diagonal, dictionary.playable(words, played))
    options = list_options(finder.all_moves().to_list(), dictionary, set(dictionary.numbers(maybe)))
    if not options:
        return Analysis((), played)
    speller = Speller(board, dictionary, diagonal)
    sure_first = sorted(options, key=lambda option: option.maybe_played)
    best = sure_first[0]
    order = [best, *(option for option in options if option != best)]
    shown = islice(each_word_once(order), top) if top else order
    moves = (speller.move(option, avoid) for option in sure_first)
    return Analysis(
        tuple(speller.move(option, avoid) for option in shown),
        played,
        if_unplayed=speller.move(options[0]) if options[0].length > best.length else None,
        safe=next((move for move in moves if not set(move.path) & set(avoid)), None),
    )


def perft(
    board: Board,
    depth: int,
    dictionary: Dictionary,
    *,
    used: Iterable[str] = (),
    words: Vocabulary = Vocabulary.STANDARD,
    diagonal: bool = False,
) -> int:
    """The number of sequences of `depth` moves, with no word twice."""
    if depth == 0:
        return 1
    now = analyse(board, dictionary, used=used, words=words, diagonal=diagonal, depth=1, top=0)
    return sum(
        perft(
            board.with_letter(move.cell, move.letter),
            depth - 1,
            dictionary,
            used=(*now.used, move.word),
            words=words,
            diagonal=diagonal,
        )
        for move in now.moves
    )
