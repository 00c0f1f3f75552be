"""What the keys do under `--watch`."""

import re
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from balda_vision.cli.options import parse_correction
from balda_vision.cli.terminal.console import Console
from balda_vision.cli.terminal.keyboard import ESCAPE
from balda_vision.game.events import Corrected, Marked, Passed, TurnClaimed
from balda_vision.watch.events import Event, Hint, Waiting
from balda_vision.watch.watcher import Watcher
from solver.errors import InputError, Message
from solver.move import Move

# A Balda player's keyboard is often switched to Russian: these are the same physical keys.
_FROM_RUSSIAN_LAYOUT = str.maketrans("кзисьыргй", "rpbcmshuq")
_ENTER = ("\r", "\n")
_BACKSPACE = ("\b", "\x7f")
_ENTRY_LENGTH = 12
_SHORT_ENTRY = re.compile(r"\s*([0-9])[\s,]*([0-9])[\s=]*(\S)\s*")


class WatchKeys:
    """Turns keys into a watcher's commands, and keeps the one-line prompt for a correction.

    A key always acts on the hint that was last shown, whose words the legend names.
    """

    def __init__(self, watcher: Watcher, console: Console, yo: bool | None = None) -> None:
        self._yo = yo
        self._watcher = watcher
        self._console = console
        self._hint: Hint | None = None
        self._entry: str | None = None
        self._terminal = threading.Lock()

    def offer(self, event: Event) -> None:
        """Say what the keys do after this event, and make them act on it if it is a hint."""
        if isinstance(event, Waiting) and event.picture:
            self._console.note(Message("[h] give a hint all the same"))
        if not isinstance(event, Hint):
            return
        hint = self._hint = event
        for word in hint.passed_over[-1:]:
            self._console.note(Message("Did your app refuse {word}? [b] yes, ban it", word=word))
        if refused := _move_to_refuse(hint):
            self._console.note(
                Message(
                    "[r] my app refused {refused}, next   [p] {played} is already played",
                    refused=refused.word,
                    played=_word_to_call_played(hint),
                )
            )
        self._console.note(
            Message("[c] correct a cell   [m] it is my turn   [s] a pass   [u] undo   [q] quit")
        )

    def press(self, key: str) -> None:
        """Act on one key. Called on the keyboard's thread."""
        with self.prompt_hidden():
            if self._entry is None:
                self._command(key.lower().translate(_FROM_RUSSIAN_LAYOUT))
            else:
                self._edit(self._entry, key)

    @contextmanager
    def prompt_hidden(self) -> Iterator[None]:
        """Give the caller the terminal to itself, and put an open prompt back afterwards."""
        with self._terminal:
            if prompt := self._prompt():
                print(f"\r{' ' * len(prompt)}\r", end="", file=sys.stderr, flush=True)
            yield
            print(self._prompt(), end="", file=sys.stderr, flush=True)

    def _prompt(self) -> str:
        if self._entry is None:
            return ""
        question = Message("Row, column, letter (4 2 К; a dot empties; Esc cancels):")
        return f"{self._console.text(question)} {self._entry}"

    def _command(self, key: str) -> None:
        hint, tell = self._hint, self._watcher.tell
        if key == "q":
            self._watcher.stop()
        elif key == "h":
            tell(lambda coach: coach.take_anyway())
        elif hint is None:
            return
        elif key == "r" and (refused := _move_to_refuse(hint)):
            tell(lambda coach: coach.refuse(refused.word, over_yo=refused.e_for_yo))
        elif key == "b" and (passed := hint.passed_over):
            tell(lambda coach: coach.refuse(passed[-1]))
        elif key == "p" and (played := _word_to_call_played(hint)):
            tell(lambda coach: coach.tell(Marked(played)))
        elif key == "c":
            self._entry = ""
        elif key == "m":
            tell(lambda coach: coach.tell(TurnClaimed(mine=True)))
        elif key == "s":
            tell(lambda coach: coach.tell(Passed()))
        elif key == "u":
            tell(lambda coach: coach.undo())

    def _edit(self, entry: str, key: str) -> None:
        if key in (*_ENTER, ESCAPE):
            self._entry = None
            if key != ESCAPE and entry.strip():
                self._correct(entry)
        elif key in _BACKSPACE:
            self._entry = entry[:-1]
        elif key.isprintable():
            self._entry = (entry + key)[:_ENTRY_LENGTH]

    def _correct(self, entry: str) -> None:
        short = _SHORT_ENTRY.fullmatch(entry)
        try:
            fix = parse_correction(short.expand(r"\1,\2=\3") if short else entry, self._yo)
        except InputError as error:
            self._console.note(error.message)
        else:
            self._watcher.tell(lambda coach: coach.tell(Corrected(fix.cell, fix.letter)))


def _move_to_refuse(hint: Hint) -> Move | None:
    """An app refuses a word only once its letter is on the board, and the hint has moved on."""
    return hint.entered or next(iter(hint.advice.tries), None)


def _word_to_call_played(hint: Hint) -> str | None:
    """The headline is surely unplayed, so the word "if not yet played" comes before it."""
    move = hint.entered or hint.advice.analysis.if_unplayed or hint.advice.best
    return move.word if move else None
