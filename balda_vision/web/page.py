"""The page itself: `page.html` in the user's language, with what its scripts need to start."""

import html
import json
import re
from pathlib import Path

from balda_vision.i18n import Language, catalogue
from balda_vision.settings import Settings
from balda_vision.web.exchange import MAX_UPLOAD_BYTES
from solver.alphabet import ALPHABET

TEMPLATE = Path(__file__).parent / "page.html"
STATIC = Path(__file__).parent / "static"

PHRASE = re.compile(r"\{\{(.+?)\}\}")
"""English text in the template, to be translated."""

SCRIPT_PHRASE = re.compile(r'\bt\(\s*"([^"]+)"')
"""English text in a script: the first argument of `t`."""


def render_page(language: Language, settings: Settings) -> str:
    """The whole HTML document."""
    translations = catalogue(language)
    scripts = sorted((STATIC / "js").glob("*.js"))
    phrases = {
        phrase: translations[phrase]
        for script in scripts
        for phrase in SCRIPT_PHRASE.findall(script.read_text(encoding="utf-8"))
        if phrase in translations
    }
    setup = {
        "phrases": phrases,
        "alphabet": ALPHABET,
        "rules": {"diagonal": settings.diagonal, "words": settings.words},
        "maxUploadBytes": MAX_UPLOAD_BYTES,
    }
    slots = {
        "$language": language.value,
        "$setup": json.dumps(setup, ensure_ascii=False).replace("<", r"\u003c"),
        # Listed up front, the modules load side by side instead of one import after another.
        "$modules": "".join(
            f'<link rel="modulepreload" href="/static/js/{script.name}">' for script in scripts
        ),
    }

    def fill(match: re.Match[str]) -> str:
        return slots.get(match[1]) or html.escape(translations.get(match[1], match[1]))

    return PHRASE.sub(fill, TEMPLATE.read_text(encoding="utf-8"))
