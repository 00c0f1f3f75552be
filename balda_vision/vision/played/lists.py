"""Tell the lists of played words from other text, by layout and by the rules of the game.

A word wrongly taken as played loses the player a move, while a missed one is only marked "maybe
played". So a word counts only in company: the word being composed, a button and a name stand alone.
"""

import re

from balda_vision.vision.played.entries import ON_BOARD, Entry, Match, Matcher
from balda_vision.vision.played.scan import Scan, ScannedLine
from solver.board import Board
from solver.lexicon.dictionary import Dictionary

Column = list[Entry]  # from the top down

_ADVICE = re.compile(r"ПОДСКАЗ|ВОЗМОЖН|ВАРИАНТ|ЛУЧШ|СОВЕТ[:Ы]|РЕКОМЕНД|ДОСТУПН|ПРЕДЛ[АО]")


def played_words(
    scan: Scan, board: Board, dictionary: Dictionary, diagonal: bool = False
) -> tuple[str, ...]:
    """The words that the scanned picture lists as played on `board`, in reading order."""
    if not scan:
        return ()
    matcher = Matcher(board, dictionary, diagonal)
    entries = [entry for line in scan for entry in matcher.entries(line)]
    columns = [
        column
        for column in _columns([entry for entry in entries if entry.match is not Match.NONE])
        if not _is_advice(column, scan, matcher.letters_added)
    ]
    exact = [entry for column in columns for entry in column if entry.match is Match.EXACT]
    lists = [column for column in columns if _is_list(column, exact, matcher.start)]
    taken = [entry for column in lists for entry in column if _belongs(entry, column)]
    if not taken and matcher.letters_added <= 2:
        taken = [entry for entry in exact if _is_first_move(entry, matcher.start)]
    words = _one_for_each_letter(taken, matcher)
    return tuple(dict.fromkeys(e.word for e in entries if e in taken and e.word in words))


def _columns(entries: list[Entry]) -> list[Column]:
    """Gather the entries that follow one another, down a column or along a row."""
    columns: list[Column] = []
    for entry in entries:
        joined = [column for column in columns if any(_are_neighbours(e, entry) for e in column)]
        members = {entry}.union(*joined)
        columns = [column for column in columns if column not in joined]
        columns.append([each for each in entries if each in members])
    return columns


def _are_neighbours(first: Entry, second: Entry) -> bool:
    a, b = first.line.phrase, second.line.phrase
    return a is b or a.adjoins(b, rows=2)  # the entry between them may be unread


def _is_advice(column: Column, scan: Scan, letters_added: int) -> bool:
    """Whether these are an app's suggestions: words that need a new letter, or too many words."""
    on_board = {entry.word for entry in column if entry.match is Match.EXACT}
    elsewhere = sum(entry.match is Match.ELSEWHERE for entry in column)
    return (
        elsewhere >= max(2, len(on_board) / 2)
        or len(on_board) > letters_added + 2
        or any(_ADVICE.search(line.text) and _heads(line, column[0].line) for line in scan)
    )


def _heads(heading: ScannedLine, line: ScannedLine) -> bool:
    a, b = heading.phrase.box, line.phrase.box
    just_above = 0 < b.middle - a.middle < 4 * line.phrase.size
    return heading is line or (just_above and a.left < b.right and b.left < a.right)


def _is_list(column: Column, exact: list[Entry], start: str | None) -> bool:
    """Whether it has two moves, or one that stands level with the other player's."""
    moves = [entry for entry in column if entry.match in ON_BOARD and entry.word != start]
    if len({entry.word for entry in moves}) > 1:
        return any(entry.match is Match.EXACT for entry in moves)
    return any(
        entry.line.phrase.is_beside(other.line.phrase) and other.word not in (entry.word, start)
        for entry in moves
        if entry.match is not Match.LOOSE and (entry.is_numbered or not entry.line.prominent)
        for other in exact
    )


def _belongs(entry: Entry, column: Column) -> bool:
    """Whether an entry of a list is a move. At its top and bottom stand headings and buttons."""
    place = column.index(entry)
    above, below = (
        any(other.match in ON_BOARD for other in part)
        for part in (column[:place], column[place + 1 :])
    )
    match entry.match:
        case Match.LOOSE:
            return above or entry.is_numbered
        case Match.INTERFACE:
            return above and (below or entry.is_numbered)
        case _:
            return entry.match in ON_BOARD


def _is_first_move(entry: Entry, start: str | None) -> bool:
    """Whether a word with no company is the only entry of a list so far."""
    scored = entry.is_numbered or entry.line.has_figure
    return scored and not entry.line.prominent and entry.word != start


def _one_for_each_letter(entries: list[Entry], matcher: Matcher) -> set[str | None]:
    """The start word, and the surest of the others: each move adds a letter to the board."""
    surest_first = sorted(entries, key=lambda entry: (entry.match.value, -entry.line.confidence))
    moves = dict.fromkeys(entry.word for entry in surest_first if entry.word != matcher.start)
    return {matcher.start, *list(moves)[: max(matcher.letters_added, 0)]}
