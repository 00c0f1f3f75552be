"""The user's added and refused words: two plain UTF-8 lists in the config folder."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from dictionaries.files import write_atomically
from dictionaries.wordlist import parse_file, read_file
from solver.alphabet import fold_yo
from solver.errors import InputError, Message, cause_of
from solver.notation.text import parse_word

ADDED_FILE = "added.txt"
BANNED_FILE = "banned.txt"


@dataclass(frozen=True)
class SavedWords:
    """Words that the user's app also accepts, and words that it refuses. A ban wins."""

    added: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    word_list: Path | None = None


def folder() -> Path:
    """Where the lists are kept."""
    return platformdirs.user_config_path("balda-vision", appauthor=False)


def load() -> SavedWords:
    """The lists as they are on disk now, each in alphabetical order."""
    return SavedWords(_read(ADDED_FILE), _read(BANNED_FILE))


def add(words: Iterable[str]) -> None:
    """Accept these words from now on, lifting any ban on them."""
    _edit(words, enter=ADDED_FILE, leave=(BANNED_FILE,))


def ban(words: Iterable[str]) -> None:
    """Never offer these words again."""
    _edit(words, enter=BANNED_FILE)


def unban(words: Iterable[str]) -> None:
    """Undo `ban`: a word that was added before its ban is added again."""
    _edit(words, leave=(BANNED_FILE,))


def forget(words: Iterable[str]) -> None:
    """Take these words off both lists."""
    _edit(words, leave=(ADDED_FILE, BANNED_FILE))


def _edit(words: Iterable[str], enter: str | None = None, leave: tuple[str, ...] = ()) -> None:
    chosen = {parse_word(word) for word in words}
    with _editing():
        if enter:
            _write(enter, chosen.union(_read(enter)))
        for name in leave:
            listed = set(_read(name))
            if listed & chosen:
                _write(name, listed - chosen)


@contextmanager
def _editing() -> Iterator[None]:
    """Shut out every other thread and process that edits. Readers see each file whole anyway."""
    from filelock import FileLock  # A hint only reads.

    try:
        folder().mkdir(parents=True, exist_ok=True)
        with FileLock(folder() / ".lock"):
            yield
    except OSError as error:
        raise InputError(
            "Cannot save the words in {path}: {cause}. {remedy}",
            path=folder(),
            cause=cause_of(error),
            remedy=Message("Free some space on it.")
            if error.errno in (errno.ENOSPC, errno.EDQUOT)
            else Message("Make that folder writable."),
        ) from error


def _read(name: str) -> tuple[str, ...]:
    path = folder() / name
    words = parse_file(path, read_file(path), titled=False) if path.is_file() else ()
    return tuple(sorted(set(map(fold_yo, words))))


def _write(name: str, words: set[str]) -> None:
    write_atomically(folder() / name, "".join(f"{word}\n" for word in sorted(words)).encode())
