"""Tells operands from options before typer does, for the two things that it cannot be taught."""

import re
from collections.abc import Sequence

from typer.core import TyperCommand, TyperOption

END_OF_OPTIONS = "--"

_OPTION = re.compile(r"--?[A-Za-z]")


def operand_places(arguments: Sequence[str], command: TyperCommand) -> list[int]:
    """The indices, up to any `--`, of what is neither an option of `command` nor its value."""
    with_value = {
        spelling
        for option in command.params
        if isinstance(option, TyperOption) and not option.is_flag
        for spelling in option.opts
    }
    places = []
    numbered = enumerate(arguments)
    for place, argument in numbered:
        if argument == END_OF_OPTIONS:
            break
        if argument in with_value:
            next(numbered, None)
        elif not _OPTION.match(argument):
            places.append(place)
    return places


def shield_dashed_rows(arguments: Sequence[str], command: TyperCommand) -> list[str]:
    """Move the operands behind `--`, in their order, if one starts with `-` for an empty cell."""
    places = operand_places(arguments, command)
    operands = [arguments[place] for place in places]
    if END_OF_OPTIONS in arguments or not any(re.match("-.", each) for each in operands):
        return list(arguments)
    options = [argument for place, argument in enumerate(arguments) if place not in places]
    return [*options, END_OF_OPTIONS, *operands]
