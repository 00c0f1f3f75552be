"""Ways to run the command, and a screenshot to run it on."""

import io
import json
import os
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import pytest

from balda_vision.cli import app
from tests.plain_screen import plain_screen
from tests.sources.conftest import connect  # noqa: F401

ROOT = Path(__file__).parents[2]
POSITION = "...../.Ф.../МАСКА/.КС../....."
ROWS = POSITION.split("/")
PROGRAM = (sys.executable, "-m", "balda_vision")


@dataclass(frozen=True)
class Result:
    code: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.splitlines()]

    @property
    def record(self):
        (only,) = self.records
        return only

    @property
    def words(self):
        return [move["word"] for move in self.record["moves"]]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PYTHONPATH", str(ROOT))


@pytest.fixture
def run(capsys, monkeypatch):
    """Run a command line in this process."""

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        code = app.run([str(argument) for argument in arguments])
        return Result(code, *capsys.readouterr())

    return run


def spawn(*arguments, stdin=b"", **environment):
    """Run the program as a user's shell would."""
    done = subprocess.run(
        [*PROGRAM, *arguments], input=stdin, capture_output=True, env=os.environ | environment
    )
    return Result(done.returncode, done.stdout.decode(), done.stderr.decode())


def fake_program(monkeypatch, name, script):
    """Put a shell script first on PATH."""
    folder = Path("programs").absolute()
    folder.mkdir(exist_ok=True)
    (folder / name).write_text(f"#!/bin/sh\n{script}\n")
    (folder / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(folder), prepend=os.pathsep)


@pytest.fixture(scope="session")
def screen():
    """`POSITION` on a small phone, as the bytes of a PNG file."""
    return plain_screen(ROWS)


@pytest.fixture
def shot(screen):
    path = Path("shot.png")
    path.write_bytes(screen)
    return path
