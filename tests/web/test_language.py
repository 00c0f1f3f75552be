"""Russian or English, from the catalogue that the terminal uses."""

import re

import pytest
from playwright.sync_api import expect

from balda_vision.i18n import Language, catalogue
from balda_vision.web.exchange import preferred
from balda_vision.web.page import PHRASE, SCRIPT_PHRASE, STATIC, TEMPLATES

SCRIPTS = "\n".join(path.read_text(encoding="utf-8") for path in STATIC.rglob("*.js"))


@pytest.mark.parametrize(
    ("header", "language"),
    [
        ("ru-RU,ru;q=0.9,en;q=0.8", "ru"),
        ("en-US,en;q=0.9,ru;q=0.8", "en"),
        ("kk, RU;q=0.5, en;q=0.4", "ru"),
        ("en;q=0.1,ru", "ru"),
        ("ru;q=0", "en"),
        ("rue,de", "en"),
        ("ru;q=x,,;", "en"),
        ("", "en"),
    ],
)
def test_the_browsers_favourite_language_is_taken(header, language):
    assert preferred(header) == language


def test_every_phrase_has_its_russian_with_the_same_blanks():
    in_page = PHRASE.findall(
        "".join(path.read_text(encoding="utf-8") for path in TEMPLATES.iterdir())
    )
    phrases = {phrase for phrase in in_page if phrase[0] != "$"} | {*SCRIPT_PHRASE.findall(SCRIPTS)}
    russian = catalogue(Language.RU)
    assert phrases - set(russian) == set()
    for phrase in phrases:
        assert set(re.findall(r"\{\w+", phrase)) == set(re.findall(r"\{\w+", russian[phrase]))


def test_scripts_pass_only_literals_for_translation():
    assert re.findall(r'(?<!function )\bt\((?!\s*").*', SCRIPTS) == []


def test_the_scripts_choose_plural_forms(visit):
    forms = visit(locale="ru-RU").page.evaluate(
        """async () => {
          const { t } = await import("./static/js/base/setup.js");
          return [1, 2, 5, 11, 21, 1.5].map((n) => t("{n:очко|очка|очков}", { n }));
        }"""
    )
    assert forms == ["очко", "очка", "очков", "очков", "очко", "очка"]


def test_a_russian_browser_sees_no_english(visit):
    player = visit(locale="ru-RU")
    player.type_game()
    expect(player.page.locator("html")).to_have_attribute("lang", "ru")
    expect(player.page.locator("#play")).to_have_text("Сыграть")
    assert re.findall("[A-Za-z]+", player.page.inner_text("body")) == []
