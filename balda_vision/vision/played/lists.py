"""Tells the lists of played words from other text, by layout and by the rules of the game.

A word wrongly taken as played costs the player a move, while a missed one is only marked "maybe
played". So a word counts only among others: a button, or the word being composed, stands alone.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate, pairwise

from balda_vision.errors import ToolError
from balda_vision.vision.played.entries import (
    ON_BOARD,
    PLAYERS,
    SHORT,
    Entry,
    Match,
    Matcher,
    label_of,
)
from balda_vision.vision.played.log import with_names
from balda_vision.vision.played.phrases import Phrase, chains
from balda_vision.vision.played.scan import ScannedLine, read_again

Lines = Sequence[ScannedLine]
Column = list[Entry]  # in reading order

_ADVICE = re.compile(r"ПОДСКАЗ|ВОЗМОЖН|ВАРИАНТ|ЛУЧШ|СОВЕТ[:Ы]|РЕКОМЕНД|ДОСТУПН|ПРЕДЛ[АО]")
_PLAYER = re.compile(rf"\b({'|'.join(PLAYERS)}|СЛОВА)\b")
_COMPOSED = re.compile(r"СЛОВО\s*:")  # the label of the word that is being put together
_NEXT_LINE = 4  # letter heights from one line of a list, or from its heading, to the next
_MOST_GARBLED = 0.3  # of a printed list's lines: more are handwriting, and not worth a second try
_REREAD_BELOW = 85  # Tesseract's confidence, under which a garbled line is read again
_GUTTER = 1.5  # times the widest space between two words of one list
_OPENING_MOVES = 2  # until each player has moved, a list may have a single word


def played_lists(lines: Lines, matcher: Matcher) -> list[Column]:
    """The played words among these lines, each once and in the order shown.

    They are grouped by their player's name, or else by the column or label that they stand under.
    """
    lines = with_names(lines, matcher)
    columns, kept = _find(lines, matcher)
    if 0 < sum(entry.word != matcher.start for entry in kept) < matcher.letters_added:
        with suppress(ToolError):
            lines = _reread(lines, kept, matcher)
            columns, kept = _find(lines, matcher)
    columns = [[entry for entry in column if entry in kept] for column in columns]
    entries = [entry for column in columns for entry in column]
    if sum(bool(entry.line.name) for entry in entries) > len(entries) / 2:
        entries = [entry for entry in entries if entry.word != matcher.start]  # It is nobody's.
        names = dict.fromkeys(entry.line.name for entry in entries)
        return [[entry for entry in entries if entry.line.name == name] for name in names]
    words = {entry.word for entry in kept}
    labels = {line.phrase: text for line in lines if (text := label_of(line)) and text not in words}
    parts = (part for column in columns for part in _parts(column))
    groups = [group for part in parts for group in _by_label(part, labels)]
    return sorted(groups, key=lambda group: group[0].line.phrase.box.left > _middle(kept))


def _find(lines: Lines, matcher: Matcher) -> tuple[list[Column], list[Entry]]:
    """The columns that may be lists, and the entries of them that are taken as played."""
    listing = [line for line in lines if not _COMPOSED.search(line.text)]
    entries = [entry for line in listing for entry in matcher.entries(line)]
    columns = [
        column
        for column in chains([e for e in entries if e.match is not Match.NONE], _are_neighbours)
        if not _is_advice(column, lines, matcher.letters_added)
    ]
    return columns, _one_for_each_letter(_moves(columns, lines, matcher), matcher)


def _reread(lines: Lines, kept: list[Entry], matcher: Matcher) -> Lines:
    """The lines, with a better reading of the few in a list that made no sense."""

    def found(line: ScannedLine) -> int:
        return sum(
            entry.match in ON_BOARD and entry.word in line.text for entry in matcher.entries(line)
        )

    def is_garbled(line: ScannedLine) -> bool:
        matches = [entry.match for entry in matcher.entries(line)]
        is_listed = any(e.line is line or e.line.phrase.adjoins(line.phrase) for e in kept)
        is_unsure = line.confidence < _REREAD_BELOW
        return is_listed and is_unsure and (not matches or Match.NONE in matches)

    garbled = [line for line in lines if is_garbled(line)]
    if len(garbled) > 1 + _MOST_GARBLED * len(kept):
        return lines
    readings = dict(zip(garbled, read_again(garbled), strict=True))
    return tuple(max((line, *readings.get(line, ())), key=found) for line in lines)


def _moves(columns: list[Column], lines: Lines, matcher: Matcher) -> list[Entry]:
    """The entries of these columns that are moves."""
    placed = [entry for column in columns for entry in column]
    lists = [column for column in columns if _is_list(column, placed, matcher.start)]
    taken = [entry for column in lists for entry in column if _belongs(entry, column)]
    taken = [entry for entry in taken if not _is_scrap(entry, lines)]
    if not taken and matcher.letters_added <= _OPENING_MOVES:
        taken = [entry for entry in placed if _is_first_move(entry, lines, matcher.start)]
    # What may be a button counts if just that is wanting to explain every letter.
    whole = taken + [e for column in lists for e in column if e.match is Match.INTERFACE]
    is_exact = len({entry.word for entry in whole} - {matcher.start}) == matcher.letters_added
    return whole if is_exact else taken


def _are_neighbours(first: Entry, second: Entry) -> bool:
    a, b = first.line.phrase, second.line.phrase
    return a is b or a.adjoins(b, rows=2)  # the entry between them may be unread


def _is_advice(column: Column, lines: Lines, letters_added: int) -> bool:
    """Whether these are an app's suggestions: words that need a new letter, or too many words."""
    on_board = {entry.word for entry in column if entry.match is Match.EXACT}
    elsewhere = sum(entry.match is Match.ELSEWHERE for entry in column)
    return (
        elsewhere >= max(2, len(on_board) / 2)
        or len(on_board) > letters_added + 2
        or any(_ADVICE.search(line.text) and _heads(line, column[0].line) for line in lines)
    )


def _heads(heading: ScannedLine, line: ScannedLine) -> bool:
    a, b = heading.phrase.box, line.phrase.box
    just_above = 0 < b.middle - a.middle < _NEXT_LINE * line.phrase.size
    return heading is line or (just_above and a.gap_to(b) < 0)


def _is_list(column: Column, placed: list[Entry], start: str) -> bool:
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
            is_marked = entry.is_numbered or bool(entry.line.name)
            is_as_written = len(entry.word) > SHORT and entry.word in entry.line.text
            return (
                above or is_marked or is_as_written or sum(e.line is entry.line for e in column) > 1
            )
        case Match.INTERFACE:
            return in_series or (above and (below or entry.is_numbered))
        case _:
            return entry.match in ON_BOARD


def _is_scrap(entry: Entry, lines: Lines) -> bool:
    """Whether it is short, no word of ours, and has text beside it: a piece of a broken word."""
    if entry.match is not Match.LOOSE or len(entry.word) > SHORT:
        return False
    here = entry.line.phrase
    row = (line.text for line in lines if here.is_beside(line.phrase) and here.adjoins(line.phrase))
    return len(re.findall("[А-ЯЁ]+", " ".join((entry.line.text, *row)))) > 1


def _is_first_move(entry: Entry, lines: Lines, start: str) -> bool:
    """Whether a word with no company is a list's only entry: with its score, or under a player."""
    if entry.match is not Match.EXACT or entry.word == start or entry.line.prominent:
        return False
    headings = (line for line in lines if _PLAYER.search(line.text))
    is_headed = any(_heads(heading, entry.line) for heading in headings)
    return entry.is_numbered or is_headed or bool(entry.line.name)


def _one_for_each_letter(entries: list[Entry], matcher: Matcher) -> list[Entry]:
    """The start word, and the surest of the others: no more than letters were added."""
    surest: dict[str, Entry] = {}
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
