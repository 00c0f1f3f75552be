"""What can be told of the static site from its sources. `tests/site` tries the built one."""

import ast
import json
import re
from pathlib import Path

import pytest

from balda_vision.i18n import Language, catalogue
from balda_vision.vision.networks import MODEL_FOLDER
from balda_vision.web.page import SCRIPT_PHRASE

ROOT = Path(__file__).parent.parent
BROWSER = ROOT / "browser"
# What runs in the browser and uses OpenCV. Only the command has `--debug`.
RUN_IN_BROWSER = [
    path
    for folder in ("vision", "hint")
    for path in (ROOT / "balda_vision" / folder).rglob("*.py")
    if path.name != "debug.py"
]


def tree(path):
    return ast.parse(path.read_text(encoding="utf-8"))


STAND_INS = {
    node.name: node.args
    for node in tree(BROWSER / "python/stand_ins/cv2/__init__.py").body
    if isinstance(node, ast.FunctionDef) and not node.name.startswith("_")
}


def opencv_calls():
    for path in RUN_IN_BROWSER:
        for node in ast.walk(tree(path)):
            match node:
                case ast.Call(ast.Attribute(ast.Name("cv2"), name)):
                    yield f"{path.name}:{node.lineno}", name, node


def test_the_browsers_cv2_has_just_the_functions_that_are_used():
    source = "".join(path.read_text(encoding="utf-8") for path in RUN_IN_BROWSER)
    used = set(re.findall(r"\bcv2\.([A-Z]?[a-z]\w*|LUT)\b(?!\.)", source)) - {"typing", "error"}
    assert "warpPerspective" in used
    assert used == set(STAND_INS)


def test_the_browsers_cv2_takes_the_arguments_that_are_passed():
    def fits(call, takes):
        names = {parameter.arg for parameter in (*takes.args, *takes.kwonlyargs)}
        return len(call.args) <= len(takes.args) and {k.arg for k in call.keywords} <= names

    calls = [(place, call, STAND_INS.get(name)) for place, name, call in opencv_calls()]
    assert [place for place, call, takes in calls if takes and not fits(call, takes)] == []


@pytest.mark.parametrize("model", sorted(MODEL_FOLDER.glob("*.onnx")), ids=lambda path: path.name)
def test_the_browser_can_compute_every_layer_of_a_network(model):
    # A layer's operator is the short text in its field 4, whose tag is the byte of a quote mark.
    found = re.findall(rb'"([\x03-\x18])([A-Z][A-Za-z]+)[*:\n]', model.read_bytes())
    operators = {name.decode() for length, name in found if length[0] == len(name)}
    script = (BROWSER / "worker" / "networks.js").read_text(encoding="utf-8")
    assert "Conv" in operators
    assert operators - set(re.findall(r"^  (\w+)", script, re.MULTILINE)) == set()


def test_every_phrase_of_the_site_has_its_russian_with_the_same_blanks():
    scripts = "".join(path.read_text(encoding="utf-8") for path in BROWSER.glob("page/*.js"))
    phrases = set(SCRIPT_PHRASE.findall(scripts))
    own = json.loads((BROWSER / "locale/ru.json").read_text(encoding="utf-8"))
    assert set(own) == phrases - set(catalogue(Language.RU))
    for english, russian in own.items():
        assert set(re.findall(r"\{\w+", english)) == set(re.findall(r"\{\w+", russian))
