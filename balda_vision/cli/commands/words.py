"""`balda-vision words`: the user's saved words."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument

from balda_vision.advice import SCHEMA
from balda_vision.cli.groups import takes
from balda_vision.cli.options import YoOption, console_options, words_or_files
from balda_vision.cli.terminal.console import Console
from dictionaries import saved_words
from dictionaries.files import read_list
from dictionaries.loader import load_list
from dictionaries.saved_words import SavedWords
from solver.alphabet import fold_yo
from solver.errors import InputError, Message

BUILT_IN = "builtin"


class Action(StrEnum):
    """What to do with the saved words."""

    ADD = "add"
    BAN = "ban"
    FORGET = "forget"
    LIST = "list"
    USE = "use"


@takes(console=console_options)
def command(
    console: Console,
    action: Annotated[Action, Argument(metavar="ACTION", help="add, ban, forget, list or use.")],
    words: Annotated[
        list[str] | None,
        Argument(
            metavar="[WORDS]...",
            help="Words, or files that list them. For use: one file, or builtin.",
        ),
    ] = None,
    yo: YoOption = None,
) -> None:
    """Keep the words that your app also accepts (add) or refuses (ban), or its whole list (use)."""
    kept = None
    if action is Action.LIST:
        if words:
            raise InputError("`words list` takes no words. To save them, use add or ban.")
        _list(console, saved_words.load(yo))
    elif action is Action.USE:
        kept = _use(console, words or [], yo)
    elif chosen := words_or_files(words or ()):
        console.say(_edit(action, chosen, yo))
    else:
        raise InputError("Name a word: balda-vision words {action} СЛОВО", action=action)
    saved = saved_words.load(yo)
    console.emit(
        {
            "schema": SCHEMA,
            "added": saved.added,
            "banned": saved.banned,
            "dictionary": saved.word_list and str(saved.word_list),
            "folder": str(saved_words.folder()),
        }
        | ({"kept": str(kept)} if kept else {})
    )


def _edit(action: Action, words: tuple[str, ...], yo: bool | None) -> Message:
    shown = tuple(dict.fromkeys(fold_yo(word, yo) for word in words))
    if action is Action.ADD:
        saved_words.add(words)
        return Message("Added: {words}", words=_joined(shown))
    if action is Action.BAN:
        saved_words.ban(words)
        return Message("Banned: {words}", words=_joined(shown))
    saved = saved_words.load(yo=False)
    saved_words.forget(words)
    known = {*saved.added, *saved.banned}
    forgotten = tuple(word for word in shown if fold_yo(word) in known)
    return Message("Forgotten: {words}", words=_joined(forgotten))


def _use(console: Console, arguments: list[str], yo: bool | None) -> Path | None:
    """Switch to a word list. Returns where the list that was in use is kept."""
    if len(arguments) != 1:
        raise InputError("Name one file: balda-vision words use FILE, or builtin to go back.")
    data, done = None, Message("Hints come from the built-in dictionary.")
    if arguments != [BUILT_IN]:
        path = Path(arguments[0])
        data = read_list(path)  # Only once, as it may be a pipe.
        done = Message(
            "From now on hints come from this list of {count} {count:word|words}. "
            "To go back: balda-vision words use builtin",
            count=len(load_list(path, data, console.progress).with_yo(yo)),
        )
    kept = saved_words.use(data)
    console.say(done)
    if kept:
        console.say(Message("Your previous list is kept as {path}", path=kept))
    return kept


def _list(console: Console, saved: SavedWords) -> None:
    accepted = tuple(word for word in saved.added if word not in saved.banned)
    console.say(Message("Added: {words}", words=_joined(accepted)))
    console.say(Message("Banned: {words}", words=_joined(saved.banned)))
    if saved.word_list:
        console.say(Message("Hints come from your own list, {path}", path=saved.word_list))
    console.say(Message("The lists are kept in {path}", path=saved_words.folder()))


def _joined(words: tuple[str, ...]) -> Message | str:
    return ", ".join(words) or Message("none")
