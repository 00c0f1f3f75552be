"""Finds a log: a column with one move to a row, and the player's name beside each word.

A played word never repeats, while names do, and take turns. That tells the two apart even where
a name such as «Бот» could be traced on the board.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from itertools import combinations, pairwise

from balda_vision.vision.played.entries import PLAYERS, SLIP, Matcher, mend
from balda_vision.vision.played.phrases import chains
from balda_vision.vision.played.scan import ScannedLine

_WORD = re.compile(r"\w*[А-ЯЁ]\w*[А-ЯЁ]\w*")
_NAME = re.compile(rf"{_WORD.pattern}( [А-ЯЁ]+)*( [1-4]\b)?")
_POINTS = re.compile(r"\d+ ?(ОЧК|БАЛЛ|БУКВ)\w*")
_MOST_PLAYERS = 4
_NAMED_SHARE = 0.7  # Of a log's rows. The rest are headings, or were not read.
_ALIKE = 0.6  # The similarity of two readings of one name.


@dataclass(frozen=True)
class _Row:
    """A line cut down to its word, with the name that stands on one side of that word."""

    line: ScannedLine
    word: str
    name: str
    name_line: ScannedLine


def with_names(lines: Sequence[ScannedLine], matcher: Matcher) -> list[ScannedLine]:
    """The lines, with each name of a log moved out of the text and into its word's `name`."""
    lettered = [line for line in lines if _WORD.search(line.text)]
    on_screen = _count_words(line.text for line in lettered)
    changed: dict[ScannedLine, ScannedLine | None] = {}
    for column in chains(lettered, lambda a, b: a.phrase.is_above_or_below(b.phrase, rows=2)):
        in_column = _count_words(line.text for line in column)
        words = [_word_of(line, matcher, in_column) for line in column]
        if sum(matcher.is_move(word) for word in words) < len(column) / 3:
            continue
        sides = (
            [_row(line, word, lettered, side) for line, word in zip(column, words, strict=True)]
            for side in (1, -1)
        )
        logs = [rows for rows in sides if _is_log(rows, matcher, on_screen)]
        rows = max(logs, key=lambda rows: sum(bool(row.name) for row in rows), default=[])
        for row, name in zip(rows, _players([row.name for row in rows]), strict=True):
            changed[row.name_line] = None
            changed[row.line] = replace(row.line, text=row.word, name=name)
    return [kept for line in lines if (kept := changed.get(line, line))]


def name_in(text: str) -> str:
    """The name in a piece of a row, without the move's number and points; "" if there is none."""
    found = _NAME.search(_POINTS.sub("", text))
    name = found[0] if found else ""
    usual, cost = mend(name, PLAYERS) or (name, 0)
    return usual if cost <= SLIP else name


def _count_words(texts: Iterable[str]) -> Counter[str]:
    return Counter(word for text in texts for word in _WORD.findall(text))


def _word_of(line: ScannedLine, matcher: Matcher, repeats: Counter[str]) -> str:
    """The word of the line that is likeliest to be a move. "" if the line lists several moves."""
    words = _WORD.findall(line.text)
    if len(words) == 1 and not matcher.is_move(words[0]):  # The space after a name may be lost.
        others = (word for word in repeats if word != words[0] and not matcher.is_move(word))
        names = "|".join([*PLAYERS, *others])
        words = _WORD.findall(re.sub(f"^({names})|({names})$", r" \g<0> ", words[0]))
    if sum(_is_move(word, matcher, repeats) for word in words) > 1:
        return ""
    return str(min(words, key=lambda word: (not matcher.is_move(word), repeats[word])))


def _row(line: ScannedLine, word: str, lines: Sequence[ScannedLine], side: int) -> _Row:
    """The row with the name to the right (`side` 1) or to the left (-1): in the line, or next."""
    if not word:
        return _Row(line, line.text, "", line)
    before, _, after = line.text.partition(word)
    if name := name_in(after if side > 0 else before):
        return _Row(line, word, name, line)
    here = line.phrase
    beside = (each for each in lines if here.is_beside(each.phrase))
    on_side = (each for each in beside if (each.phrase.box.left - here.box.left) * side > 0)
    nearest = min(on_side, key=lambda each: here.box.gap_to(each.phrase.box), default=None)
    return _Row(line, word, name_in(nearest.text) if nearest else "", nearest or line)


def _is_log(rows: Sequence[_Row], matcher: Matcher, on_screen: Counter[str]) -> bool:
    """Whether what stands beside the words is a few names that take turns."""
    moves = [row for row in rows if matcher.is_move(row.word)]
    moves = [row for row in moves if row.word != matcher.start]
    repeats = _count_words(row.name for row in moves)
    # The other player's column of words is no column of names.
    names = [row.name for row in moves if row.name and not _is_move(row.name, matcher, repeats)]
    if not names or len(names) < _NAMED_SHARE * len(moves):
        return False
    come_round = 1 < len(set(names)) < len(names)
    names = _players(names)
    take_turns = 2 * sum(a != b for a, b in pairwise(names)) >= len(names) - 1
    # In a short log no name has come round again, but the screen shows each elsewhere too.
    are_known = all(
        first in PLAYERS or (on_screen[first] > 1 and not matcher.is_move(first))
        for first, *_ in map(str.split, names)
    )
    return take_turns and len(set(names)) <= _MOST_PLAYERS and (come_round or are_known)


def _is_move(text: str, matcher: Matcher, repeats: Counter[str]) -> bool:
    return any(repeats[word] == 1 and matcher.is_move(word) for word in text.split())


def _players(names: Sequence[str]) -> list[str]:
    """The name of each row's player, where some rows' names were misread or not read."""
    names = list(names)
    commonest_first = [name for name, _ in Counter(filter(None, names)).most_common()]
    for usual, rare in combinations(commonest_first, 2):
        are_rivals = {(rare, usual), (usual, rare)} & set(pairwise(names))
        if usual in names and not are_rivals and _are_alike(rare, usual):
            names = [usual if name == rare else name for name in names]
    usual_names = {name for name in names if name and names.count(name) > 1}
    for index, name in enumerate(names):
        around = names[max(0, index - 1) : index + 2]
        is_game_of_two = len(around) == 3 and around[0] == around[2]
        free = (set(names) if is_game_of_two else usual_names).difference(around, [""])
        if name not in usual_names and len(free) == 1:
            names[index] = free.pop()
    return names


def _are_alike(first: str, second: str) -> bool:
    are_numbered = first[-1].isdigit() and second[-1].isdigit()
    is_close = SequenceMatcher(None, first, second).ratio() >= _ALIKE
    return is_close and (not are_numbered or first[-1] == second[-1])
