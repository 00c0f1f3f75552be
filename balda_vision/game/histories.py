"""The histories that fit the evidence: which letter was added when, with which word, by whom.

A *slot* is a place in the order of moves. An *option* is a letter's cell with a word that it may
have made, or with None for a word that we lack; its *slots*, a bit mask, say when. Options are
struck out by the rules until none can be:

- each letter, each slot and each known word is used once;
- a word comes after the other letters on its path, and no later than it was first listed;
- a list is in the order of play or its reverse, and of two lists each is one player's;
- the players alternate, except at a pass.

Striking out never loses the true history, so whatever all that remain agree on is a fact.
Only if none remains are words that we lack allowed for, then unseen passes, then unordered lists.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, pairwise, product
from operator import and_

from balda_vision.game.matching import contested, lowest, usable
from balda_vision.game.origins import Origins, Tracer
from balda_vision.game.state import Cells, Game, Rules
from solver.board import Cell
from solver.rules import words_on_board

_MOST_WORK = 40_000
"""Options looked at, in all: about 0.2 s. A 5×5 game with its lists needs under a tenth."""
_MOST_UNSEEN_PASSES = 6
_MOVES_PER_UNSEEN_PASS = 3
"""After the first round. Two lists that need more passes are not the two players'."""

Option = tuple[Cell, str | None]
Options = dict[Option, int]
Sides = Mapping[Cell | str, int]
"""The player, 0 or 1, of some letters and words."""


@dataclass(frozen=True)
class Histories:
    """The histories that share one order of players.

    `seats` has the player of each slot, and last the one to move now. `me` is the user, if known.
    """

    options: Options
    seats: tuple[int, ...]
    me: int | None


class _OutOfWorkError(Exception):
    """The deduction stops here, with what it has."""


class Deduction:
    """Works out one game.

    Attributes:
        cells: The added letters, step by step.
        known: The words, listed or given, that surely each explain one of them.
    """

    def __init__(self, game: Game, rules: Rules) -> None:
        self._game = game
        self._work = 0
        self.cells: list[Cell] = []
        self._step_slots: dict[Cell, int] = {}
        self._plies: list[int] = []
        start = frozenset(game.start) or _likeliest_start(game)
        for index, step in enumerate(game.steps):
            cells = sorted(step.cells - start)
            slots = ((1 << len(cells)) - 1) << len(self.cells)
            self._step_slots |= dict.fromkeys(cells, slots)
            self.cells += cells
            self._plies += range(game.plies(index + 1) - len(cells), game.plies(index + 1))
        self._plies.append(game.plies())
        self._origins = self._find_origins(rules)
        self.known = self._uncontested()

    def histories(self) -> list[Histories]:
        """The histories that fit with the fewest oddities. There is always one."""
        plain, lenient = self._options(lenient=False), self._options(lenient=True)
        fallback = lenient
        with suppress(_OutOfWorkError):
            bases = [base for base in (self._narrowed(plain), self._narrowed(lenient)) if base]
            fallback = next(iter(bases), lenient)
            if found := next(filter(None, self._attempts(bases)), None):
                return found
        seats = tuple((ply - self._plies[0]) % 2 for ply in self._plies)
        return [Histories(fallback, seats, self._user(seats))]

    def _find_origins(self, rules: Rules) -> dict[str, Origins]:
        game, tracer = self._game, Tracer(self._game, rules.diagonal)
        deadlines = {word: n for n, step in enumerate(game.steps) for word in step.words}
        places = {word: cell for cell, word in game.named.items()}
        given = deadlines.keys() | places.keys()
        words = words_on_board(game.board, rules.dictionary, rules.diagonal) | given
        steps = {cell: game.step_of(cell) for cell in self.cells}
        added, found = frozenset(self.cells), {}
        for word in sorted(words - game.dismissed - {game.start_word}):
            origins = tracer.origins(word, lenient=word in given)
            found[word] = {
                cell: {needs & added for needs in paths}
                for cell, paths in origins.items()
                if cell in steps
                and game.named.get(cell, word) == word
                and places.get(word, cell) == cell
                and (word in places or steps[cell] <= deadlines.get(word, steps[cell]))
            }
        return found

    def _uncontested(self) -> frozenset[str]:
        """More words than letters to explain betray a false one, so none of those is trusted."""
        game, numbers = self._game, {cell: number for number, cell in enumerate(self.cells)}
        words = sorted((game.words | set(game.named.values())) & self._origins.keys())
        for is_suspect in (game.marked.__contains__, bool):  # The app's own list is surer.
            edges = [sum(1 << numbers[cell] for cell in self._origins[word]) for word in words]
            rivals = {words[number] for number in contested(edges)}
            words = [word for word in words if not (word in rivals and is_suspect(word))]
        return frozenset(words)

    def _options(self, *, lenient: bool) -> Options:
        """Every option. Unless `lenient`, a clear letter that makes a word of ours made one."""
        game = self._game
        options: Options = {
            (cell, word): self._step_slots[cell]
            for word, origins in self._origins.items()
            for cell in origins
        }
        explained = {cell for cell, _ in options} - game.doubted
        for cell in self.cells:
            is_open = lenient or not game.start or cell not in explained
            if is_open and game.named.get(cell) not in self.known:
                options[cell, None] = self._step_slots[cell]
        return options

    def _attempts(self, bases: list[Options]) -> Iterator[list[Histories]]:
        """The histories under each set of allowances, the likeliest set first."""
        lists = [[word for word in words if word in self.known] for words in self._game.lists]
        forwards = [pair for words in lists for pair in pairwise(words)]
        orders = [forwards, [(late, early) for early, late in forwards]] if forwards else [[]]
        if len(bases) == 2 and bases[0] == bases[1]:
            del bases[1]
        ordered = [[(self._narrowed(base, order), order) for order in orders] for base in bases]
        most = min(_MOST_UNSEEN_PASSES, max(0, len(self.cells) - 2) // _MOVES_PER_UNSEEN_PASS)
        for passes, choices in product(range(most + 1), ordered):
            yield [each for base, order in choices for each in self._seated(base, order, passes)]
        for base in bases:
            yield list(self._seated(base, [], 0))

    def _seated(
        self, options: Options, order: Sequence[tuple[str, str]], passes: int
    ) -> Iterator[Histories]:
        """The histories with so many unseen passes, for each way to tell the players apart."""
        if self.cells and not options:
            return
        game = self._game
        columns = {word: side for word, side in game.columns.items() if word in self.known}
        credits = {
            move: mine
            for move, mine in game.credits.items()
            if move in self.known or move in self._step_slots
        }
        for first, me in product((0, 1) if columns else (0,), (0, 1) if credits else (0,)):
            listed = {word: side ^ first for word, side in columns.items()}
            credited = {move: me ^ (not mine) for move, mine in credits.items()}
            sides: Sides = {**dict(listed.items()), **credited}
            if any(sides[word] != side for word, side in listed.items()):
                continue
            for seats in self._seatings(options, sides, passes):
                user = self._user(seats)
                if credits and user not in (None, me):
                    continue
                seated = _by_seats(options, sides, seats)
                narrowed = seated if seated == options else self._narrowed(seated, order)
                if narrowed or not self.cells:
                    yield Histories(narrowed, seats, me if credits else user)

    def _seatings(self, options: Options, sides: Sides, passes: int) -> Iterator[tuple[int, ...]]:
        """The orders of players with so many unseen passes that give each their words in time."""
        count = len(self.cells)
        _, slots = _slots_of(options)
        words = [word for word in sides if isinstance(word, str)]
        last = Counter((sides[word], slots[word].bit_length() - 1) for word in words)
        due = [list(accumulate(last[side, slot] for slot in range(count))) for side in (0, 1)]

        def extend(seats: tuple[int, ...], left: int) -> Iterator[tuple[int, ...]]:
            self._spend(1)
            slot = len(seats) - 1
            if slot == count:
                if not left:
                    yield seats
            elif all(seats.count(side) >= due[side][slot] for side in (0, 1)):
                seat = (seats[-1] + self._plies[slot + 1] - self._plies[slot]) % 2
                yield from extend((*seats, seat), left)
                if left and slot + 1 < count:
                    yield from extend((*seats, 1 - seat), left - 1)

        return extend((0,), passes)

    def _user(self, seats: Sequence[int]) -> int | None:
        """The player whose turn it is at the moment that is known to be the user's."""
        ply = self._game.my_ply
        if ply is None:
            return None
        slot = next((slot for slot, each in enumerate(self._plies) if each >= ply), -1)
        return (seats[slot] + self._plies[slot] - ply) % 2

    def _narrowed(self, options: Options, order: Sequence[tuple[str, str]] = ()) -> Options:
        """What the rules leave of `options`; nothing if no history fits."""
        while options:
            self._spend(len(options) + len(self.cells) ** 2 // 4)
            left = self._paired_off(self._in_order(options, order))
            if left == options:
                break
            options = left
        return options

    def _in_order(self, options: Options, order: Sequence[tuple[str, str]]) -> Options:
        """Keep each word after the other letters on its path, and after the word listed before."""
        cell_slots, word_slots = _slots_of(options)
        allowed: dict[Cell | str | None, int] = defaultdict(lambda: -1)
        for early, late in order:
            allowed[late] &= -1 << lowest(word_slots[early] & allowed[early]) + 1
        for early, late in reversed(order):
            allowed[early] &= _before(word_slots[late] & allowed[late])
        first = {cell: lowest(cell_slots[cell]) for cell in self.cells}
        needed: dict[Cell, list[Cells]] = defaultdict(list)
        timely = {}
        for (cell, word), slots in options.items():
            paths = self._origins[word][cell] if word else {frozenset[Cell]()}
            needed[cell] += paths
            soonest = min(_soonest_after([first[other] for other in path]) for path in paths)
            timely[cell, word] = slots & allowed[word] & -1 << soonest
        for cell, cell_paths in needed.items():
            for other in reduce(and_, cell_paths):
                allowed[other] &= _before(cell_slots[cell])
        return {key: left for key, slots in timely.items() if (left := slots & allowed[key[0]])}

    def _paired_off(self, options: Options) -> Options:
        """Keep what lets letters, slots and words pair off. The unknown words count as alike."""
        labels: list[str | None] = [*sorted(self.known)]
        labels += [None] * (len(self.cells) - len(labels))
        bit = {cell: 1 << number for number, cell in enumerate(self.cells)}
        label_cells: dict[str | None, int] = defaultdict(int)
        label_slots: dict[str | None, int] = defaultdict(int)
        for (cell, word), slots in options.items():
            label = word if word in self.known else None
            label_cells[label] |= bit[cell]
            label_slots[label] |= slots
        cell_slots, _ = _slots_of(options)
        when = dict(zip(self.cells, usable([cell_slots[cell] for cell in self.cells]), strict=True))
        where = dict(zip(labels, usable([label_cells[label] for label in labels]), strict=True))
        said = dict(zip(labels, usable([label_slots[label] for label in labels]), strict=True))
        choices = Counter(cell for cell, _ in options)
        taken = {word: cell for cell, word in options if word and choices[cell] == 1}
        left = {}
        for (cell, word), slots in options.items():
            label = word if word in self.known else None
            is_free = taken.get(word or "", cell) == cell and where.get(label, 0) & bit[cell]
            if is_free and (slots := slots & when[cell] & said[label]):
                left[cell, word] = slots
        return left

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise _OutOfWorkError


def _likeliest_start(game: Game) -> Cells:
    """Where no start word shows, as many letters as it has stand in for it: the middlemost."""
    middle = (game.board.size - 1) / 2
    cells = sorted(game.steps[0].cells, key=lambda cell: (abs(cell[0] - middle), cell))
    return frozenset(cells[: game.board.size])


def _slots_of(options: Options) -> tuple[dict[Cell, int], dict[str | None, int]]:
    """The slots that are left to each letter, and to each word."""
    cells: dict[Cell, int] = defaultdict(int)
    words: dict[str | None, int] = defaultdict(int)
    for (cell, word), slots in options.items():
        cells[cell] |= slots
        words[word] |= slots
    return cells, words


def _before(slots: int) -> int:
    """The slots before the last of these."""
    return (1 << slots.bit_length()) - 1 >> 1


def _soonest_after(firsts: list[int]) -> int:
    """The first slot that can follow letters with these first slots, one letter to a slot."""
    return reduce(lambda free, first: max(free, first) + 1, sorted(firsts), 0)


def turns_of(seats: Sequence[int]) -> tuple[int, int]:
    """The slots of each player."""
    second = sum(seat << slot for slot, seat in enumerate(seats))
    return ~second, second


def _by_seats(options: Options, sides: Sides, seats: Sequence[int]) -> Options:
    """Keep the letters and words of known players to those players' slots."""
    first, second = turns_of(seats)
    turns = {None: -1, 0: first, 1: second}
    return {
        (cell, word): left
        for (cell, word), slots in options.items()
        if (left := slots & turns[sides.get(cell)] & turns[sides.get(word or "")])
    }
