"""The languages that the tool speaks, and the one catalogue that every front end shares.

English is the source: a `Message` carries its English template, and `locale/<language>/*.json`
maps each template to its translation.
"""

import json
import locale
import os
import sys
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path

from solver.errors import Message

LOCALE_FOLDER = Path(__file__).parent / "locale"
_LOCALE_VARIABLES = ("LC_ALL", "LC_MESSAGES", "LANG")


class Language(StrEnum):
    """A language of messages and captions."""

    RU = "ru"
    EN = "en"


def system_language() -> Language:
    """The language of the user's locale; English for any but Russian."""
    return Language.RU if _locale_name().lower().startswith("ru") else Language.EN


def _locale_name() -> str:
    name = next(filter(None, map(os.environ.get, _LOCALE_VARIABLES)), "")
    if not name and sys.platform == "win32":
        return locale.getlocale()[0] or ""
    if name.partition(".")[0] in ("", "C", "POSIX"):
        return name
    return os.environ.get("LANGUAGE") or name  # As in gettext, it outranks a real locale.


@cache
def catalogue(language: Language) -> Mapping[str, str]:
    """Every English template with its translation. Empty for English."""
    entries: dict[str, str] = {}
    for path in sorted((LOCALE_FOLDER / language).glob("*.json")):
        entries.update(json.loads(path.read_text(encoding="utf-8")))
    return entries


def translate(message: Message, language: Language) -> str:
    """The message as text in `language`, the messages among its values included."""
    values = {
        name: translate(value, language) if isinstance(value, Message) else value
        for name, value in message.values.items()
    }
    return catalogue(language).get(message.template, message.template).format(**values)
