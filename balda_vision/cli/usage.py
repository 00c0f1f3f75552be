"""Adds to typer: operands that begin with a dash, and help and usage errors in Russian."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import cast

import typer
from typer.core import TyperArgument, TyperCommand, TyperOption

from balda_vision.i18n import Language, catalogue, translate
from solver.errors import InputError, Message

COMMANDS = ("solve", "adb", "review", "check", "words", "serve", "doctor")
END_OF_OPTIONS = "--"

_OPTION = re.compile(r"--[A-Za-z][^=]*|-[A-Za-z]")
_TYPED_BOARD = re.compile(r"[._/]*[А-Яа-яЁё][._/А-Яа-яЁё]*")


def operand_places(arguments: Sequence[str], command: TyperCommand) -> list[int]:
    """The indices of what is neither an option of `command` nor its value."""
    return [place for place, name in _parts(arguments, _options(command)) if name is None]


def parse(command: TyperCommand, program: str, arguments: Sequence[str]) -> typer.Context:
    """The command line, parsed. Raises `InputError` with what is wrong and where to read more."""
    places = operand_places(arguments, command)
    operands = [arguments[at] for at in places]
    options = [each for at, each in enumerate(arguments) if at not in places]
    if END_OF_OPTIONS not in options:  # After it, a board's row may begin with `-`.
        options.append(END_OF_OPTIONS)
    if not (cause := next(_mistakes(arguments, command), None)):
        try:
            return cast(typer.Context, command.make_context(program, options + operands))
        except typer.TyperException as error:
            cause = _bad_value(error)
    raise InputError("{cause}\nSee `{program} --help`.", cause=cause, program=program)


def help_page(command: TyperCommand, program: str, language: Language) -> str:
    """What `--help` prints."""

    def text(message: Message) -> str:
        return translate(message, language)

    context = typer.Context(command)
    page = context.make_formatter()
    operands = [each for each in command.params if isinstance(each, TyperArgument)]
    names = " ".join(each.human_readable_name for each in operands)
    page.write_usage(program, f"[OPTIONS] {names}".strip(), text(Message("Usage:")) + " ")
    page.write_paragraph()
    with page.indentation():
        page.write_text(_help_of(command, language))
    rows = [(each.human_readable_name, _help_of(each, language)) for each in operands]
    for option in dict.fromkeys(_options(command).values()):
        value = "" if option.is_flag else f" {option.make_metavar(context)}"
        about = _help_of(option, language)
        if option.default and not option.is_flag:
            about += "  " + text(Message("[default: {value}]", value=option.default))
        if not option.hidden:
            rows.append((", ".join(option.opts + option.secondary_opts) + value, about))
    page.write_paragraph()
    with page.indentation():
        page.write_dl([*rows, ("-h, --help", text(Message("Show this message and exit.")))])
    return page.getvalue().rstrip()


def catch_forgotten_command(name: str | None) -> None:
    """Raise if a name that is no file looks like a misspelt command, or like a typed board."""
    if not name or os.path.lexists(name):
        return
    if meant := ["solve"] if _TYPED_BOARD.fullmatch(name) else _similar(name, COMMANDS):
        raise InputError(
            "There is no file {path}. Did you mean `balda-vision {command}`?",
            path=name,
            command=meant[0],
        )


def _help_of(part: TyperCommand | TyperArgument | TyperOption, language: Language) -> str:
    return catalogue(language).get(part.help or "", part.help or "")


def _options(command: TyperCommand) -> dict[str, TyperOption]:
    options = (each for each in command.params if isinstance(each, TyperOption))
    return {name: option for option in options for name in option.opts + option.secondary_opts}


def _parts(
    arguments: Sequence[str], options: dict[str, TyperOption]
) -> Iterator[tuple[int, str | None]]:
    """The index of each option, with its name, and of each operand, with None."""
    numbered = enumerate(arguments)
    for place, argument in numbered:
        if argument == END_OF_OPTIONS:
            yield from ((later, None) for later, _ in numbered)
        else:
            match = _OPTION.match(argument)
            yield place, match[0] if match else None
            if argument in options and not options[argument].is_flag:
                next(numbered, None)


def _mistakes(arguments: Sequence[str], command: TyperCommand) -> Iterator[Message]:
    options = _options(command)
    takes_operands = any(isinstance(each, TyperArgument) for each in command.params)
    for place, name in _parts(arguments, options):
        if name is None:
            if not takes_operands:
                extra = arguments[place]
                yield Message("This command takes only options. Leave out: {extra}", extra=extra)
        elif name not in options:
            if similar := ", ".join(_similar(name, options)):
                yield Message(
                    "There is no option {name}. Similar: {similar}.", name=name, similar=similar
                )
            yield Message("There is no option {name}.", name=name)
        elif options[name].is_flag and arguments[place] != name:
            yield Message("{name} takes no value.", name=name)
        elif not options[name].is_flag and list(arguments[place:]) == [name]:
            yield Message("{name} needs a value after it.", name=name)


def _bad_value(error: typer.TyperException) -> Message:
    if isinstance(error, typer.BadParameter) and (param := error.param):
        name = param.opts[-1] if isinstance(param, TyperOption) else param.human_readable_name
        if not error.message:
            return Message("{name} is missing.", name=name)
        if choices := ", ".join(getattr(param.type, "choices", ())):
            return Message("{name} must be one of: {choices}.", name=name, choices=choices)
        if param.type.name in ("int", "float"):
            return Message("{name} takes a number, such as 3.", name=name)
    return Message("Wrong usage: {cause}", cause=error.format_message())


def _similar(name: str, names: Iterable[str]) -> list[str]:
    from difflib import get_close_matches  # Needed only after a mistake.

    return get_close_matches(name, names, cutoff=0.75)
