"""Tell the lists of played words from other text, by layout and by the rules of the game.

A word wrongly taken as played loses the player a move, while a missed one is only marked "maybe
played". So a word counts only in company: the word being composed, a button and a name stand alone.
"""

import re
from collections.abc import Collection, Mapping
from contextlib import suppress
from itertools import accumulate, pairwise

from balda_vision.errors import ToolError
from balda_vision.vision.played.entries import (
    ON_BOARD,
    SHORT,
    Entry,
    Match,
    Matcher,
    is_clear,
    label_of,
)
from balda_vision.vision.played.phrases import Phrase
from balda_vision.vision.played.scan import Scan, ScannedLine, read_again
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary

Column = list[Entry]  # in reading order

_ADVICE = re.compile(r"ПОДСКАЗ|ВОЗМОЖН|ВАРИАНТ|ЛУЧШ|СОВЕТ[:Ы]|РЕКОМЕНД|ДОСТУПН|ПРЕДЛ[АО]")
_PLAYER = re.compile(r"\b(ИГРОК|ВЫ|БОТ|КОМПЬЮТЕР|СОПЕРНИК|СЛОВА)\b")
_COMPOSED = re.compile(r"СЛОВО\s*:")  # the label of the word that is being put together
_NEXT_LINE = 4  # letter heights from one line of a list, or from its heading, to the next
_MOST_MISREAD = 0.3  # of the words taken from a printed list
_GUTTER = 1.5  # times the widest space between two words of one list
_OPENING_MOVES = 2  # until each player has moved, a list may have a single word


def played_lists(
    scan: Scan,
    board: Board,
    dictionary: Dictionary,
    diagonal: bool = False,
    doubtful: Collection[Cell] = (),
) -> tuple[tuple[str, ...], ...]:
    """The words that the scanned picture lists as played on `board`.

    They come by the column or label that they stand under, in the order shown, each word once.
    A `doubtful` cell may hold whatever letter a word needs. If the lists lack just a few words,
    their garbled lines are read once more.
    """
    if not scan:
        return ()
    matcher = Matcher(board, dictionary, diagonal, doubtful)
    columns, kept = _find(scan, matcher)
    missing = matcher.letters_added - sum(entry.word != matcher.start for entry in kept)
    if kept and 0 < missing <= 1 + _MOST_MISREAD * len(kept):  # Not a scrawl, nor scrolled.
        with suppress(ToolError):
            scan = _reread(scan, kept, matcher)
            columns, kept = _find(scan, matcher)
    parts = (part for column in columns for part in _parts([e for e in column if e in kept]))
    words = {entry.word for entry in kept}
    labels = {line.phrase: text for line in scan if (text := label_of(line)) and text not in words}
    groups = [group for part in parts for group in _by_label(part, labels)]
    groups.sort(key=lambda group: group[0].line.phrase.box.left > _middle(kept))
    return tuple(tuple(entry.word for entry in group) for group in groups)


def _find(scan: Scan, matcher: Matcher) -> tuple[list[Column], list[Entry]]:
    """The columns that may be lists, and the entries of them that are taken as played."""
    lines = [line for line in scan if not _COMPOSED.search(line.text)]
    entries = [entry for line in lines for entry in matcher.entries(line)]
    columns = [
        column
        for column in _columns([entry for entry in entries if entry.match is not Match.NONE])
        if not _is_advice(column, scan, matcher.letters_added)
    ]
    return columns, _one_for_each_letter(_moves(columns, scan, matcher), matcher)


def _reread(scan: Scan, kept: list[Entry], matcher: Matcher) -> Scan:
    """The scan with a better reading of the few lines of its lists that made no sense."""

    def found(line: ScannedLine) -> int:
        return sum(entry.match is Match.EXACT for entry in matcher.entries(line))

    def is_garbled(line: ScannedLine) -> bool:
        matches = [entry.match for entry in matcher.entries(line)]
        is_listed = any(e.line is line or e.line.phrase.adjoins(line.phrase) for e in kept)
        return is_listed and not is_clear(line) and (not matches or Match.NONE in matches)

    garbled = [line for line in scan if is_garbled(line)]
    readings = dict(zip(garbled, read_again(garbled), strict=True))
    return tuple(max((line, *readings.get(line, ())), key=found) for line in scan)


def _moves(columns: list[Column], scan: Scan, matcher: Matcher) -> list[Entry]:
    """The entries of these columns that are moves."""
    placed = [entry for column in columns for entry in column]
    lists = [column for column in columns if _is_list(column, placed, matcher.start)]
    taken = [entry for column in lists for entry in column if _belongs(entry, column)]
    taken = [entry for entry in taken if not _is_scrap(entry, scan)]
    if not taken and matcher.letters_added <= _OPENING_MOVES:
        taken = [entry for entry in placed if _is_first_move(entry, scan, matcher.start)]
    # What may be a button counts if just that is wanting to explain every letter.
    whole = taken + [e for column in lists for e in column if e.match is Match.INTERFACE]
    is_exact = len({entry.word for entry in whole} - {matcher.start}) == matcher.letters_added
    return whole if is_exact else taken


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
    just_above = 0 < b.middle - a.middle < _NEXT_LINE * line.phrase.size
    return heading is line or (just_above and a.gap_to(b) < 0)


def _is_list(column: Column, placed: list[Entry], start: str | None) -> bool:
    """Whether it has two moves, or one that stands level with the other player's."""
    likely = (Match.EXACT, Match.CLOSE, Match.INTERFACE)
    moves = [e for e in column if e.match is not Match.ELSEWHERE and e.word != start]
    if len({entry.word for entry in moves if entry.match in ON_BOARD}) > 1:
        return any(entry.match is Match.EXACT for entry in moves)
    return any(
        (entry.line is other.line or entry.line.phrase.is_beside(other.line.phrase))
        and other.word not in (entry.word, start)
        and Match.EXACT in (entry.match, other.match)
        for entry in moves
        if entry.match in likely and (entry.is_numbered or not entry.line.prominent)
        for other in placed
        if other.match in likely
    )


def _belongs(entry: Entry, column: Column) -> bool:
    """Whether an entry of a list is a move. At its top and bottom stand headings and buttons."""
    place = column.index(entry)
    above, below = (
        any(other.match in ON_BOARD for other in part)
        for part in (column[:place], column[place + 1 :])
    )
    in_series = any(other.line is entry.line and other.match in ON_BOARD for other in column)
    match entry.match:
        case Match.LOOSE:
            return above or entry.is_numbered or sum(e.line is entry.line for e in column) > 1
        case Match.INTERFACE:
            return in_series or (above and (below or entry.is_numbered))
        case _:
            return entry.match in ON_BOARD


def _is_scrap(entry: Entry, scan: Scan) -> bool:
    """Whether it is short, no word of ours, and has text beside it: a piece of a broken word."""
    if entry.match is not Match.LOOSE or len(entry.word) > SHORT:
        return False
    here = entry.line.phrase
    row = (line.text for line in scan if here.is_beside(line.phrase) and here.adjoins(line.phrase))
    return len(re.findall("[А-ЯЁ]+", " ".join((entry.line.text, *row)))) > 1


def _is_first_move(entry: Entry, scan: Scan, start: str | None) -> bool:
    """Whether a word with no company is a list's only entry: with its score, or under a player."""
    if entry.match is not Match.EXACT or entry.word == start or entry.line.prominent:
        return False
    headings = (line for line in scan if _PLAYER.search(line.text))
    return entry.is_numbered or any(_heads(heading, entry.line) for heading in headings)


def _one_for_each_letter(entries: list[Entry], matcher: Matcher) -> list[Entry]:
    """The start word, and the surest of the others: each move adds a letter to the board."""
    surest: dict[str | None, Entry] = {}
    for entry in sorted(entries, key=lambda entry: (entry.match.value, -entry.line.confidence)):
        surest.setdefault(entry.word, entry)
    start = [surest.pop(matcher.start)] if matcher.start in surest else []
    return start + list(surest.values())[: max(matcher.letters_added, 0)]


def _parts(column: Column) -> list[Column]:
    """The two sides of a gutter that runs through close columns; else the column whole."""
    phrases = sorted({entry.line.phrase for entry in column}, key=lambda phrase: phrase.box.left)
    edges = accumulate((phrase.box.right for phrase in phrases), max)
    gaps = [
        (phrase.box.left - edge, edge) for phrase, edge in zip(phrases[1:], edges, strict=False)
    ]
    gutter, edge = max(gaps, default=(0, 0))
    sides = [[e for e in column if (e.line.phrase.box.right <= edge) == left] for left in (1, 0)]
    spaces = (
        a.box.gap_to(b.box)
        for side in sides
        for a, b in pairwise(entry.line.phrase for entry in side)
        if a.is_beside(b)
    )
    return sides if gutter > _GUTTER * max(spaces, default=0) else [column]


def _by_label(column: Column, labels: Mapping[Phrase, str]) -> list[Column]:
    """The entries of a column, parted by the last label before each: above, or to its left."""
    groups: dict[str | None, Column] = {}
    label, floor = None, 0
    for entry in column:
        here = entry.line.phrase
        for phrase, text in labels.items():
            box = phrase.box
            is_before = (
                box.left < here.box.left if phrase.is_beside(here) else box.top < here.box.top
            )
            if phrase is here or (box.middle > floor and is_before and phrase.adjoins(here)):
                label = text
        groups.setdefault(label, []).append(entry)
        floor = here.box.bottom
    return list(groups.values())


def _middle(entries: list[Entry]) -> float:
    """Halfway across the lists."""
    boxes = [entry.line.phrase.box for entry in entries]
    return (min(box.left for box in boxes) + max(box.right for box in boxes)) / 2
