import os
import threading
from contextlib import closing

import pytest

from balda_vision.sources import folder
from balda_vision.sources.folder import FolderFeed
from solver.errors import InputError
from tests.picture.pictures import encode, noise, patches

FIRST, SECOND = encode(noise()), encode(patches())


@pytest.fixture
def feed(tmp_path):
    """A feed on a folder with an old picture. If it falls silent it is closed, not waited for."""
    (tmp_path / "old.png").write_bytes(FIRST)
    with closing(FolderFeed(tmp_path, our_hint=tmp_path / "ours.png")) as feed:
        guard = threading.Timer(30, feed.close)
        guard.start()
        yield feed
        guard.cancel()


def soon(action, *arguments):
    threading.Timer(0.1, action, arguments).start()


def test_new_pictures_come_oldest_first_and_nothing_else_does(feed, tmp_path):
    names = ["a.hint.png", "ours.png", ".a.png", "a.png.part", "notes.txt", "z.png", "b.JPG"]
    for age, name in enumerate(names):
        (tmp_path / name).write_bytes(SECOND)
        os.utime(tmp_path / name, (age, age))
    assert [feed.next_shot().path.name for _ in range(2)] == ["z.png", "b.JPG"]


@pytest.mark.parametrize("file_format", ["PNG", "JPEG", "WEBP"])
@pytest.mark.parametrize("share", [0, 0.9])
def test_a_half_written_file_is_waited_for(feed, tmp_path, file_format, share):
    data, path = encode(noise(), file_format), tmp_path / "new.png"
    path.write_bytes(data[: int(len(data) * share)])
    soon(path.write_bytes, data)
    assert feed.next_shot().data == data


def test_a_picture_comes_once_whatever_becomes_of_its_name_or_time(feed, tmp_path):
    draft, path = tmp_path / "new.png.tmp", tmp_path / "new.png"
    draft.write_bytes(FIRST)
    soon(draft.rename, path)
    assert feed.next_shot().path == path
    os.utime(path, (1, 1))
    (tmp_path / "old.png").rename(tmp_path / "older.png")
    soon(path.write_bytes, SECOND)
    assert feed.next_shot().data == SECOND
    path.rename(tmp_path / "renamed.png")
    soon((tmp_path / "last.png").write_bytes, FIRST)
    assert feed.next_shot().path.name == "last.png"


def test_a_file_that_stays_broken_is_named_once(feed, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "PATIENCE", 0)
    (tmp_path / "broken.png").write_bytes(FIRST[:200])
    with pytest.raises(InputError, match=r"broken\.png: .*cut off"):
        feed.next_shot()
    (tmp_path / "whole.png").write_bytes(FIRST)
    assert feed.next_shot().path.name == "whole.png"


def test_close_ends_the_wait(feed):
    soon(feed.close)
    with pytest.raises(InputError, match="no longer watched"):
        feed.next_shot()
