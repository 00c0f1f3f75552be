"""The languages that the tool speaks, and the one catalogue that every front end shares.

English is the source: a `Message` carries its English template, and `locale/<language>/*.json`
maps each template to its translation. A plural has two forms in English and three in Russian:
`{n} {n:word|words}` is translated as `{n} {n:слово|слова|слов}`.
"""

import json
import locale
import os
import sys
from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from pathlib import Path

from solver.errors import ENGLISH, Message, Remedy, TemplateFormatter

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


def translate(message: Message, language: Language, *, on_page: bool = False) -> str:
    """The message as text in `language`, the messages among its values included.

    With `on_page`, each `Remedy` is worded for the web page and not for the command line.
    """
    if on_page and isinstance(message, Remedy):
        return translate(message.on_page, language) if message.on_page else ""
    values = {
        name: translate(value, language, on_page=on_page) if isinstance(value, Message) else value
        for name, value in message.values.items()
    }
    translation = catalogue(language).get(message.template)
    formatter = _FORMATTERS[language] if translation else ENGLISH
    text = formatter.format(translation or message.template, **values)
    return text.rstrip() if on_page else text


def _russian_plural_form(number: float) -> int:
    """0 for 1, 21, 31…; 1 for 2 to 4, 22 to 24… and for fractions; 2 for the rest."""
    if number % 1:
        return 1
    return 2 if 11 <= number % 100 <= 14 else {1: 0, 2: 1, 3: 1, 4: 1}.get(int(number % 10), 2)


_FORMATTERS = {Language.EN: ENGLISH, Language.RU: TemplateFormatter(_russian_plural_form)}
