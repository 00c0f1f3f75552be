"""The examples in docs/usage.md do what the page says, and it names every option."""

import doctest
import re
import shlex

import pytest

from balda_vision.cli.app import DEFAULT_COMMAND, load_command
from tests.cli.conftest import ROOT

PAGE = ROOT / "docs" / "usage.md"
TEXT = PAGE.read_text(encoding="utf-8")


@pytest.mark.parametrize("session", re.findall(r"```console\n(.*?)```", TEXT, re.DOTALL))
def test_terminal_examples(run, session):
    lines = re.findall(r"^\$ balda-vision (.*)", session, re.MULTILINE)
    replayed = (f"$ balda-vision {line}\n{run(*shlex.split(line)).out}" for line in lines)
    assert "".join(replayed) == session


def test_python_examples():
    failed, attempted = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert attempted
    assert not failed


@pytest.mark.parametrize("name", [DEFAULT_COMMAND, "solve", "check", "review", "words"])
def test_every_option_is_described(name):
    spellings = {each for param in load_command(name).params for each in param.opts}
    assert {each for each in spellings if each.startswith("-") and each not in TEXT} == set()
