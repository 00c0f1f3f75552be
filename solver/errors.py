"""The root of the project's exceptions, and the translatable text that they carry."""

import errno
from collections.abc import Iterable
from types import UnionType
from typing import ClassVar


class Message:
    """An English template with its values, kept apart so that a front end can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return self.template.format(**self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class BaldaError(Exception):
    """A failure that the user can mend. Its text gives the cause and the remedy."""

    exit_code: ClassVar[int] = 2

    def __init__(self, template: str, /, **values: object) -> None:
        super().__init__(template)
        self.message = Message(template, **values)

    def __str__(self) -> str:
        return str(self.message)


class InputError(BaldaError):
    """Wrong usage, or a file that cannot be read or written."""


def expect(kind: type | UnionType, /, **arguments: object) -> None:
    """Raise a TypeError that names the first of these arguments that is not of this `kind`."""
    for name, value in arguments.items():
        if not isinstance(value, kind):
            kinds = " or ".join(each.__name__ for each in getattr(kind, "__args__", [kind]))
            raise TypeError(f"{name} must be {kinds}, not {type(value).__name__}")


def expect_strings(name: str, values: Iterable[str]) -> tuple[str, ...]:
    """The strings in the argument `name`, or a TypeError that names it."""
    expect(Iterable, **{name: values})
    strings = tuple(values)
    expect(str, **{f"each of {name}": each for each in strings if not isinstance(each, str)})
    return strings


_CAUSES = {
    errno.ENOENT: Message("no such file or folder"),
    errno.EACCES: Message("permission denied"),
    errno.EPERM: Message("permission denied"),
    errno.EISDIR: Message("it is a folder"),
    errno.EEXIST: Message("a file stands where a folder is needed"),
    errno.ENOTDIR: Message("a file stands where a folder is needed"),
    errno.ENOSPC: Message("the disk is full"),
    errno.EDQUOT: Message("the disk is full"),
    errno.EROFS: Message("the disk is read-only"),
    errno.ENAMETOOLONG: Message("the name is too long"),
}


def cause_of(error: OSError) -> Message | str:
    """Why the system refused. The usual causes can be translated, which its own words cannot."""
    return _CAUSES.get(error.errno or 0) or error.strerror or str(error)
