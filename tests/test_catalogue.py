"""Every text that a user can meet has its Russian, with the same placeholders."""

import ast
import json
import re
import string
from pathlib import Path

import pytest

from balda_vision.cli.app import COMMANDS, DEFAULT_COMMAND, load_command
from balda_vision.i18n import LOCALE_FOLDER, Language, catalogue, system_language, translate
from solver.errors import Message, Remedy

ROOT = Path(__file__).parent.parent
SOURCES = [
    path
    for name in ("balda_vision", "dictionaries", "solver")
    for path in (ROOT / name).rglob("*.py")
]
OWN_ERRORS = set(
    re.findall(
        r"^class (\w+Error)\(",
        "".join(p.read_text(encoding="utf-8") for p in SOURCES),
        re.MULTILINE,
    )
)
RUSSIAN = catalogue(Language.RU)


def templates():
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            match node:
                case ast.Call(ast.Name(name), [ast.Constant(str(template)), *_]):
                    if name in ("Message", "Remedy") or name in OWN_ERRORS:
                        yield template


def help_texts():
    for name in (DEFAULT_COMMAND, *COMMANDS):
        command = load_command(name)
        yield from filter(None, (each.help for each in (command, *command.params)))


def placeholders(template):
    """One language may need a plural where the other does not, so its forms are left out."""
    fields = string.Formatter().parse(template)
    return {(name, "" if "|" in spec else spec) for _, name, spec, _ in fields if name}


def has_words(template):
    return any(re.search("[A-Za-z]", text) for text, *_ in string.Formatter().parse(template))


def test_every_message_and_help_text_is_translated():
    wanted = {text for text in (*templates(), *help_texts()) if has_words(text)}
    assert len(wanted) > 100
    assert sorted(wanted - set(RUSSIAN)) == []


def test_no_translation_is_left_over():
    # The page's own texts are in web*.json, and the tests of the page check those.
    files = (LOCALE_FOLDER / "ru").glob("web*.json")
    page = [text for file in files for text in json.loads(file.read_text(encoding="utf-8"))]
    assert sorted(set(RUSSIAN) - {*templates(), *help_texts(), *page}) == []


def test_translations_keep_their_placeholders():
    assert [key for key, text in RUSSIAN.items() if placeholders(key) != placeholders(text)] == []


def test_a_plural_has_two_forms_in_english_and_three_in_russian():
    for texts, forms in ((RUSSIAN.keys(), 2), (RUSSIAN.values(), 3)):
        plurals = re.findall(r"\{\w+:([^}]*\|[^}]*)\}", "".join(texts))
        assert [plural for plural in plurals if len(plural.split("|")) != forms] == []


@pytest.mark.parametrize(
    ("numbers", "english", "russian"),
    [
        ([1, -1, "+1"], "point", "очко"),
        ([21, 101], "points", "очко"),
        ([2, 4, 23, 1.5], "points", "очка"),
        ([0, 5, 11, 12, 14, 100, 111], "points", "очков"),
    ],
)
def test_a_plural_agrees_with_its_number(monkeypatch, numbers, english, russian):
    monkeypatch.setitem(RUSSIAN, "{n:point|points}", "{n:очко|очка|очков}")
    for message in (Message("{n:point|points}", n=number) for number in numbers):
        assert str(message) == translate(message, Language.EN) == english
        assert translate(message, Language.RU) == russian


def test_each_front_end_has_its_own_wording_of_a_remedy():
    for on_page, said in ((None, "No."), (Message("Tap here."), "No. Tap here.")):
        message = Message("No. {remedy}", remedy=Remedy("Pass --size.", on_page))
        assert translate(message, Language.EN) == "No. Pass --size."
        assert translate(message, Language.EN, on_page=True) == said


def test_a_template_has_one_translation():
    for path in (LOCALE_FOLDER / "ru").glob("*.json"):
        entries = json.loads(path.read_text(encoding="utf-8"))
        assert {key: RUSSIAN[key] for key in entries} == entries


def test_messages_inside_messages_are_translated_and_values_are_not():
    nested = Message("Added: {words}", words=Message("none"))
    assert translate(nested, Language.RU) == "Добавлены: нет"
    assert translate(Message("Added: {words}", words="{none}"), Language.RU) == "Добавлены: {none}"


@pytest.mark.parametrize(
    ("variables", "language"),
    [
        ({"LANG": "ru_RU.UTF-8"}, Language.RU),
        ({"LANG": "ru_RU.UTF-8", "LC_ALL": "C"}, Language.EN),
        ({"LANG": "en_GB.UTF-8", "LC_MESSAGES": "ru_UA"}, Language.RU),
        ({"LANG": "en_GB.UTF-8", "LANGUAGE": "ru:en"}, Language.RU),
        ({"LANG": "C.UTF-8", "LANGUAGE": "ru"}, Language.EN),
        ({"LANG": "de_DE.UTF-8"}, Language.EN),
    ],
)
def test_the_locale_chooses_the_language(monkeypatch, variables, language):
    for name in ("LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.delenv(name, raising=False)
    for name, value in variables.items():
        monkeypatch.setenv(name, value)
    assert system_language() is language
