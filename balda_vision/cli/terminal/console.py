"""Prints results to standard output, and notes and errors to standard error."""

import json
import os
import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum
from typing import TypeVar

from balda_vision.advice import SCHEMA
from balda_vision.i18n import Language, translate
from solver.errors import BaldaError, Message

_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")

Item = TypeVar("Item")


class Style(Enum):
    """A text style. The values are ANSI codes that suit light and dark terminals alike."""

    PLAIN = ""
    STRONG = "1"
    FAINT = "2"
    PATH = "1;36"
    NEW = "1;7;32"
    GOOD = "1;32"
    DOUBT = "1;33"
    BAD = "1;31"


def paint(text: str, style: Style, colour: bool) -> str:
    """`text` in `style` if there is `colour`, and unchanged otherwise."""
    return f"\x1b[{style.value}m{text}\x1b[0m" if colour and style.value else text


def link(text: str, url: str) -> str:
    """`text` as a link, which a terminal that knows none shows as plain text."""
    return f"\x1b]8;;{url}\x1b\\{text}\x1b]8;;\x1b\\"


def table(rows: Sequence[Sequence[str]], alignments: str) -> list[str]:
    """The rows as lines of aligned columns; `alignments` has a `<` or `>` for each column."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            f"{text:{alignment}{width}}"
            for text, alignment, width in zip(row, alignments, widths, strict=True)
        ).rstrip()
        for row in rows
    ]


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that a file name cannot drive the terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def _with_printable_values(message: Message) -> Message:
    """Only a template may break a line. A value may be a file name, which could forge one."""
    values = dict(message.values)
    for name, value in values.items():
        if isinstance(value, Message):
            values[name] = _with_printable_values(value)
        elif not isinstance(value, int | float):
            values[name] = printable(str(value))
    return Message(message.template, **values)


@dataclass(frozen=True)
class Console:
    """The terminal, or whatever stands in for it. Under `json` only `emit` reaches stdout."""

    language: Language = Language.EN
    json: bool = False

    @property
    def colour(self) -> bool:
        """Whether standard output is a terminal whose user has not turned colour off."""
        wanted = not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"
        return wanted and sys.stdout.isatty()

    def text(self, message: Message) -> str:
        """The message in the user's language, safe to print."""
        return translate(_with_printable_values(message), self.language)

    def write(self, text: str = "") -> None:
        """Print lines that are translated and safe already; nothing under `--json`."""
        if not self.json:
            print(text, flush=True)

    def say(self, message: Message) -> None:
        """Print a part of the result; nothing under `--json`."""
        self.write(self.text(message))

    def note(self, message: Message) -> None:
        """Print a remark on standard error."""
        print(self.text(message), file=sys.stderr, flush=True)

    def emit(self, record: Mapping[str, object]) -> None:
        """Print one JSON object on a line; only under `--json`."""
        if self.json:
            print(json.dumps(record, ensure_ascii=False), flush=True)

    def progress(self, items: Iterable[Item], total: int, label: Message) -> Iterable[Item]:
        """The items, with a progress bar on standard error if that is a terminal."""
        from rich import console, progress  # A plain hint does not wait for this import.

        line, hidden = console.Console(stderr=True), not sys.stderr.isatty()
        return progress.track(
            items, self.text(label), total, console=line, transient=True, disable=hidden
        )

    def fail(self, error: BaldaError, source: str | None = None, *, named: bool = True) -> int:
        """Report a failure and return its exit code.

        If `named`, the line starts with its source, unless the message names a file of its own.
        """
        text = translate(error.message, self.language)
        prefix = f"{source}: " if named and source and "path" not in error.message.values else ""
        print(printable(prefix) + self.text(error.message), file=sys.stderr, flush=True)
        self.emit({"schema": SCHEMA, "source": source, "error": text, "exit": error.exit_code})
        return error.exit_code
