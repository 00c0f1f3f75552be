"""The user's saved words: those added, those banned, and a whole word list, as text files."""

import errno
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path

import platformdirs

from dictionaries.files import read_list, write_atomically
from solver.alphabet import fold_yo
from solver.errors import InputError, Message, cause_of
from solver.notation.text import parse_word

ADDED_FILE = "added.txt"
BANNED_FILE = "banned.txt"
LIST_FILE = "dictionary.txt"


@dataclass(frozen=True)
class SavedWords:
    """Words that the user's app also accepts, and words that it refuses. A ban wins.

    `word_list` is the list to play by in place of the built-in one.
    """

    added: tuple[str, ...] = ()
    banned: tuple[str, ...] = ()
    word_list: Path | None = None


def folder() -> Path:
    """Where the lists are kept."""
    return platformdirs.user_config_path("balda-vision", appauthor=False)


def load(yo: bool | None = None) -> SavedWords:
    """The lists as they are on disk now, each in alphabetical order. The files keep any Ё."""
    added, banned = (
        tuple(sorted({fold_yo(word, yo) for word in _read(name)}))
        for name in (ADDED_FILE, BANNED_FILE)
    )
    word_list = folder() / LIST_FILE
    return SavedWords(added, banned, word_list if word_list.is_file() else None)


def use(word_list: bytes | None) -> Path | None:
    """From now on play by the list with these contents or, for None, by the built-in one.

    The list that was in use may be the user's only copy, so it is kept. Returns where.
    """
    path, kept = folder() / LIST_FILE, None
    with _editing():
        if path.is_file() and (previous := path.read_bytes()) != word_list:
            kept = path.with_stem(f"{path.stem}-{sha256(previous).hexdigest()[:8]}")
            write_atomically(kept, previous)
        if word_list is None:
            path.unlink(missing_ok=True)
        else:
            write_atomically(path, word_list)
    return kept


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
    chosen = {parse_word(word, yo=True) for word in words}
    folded = set(map(fold_yo, chosen))
    with _editing():
        if enter:
            _write(enter, chosen.union(_read(enter)))
        for name in leave:
            listed = set(_read(name))
            if leaving := {word for word in listed if fold_yo(word) in folded}:
                _write(name, listed - leaving)


@contextmanager
def _editing() -> Iterator[None]:
    """Lock out other threads and processes that edit. Readers need no lock: writes are atomic."""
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
    if not (path := folder() / name).is_file():
        return ()
    from dictionaries.wordlist import parse_file  # Most hints read no list.

    return tuple(sorted(set(parse_file(path, read_list(path), titled=False))))


def _write(name: str, words: set[str]) -> None:
    """Make the file list just `words`, one to a line. Its order and its remarks are kept."""
    from dictionaries.wordlist import REMARK, list_text, words_in_line

    path, before, unwritten = folder() / name, set(_read(name)), set(words)
    lines: list[str] = []
    for line in list_text(path, read_list(path)).splitlines() if path.is_file() else ():
        entries = REMARK.split(line, maxsplit=1)[0]
        remark = line.removeprefix(entries)
        listed = [word for word in dict.fromkeys(words_in_line(entries)) if word in before]
        if entries.strip() and not listed:  # A title, which more words below it could disguise.
            remark = f"# {line}"
        kept = [word for word in listed if word in unwritten]
        unwritten.difference_update(kept)
        if kept or remark or not listed:
            lines += [*kept[:-1], " ".join([*kept[-1:], remark]).strip()]
    write_atomically(path, "".join(f"{line}\n" for line in [*lines, *sorted(unwritten)]).encode())
