"""The documents in the user's language: the page, its refusal without a token, the manifest."""

import html
import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from balda_vision.advice import Json
from balda_vision.i18n import Language, catalogue, translate
from balda_vision.settings import Settings
from solver.alphabet import ALPHABET
from solver.errors import Message

TEMPLATES = Path(__file__).parent / "templates"
STATIC = Path(__file__).parent / "static"
SHARE_PATH = "/share"

PHRASE = re.compile(r"\{\{(.+?)\}\}")
"""English text in a template, to be translated."""

SCRIPT_PHRASE = re.compile(r'\bt\(\s*"([^"]+)"')
"""English text in a script: the first argument of `t`."""

_PAGE_COLOUR = "#f3f5fa"


def page_setup(settings: Settings, *, is_public: bool, upload_bytes: int) -> Json:
    """What the page's scripts need to start. A public page keeps the player's words itself."""
    return {
        "alphabet": ALPHABET,
        "rules": {"diagonal": settings.diagonal, "words": settings.words, "yo": settings.yo},
        "isPublic": is_public,
        "maxUploadBytes": upload_bytes,
        "shared": [],
    }


def render_page(language: Language, setup: Json) -> str:
    """The whole page. Its addresses are relative, so that it works in any folder."""
    setup = {"phrases": script_phrases(language)} | setup
    modules = (script.relative_to(STATIC).as_posix() for script in _scripts())
    slots = {
        "$setup": json.dumps(setup, ensure_ascii=False).replace("<", r"\u003c"),
        # Listed up front, the modules load side by side instead of one import after another.
        "$modules": "".join(f'<link rel="modulepreload" href="static/{m}">' for m in modules),
    }
    return _render("page.html", language, slots)


def render_closed(language: Language) -> str:
    """What a visitor without the token sees."""
    return _render("closed.html", language, {})


def manifest(language: Language) -> Json:
    """What lets a browser install the page, and a phone's Share menu list it."""
    icons = [
        {"src": f"static/icons/{side}.png", "sizes": f"{side}x{side}", "purpose": purpose}
        for side in (192, 512)
        for purpose in ("any", "maskable")
    ]
    return {
        "name": translate(Message("Balda helper"), language),
        "short_name": translate(Message("Balda"), language),
        "description": translate(Message("Show the board, get the best move"), language),
        "lang": language.value,
        "start_url": "./",
        "display": "standalone",
        "background_color": _PAGE_COLOUR,
        "theme_color": _PAGE_COLOUR,
        "icons": [icon | {"type": "image/png"} for icon in icons],
        "share_target": {
            "action": SHARE_PATH.removeprefix("/"),
            "method": "POST",
            "enctype": "multipart/form-data",
            "params": {"files": [{"name": "pictures", "accept": ["image/*"]}]},
        },
    }


def _render(template: str, language: Language, slots: Mapping[str, str]) -> str:
    translations = catalogue(language)
    slots = {"$language": language.value, **slots}

    def fill(match: re.Match[str]) -> str:
        return slots.get(match[1]) or html.escape(translations.get(match[1], match[1]))

    return PHRASE.sub(fill, (TEMPLATES / template).read_text(encoding="utf-8"))


@cache
def _scripts() -> list[Path]:
    return sorted((STATIC / "js").rglob("*.js"))


@cache
def script_phrases(language: Language) -> dict[str, str]:
    """The translation of each phrase in the page's scripts."""
    translations = catalogue(language)
    return {
        phrase: translations[phrase]
        for script in _scripts()
        for phrase in SCRIPT_PHRASE.findall(script.read_text(encoding="utf-8"))
        if phrase in translations
    }
