"""Adds what the screen says beside the board to the board's reading."""

from collections.abc import Collection
from dataclasses import replace
from itertools import filterfalse

from balda_vision.reading import Doubt, Reading, Reason
from balda_vision.settings import Settings
from balda_vision.vision.played.entries import Matcher, is_clear
from balda_vision.vision.played.lists import played_lists
from balda_vision.vision.played.log import name_in
from balda_vision.vision.played.numbers import Number
from balda_vision.vision.played.scan import Scan, ScannedLine, lines_of
from balda_vision.vision.played.score import find_score
from solver.alphabet import EMPTY, fold_yo
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells, paths, trace

_ROW_WEIGHT = 10  # A step up or down counts as so many to the side.


def with_screen_text(
    reading: Reading, scan: Scan, dictionary: Dictionary, settings: Settings
) -> Reading:
    """`reading` with what `scan` says of the game, and the doubts that this raises or settles."""
    if not scan:
        return reading
    doubtful = [doubt.cell for doubt in reading.doubtful]
    matcher = Matcher(reading.board, dictionary, settings.diagonal, doubtful)
    listed = _without_explained(with_lists(reading, scan, matcher), settings.diagonal)
    return _with_unconfirmed(listed, scan, matcher, settings)


def with_lists(reading: Reading, scan: Scan, matcher: Matcher) -> Reading:
    """`reading` with the words, names and score in `scan`."""
    shown = played_lists(lines_of(scan), matcher)
    listed = {entry.line.phrase for group in shown for entry in group}
    groups = [own for group in shown if (own := [e for e in group if e.word != matcher.start])]
    # In a list, a number is a word's points or its place, unless it follows a player's name.
    numbers = [
        replace(each, is_sure=each.is_sure and each.phrase not in listed)
        for each in scan
        if isinstance(each, Number)
    ]
    players = {group[0].line.name for group in groups} - {""}
    words = [[entry.word for entry in group] for group in groups]
    score = None
    if len(players) <= 2:
        # The last letter may not be played yet, and a doubtful cell may hide one more.
        moves = range(
            len(filled_cells(reading.board)) - reading.board.size - 1, matcher.letters_added + 1
        )
        score = find_score(numbers, words, moves, matcher.longest)
    if (
        score
        and players
        and [_player_at(n, players, scan) for n in score] == [g[0].line.name for g in groups[::-1]]
    ):
        groups.reverse()  # A scrolled log may begin with either player.
    entries = [entry for group in shown for entry in group]
    if players:
        entries.sort(key=lambda entry: entry.line.phrase.box.top)
    return replace(
        reading,
        used=tuple(entry.word for entry in entries),
        lists=tuple(tuple(entry.word for entry in group) for group in groups),
        names=tuple(group[0].line.name for group in groups),
        shown_score=score and (score[0].value, score[1].value),
    )


def _player_at(number: Number, players: Collection[str], scan: Scan) -> str:
    """The player whose name stands nearest to a number, in its row if possible."""

    def distance(line: ScannedLine) -> float:
        a, b = number.box, line.phrase.box
        return max(0, a.gap_to(b)) + _ROW_WEIGHT * abs(a.middle - b.middle)

    names = (name_in(line.text) for line in sorted(lines_of(scan), key=distance))
    return next((name for name in names if name in players), "")


def _without_explained(reading: Reading, diagonal: bool) -> Reading:
    """Stop doubting a letter for being in no word, if it is in a listed word that we lack."""
    board = reading.board.spelled(False)

    def is_explained(doubt: Doubt) -> bool:
        return doubt.reason is Reason.NO_WORD and any(
            trace(board, fold_yo(word), diagonal, through=doubt.cell) for word in reading.used
        )

    return replace(reading, doubtful=tuple(filterfalse(is_explained, reading.doubtful)))


def _with_unconfirmed(
    reading: Reading, scan: Scan, matcher: Matcher, settings: Settings
) -> Reading:
    """Doubt the letters that no word needs, if the lists are whole but have too few words."""
    board, used = reading.board, sum(reading.lists, ())
    added = filled_cells(board).difference(matcher.start_cells)
    spare = len(added) - len(used)
    if reading.shown_score:
        are_whole = sum(reading.shown_score) <= sum(map(len, used))
    else:
        are_whole = bool(used) and spare == 1 and not _has_garbled_line(scan, reading)
    if not are_whole or spare < 1:
        return reading
    doubts = {doubt.cell: doubt for doubt in reading.doubtful}
    folded = board.spelled(False)
    ways = [list(map(set, paths(folded, fold_yo(word), settings.diagonal))) for word in used]
    needed = {cell for each in ways if each for cell in set.intersection(*each)}
    usable = {cell for each in ways for way in each for cell in way}
    corrected = {correction.cell for correction in settings.corrections}
    unused = added - usable
    for cell in (unused if len(unused) >= spare else added - needed) - corrected:
        earlier = doubts.get(cell)
        if not earlier or earlier.reason is not Reason.COVERED:
            others = earlier.alternatives if earlier and earlier.reason is Reason.UNCLEAR else ()
            alternatives = tuple(dict.fromkeys((EMPTY, *others)))
            doubts[cell] = Doubt(cell, board[cell], alternatives, Reason.UNCONFIRMED)
    return replace(reading, doubtful=tuple(doubts[cell] for cell in sorted(doubts)))


def _has_garbled_line(scan: Scan, reading: Reading) -> bool:
    """Whether an unread line may hold a word: in a list's column, or beside the only list."""
    listing = [line for line in lines_of(scan) if any(word in line.text for word in reading.used)]
    unread = (line for line in lines_of(scan) if not is_clear(line) and line not in listing)
    is_alone = len(reading.lists) == 1
    return any(
        a.phrase.is_above_or_below(b.phrase) or (is_alone and a.phrase.is_beside(b.phrase))
        for a in unread
        for b in listing
    )
