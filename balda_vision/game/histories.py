"""The histories that fit the evidence: which letter was added when, with which word, by whom.

This is constraint propagation, as in a Sudoku solver. A *slot* is a place in the order of moves.
An *option* is a letter's cell with a word that it may have made, or with None for a word that we
lack. Each option has a bit mask of the slots that are still open to it. These rules remove options
and slots until they can remove no more:

- each letter, each slot and each known word is used once;
- a word comes after the other letters on its path, and no later than it was first listed;
- a list is in the order of play or in its reverse, and each of two lists is one player's;
- between two pictures that show the score, a player's words add up to what their score gained;
- the players take turns, except at a pass.

The rules never remove the true history, so whatever all the remaining ones agree on is a fact.
If none remains, the search is repeated with the allowances that `Misfit` counts.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from itertools import accumulate, pairwise, product
from operator import and_, xor
from typing import NamedTuple

from balda_vision.game.evidence import Evidence
from balda_vision.game.matching import bits, contested, largest_matching, lowest, usable
from balda_vision.game.origins import Origins, origins
from balda_vision.game.rules import Cells, Rules, Score
from solver.alphabet import MIN_WORD_LENGTH
from solver.board import Cell
from solver.rules import words_on_board

_MOST_WORK = 40_000
"""Options looked at in one search: about 0.2 s. A 5×5 game with its lists needs under a tenth."""
_MOST_UNSEEN_PASSES = 6
_MOVES_PER_UNSEEN_PASS = 3
"""After the first round. Two lists that need more passes are not the two players' lists."""

Option = tuple[Cell, str | None]
Options = dict[Option, int]
Order = Sequence[tuple[str, str]]
Sides = Mapping[Cell | str, int]
"""The player, 0 or 1, of some letters and words."""


class Gain(NamedTuple):
    """The points that one player made in the slots of a bit mask."""

    player: int
    slots: int
    points: int


class Misfit(NamedTuple):
    """What had to be allowed for before any history would fit, the gravest first."""

    is_total: bool = False
    unexplained_words: int = 0
    ignored_scores: int = 0
    ignored_order: bool = False
    unseen_passes: int = 0


@dataclass(frozen=True)
class Histories:
    """The histories that share one order of players.

    Attributes:
        seats: The player of each slot, and last the one to move now. None if no order fits.
        me: The user's player, if that is known.
        first_shown: The player whose score the app shows first, if the scores were used.
    """

    options: Options
    seats: tuple[int, ...] | None
    me: int | None = None
    first_shown: int | None = None


class _OutOfWorkError(Exception):
    """The search stops here."""


class Deduction:
    """Works out the histories of one game.

    Attributes:
        cells: The added letters, group by group.
        named: Those of the user's words for letters that leave room for the app's words.
        known: The words, listed or given, that surely each explain one letter.
        histories: Those that fit with the least `misfit`. There is always one.
    """

    def __init__(self, evidence: Evidence, rules: Rules) -> None:
        self.evidence = evidence
        self._work = 0
        self.cells: list[Cell] = []
        self._group_slots: dict[Cell, int] = {}
        for group in evidence.groups:
            self._group_slots |= dict.fromkeys(group, ((1 << len(group)) - 1) << len(self.cells))
            self.cells += sorted(group)
        self._bit = {cell: 1 << number for number, cell in enumerate(self.cells)}
        self._origins = self._find_origins(rules)
        self.named = self._reserve_named()
        self.known = self._uncontested()
        self.histories, misfit = self._search()
        self.misfit = misfit._replace(unexplained_words=len(evidence.listed.keys() - self.known))

    def lengths(self, word: str | None, slot: int) -> tuple[int, int]:
        """The least and the most that an option can score in a slot."""
        longest = self.evidence.board.size + slot + 1
        return (len(word), len(word)) if word else (MIN_WORD_LENGTH, longest)

    def _find_origins(self, rules: Rules) -> dict[str, Origins]:
        evidence, groups = self.evidence, self.evidence.group_of
        deadlines = {**evidence.marked, **evidence.listed}
        given = deadlines.keys() | evidence.named.values()
        words = words_on_board(evidence.board, rules.dictionary, rules.diagonal) | given
        found = {}
        for word in sorted(words - evidence.dismissed - {evidence.start_word}):
            wild = evidence.wild if word in given else ()
            last = deadlines.get(word, len(evidence.groups))
            every = origins(evidence.board, word, groups, rules.diagonal, wild)
            found[word] = {cell: needs for cell, needs in every.items() if groups[cell] <= last}
        return found

    def _edges(self, words: Sequence[str]) -> list[int]:
        return [sum(self._bit[cell] for cell in self._origins[word]) for word in words]

    def _reserve_named(self) -> dict[Cell, str]:
        """Tie each of the user's words to its letter, unless a listed word would lose its own."""
        listed = sorted(self.evidence.listed.keys() & self._origins.keys())
        most, named = len(largest_matching(self._edges(listed))), {}
        for cell, word in self.evidence.named.items():
            if cell not in self._origins.get(word, {}):
                continue
            untied = self._origins
            self._origins = {
                other: {c: needs for c, needs in every.items() if (c == cell) == (other == word)}
                for other, every in untied.items()
            }
            if len(largest_matching(self._edges(listed))) == most:
                named[cell] = word
            else:
                self._origins = untied
        return named

    def _uncontested(self) -> frozenset[str]:
        """If more words compete for some letters than there are letters, one of them is false.

        The words that the user only marked go first, and then those that they have not given to
        a player. If that is not enough, none is trusted.
        """
        sure = self.evidence.listed.keys() | self.named.values()
        words = sorted((sure | self.evidence.marked.keys()) & self._origins.keys())
        credited = self.evidence.credits.keys()
        for spared in (sure, credited | self.named.values(), set()):
            rivals = {words[number] for number in contested(self._edges(words))} - spared
            words = [word for word in words if word not in rivals]
        return frozenset(words)

    def _options(self, *, lenient: bool) -> Options:
        """Every option. Unless `lenient`, a clear letter that makes a word of ours made one."""
        evidence = self.evidence
        options: Options = {
            (cell, word): self._group_slots[cell]
            for word, every in self._origins.items()
            for cell in every
        }
        explained = {cell for cell, _ in options} - evidence.wild - evidence.erased
        for cell in self.cells:
            is_open = lenient or not evidence.start or cell not in explained
            if is_open and cell not in self.named:
                options[cell, None] = self._group_slots[cell]
        return options

    def _search(self) -> tuple[list[Histories], Misfit]:
        """Try all the app's scores, then only its last, and then none."""
        plain, lenient = self._options(lenient=False), self._options(lenient=True)
        bases: list[Options] = []
        with suppress(_OutOfWorkError):
            for options in [plain] if plain == lenient else [plain, lenient]:
                if (base := self._narrowed(options)) or not self.cells:
                    bases.append(base)
        scores = sorted(self.evidence.scores.items())
        for kept in dict.fromkeys((len(scores), min(1, len(scores)), 0)):
            self._work = 0
            with suppress(_OutOfWorkError):
                for misfit, found in self._attempts(bases, dict(scores[len(scores) - kept :])):
                    if found:
                        return found, misfit._replace(ignored_scores=len(scores) - kept)
        options = next(iter(bases), lenient)
        if self._columns():
            return [Histories(options, None)], Misfit(is_total=True)
        seats = tuple(accumulate(map(self._turn_changes, range(len(self.cells))), xor, initial=0))
        return [Histories(options, seats, self._user(seats))], Misfit(is_total=True)

    def _attempts(
        self, bases: list[Options], scores: Mapping[int, Score]
    ) -> Iterator[tuple[Misfit, list[Histories]]]:
        """The histories under each set of allowances, the likeliest set first."""
        forwards = [pair for pair in self.evidence.order if self.known.issuperset(pair)]
        orders: list[Order] = [forwards, [(late, early) for early, late in forwards]]
        most = max(1, (len(self.cells) - 2) // _MOVES_PER_UNSEEN_PASS)
        counts = range(min(_MOST_UNSEEN_PASSES, most) + 1)
        no_order: list[Order] = [[]]
        for allowed in [orders, no_order] if forwards else [no_order]:
            ordered: dict[int, list[tuple[Options, Order]]] = {}
            for passes, (index, base) in product(counts, enumerate(bases)):
                if index not in ordered:
                    ordered[index] = [(self._narrowed(base, order), order) for order in allowed]
                found = [h for each in ordered[index] for h in self._seated(*each, scores, passes)]
                is_unordered = bool(forwards) and allowed is no_order
                yield Misfit(ignored_order=is_unordered, unseen_passes=passes), found

    def _columns(self) -> dict[str, int]:
        return {word: side for word, side in self.evidence.sides.items() if word in self.known}

    def _seated(
        self, options: Options, order: Order, scores: Mapping[int, Score], passes: int
    ) -> Iterator[Histories]:
        """The histories with so many unseen passes, for each way to tell the players apart."""
        if self.cells and not options:
            return
        columns = self._columns()
        credits = {
            move: mine
            for move, mine in self.evidence.credits.items()
            if move in self.known or move in self._bit
        }
        ways = ((0, 1) if facts else (0,) for facts in (columns, credits, scores))
        for first_listed, me, first_shown in product(*ways):
            listed = {word: side ^ first_listed for word, side in columns.items()}
            credited = {move: me ^ (not mine) for move, mine in credits.items()}
            sides: Sides = {**dict(listed.items()), **credited}
            if any(sides[word] != side for word, side in listed.items()):
                continue
            gains = _gains(scores, first_shown)
            for seats in self._seatings(options, sides, gains, passes):
                user = self._user(seats)
                if credits and user not in (None, me):
                    continue
                turns = turns_of(seats)
                own = [gain._replace(slots=gain.slots & turns[gain.player]) for gain in gains]
                left = _by_seats(options, sides, seats)
                left = self._narrowed(left, order, own) if left != options or own else left
                if left or not self.cells:
                    shown = first_shown if scores else None
                    yield Histories(left, seats, me if credits else user, shown)

    def _seatings(
        self, options: Options, sides: Sides, gains: Sequence[Gain], passes: int
    ) -> Iterator[tuple[int, ...]]:
        """The orders of players, with so many unseen passes, that suit the lists and the scores."""
        count = len(self.cells)
        _, slots = _slots_of(options)
        words = [word for word in sides if isinstance(word, str)]
        last = Counter((sides[word], slots[word].bit_length() - 1) for word in words)
        due = [list(accumulate(last[side, slot] for slot in range(count))) for side in (0, 1)]
        bounds = self._bounds(options) if gains else {}

        def is_possible(seats: tuple[int, ...]) -> bool:
            for gain in gains:
                if gain.slots.bit_length() == len(seats):
                    own = [bounds[slot] for slot in bits(gain.slots) if seats[slot] == gain.player]
                    if not sum(low for low, _ in own) <= gain.points <= sum(top for _, top in own):
                        return False
            return all(seats.count(side) >= due[side][len(seats) - 1] for side in (0, 1))

        def extend(seats: tuple[int, ...], left: int) -> Iterator[tuple[int, ...]]:
            self._spend(1)
            slot = len(seats) - 1
            if slot == count:
                if not left:
                    yield seats
            elif is_possible(seats):
                seat = seats[-1] ^ self._turn_changes(slot)
                yield from extend((*seats, seat), left)
                if left and slot + 1 < count:
                    yield from extend((*seats, 1 - seat), left - 1)

        return extend((0,), passes)

    def _turn_changes(self, slot: int) -> int:
        """1 if the next move is the other player's, and 0 if a pass gives it to the same one."""
        return 1 - self.evidence.passes.get(slot + 1, 0) % 2

    def _user(self, seats: Sequence[int]) -> int | None:
        if not (anchor := self.evidence.anchor):
            return None
        slot = min(anchor.slot, len(self.cells))
        due = seats[slot] + self.evidence.passes.get(slot, 0) + anchor.slot - slot
        return (due + anchor.is_other) % 2

    def _narrowed(self, options: Options, order: Order = (), gains: Sequence[Gain] = ()) -> Options:
        """What the rules leave of `options`; nothing if no history fits."""
        while options:
            self._spend(len(options) + len(self.cells) ** 2 // 4)
            left = self._paired_off(self._in_order(self._adding_up(options, gains), order))
            if left == options:
                break
            options = left
        return options

    def _bounds(self, options: Options) -> dict[int, tuple[int, int]]:
        """The least and the most points that each slot can have scored."""
        lengths: dict[int, list[int]] = defaultdict(list)
        for word, slots in _slots_of(options)[1].items():
            for slot in bits(slots):
                lengths[slot] += self.lengths(word, slot)
        count = len(self.cells)
        return {n: (min(lengths[n], default=0), max(lengths[n], default=0)) for n in range(count)}

    def _adding_up(self, options: Options, gains: Sequence[Gain]) -> Options:
        """Keep each word to the slots where its length suits what its player gained."""
        if not gains:
            return options
        bounds, room = self._bounds(options), {}
        for gain in gains:
            least, most = (sum(bounds[slot][end] for slot in bits(gain.slots)) for end in (0, 1))
            for slot in bits(gain.slots):
                low, top = bounds[slot]
                room[slot] = gain.points - (most - top), gain.points - (least - low)

        def suits(word: str | None, slot: int) -> bool:
            low, top = self.lengths(word, slot)
            return slot not in room or (low <= room[slot][1] and top >= room[slot][0])

        return {
            (cell, word): left
            for (cell, word), slots in options.items()
            if (left := sum(1 << slot for slot in bits(slots) if suits(word, slot)))
        }

    def _in_order(self, options: Options, order: Order) -> Options:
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
        label_cells: dict[str | None, int] = defaultdict(int)
        label_slots: dict[str | None, int] = defaultdict(int)
        for (cell, word), slots in options.items():
            label = word if word in self.known else None
            label_cells[label] |= self._bit[cell]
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
            is_free = taken.get(word or "", cell) == cell and where.get(label, 0) & self._bit[cell]
            if is_free and (slots := slots & when[cell] & said[label]):
                left[cell, word] = slots
        return left

    def _spend(self, work: int) -> None:
        self._work += work
        if self._work > _MOST_WORK:
            raise _OutOfWorkError


def turns_of(seats: Sequence[int]) -> tuple[int, int]:
    """The slots of each player."""
    second = sum(seat << slot for slot, seat in enumerate(seats))
    return ~second, second


def _gains(scores: Mapping[int, Score], first_shown: int) -> list[Gain]:
    """What each player gained from one picture to the next. The slots are still both players'."""
    return [
        Gain(place ^ first_shown, (1 << end) - (1 << begin), new[place] - old[place])
        for (begin, old), (end, new) in pairwise(sorted({**scores, 0: (0, 0)}.items()))
        for place in (0, 1)
    ]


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


def _by_seats(options: Options, sides: Sides, seats: Sequence[int]) -> Options:
    """Keep the letters and words of known players to those players' slots."""
    first, second = turns_of(seats)
    turns = {None: -1, 0: first, 1: second}
    return {
        (cell, word): left
        for (cell, word), slots in options.items()
        if (left := slots & turns[sides.get(cell)] & turns[sides.get(word or "")])
    }
