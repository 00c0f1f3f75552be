"""The root of the project's exceptions, and the translatable text that they carry."""

import errno
import string
from collections.abc import Callable, Iterable
from types import UnionType
from typing import Any, ClassVar


class TemplateFormatter(string.Formatter):
    """`str.format` with plurals: `{n} {n:word|words}` gives "1 word" or "2 words".

    `plural_form` is a language's rule: given a number, it returns the index of the form to use.
    """

    def __init__(self, plural_form: Callable[[float], int]) -> None:
        self._plural_form = plural_form

    def format_field(self, value: Any, format_spec: str) -> str:
        if "|" in format_spec:
            return format_spec.split("|")[self._plural_form(abs(float(value)))]
        return format(value, format_spec)


ENGLISH = TemplateFormatter(lambda number: int(number != 1))


class Message:
    """An English template with its values, kept apart so that a front end can translate it."""

    def __init__(self, template: str, /, **values: object) -> None:
        self.template = template
        self.values = values

    def __str__(self) -> str:
        return ENGLISH.format(self.template, **self.values)

    def __repr__(self) -> str:
        return f"Message({str(self)!r})"


class Remedy(Message):
    """The part of a message that needs a command line, such as an option or a thing to install.

    The web page says `on_page` in its place, or nothing.
    """

    def __init__(self, template: str, /, on_page: Message | None = None, **values: object) -> None:
        super().__init__(template, **values)
        self.on_page = on_page


class BaldaError(Exception):
    """A failure that the user can mend. Its `message` gives the cause and the remedy."""

    exit_code: ClassVar[int] = 2

    def __init__(self, message: str | Message, /, **values: object) -> None:
        super().__init__(message)
        self.message = Message(message, **values) if isinstance(message, str) else message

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
