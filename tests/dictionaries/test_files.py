"""A file is replaced whole or not at all."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from dictionaries.files import write_atomically


def test_a_failed_write_leaves_the_old_file_and_no_litter(tmp_path):
    path = tmp_path / "list.txt"
    path.write_bytes(b"old")
    with pytest.raises(TypeError):
        write_atomically(path, "not bytes")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links and POSIX permissions")
def test_a_write_goes_through_a_link_and_keeps_permissions(tmp_path):
    real, link = tmp_path / "real", tmp_path / "link"
    real.touch(mode=0o600)
    link.symlink_to(real)
    write_atomically(link, b"new")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"new")
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX permissions")
def test_a_private_file_is_the_user_s_alone(tmp_path):
    (tmp_path / "token").touch(mode=0o644)
    write_atomically(tmp_path / "token", b"new", private=True)
    assert (tmp_path / "token").stat().st_mode & 0o777 == 0o600


def test_a_later_write_clears_the_old_drafts_of_killed_processes_and_nothing_else(tmp_path):
    dying = "import os, pathlib; pathlib.Path.replace = lambda *_: os._exit(9)"
    script = (
        f"{dying}; from dictionaries.files import *; write_atomically({str(tmp_path / 'a')!r}, b'')"
    )
    for _ in range(2):
        subprocess.run([sys.executable, "-c", script], check=False)
    old, young = tmp_path.iterdir()
    (tmp_path / ".notes.tmp").touch()
    for path in old, tmp_path / ".notes.tmp":
        os.utime(path, (0, 0))
    write_atomically(tmp_path / "b", b"new")
    assert {path.name for path in tmp_path.iterdir()} == {young.name, ".notes.tmp", "b"}


def test_a_target_that_windows_holds_open_for_a_moment_is_waited_for(tmp_path, monkeypatch):
    replace, refusals = Path.replace, [PermissionError(), PermissionError()]

    def held_open(draft, target):
        if refusals:
            raise refusals.pop()
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", held_open)
    write_atomically(tmp_path / "hint.png", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"new"]
