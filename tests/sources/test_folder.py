import os
import threading
import time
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


@pytest.mark.parametrize("age", [0, 60])
def test_a_file_that_is_written_just_before_it_is_read_comes_once(feed, tmp_path, monkeypatch, age):
    (tmp_path / "first.png").write_bytes(FIRST)
    feed.next_shot()
    path, read_file = tmp_path / "new.png", folder.read_file
    path.touch()
    os.utime(path, (time.time() - age,) * 2)

    def write_and_read(_):
        monkeypatch.setattr(folder, "read_file", read_file)
        path.write_bytes(SECOND)
        return read_file(path)

    monkeypatch.setattr(folder, "read_file", write_and_read)
    assert feed.next_shot().data == SECOND
    path.rename(tmp_path / "renamed.png")
    soon((tmp_path / "last.png").write_bytes, FIRST)
    assert feed.next_shot().path.name == "last.png"


def test_a_file_that_stays_broken_is_named_once(feed, tmp_path, monkeypatch):
    monkeypatch.setattr(folder, "SETTLE_SECONDS", 0)
    (tmp_path / "broken.png").write_bytes(FIRST[:200])
    with pytest.raises(InputError, match=r"broken\.png: .*cut off"):
        feed.next_shot()
    (tmp_path / "whole.png").write_bytes(FIRST)
    assert feed.next_shot().path.name == "whole.png"


def test_any_name_and_a_looping_link_leave_the_feed_going(feed, tmp_path):
    (tmp_path / "loop.png").symlink_to("loop.png")
    path = tmp_path / os.fsdecode("Снимок.png".encode("cp1251"))
    soon(path.write_bytes, SECOND)
    assert feed.next_shot().path == path


def test_touched_old_files_are_no_news(tmp_path):
    for name in ("a.png", "b.png"):
        (tmp_path / name).write_bytes(FIRST)
    with closing(FolderFeed(tmp_path)) as feed:
        for name in ("a.png", "b.png"):
            os.utime(tmp_path / name, (1, 1))
        soon((tmp_path / "new.png").write_bytes, SECOND)
        assert feed.next_shot().path.name == "new.png"


@pytest.mark.parametrize(
    ("newer", "older", "age"),
    [
        ("b.png", "a.png", 60),
        ("Screenshot_20240101-120500_Balda.png", "Screenshot_20240101-120400_Balda.png", 0),
        ("Снимок экрана 2024-01-01 в 12.05.00.png", "Снимок экрана 2024-01-01 в 12.04.00.png", 0),
    ],
)
def test_a_late_copy_of_an_older_screenshot_is_skipped(feed, tmp_path, newer, older, age):
    (tmp_path / newer).write_bytes(SECOND)
    assert feed.next_shot().path.name == newer
    (tmp_path / older).write_bytes(FIRST)
    os.utime(tmp_path / older, (time.time() - age,) * 2)
    with pytest.raises(InputError, match="taken before the last"):
        feed.next_shot()
    (tmp_path / "next.png").write_bytes(FIRST)
    assert feed.next_shot().path.name == "next.png"


def test_a_time_in_the_future_holds_up_nothing(feed, tmp_path):
    for name in ("Screenshot_20991231-120000.png", "next.png"):
        (tmp_path / name).write_bytes(SECOND)
        assert feed.next_shot().path.name == name


def test_an_idle_folder_is_seldom_listed(feed, monkeypatch):
    listings = []
    monkeypatch.setattr(folder, "SETTLE_SECONDS", 0)
    monkeypatch.setattr(folder, "_POLL_SECONDS", 0.001)
    slow_listing = lambda _: listings.append(time.sleep(0.05)) or []  # noqa: E731
    monkeypatch.setattr(folder, "picture_entries", slow_listing)
    soon(feed.close)
    with pytest.raises(InputError):
        feed.next_shot()
    assert len(listings) <= 1


def test_close_ends_the_wait(feed):
    soon(feed.close)
    with pytest.raises(InputError, match="no longer watched"):
        feed.next_shot()
