"""Lets commands share groups of options without repeating them."""

import inspect
from collections.abc import Callable
from typing import Any, TypeVar

Result = TypeVar("Result")


def takes(
    **groups: Callable[..., object],
) -> Callable[[Callable[..., Result]], Callable[..., Result]]:
    """Fill the named parameters of a command from groups of options.

    A group is a function whose parameters are typer options and whose result is one record:

        @takes(console=console_options)
        def command(console: Console, port: int = 8000) -> None: ...

    typer then sees `port` and the options of `console_options`. A group may take groups itself.
    """
    members = {name: inspect.signature(group).parameters for name, group in groups.items()}

    def decorate(function: Callable[..., Result]) -> Callable[..., Result]:
        def expanded(**values: Any) -> Result:
            records = {
                name: group(**{member: values.pop(member) for member in members[name]})
                for name, group in groups.items()
            }
            return function(**records, **values)

        own = inspect.signature(function).parameters
        parameters = [
            parameter.replace(kind=inspect.Parameter.KEYWORD_ONLY)
            for parameter in (
                *(own[name] for name in own if name not in groups),
                *(member for group in members.values() for member in group.values()),
            )
        ]
        vars(expanded)["__signature__"] = inspect.Signature(parameters)
        expanded.__annotations__ = {each.name: each.annotation for each in parameters}
        expanded.__doc__ = function.__doc__
        return expanded

    return decorate
