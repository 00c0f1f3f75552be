"""The user's added and refused words: two plain UTF-8 lists in the config folder."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from dictionaries.files import write_atomically
from dictionaries.wordlist import read_words
from solver.errors import InputError, cause_of
from solver.notation.text import parse_word

ADDED_FILE = "added.txt"
BANNED_FILE = "banned.txt"

_editing = threading.Lock()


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
    with _editing:
        if enter:
            _write(enter, chosen.union(_read(enter)))
        for name in leave:
            listed = set(_read(name))
            if listed & chosen:
                _write(name, listed - chosen)


def _read(name: str) -> tuple[str, ...]:
    path = folder() / name
    return tuple(sorted(set(read_words(path)))) if path.is_file() else ()


def _write(name: str, words: set[str]) -> None:
    path = folder() / name
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(path, "".join(f"{word}\n" for word in sorted(words)).encode())
    except OSError as error:
        raise InputError(
            "Cannot save the words to {path}: {cause}. Make that folder writable.",
            path=path,
            cause=cause_of(error),
        ) from error
