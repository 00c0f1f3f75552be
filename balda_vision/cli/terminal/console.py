"""Where a command's words go: results to standard output, notes and errors to standard error."""

import json
import os
import re
import sys
from collections.abc import Mapping
from dataclasses import dataclass

from balda_vision.advice import SCHEMA
from balda_vision.i18n import Language, translate
from solver.errors import BaldaError, Message

_CONTROLS = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    """`text` with control characters spelt out, so that a file name cannot drive the terminal."""
    return _CONTROLS.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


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
        return printable(translate(message, self.language))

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

    def fail(self, error: BaldaError, source: str | None = None, *, named: bool = True) -> int:
        """Report a failure and return its exit code.

        If `named`, the line starts with its source, unless the message names a file of its own.
        """
        text = translate(error.message, self.language)
        prefix = f"{source}: " if named and source and "path" not in error.message.values else ""
        print(printable(prefix + text), file=sys.stderr, flush=True)
        self.emit({"schema": SCHEMA, "source": source, "error": text, "exit": error.exit_code})
        return error.exit_code
