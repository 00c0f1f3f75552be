"""A game's record in the form that the deduction of its history needs."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import Enum, auto

from balda_vision.game.origins import as_it_lies
from balda_vision.game.record import Record
from balda_vision.game.rules import Cells, Score
from balda_vision.game.turns import Anchor
from solver.alphabet import EMPTY, fold_yo
from solver.board import Board, Cell
from solver.rules import detect_yo, filled_cells


class Timing(Enum):
    """Whose word is taken for the order of the letters."""

    USER = auto()
    PICTURES = auto()
    NOBODY = auto()


@dataclass(frozen=True)
class Evidence:
    """All that constrains a game's history. Words are spelled as they lie on the board.

    Attributes:
        board: The position, with the `erased` letters put back.
        start: The start word's cells; none if the board shows no start word.
        groups: The added letters in the order of play. Within a group the order is not known.
        wild: The letters that may be misread.
        listed, marked: For each word that the app or the user gave, the last group it can be in.
        scores: The app's two scores, by the number of moves that had been made.

    The other attributes are those of `Words` and `Turns`.
    """

    board: Board
    erased: Cells
    start: tuple[Cell, ...]
    groups: tuple[Cells, ...]
    wild: Cells
    listed: Mapping[str, int]
    marked: Mapping[str, int]
    named: Mapping[Cell, str]
    dismissed: frozenset[str]
    order: tuple[tuple[str, str], ...]
    sides: Mapping[str, int]
    scores: Mapping[int, Score]
    passes: Mapping[int, int]
    anchor: Anchor | None
    credits: Mapping[Cell | str, bool]

    @property
    def start_word(self) -> str | None:
        return "".join(self.board[cell] for cell in self.start) or None

    @property
    def group_of(self) -> dict[Cell, int]:
        return {cell: number for number, group in enumerate(self.groups) for cell in group}

    def without_inner_passes(self) -> "Evidence":
        """The same, with only those passes that no move has followed."""
        count = sum(map(len, self.groups))
        return replace(self, passes={n: m for n, m in self.passes.items() if n in (0, count)})


def yo_of(record: Record) -> bool | None:
    """Whether the game keeps Ё apart from Е; None if it has not told."""
    board, rules = record.letters.board, record.rules
    said = (*record.words.marked, *record.words.named.values())
    words = [*record.words.listed, *(as_it_lies(board, word, rules.diagonal) for word in said)]
    return detect_yo(board, words, rules.dictionary)


def evidence_of(record: Record, timing: Timing = Timing.USER) -> Evidence:
    letters, words, turns = record.letters, record.words, record.turns
    board, yo = letters.board, yo_of(record)
    listed = {word: at for word, at in words.listed.items() if word not in words.dismissed}
    is_all_listed = (
        len(listed.keys() - {record.start_word}) >= len(filled_cells(board)) - board.size
    )
    shown_erased = {cell for cell in letters.erased if letters.is_pictured(cell)}
    # If the app has a word for each other letter, an erased one was never there.
    erased = letters.erased.keys() - (shown_erased if is_all_listed else set())
    for cell in erased:
        board = board.with_letter(cell, letters.erased[cell])
    board = board.spelled(yo)
    spans = {
        cell: _span(record, cell, timing)
        for cell in filled_cells(board) - set(letters.start or _likeliest_start(record))
    }
    groups = _grouped(spans)
    begins = [min(spans[cell][0] for cell in group) for group in groups]

    def spelled(word: str) -> str:
        return as_it_lies(board, fold_yo(word, yo), record.rules.diagonal)

    def deadlines(times: Mapping[str, float]) -> dict[str, int]:
        start = fold_yo(record.start_word or "", yo)
        latest_first = sorted(times.items(), key=lambda item: -item[1])
        last = {
            spelled(word): sum(begin <= at for begin in begins) - 1 for word, at in latest_first
        }
        return {word: group for word, group in last.items() if word != start}

    is_of_two = record.words.players == 2
    return Evidence(
        board=board,
        erased=frozenset(erased),
        start=letters.start,
        groups=groups,
        wild=frozenset(doubt.cell for doubt in letters.doubtful if doubt.read != EMPTY),
        listed=deadlines(listed),
        marked=deadlines(words.marked),
        named={cell: spelled(word) for cell, word in words.named.items() if cell in spans},
        dismissed=frozenset(map(spelled, words.dismissed)),
        order=tuple((spelled(first), spelled(second)) for first, second in words.order),
        sides={spelled(word): side for word, side in words.sides.items() if is_of_two},
        scores={
            sum(known <= at for _, known in spans.values()): score
            for at, score in words.scores.items()
            if is_of_two and not any(first <= at < known for first, known in spans.values())
        },
        passes=dict(turns.passes),
        anchor=turns.anchor,
        credits={
            spelled(move) if isinstance(move, str) else move: mine
            for move, mine in turns.credits.items()
        },
    )


def _span(record: Record, cell: Cell, timing: Timing) -> tuple[float, float]:
    """The first time at which the letter may have been there, and the time when it surely was."""
    letters = record.letters
    pictured = letters.pictured[cell]
    if cell in letters.entered and (timing is Timing.USER or not letters.is_pictured(cell)):
        return letters.since(cell), letters.since(cell)
    if timing is Timing.NOBODY:
        return 0, pictured.since
    # A letter may have passed for typed only because its word was missed in the lists.
    typed = pictured.typed_since if timing is Timing.PICTURES else None
    signs = (pictured.since, pictured.hidden_since, typed)
    return min(time for time in signs if time is not None), pictured.since


def _grouped(spans: Mapping[Cell, tuple[float, float]]) -> tuple[Cells, ...]:
    """The letters in order. Those whose spans of time overlap share a group."""
    groups: list[set[Cell]] = []
    end = -1.0
    for cell in sorted(spans, key=spans.__getitem__):
        first, known = spans[cell]
        if first > end:
            groups.append(set())
        groups[-1].add(cell)
        end = max(end, known)
    return tuple(map(frozenset, groups))


def _likeliest_start(record: Record) -> list[Cell]:
    """Where no start word shows, as many of the first letters stand in for it: the middlemost."""
    letters, size = record.letters, record.letters.board.size

    def rank(cell: Cell) -> tuple[float, float, Cell]:
        return letters.since(cell), abs(cell[0] - (size - 1) / 2), cell

    first = (cell for cell in filled_cells(letters.board) if letters.since(cell) == 0)
    return sorted(first, key=rank)[:size]
