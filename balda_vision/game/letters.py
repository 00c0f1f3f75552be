"""Which letter stands in each cell, and since when.

What the pictures showed, what the user entered and what the user corrected are kept apart, so
that any of them can be overruled without losing the others. A *time* is an event's place in the
game's log.
"""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import islice

from balda_vision.game.events import Seen
from balda_vision.game.matching import largest_matching
from balda_vision.game.origins import cells_on_paths, paths_of
from balda_vision.game.rules import Cells, Rules
from balda_vision.reading import Doubt, Reason
from solver.alphabet import EMPTY, fold_yo
from solver.board import Board, Cell
from solver.rules import choose_start, filled_cells, middle_lines

UNREADABLE = (Reason.UNCLEAR, Reason.COVERED, Reason.STRUCK_OUT)
"""The doubts that are about what the cell holds. With the others, the letter is plain to see."""

# These bound the work of weighing letters against the lists. Real games stay far below them.
_MOST_RIVALS = 12
_MOST_GUESSES = 8


@dataclass(frozen=True)
class Pictured:
    """What the pictures say of one cell.

    Attributes:
        since: When the letter was surely there. A later picture that shows it changes nothing.
        hidden_since: From when on the cell may have held a letter that no picture could show.
        typed_since: When a picture first showed the letter as typed but not played.
        rival: A letter that an earlier picture showed here just as clearly.
    """

    letter: str = EMPTY
    doubt: Doubt | None = None
    since: float = 0
    hidden_since: float | None = None
    typed_since: float | None = None
    rival: str | None = None

    @property
    def is_unconfirmed(self) -> bool:
        """Whether the letter is typed in the app, but its move is not made yet."""
        return self.doubt is not None and self.doubt.reason is Reason.UNCONFIRMED

    @property
    def is_sure(self) -> bool:
        """Whether it is a played letter that was read clearly."""
        reason = self.doubt.reason if self.doubt else None
        return self.letter != EMPTY and reason in (None, Reason.NO_WORD)


@dataclass(frozen=True)
class EnteredLetter:
    """A letter that the user entered as a move."""

    letter: str
    at: float


@dataclass(frozen=True)
class Correction:
    """The user's word that a cell which was `read` as one thing holds `letter`.

    An emptied cell `keeps_turn` if later moves stand, so that they stay with their players.
    """

    read: str
    letter: str
    at: float
    keeps_turn: bool = False


def is_same(letter: str, other: str) -> bool:
    """Whether two readings agree. The dots of a Ё are too small to count."""
    return fold_yo(letter, False) == fold_yo(other, False)


class Letters:
    """The cells of one game. `board` is the verdict of all the sources."""

    def __init__(self, size: int, rules: Rules) -> None:
        self._rules = rules
        self._blank = Board((EMPTY * size,) * size)
        self._pictured_at: float = 0
        self.pictured = dict.fromkeys(self._blank.cells(), Pictured())
        self.entered: dict[Cell, EnteredLetter] = {}
        self.corrections: dict[Cell, Correction] = {}
        self.start: tuple[Cell, ...] = ()

    def __getitem__(self, cell: Cell) -> str:
        said = self.corrections.get(cell) or self.entered.get(cell)
        pictured = self.pictured[cell]
        return said.letter if said else EMPTY if pictured.is_unconfirmed else pictured.letter

    @property
    def board(self) -> Board:
        """The position in play."""
        indexes = range(self._blank.size)
        return Board(tuple("".join(self[row, column] for column in indexes) for row in indexes))

    @property
    def erased(self) -> dict[Cell, str]:
        """The letters that the user took off the board, but that later moves were built on."""
        return {cell: fix.read for cell, fix in self.corrections.items() if fix.keeps_turn}

    @property
    def move_count(self) -> int:
        """How many moves have been made."""
        return max(0, len(filled_cells(self.board)) + len(self.erased) - self._blank.size)

    @property
    def doubtful(self) -> tuple[Doubt, ...]:
        """The cells that the user should check."""
        return tuple(filter(None, map(self._doubt_of, self.pictured)))

    def since(self, cell: Cell) -> float:
        """When the letter in `cell` became known."""
        entry = self.entered.get(cell)
        return entry.at if entry else self.pictured[cell].since

    def is_pictured(self, cell: Cell) -> bool:
        """Whether a picture has shown a played letter in `cell`."""
        return self.pictured[cell].letter != EMPTY and not self.pictured[cell].is_unconfirmed

    def newest(self) -> Cells:
        """The letters that came last, all at one time."""
        return frozenset(next(iter(self._arrivals(filled_cells(self.board))), ()))

    def contradicted_by(self, seen: Seen) -> Cells:
        """The letters, clearly read or entered, that the picture does not have."""
        doubts = {doubt.cell: doubt for doubt in seen.doubtful if doubt.reason in UNREADABLE}

        def is_contradicted(cell: Cell) -> bool:
            fix, doubt = self.corrections.get(cell), doubts.get(cell)
            if not (fix or cell in self.entered or self.pictured[cell].is_sure):
                return False
            known = [self[cell], *([fix.read] if fix else [])]
            return not any(_allows(seen.board[cell], doubt, letter) for letter in known)

        return frozenset(filter(is_contradicted, filled_cells(self.board)))

    def came_last(self, cells: Cells) -> bool:
        """Whether no other pictured letter is known to have come after any of `cells`."""
        others = (cell for cell in filled_cells(self.board) - cells if self.is_pictured(cell))
        first = min(map(self.since, cells), default=0)
        return cells.isdisjoint(self.start) and all(self.since(cell) <= first for cell in others)

    def are_whole_pictures(self, cells: Cells) -> bool:
        """Whether `cells` came last, and are one letter or all that some pictures brought."""
        groups = self._arrivals([c for c in filled_cells(self.board) if self.is_pictured(c)])
        is_whole = all(group <= cells for group in groups if group & cells)
        return self.came_last(cells) and (is_whole or len(cells) == 1)

    def see(self, seen: Seen, at: float) -> Cells:
        """Take in a picture of this game. Returns the cells whose moves it shows taken back."""
        before, newest, lost = self.board, self.newest(), self.contradicted_by(seen)
        doubts = {doubt.cell: doubt for doubt in seen.doubtful}
        undone = lost if self.came_last(lost) else lost & newest
        # A letter that another has followed was played, whatever the lists seem to say.
        may_be_typed = newest if filled_cells(seen.board) <= filled_cells(before) else frozenset()
        for cell in self.pictured:
            read, doubt = seen.board[cell], doubts.get(cell)
            self._test_remarks(cell, read, doubt)
            old = self.pictured[cell]
            if doubt and doubt.reason in UNREADABLE:
                new = _after_guess(old, doubt, at)
            elif doubt and doubt.reason is Reason.UNCONFIRMED:
                is_played = old.is_sure and cell not in may_be_typed
                new = old if is_played else _unconfirmed(old, cell, read, at)
            elif cell in lost and old.is_sure and cell not in self.corrections:
                new = _after_clash(old, cell, read, at, is_latest=cell in undone, live=seen.live)
            else:
                new = _after_clear(old, read, doubt, at)
            self.pictured[cell] = new
        self._pictured_at = at
        self._find_start()
        emptied = filled_cells(before) - filled_cells(self.board)
        return emptied | {cell for cell in undone if not is_same(before[cell], self[cell])}

    def enter(self, cell: Cell, letter: str, at: float) -> None:
        """Take in a move. Whatever else was typed in the app has not been played."""
        for other, pictured in self.pictured.items():
            if pictured.is_unconfirmed or other == cell:
                self.pictured[other] = Pictured()
        self.corrections.pop(cell, None)
        self.entered[cell] = EnteredLetter(letter, at)

    def correct(self, cell: Cell, letter: str, at: float) -> None:
        """Take in what a cell really holds. An entered letter is the user's own to change."""
        was_filled = self[cell] != EMPTY or cell in self.erased
        keeps_turn = letter == EMPTY and was_filled and cell not in self.newest()
        pictured, entry = self.pictured[cell], self.entered.get(cell)
        self.corrections.pop(cell, None)
        if entry and not self.is_pictured(cell):
            if keeps_turn:
                self.corrections[cell] = Correction(entry.letter, EMPTY, at, keeps_turn)
            elif letter == EMPTY:
                del self.entered[cell]
            else:
                self.entered[cell] = replace(entry, letter=letter)
        else:
            if pictured.letter == EMPTY and not was_filled:  # The reader missed it.
                self.pictured[cell] = replace(pictured, since=self._pictured_at)
            self.corrections[cell] = Correction(pictured.letter, letter, at, keeps_turn)
        self._find_start()

    def withhold(self, cell: Cell) -> None:
        """Take the pictured letter in `cell` as typed in the app, but not played."""
        self.entered.pop(cell, None)
        old = self.pictured[cell]
        self.pictured[cell] = _unconfirmed(old, cell, old.letter, self._pictured_at)

    def obey(self, listed: Sequence[str]) -> None:
        """Wherever the sources differ on a cell, let the listed words, newest first, decide."""
        for cell, rival in list(self._rivals())[: _MOST_RIVALS if listed else 0]:
            board, pictured = self.board, self.pictured[cell]
            gain = self._explained(board.with_letter(cell, rival), listed)
            gain -= self._explained(board, listed)
            if gain > 0:
                fix = self.corrections.pop(cell, None)
                pictured = replace(pictured, letter=rival, doubt=None, rival=None)
                if fix and fix.letter == EMPTY and fix.at < self._pictured_at:
                    # It may have been only typed when it was corrected, and played since.
                    pictured = _renewed(pictured, self._pictured_at)
                self.pictured[cell] = pictured
            elif gain < 0 and pictured.rival:
                self.pictured[cell] = replace(pictured, doubt=None, rival=None)
        self._guess_covered(listed)
        self._find_start()

    def _rivals(self) -> Iterator[tuple[Cell, str]]:
        for cell, pictured in self.pictured.items():
            is_overruled = cell in self.corrections or pictured.is_unconfirmed
            rival = pictured.letter if is_overruled else pictured.rival
            if rival and rival != self[cell]:
                yield cell, rival

    def _explained(self, board: Board, words: Collection[str]) -> int:
        """How many of the words can each be given an added letter of their own."""
        bit = {cell: 1 << index for index, cell in enumerate(board.cells())}
        edges = [sum(bit[cell] for cell in self._cells_of(board, word)) for word in words]
        return len(largest_matching(edges))

    def _cells_of(self, board: Board, word: str) -> Cells:
        return cells_on_paths(board, word, self._rules.diagonal).difference(self.start)

    def _guess_covered(self, listed: Sequence[str]) -> None:
        """Put under a cover the letters that listed words need. They stay in doubt."""
        covers = {doubt.cell: doubt for doubt in self.doubtful if doubt.reason is Reason.COVERED}
        while blank := frozenset(cell for cell in covers if self[cell] == EMPTY):
            board = self.board
            if (count := self._explained(board, listed)) == len(listed):
                return
            needs = (
                [(cell, letter) for cell, letter in zip(path, word, strict=True) if cell in blank]
                for word in sorted(listed, key=lambda word: bool(self._cells_of(board, word)))
                for path in paths_of(board, word, self._rules.diagonal, blank)
            )
            guesses = islice((each[0] for each in needs if len(each) == 1), _MOST_GUESSES)
            helpful = (g for g in guesses if self._explained(board.with_letter(*g), listed) > count)
            if not (guess := next(helpful, None)):
                return
            doubt = replace(covers[guess[0]], read=guess[1])
            self.pictured[doubt.cell] = _after_guess(
                self.pictured[doubt.cell], doubt, self._pictured_at
            )

    def _test_remarks(self, cell: Cell, read: str, doubt: Doubt | None) -> None:
        """Drop what the user said of `cell` if a picture now shows something else there."""
        unreadable = doubt if doubt and doubt.reason in UNREADABLE else None
        fix, entry = self.corrections.get(cell), self.entered.get(cell)
        if fix and not unreadable:
            is_mended = read == fix.letter and doubt is None
            if is_mended:
                self.pictured[cell] = replace(self.pictured[cell], letter=read, doubt=None)
            was_typed = entry and not self.is_pictured(cell)
            if is_mended or was_typed or read not in (fix.read, fix.letter):
                del self.corrections[cell]
        is_refused = doubt is not None and doubt.reason is Reason.UNCONFIRMED
        if entry and (is_refused or not _allows(read, unreadable, entry.letter)):
            del self.entered[cell]
        elif entry and not unreadable:  # The app may have taken Е where the user entered Ё.
            self.entered[cell] = replace(entry, letter=read)

    def _doubt_of(self, cell: Cell) -> Doubt | None:
        pictured, letter = self.pictured[cell], self[cell]
        if fix := self.corrections.get(cell):
            # An app that lists no words has no other way to say that the letter was played.
            has_stayed = fix.letter == EMPTY and pictured.is_sure and not fix.keeps_turn
            is_outlived = any(
                each.is_sure and each.since > fix.at for each in self.pictured.values()
            )
            return Doubt(cell, EMPTY, (pictured.letter,)) if has_stayed and is_outlived else None
        if cell in self.entered or not pictured.doubt:
            return None
        readings = dict.fromkeys((pictured.doubt.read, *pictured.doubt.alternatives))
        others = tuple(each for each in readings if each != letter)
        return Doubt(cell, letter, others, pictured.doubt.reason)

    def _arrivals(self, cells: Collection[Cell]) -> list[set[Cell]]:
        """The added letters among `cells`, grouped by when they became known, the latest first."""
        groups: dict[float, set[Cell]] = {}
        for cell in set(cells).difference(self.start):
            groups.setdefault(self.since(cell), set()).add(cell)
        return [groups[time] for time in sorted(groups, reverse=True)]

    def _find_start(self) -> None:
        """Find the start word among the first letters. Once found, it never moves."""
        filled, size = filled_cells(self.board), self._blank.size
        if self.start and filled.union(self.erased).issuperset(self.start):
            return
        first = {c for c in filled if 0 in (self.since(c), self.pictured[c].hidden_since)}
        board = self.board.without(filled - first)
        chosen = choose_start(board, self._rules.dictionary, self._rules.diagonal)
        rows = [[(row, column) for column in range(size)] for row in range(size)]
        columns = [[(row, column) for row in range(size)] for column in range(size)]
        lines = rows + columns if len(first) == size else middle_lines(size)
        full = (tuple(line) for line in lines if first.issuperset(line))
        self.start = chosen.cells if chosen else next(full, ())


def _allows(read: str, doubt: Doubt | None, letter: str) -> bool:
    """Whether a cell that was read so, with this doubt, may hold `letter`."""
    if doubt is None:
        return is_same(read, letter)
    readings = (read, *doubt.alternatives)
    return doubt.reason is Reason.COVERED or any(is_same(each, letter) for each in readings)


def _renewed(old: Pictured, at: float) -> Pictured:
    """The same cell, with a letter that came at some time between its first sign and `at`."""
    first_sign = old.since if old.hidden_since is None else old.hidden_since
    return replace(old, since=at, hidden_since=first_sign)


def _unconfirmed(old: Pictured, cell: Cell, letter: str, at: float) -> Pictured:
    """If the letter is played, it comes between this picture and the next: half a time later."""
    doubt = Doubt(cell, letter, (EMPTY,), Reason.UNCONFIRMED)
    first = old.typed_since if old.letter == letter and old.typed_since is not None else at
    return Pictured(letter, doubt, since=at + 0.5, typed_since=first)


def _after_clear(old: Pictured, read: str, doubt: Doubt | None, at: float) -> Pictured:
    """The cell after a clear reading that contradicts no sure letter."""
    if read == EMPTY:
        return Pictured(since=old.since)
    if is_same(read, old.letter):
        return replace(old, letter=read, doubt=doubt, rival=None)
    if old.letter == EMPTY or old.is_unconfirmed:
        return Pictured(read, doubt, at, old.hidden_since)
    return _renewed(replace(old, letter=read, doubt=doubt, rival=None), at)


def _after_clash(
    old: Pictured, cell: Cell, read: str, at: float, *, is_latest: bool, live: bool
) -> Pictured:
    """The cell after two clear readings that differ.

    The latest move can have been taken back. An older letter never changes, so one of the two
    pictures is misread. So may be a changed letter in a picture that is not one of a stream.
    """
    if is_latest and (live or read == EMPTY):
        return Pictured(read, since=at)
    if read == EMPTY:
        return replace(old, doubt=Doubt(cell, old.letter, (EMPTY,)), rival=EMPTY)
    new = replace(old, letter=read, doubt=Doubt(cell, read, (old.letter,)), rival=old.letter)
    return _renewed(new, at) if is_latest else new


def _after_guess(old: Pictured, doubt: Doubt, at: float) -> Pictured:
    """The cell after a doubtful reading, which never replaces a sure letter."""
    if old.is_sure:
        is_recalled = _allows(doubt.read, doubt, old.letter)
        return old if is_recalled else replace(old, doubt=doubt)
    if old.letter != EMPTY and not old.is_unconfirmed:
        is_kept = _allows(doubt.read, doubt, old.letter)
        return replace(old, letter=old.letter if is_kept else doubt.read, doubt=doubt)
    hidden_since = at if old.hidden_since is None else old.hidden_since
    return Pictured(doubt.read, doubt, at, hidden_since)
