"""Loading a dictionary, and a cache that can be lost, damaged or locked at no cost but time."""

import os
from collections import Counter

import pytest

from dictionaries import cache, load_dictionary
from solver.errors import InputError
from solver.lexicon.dictionary import Dictionary, Tier


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv(cache.FOLDER_VARIABLE, str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def words(tmp_path):
    path = tmp_path / "words.txt"
    path.write_text("маска\nкот\nёлка\n", encoding="utf-8")
    return path


def test_a_list_keeps_its_order_and_is_all_common(folder, words):
    dictionary = load_dictionary(str(words))
    assert list(dictionary) == ["МАСКА", "КОТ", "ЁЛКА"]
    assert {dictionary.tier(word) for word in dictionary} == {Tier.COMMON}


def test_a_list_is_compiled_only_once(folder, words, monkeypatch):
    load_dictionary(words)
    monkeypatch.delattr(Dictionary, "from_tiers")
    assert "КОТ" in load_dictionary(words)


def test_an_edit_is_noticed_even_with_the_same_size_and_time(folder, words):
    load_dictionary(words)
    before = words.stat()
    words.write_text("маска\nкит\nёлка\n", encoding="utf-8")
    os.utime(words, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert list(load_dictionary(words)) == ["МАСКА", "КИТ", "ЁЛКА"]


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: bytes(len(data)),
        lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    ],
    ids=["empty", "cut off", "zeroed", "one bit"],
)
def test_a_damaged_cache_is_rebuilt(folder, words, damage):
    load_dictionary(words)
    (compiled,) = folder.iterdir()
    sound = compiled.read_bytes()
    compiled.write_bytes(damage(sound))
    assert list(load_dictionary(words)) == ["МАСКА", "КОТ", "ЁЛКА"]
    assert compiled.read_bytes() == sound


def test_an_unwritable_cache_is_done_without(folder, words):
    folder.write_text("a file where the folder should be")
    assert "КОТ" in load_dictionary(words)


def test_the_cache_does_not_grow_for_ever_and_keeps_the_built_in_dictionary(folder, words):
    cache.cached(cache.BUILT_IN, [], lambda: Dictionary.from_tiers({}))
    for length in range(2, cache.FILES_KEPT + 5):
        words.write_text("а" * length, encoding="utf-8")
        load_dictionary(words)
    kinds = Counter(path.name.partition("-")[0] for path in folder.iterdir())
    assert kinds == {cache.BUILT_IN: 1, cache.USERS: cache.FILES_KEPT}


def test_a_list_with_no_words_is_refused(folder, words):
    words.write_text("# to do\n")
    with pytest.raises(InputError, match="holds no words"):
        load_dictionary(words)


def test_a_list_serves_with_and_without_yo(folder, words):
    assert [list(load_dictionary(words, yo=yo))[-1] for yo in (False, True)] == ["ЕЛКА", "ЁЛКА"]


def test_only_compiling_a_long_list_shows_progress(folder, words, monkeypatch):
    totals = []

    def progress(items, total, label):
        totals.append(total)
        return items

    load_dictionary(words, progress=progress)
    words.write_text("маска\nкит\nёлка\n", encoding="utf-8")
    monkeypatch.setattr("dictionaries.loader.SLOW_LINES", 3)
    assert [len(load_dictionary(words, progress=progress)) for _ in range(2)] == [3, 3]
    assert totals == [3]
