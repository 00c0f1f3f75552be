"""Goes through a game's events, and files what each says under letters, words or turns."""

from collections.abc import Sequence, Set
from copy import copy
from dataclasses import replace
from functools import lru_cache
from typing import TypeVar, assert_never

from balda_vision.game import events
from balda_vision.game.events import Hinted, LoggedEvent, Played, Seen, WordList
from balda_vision.game.letters import UNREADABLE, Letters, is_same
from balda_vision.game.origins import cells_on_paths
from balda_vision.game.rules import MoveError, Rules
from balda_vision.game.turns import Turns
from balda_vision.game.words import MOST_WORDS, Words
from solver.alphabet import EMPTY
from solver.board import Board, Cell
from solver.lexicon.dictionary import Dictionary
from solver.rules import filled_cells

Part = TypeVar("Part")


class Record:
    """What the sources say of one game. It deduces nothing, so it is quick to build.

    Attributes:
        pictures: The game's pictures, oldest first.
        hints: The hints that were given, oldest first.
        lists: The words that the user has put on their lists during this game.
        level: The engine's level, in a game against the engine.
        asked_at: How many moves had been made when a picture was last sent for a hint.
        keeps_yo: The user has found that the app keeps Ё apart from Е.
        entering: The hinted move whose letter is typed in the app just now, if there is one.
    """

    def __init__(self, first: Seen | events.Started, rest: Sequence[LoggedEvent], rules: Rules):
        self._rules = rules
        self.letters, self.words, self.turns = Letters(first.board.size, rules), Words(), Turns()
        self.pictures: list[Seen] = []
        self.hints: list[Hinted] = []
        self.lists: dict[str, WordList] = {}
        self.level: int | None = None
        self.asked_at: int | None = None
        self.keeps_yo = False
        self.entering: Played | None = None
        self._time = 0
        for event in _with_last_readings([first, *rest]):
            self._take(event)

    def after(self, event: LoggedEvent) -> "Record | None":
        """The record with one more event; None for a second reading, which rewrites the past."""
        if isinstance(event, Seen) and self.pictures and _is_reread(event, self.pictures[-1]):
            return None
        record = _copied(self)
        record.letters, record.words, record.turns = (
            _copied(self.letters),
            _copied(self.words),
            _copied(self.turns),
        )
        record._take(event)
        return record

    @property
    def rules(self) -> Rules:
        """The rules, with what this game has taught about the app.

        The front end may have failed to save a refused word, which must not bring it back.
        """
        dictionary = self._rules.dictionary
        if self.keeps_yo and dictionary.yo is None:
            dictionary = dictionary.with_yo(True)
        return Rules(_amended(dictionary, tuple(self.lists.items())), self._rules.diagonal)

    @property
    def start_word(self) -> str | None:
        letters = self.letters
        return "".join(letters.erased.get(cell, letters[cell]) for cell in letters.start) or None

    def on_board(self, cell: Cell) -> Cell:
        """`cell`, unless it is off the board."""
        if cell not in self.letters.pictured:
            raise MoveError(
                "Cell {row},{column} is off the board. Rows and columns run from 1 to {size}.",
                row=cell[0] + 1,
                column=cell[1] + 1,
                size=self.letters.board.size,
            )
        return cell

    def _take(self, event: LoggedEvent) -> None:
        letters, words, turns, at = self.letters, self.words, self.turns, self._time
        self._time += 1
        match event:
            case Seen():
                self._see(event, at)
            case events.Started(board, used, level):
                letters.see(Seen(board), at)
                words.marked, self.level = dict.fromkeys(used[:MOST_WORDS], at), level
                turns.assume_mine(letters.move_count, is_weak=letters.move_count == 0)
            case Played(cell, letter, word):
                self._move(self.on_board(cell), letter, word, at)
            case events.Corrected(cell, letter):
                self._correct(self.on_board(cell), letter, at)
            case events.Named(word, place) if place:
                words.name(self.on_board(place), word)
                if letters.pictured[place].doubt and letters[place] in word:
                    self._correct(place, letters[place], at)  # The word vouches for its letter.
            case events.Named(word):
                words.mark(word, at)
            case events.Marked(word):
                self._withdraw(word)
                words.mark(word, at)
            case events.Unnamed(word):
                words.dismiss(word)
            case events.Credited(mine, place, name):
                turns.credit(place or name or "", mine)
            case events.TurnClaimed(mine, assumed):
                turns.claim(letters.move_count, mine, is_assumed=assumed)
            case events.Passed():
                turns.passes[letters.move_count] += 1
            case events.Swapped():
                turns.swap()
            case events.YoKept():
                self.keeps_yo = True
                for word in [move.word for hint in self.hints[-2:] for move in hint.others]:
                    self._withdraw(word or "")
            case events.Listed(word, kind, on):
                self.lists.pop(word, None)
                if on:
                    self.lists[word] = kind
                if on and kind is WordList.REFUSED:
                    self._withdraw(word)
            case Hinted():
                self.hints.append(event)
            case events.Ended():
                pass
            case _:
                assert_never(event)

    def _see(self, seen: Seen, at: int) -> None:
        letters, words = self.letters, self.words
        if seen.board.size != letters.board.size:
            raise MoveError("The stored game is damaged. Start a new one.")
        before = letters.board
        times = {cell: letters.since(cell) for cell in filled_cells(before)}
        new = _only_new_letter(before, seen.board) if words.listed.keys() >= {*seen.used} else None
        hinted = new and self._hinted_move(before, new, seen.board[new], for_user=True)
        is_only_typed = new and self._is_only_typed(seen, new, is_hinted=bool(hinted))
        if gone := letters.see(seen, at):
            words.take_back(gone, min(times[cell] for cell in gone), before, self._rules.diagonal)
            self._forget_credits(gone)
        if new and is_only_typed:
            letters.withhold(new)
        self.entering = hinted if new and letters.pictured[new].is_unconfirmed else None
        words.see(seen, at, letters.move_count)
        self._obey_lists()
        if self._has_whole_lists(seen):
            words.keep_only(seen.used, self._rules.dictionary)
        self.pictures.append(seen)
        self.turns.cut_to(letters.move_count)
        if len(gone) > 2 and not letters.move_count:  # In a rematch, the other player may begin.
            self.turns = Turns()
        if seen.asking:
            self.asked_at = letters.move_count
            # Anyone may ask at the opening, and a hidden letter would put the count out by one.
            hides = any(letters[cell] == EMPTY for cell in seen.doubted(*UNREADABLE))
            self.turns.assume_mine(letters.move_count, is_weak=hides or not letters.move_count)

    def _is_only_typed(self, seen: Seen, cell: Cell, *, is_hinted: bool) -> bool:
        """Whether a picture's one new letter, for which no word is listed, is not played yet."""
        if seen.shown_score and self.words.last_score:
            return seen.shown_score == self.words.last_score
        pictured = self.letters.pictured[cell]
        was_typed = pictured.is_unconfirmed and pictured.letter == seen.board[cell]
        # After the last letter no move will come to show that it was played.
        return seen.live and (is_hinted or was_typed) and seen.board.empty_count > 0

    def _obey_lists(self) -> None:
        ignored = {*self.words.dismissed, self.start_word}
        self.letters.obey([word for word in reversed(self.words.listed) if word not in ignored])

    def _has_whole_lists(self, seen: Seen) -> bool:
        board, used = self.letters.board, set(seen.used) - {self.start_word}
        is_one_each = 0 < len(used) == len(filled_cells(board)) - board.size
        return is_one_each and all(cells_on_paths(board, w, self._rules.diagonal) for w in used)

    def _move(self, cell: Cell, letter: str, word: str | None, at: int) -> None:
        letters, turns = self.letters, self.turns
        if cell in letters.start:
            raise MoveError("That cell is the start word's. Put its letter back.", cell=cell)
        if cell in letters.erased:  # The erased letter's turn outlives its cell, as a pass.
            filled = filled_cells(letters.board).difference(letters.start)
            slot = sum(letters.since(other) <= letters.since(cell) for other in filled)
            turns.shift(slot + 1, -1)
            turns.passes[slot] += 1
            del letters.corrections[cell]
            letters.entered.pop(cell, None)
        self._forget_credits({cell})
        self.words.named.pop(cell, None)
        letters.enter(cell, letter, at)
        turns.note_move(letters.move_count - 1, is_whole=word is not None)
        self.entering = None
        if word:
            self.words.name(cell, word)

    def _correct(self, cell: Cell, letter: str, at: int) -> None:
        letters, count = self.letters, self.letters.move_count
        was_entered = cell in letters.entered and not letters.is_pictured(cell)
        letters.correct(cell, letter, at)
        self._obey_lists()
        if letters[cell] == EMPTY and cell not in letters.erased:
            self.words.named.pop(cell, None)
            self._forget_credits({cell})
        if was_entered:
            self.turns.cut_to(letters.move_count)
        else:
            later = sum(not letters.is_pictured(other) for other in letters.entered)
            self.turns.shift(count - later, letters.move_count - count)

    def _withdraw(self, word: str) -> None:
        """The app has not taken `word`, so a letter that was typed for it is no move."""
        letters, newest = self.letters, self.letters.newest()
        self.entering = None
        if len(newest) != 1 or not letters.is_pictured(cell := min(newest)):
            return
        move = self._hinted_move(letters.board.without(newest), cell, letters[cell], word=word)
        if move and all(at < letters.since(cell) for at in self.words.listed.values()):
            self.words.named.pop(cell, None)
            letters.withhold(cell)

    def _hinted_move(
        self, board: Board, cell: Cell, letter: str, *, for_user: bool = False, word: str = ""
    ) -> Played | None:
        """The move with this letter in the last hint for `board`, if it has one."""
        hints = (hint for hint in reversed(self.hints) if is_same(str(hint.board), str(board)))
        hint = next(hints, None)
        if hint is None or (for_user and not hint.mine):
            return None
        moves = (move for move in (*hint.tries, *hint.others) if word in ("", move.word))
        return next((m for m in moves if m.cell == cell and is_same(m.letter, letter)), None)

    def _forget_credits(self, cells: Set[Cell]) -> None:
        self.turns.credits = {k: mine for k, mine in self.turns.credits.items() if k not in cells}


@lru_cache(maxsize=4)
def _amended(dictionary: Dictionary, lists: tuple[tuple[str, WordList], ...]) -> Dictionary:
    add, ban = ([word for word, on in lists if on is kind] for kind in WordList)
    return dictionary.amended(add, ban) if lists else dictionary


def _copied(part: Part) -> Part:
    """A copy with collections of its own. What they hold is immutable."""
    twin = copy(part)
    vars(twin).update({name: copy(value) for name, value in vars(part).items()})
    return twin


def _with_last_readings(log: list[LoggedEvent]) -> list[LoggedEvent]:
    """The events, with each picture's last reading in the place of its first."""
    result: list[LoggedEvent] = []
    last: tuple[int, Seen] | None = None
    for event in log:
        if isinstance(event, Seen) and last and _is_reread(event, last[1]):
            result[last[0]] = replace(event, live=last[1].live, asking=last[1].asking)
            continue
        if isinstance(event, Seen):
            last = len(result), event
        result.append(event)
    return result


def _is_reread(seen: Seen, last: Seen) -> bool:
    return seen.picture is not None and seen.picture == last.picture


def _only_new_letter(old: Board, new: Board) -> Cell | None:
    """The cell of the one letter that `new` adds, if the boards differ in nothing else."""
    changed = [cell for cell in old.cells() if not is_same(old[cell], new[cell])]
    return changed[0] if len(changed) == 1 and old[changed[0]] == EMPTY else None
