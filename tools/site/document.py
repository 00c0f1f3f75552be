"""The site's one document, made of the server's page in each language."""

import html
import json
import re

from balda_vision.advice import Json
from balda_vision.i18n import Language, catalogue
from balda_vision.picture import MAX_FILE_BYTES
from balda_vision.settings import Settings
from balda_vision.web import page
from tools.site.places import BROWSER

# A static host sends no headers of ours, so the policy is in the page.
_POLICY = (
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; "
    "connect-src 'self' data:; object-src 'none'; base-uri 'none'; form-action 'self'"
)
_SETUP = re.compile(r'<script type="application/json" id="setup">.*?</script>', re.DOTALL)
_SERVERS_OWN = re.compile(r'<link rel="(?:manifest|modulepreload)"[^>]*>|<script.*?</script>')
_TOO_OLD = (
    "This browser is too old for the helper, or forbids WebAssembly. Update it, or open the page "
    "in Chrome, Firefox or Safari."
)


def site_phrases(language: Language) -> dict[str, str]:
    """The translations of what only the site says, and of what it says as the server does."""
    path = BROWSER / "locale" / f"{language}.json"
    own = json.loads(path.read_text(encoding="utf-8")) if path.exists() else {}
    translations = {**catalogue(language), **own}
    scripts = "".join(p.read_text(encoding="utf-8") for p in sorted(BROWSER.glob("page/*.js")))
    said = page.SCRIPT_PHRASE.findall(scripts)
    return {phrase: translations[phrase] for phrase in said if phrase in translations}


def index_html(site: Json, *, boot: str, script: str, styles: str) -> str:
    """`site` goes to the scripts as `setup.site`. The `boot` script picks one language's page."""
    pages = {language: _server_page(language, site) for language in Language}
    head = _SERVERS_OWN.sub("", _inside("head", pages[Language.RU]))
    head = re.sub(r'\s*<link rel="stylesheet"[^>]*>', "", head).strip()
    no_script = "".join(_inside("noscript", each) for each in pages.values())
    templates = "\n".join(_template(language, text) for language, text in pages.items())
    return f"""<!doctype html>
<html lang="ru">
<head>
  {head}
  <meta http-equiv="Content-Security-Policy" content="{_POLICY}">
  <meta name="referrer" content="no-referrer">
  <link rel="stylesheet" href="{styles}">
  <link rel="modulepreload" href="{script}">
</head>
<body>
<noscript>{no_script}</noscript>
{templates}
<script src="{boot}" data-script="{script}"></script>
</body>
</html>
"""


def stylesheet() -> str:
    """All the page's styles as one file at the top of the site."""
    names = re.findall(r'"stylesheet" href="static/([^"]+)"', page.render_page(Language.EN, {}))
    paths = [*(page.STATIC / name for name in names), BROWSER / "page" / "site.css"]
    return "\n".join(p.read_text(encoding="utf-8") for p in paths).replace("url(../", "url(static/")


def _server_page(language: Language, site: Json) -> str:
    setup = page.page_setup(Settings(), is_public=True, upload_bytes=MAX_FILE_BYTES)
    phrases = page.script_phrases(language) | site_phrases(language)
    return page.render_page(language, setup | {"site": site, "phrases": phrases})


def _template(language: Language, text: str) -> str:
    too_old = html.escape(site_phrases(language).get(_TOO_OLD, _TOO_OLD))
    return (
        f'<template id="page-{language}" lang="{language}" title="{_inside("title", text)}">'
        f'<p class="banner problem" id="too-old" role="alert" hidden>{too_old}</p>'
        f"{_SETUP.findall(text)[0]}{_inside('body', text)}</template>"
    )


def _inside(tag: str, text: str) -> str:
    return text.partition(f"<{tag}>")[2].partition(f"</{tag}>")[0]
