"""Help, and mistakes on the command line, in the user's language: typer speaks only English."""

import re

import typer

from balda_vision.i18n import Language, translate
from solver.errors import InputError, Message

COMMANDS = ("solve", "adb", "check", "words", "serve", "doctor")

_TYPED_BOARD = re.compile(r"[._/]*[А-Яа-яЁё][._/А-Яа-яЁё]*")
_HELP_PHRASES = (
    Message("Usage:"),
    Message("Arguments:"),
    Message("Options:"),
    Message("[default:"),
    Message("[required]"),
    Message("Show this message and exit."),
)


def translate_help(text: str, language: Language) -> str:
    """A command's help with typer's fixed phrases in `language`."""
    for phrase in _HELP_PHRASES:
        text = text.replace(phrase.template, translate(phrase, language))
    return text


def usage_error(error: typer.TyperException, program: str) -> InputError:
    """What was wrong with the command line, and where to read more."""
    return InputError("{cause}\nSee `{program} --help`.", cause=_cause(error), program=program)


def _cause(error: typer.TyperException) -> Message:
    if isinstance(error, typer.BadParameter) and error.param and error.ctx:
        name = error.param.get_error_hint(error.ctx).replace("'", "")
        if not error.message:
            return Message("{name} is missing.", name=name)
        if choices := getattr(error.param.type, "choices", None):
            return Message(
                "{name} must be one of: {choices}.", name=name, choices=", ".join(choices)
            )
        if error.param.type.name in ("int", "float"):
            return Message("{name} takes a number, such as 3.", name=name)
    if hasattr(error, "possibilities"):  # typer does not export the class of an unknown option.
        option, similar = vars(error)["option_name"], ", ".join(sorted(error.possibilities or ()))
        if similar:
            return Message(
                "There is no option {name}. Similar: {similar}.", name=option, similar=similar
            )
        return Message("There is no option {name}.", name=option)
    return _reworded(error.format_message())


def _reworded(complaint: str) -> Message:
    """Some mistakes can be told apart only by typer's English."""
    if match := re.fullmatch(r"Option '(.+)' requires an argument\.", complaint):
        return Message("{name} needs a value after it.", name=match[1])
    if match := re.fullmatch(r"Option '(.+)' does not take a value\.", complaint):
        return Message("{name} takes no value.", name=match[1])
    if match := re.fullmatch(r"Got unexpected extra argument\(s\) \((.+)\)", complaint):
        return Message("This command takes only options. Leave out: {extra}", extra=match[1])
    return Message("Wrong usage: {cause}", cause=complaint)


def catch_forgotten_command(missing_file: str) -> None:
    """Raise if a name that is no file looks like a misspelt command, or like a typed board."""
    from difflib import get_close_matches  # Only a mistake pays for this import.

    is_board = _TYPED_BOARD.fullmatch(missing_file)
    if meant := ["solve"] if is_board else get_close_matches(missing_file, COMMANDS, 1, 0.75):
        raise InputError(
            "There is no file {path}. Did you mean `balda-vision {command}`?",
            path=missing_file,
            command=meant[0],
        )
