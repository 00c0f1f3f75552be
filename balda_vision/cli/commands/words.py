"""`balda-vision words`: the user's saved words."""

from enum import StrEnum
from typing import Annotated

from typer import Argument

from balda_vision.advice import SCHEMA
from balda_vision.cli.groups import takes
from balda_vision.cli.options import console_options, words_or_files
from balda_vision.cli.terminal.console import Console
from dictionaries import saved_words
from solver.errors import InputError, Message


class Action(StrEnum):
    """What to do with the saved words."""

    ADD = "add"
    BAN = "ban"
    FORGET = "forget"
    LIST = "list"


@takes(console=console_options)
def command(
    console: Console,
    action: Annotated[Action, Argument(metavar="ACTION", help="add, ban, forget or list.")],
    words: Annotated[
        list[str] | None, Argument(metavar="[WORDS]...", help="Words, or files that list them.")
    ] = None,
) -> None:
    """Keep the words that your app also accepts (add) or refuses (ban), for every later hint."""
    if action is Action.LIST and words:
        raise InputError("`words list` takes no words. To save them, use add or ban.")
    chosen = words_or_files(words or ())
    if action is Action.LIST:
        _list(console)
    elif chosen:
        console.say(_edit(action, chosen))
    else:
        raise InputError("Name a word: balda-vision words {action} СЛОВО", action=action)
    saved = saved_words.load()
    folder = str(saved_words.folder())
    console.emit({"schema": SCHEMA, "added": saved.added, "banned": saved.banned, "folder": folder})


def _edit(action: Action, words: tuple[str, ...]) -> Message:
    if action is Action.ADD:
        saved_words.add(words)
        return Message("Added: {words}", words=_joined(words))
    if action is Action.BAN:
        saved_words.ban(words)
        return Message("Banned: {words}", words=_joined(words))
    saved = saved_words.load()
    saved_words.forget(words)
    known = tuple(word for word in words if word in saved.added + saved.banned)
    return Message("Forgotten: {words}", words=_joined(known))


def _list(console: Console) -> None:
    saved = saved_words.load()
    accepted = tuple(word for word in saved.added if word not in saved.banned)
    console.say(Message("Added: {words}", words=_joined(accepted)))
    console.say(Message("Banned: {words}", words=_joined(saved.banned)))
    console.say(Message("The lists are kept in {path}", path=saved_words.folder()))


def _joined(words: tuple[str, ...]) -> Message | str:
    return ", ".join(words) or Message("none")
