"""No saved word is ever lost."""

import errno
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from dictionaries import saved_words
from solver.alphabet import ALPHABET
from solver.errors import InputError

BAN_ON_CUE = """
import sys
from dictionaries import saved_words
import filelock
print(flush=True)
for word in input().split():
    saved_words.ban([word])
"""


@pytest.mark.parametrize("words", ["МОЙ ЯМА", "ДЛЯ МОИ СЛОВА ЯМА", "СЛОВАРЬ ЯМА", "МН СУЩ", "ЪЪ"])
def test_no_saved_word_is_taken_for_a_title_or_a_tag(words):
    for word in words.split():
        saved_words.add([word])
    assert saved_words.load().added == tuple(words.split())


def test_remarks_and_titles_survive_every_edit():
    path = saved_words.folder() / saved_words.BANNED_FILE
    path.parent.mkdir(parents=True)
    path.write_bytes("Мои слова\r\n# май\r\nяма, кот # звери\r\n\r\nуж #змея\r\n".encode("cp1251"))
    saved_words.ban(["дом", "яма"])
    saved_words.add(["уж"])
    assert path.read_text("utf-8") == "# Мои слова\n# май\nЯМА\nКОТ # звери\n\n#змея\nДОМ\n"
    assert saved_words.load().banned == ("ДОМ", "КОТ", "ЯМА")


def test_bans_from_many_threads_and_processes_at_once_are_all_kept():
    words = [first + second for first in "КЛМН" for second in ALPHABET[:24]]
    command = [sys.executable, "-X", "utf8", "-c", BAN_ON_CUE]
    others = [subprocess.Popen(command, stdin=-1, stdout=-1, encoding="utf-8") for _ in range(3)]
    for other in others:
        other.stdout.readline()
    with ThreadPoolExecutor(8) as pool:
        for number, other in enumerate(others):
            pool.submit(other.communicate, " ".join(words[number::4]))
        list(pool.map(saved_words.ban, ([word] for word in words[3::4])))
    assert saved_words.load().banned == tuple(words)


def test_a_full_disk_has_its_own_remedy_and_loses_nothing(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    saved_words.ban(["кот"])
    monkeypatch.setattr("pathlib.Path.replace", full)
    with pytest.raises(InputError, match=r"the disk is full\. Free some space"):
        saved_words.ban(["кит"])
    assert saved_words.load().banned == ("КОТ",)
